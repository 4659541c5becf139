//! Moves typed into a request: one, a turn, or a pasted list.

use super::lines::resolve;
use super::tokens::{Source, Token};
use super::{Dialect, Kind};
use crate::rules::text::narrowed;

/// Longer than any one move, however it is spaced.
const LONGEST_MOVE: usize = 16;

/// The moves in `text`, parted by spaces, without a list's numbers, marks, comments and result. Any other word is left
/// in, for the referee to refuse.
pub fn typed_moves(text: &str, dialect: &Dialect) -> String {
    // What programs send has nothing to forgive.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return text.into();
    }
    let source = Source::new(text, dialect);
    let mut tokens: Vec<_> =
        source.tokens().filter(|token| !matches!(token.kind, Kind::LineEnd | Kind::BlankLine)).collect();
    if !tokens.iter().any(Token::is_move) && text.chars().count() <= LONGEST_MOVE && text.contains(char::is_whitespace)
    {
        let closed_up = text.replace(char::is_whitespace, "");
        if Source::new(&closed_up, dialect).tokens().filter(Token::is_move).count() == 1 {
            return typed_moves(&closed_up, dialect);
        }
    }
    resolve(&mut tokens, 0);
    let is_list = tokens.iter().filter(|token| token.is_move() || token.number().is_some()).nth(1).is_some();
    let last_move = tokens.iter().rposition(Token::is_move);
    let (mut words, mut taken_until) = (Vec::new(), None);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            _ if Some(token.start) < taken_until => {}
            Kind::Move => words.push(token.spelt()),
            // A second game.
            Kind::Number { value: 1, is_resumed: false } if words.len() > 1 => words.push(token.text().into()),
            Kind::Number { .. } | Kind::Label(_) | Kind::Mark | Kind::Figure | Kind::Comment | Kind::Aside => {}
            Kind::Result(_) if is_list && Some(index) > last_move => {}
            _ => {
                let word = token.whole_word();
                words.push(narrowed(if word.text().is_empty() { token.text() } else { word.text() }));
                taken_until = Some(word.end);
            }
        }
    }
    words.join(" ")
}
