//! The main line of PGN move text, without comments, variations and the prose round it.

use compact_str::CompactString;

use super::{Game, Score};
use crate::rules::record::{MAX_WORDS, Tags};
use crate::rules::text::{narrow, narrowed};

const MAX_NESTING: usize = 1_000;
/// Room for a number and a remark beside each word of the longest game.
const MAX_TOKENS_A_LINE: usize = 4 * MAX_WORDS;

#[derive(Debug, PartialEq)]
enum Token {
    Number(u32),
    Move(CompactString),
    /// A word that is not shaped like a move.
    Other(CompactString),
    Result(Score),
}

type Line = Vec<Token>;

pub fn holds_a_game(body: &str, is_move: fn(&str) -> bool) -> bool {
    !body.trim().is_empty()
        && lines(body, is_move).0.any(|line| has_moves(&line) || matches!(line[..], [Token::Result(_)]))
}

/// The game that `tags` belong to, and any untagged ones after it.
pub fn games(tags: Tags, body: &str, is_move: fn(&str) -> bool) -> impl Iterator<Item = Game> + use<> {
    let ((mut lines, mut fault), mut tags) = (lines(body, is_move), Some(tags));
    std::iter::from_fn(move || {
        let is_first = tags.is_some();
        let mut game = Game { tags: tags.take().unwrap_or_default(), ..Game::default() };
        read_moves(&mut game, &mut lines, is_first);
        if game.result.is_none() {
            game.fault = game.fault.or(fault.take());
        }
        (game.result.is_some() || !game.moves.is_empty() || !game.tags.is_empty()).then_some(game)
    })
}

/// Reads up to the game's result, or else to the end.
fn read_moves(game: &mut Game, lines: impl Iterator<Item = Line>, is_first: bool) {
    // Words between two lines of moves are a damaged move; words before or after all of them are prose.
    let mut doubtful = Vec::new();
    for line in lines {
        let is_expected = !game.moves.is_empty() || !game.tags.is_empty();
        let restarts = matches!(line[..], [Token::Number(1), Token::Move(_), ..]);
        let belongs = match line[..] {
            _ if !is_expected && !is_first => restarts,
            [Token::Number(_), ..] | [Token::Result(_), ..] if is_expected => true,
            _ => has_moves(&line),
        };
        if !belongs {
            if !game.moves.is_empty() && doubtful.len() <= MAX_WORDS {
                doubtful.extend(line);
            }
            continue;
        }
        // A title may stand before the first move number.
        let title =
            if game.moves.is_empty() { line.iter().position(|token| !matches!(token, Token::Other(_))) } else { None };
        let title = title.filter(|end| matches!(line[*end], Token::Number(_))).unwrap_or(0);
        for token in doubtful.drain(..).chain(line.into_iter().skip(title)) {
            match token {
                Token::Number(_) => {}
                Token::Move(word) | Token::Other(word) if game.moves.len() < MAX_WORDS => game.moves.push(word.into()),
                Token::Move(_) | Token::Other(_) => _ = game.fault.get_or_insert_with(|| "the game is too long".into()),
                Token::Result(score) => {
                    game.result = Some(score);
                    return;
                }
            }
        }
    }
}

fn has_moves(line: &Line) -> bool {
    let is_move = |token: &Token| matches!(token, Token::Move(_));
    let is_numbered = line.iter().any(|token| matches!(token, Token::Number(_)));
    let words = line.iter().filter(|token| matches!(token, Token::Other(_))).count();
    let moves = line.iter().filter(|token| is_move(token)).count();
    moves > 0 && (is_numbered || moves >= words)
}

/// Splits text into lines of tokens, and reports a bracket that is left open.
fn lines(body: &str, is_move: fn(&str) -> bool) -> (impl Iterator<Item = Line> + use<>, Option<String>) {
    let mut plain = String::with_capacity(body.len());
    let (mut depth, mut comment_end, mut variation_start) = (0, None, 0);
    for (index, symbol) in body.char_indices() {
        // Chinese comments are full of full-width brackets, so a comment ends only in the width that it began in.
        if let Some(end) = comment_end {
            comment_end = comment_end.filter(|_| symbol != end);
            plain.extend((symbol == '\n').then_some('\n'));
            continue;
        }
        match narrow(symbol) {
            '{' => comment_end = Some(if symbol == '{' { '}' } else { '｝' }),
            ';' | '%' | '#' if symbol == ';' || plain.is_empty() || plain.ends_with('\n') => comment_end = Some('\n'),
            '(' if depth == MAX_NESTING => break,
            '(' if depth == 0 => (depth, variation_start) = (1, index),
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' | '"' if depth == 0 => {}
            kept if depth == 0 || symbol == '\n' => {
                plain.push(kept);
                continue;
            }
            _ => continue,
        }
        plain.push(' ');
    }
    let fault = match (comment_end, depth) {
        (Some('}' | '｝'), _) => Some("a comment is never closed".into()),
        (_, MAX_NESTING) => Some(format!("variations nest more than {MAX_NESTING} deep")),
        // A stray bracket in the prose after a game hides no moves.
        (_, 1..) if cuts_moves(body, variation_start, is_move) => Some("a variation is never closed".into()),
        _ => None,
    };
    let mut start = 0;
    let lines = std::iter::from_fn(move || {
        let line = plain[start..].split_inclusive('\n').next()?;
        start += line.len();
        Some(tokens(line, is_move))
    });
    (lines, fault)
}

/// Whether there are moves from the start of the line that holds `index` onwards.
fn cuts_moves(body: &str, index: usize, is_move: fn(&str) -> bool) -> bool {
    let line_start = body[..index].rfind('\n').map_or(0, |end| end + 1);
    narrowed(&body[line_start..]).replace(['(', ')'], " ").lines().any(|line| has_moves(&tokens(line, is_move)))
}

fn tokens(line: &str, is_move: fn(&str) -> bool) -> Line {
    let mut tokens = Vec::new();
    for word in line.split_whitespace() {
        if tokens.len() >= MAX_TOKENS_A_LINE {
            // No game can be read past this.
            tokens.push(Token::Other("…".into()));
            break;
        } else if let Some(score) = Score::parse(word) {
            tokens.push(Token::Result(score));
            continue;
        }
        let mut word = word.trim_end_matches(['!', '?']);
        let (digits, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
        let after_dots = rest.trim_start_matches(['.', '…', '、', ')']);
        if (after_dots.is_empty() || after_dots.len() < rest.len()) && !is_move(word) {
            // A number with no dot is dropped, and does not make a line of prose look like moves.
            tokens.extend(digits.parse().ok().filter(|number| !rest.is_empty() && *number < 1_900).map(Token::Number));
            word = after_dots;
        }
        if !word.is_empty() && is_move(word) {
            tokens.push(Token::Move(word.into()));
        } else if !word.is_empty() && !word.starts_with('$') {
            tokens.push(Token::Other(word.into()));
        }
    }
    tokens
}
