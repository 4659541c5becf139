//! Where one game ends and the next begins.

use std::collections::HashSet;

use itertools::Itertools;

use super::lines::{Lines, Progress};
use super::tokens::{Source, Token};
use super::{Kind, brackets};
use crate::rules::record::Score;
use crate::rules::referee::MAX_SETUP_MOVES;

/// Room for a number, a comment and more beside each move of the longest game.
pub const MAX_TOKENS: usize = 10 * MAX_SETUP_MOVES;
/// Lines of prose in a row that are kept. By then a record's warnings have long been only a count.
const MAX_PROSE_RUN: usize = 1_000;

/// The tokens of each game, with the prose round it.
pub fn games<'a>(source: &'a Source<'a>) -> impl Iterator<Item = Vec<Token<'a>>> {
    let (mut lines, mut line, mut game) = (Lines::new(source.tokens()), Vec::new().into_iter(), Gathering::default());
    std::iter::from_fn(move || {
        loop {
            let Some(token) = line.next() else {
                match lines.next(game.progress) {
                    Some(next) => line = next.into_iter(),
                    None => return Some(std::mem::take(&mut game)).filter(Gathering::is_game).map(|last| last.tokens),
                }
                continue;
            };
            let finished = (game.is_game() && game.is_ended_by(token)).then(|| game.finish());
            game.push(token);
            if finished.is_some() {
                return finished;
            }
        }
    })
}

#[derive(Default)]
struct Gathering<'a> {
    tokens: Vec<Token<'a>>,
    progress: Progress,
    /// Where the tokens begin that would belong to a next game.
    seam: Option<usize>,
    /// Whether a header or a position waits after the seam.
    is_headed: bool,
    tag_names: HashSet<String>,
    has_headers: bool,
    has_position: bool,
    has_result: bool,
    moves_in_round: usize,
    prose_run: usize,
    last: Option<Kind>,
}

fn tag_name(token: Token) -> String {
    brackets::tag(token.text()).map(|tag| tag.name).unwrap_or_default()
}

impl<'a> Gathering<'a> {
    fn is_game(&self) -> bool {
        let Progress { has_moves, is_over, number, .. } = self.progress;
        has_moves || number > 0 || self.has_position || !self.tag_names.is_empty() || (self.has_headers && is_over)
    }

    /// Whether `token` can only be the next game's.
    fn is_ended_by(&self, token: Token) -> bool {
        let Progress { has_moves, number, is_over, is_parted } = self.progress;
        let is_closed = is_over || self.is_headed;
        match token.kind {
            Kind::Tag if has_moves && !is_parted && tag_name(token) == "Result" => self.has_result,
            Kind::Tag => has_moves || is_over || self.tag_names.contains(&tag_name(token)),
            Kind::Position => has_moves || is_over || self.has_position,
            Kind::QuotedPosition => !has_moves && self.has_position,
            Kind::Header(_) => !has_moves && is_over,
            Kind::Number { value: 1, is_resumed } if number == 1 && !is_over => {
                !is_resumed
                    && (self.is_headed || self.moves_in_round > 1 || self.last == Some(Kind::BlankLine))
                    && has_moves
            }
            Kind::Number { value: 1, .. } => has_moves || is_over,
            Kind::Number { value, .. } => has_moves && is_closed && !(number..=number + 1).contains(&value),
            Kind::Move | Kind::Label(_) => is_over || (has_moves && self.is_headed && (number == 0 || is_parted)),
            _ => false,
        }
    }

    /// Returns this game's tokens, and begins the next with those after the seam.
    fn finish(&mut self) -> Vec<Token<'a>> {
        let Self { mut tokens, seam, .. } = std::mem::take(self);
        tokens.drain(seam.unwrap_or(tokens.len())..).for_each(|token| self.push(token));
        tokens
    }

    fn push(&mut self, token: Token<'a>) {
        let is_own = self.note(token);
        if is_own {
            (self.seam, self.is_headed, self.progress.is_parted) = (None, false, false);
        } else if self.is_headed || token.kind == Kind::BlankLine {
            self.seam.get_or_insert(self.tokens.len());
        }
        let is_filler = matches!(token.kind, Kind::Prose { .. } | Kind::BlankLine);
        (self.last, self.prose_run) = (Some(token.kind), if is_filler { self.prose_run + 1 } else { 0 });
        match self.tokens.len() {
            _ if self.prose_run > MAX_PROSE_RUN => {}
            MAX_TOKENS => self.tokens.push(token.with(Kind::Overflow)),
            ..MAX_TOKENS => self.tokens.push(token),
            _ => {}
        }
    }

    /// Takes account of `token`, and says whether it can only be this game's.
    fn note(&mut self, token: Token) -> bool {
        let (progress, is_open) = (&mut self.progress, !self.is_headed);
        match token.kind {
            Kind::Move | Kind::Choice => {
                self.moves_in_round += 1;
                progress.has_moves = true;
            }
            Kind::Number { value, .. } => {
                self.moves_in_round *= usize::from(value == progress.number);
                (progress.number, progress.is_over) = (value, false);
            }
            Kind::Result(score) if is_open && !(progress.is_over && progress.is_parted) => {
                // A result above the moves, as puzzles have, ends nothing.
                progress.is_over |=
                    progress.has_moves || (score == Score::Open && (self.has_headers || !self.tag_names.is_empty()));
                self.has_result = true;
            }
            Kind::Tag => {
                let name = tag_name(token);
                self.has_result |= name == "Result";
                self.tag_names.extend((self.tokens.len() < MAX_TOKENS).then_some(name));
            }
            Kind::Position => self.has_position = true,
            Kind::QuotedPosition if !progress.has_moves => self.has_position = true,
            Kind::Header("Result") if progress.has_moves && is_open && !(self.has_result && progress.is_parted) => {
                (self.has_result, progress.is_over) = (true, true);
            }
            Kind::Header(_) | Kind::QuotedPosition => {
                self.is_headed |= progress.has_moves || (self.has_position && progress.is_parted);
                self.has_result |= token.kind == Kind::Header("Result") && !self.is_headed;
                self.has_headers = true;
                return !self.is_headed;
            }
            Kind::Comment | Kind::Aside | Kind::Mark | Kind::Figure => return is_open && !progress.is_over,
            Kind::BlankLine => {
                progress.is_parted = true;
                return false;
            }
            _ => return false,
        }
        true
    }
}

/// A list with no numbers, cut where it breaks or where a line starts as the list did. `None` if that gives no games.
pub fn parts<'a, 'b>(tokens: &'b [Token<'a>]) -> Option<Vec<&'b [Token<'a>]>> {
    let opening = tokens.iter().find(|token| token.is_move())?.plain();
    let moves = tokens.iter().positions(Token::is_move);
    let cuts = moves.tuple_windows().filter_map(|(last, next)| {
        let is_break = |token: &Token| match token.kind {
            Kind::BlankLine | Kind::Prose { is_inline: false } => true,
            kind => kind == Kind::LineEnd && tokens[next].plain() == opening,
        };
        tokens[last..next].iter().position(is_break).map(|index| last + index)
    });
    let ends = [0].into_iter().chain(cuts).chain([tokens.len()]);
    let parts = ends.tuple_windows().map(|(start, end)| &tokens[start..end]).collect_vec();
    let is_list = |part: &&[Token]| {
        part.iter().filter(|token| token.is_move()).count() > 1 && part.iter().all(|token| token.number().is_none())
    };
    (parts.len() > 1 && parts.iter().all(is_list)).then_some(parts)
}
