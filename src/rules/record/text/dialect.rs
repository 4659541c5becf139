//! What a game brings to the tokeniser, and the table of patterns that is made of it.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::{Anchored, Input};

use super::tokens::Source;
use super::vocabulary;
use crate::rules::Seat;
use crate::rules::record::{Score, Stated};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `[Red "Ann"]`
    Tag,
    /// `红方: Ann`, with the tag that it stands for. The token is the value.
    Header(&'static str),
    Position,
    /// A position in the middle of a sentence.
    QuotedPosition,
    /// `12.`, or `12...` before a move that is not the first of its round.
    Number {
        value: u16,
        is_resumed: bool,
    },
    /// One with no dot, which is a move number only where it fits.
    BareNumber,
    /// Says whose the moves after it are: `黑`, `White:`.
    Label(Seat),
    Move,
    /// Takes a turn without being a move, as the choice of colours after an opening does.
    Choice,
    Mark,
    /// A time or an evaluation: `0:05`, `+0.35`.
    Figure,
    Result(Score),
    Comment,
    /// Round brackets and all that is in them: a variation, or a remark.
    Aside,
    /// The brackets themselves, inside an aside.
    Open,
    Close,
    /// A bracket that nothing closes.
    Unclosed,
    Word,
    /// A word that is nearly a move.
    Slip,
    /// Words, with any moves that they quote. It is inline if its line has moves that count.
    Prose {
        is_inline: bool,
    },
    /// Space, punctuation, and words that carry nothing.
    Gap,
    Semicolon,
    LineEnd,
    BlankLine,
    /// Stands for all that a game has past the limit on its words.
    Overflow,
}

impl Kind {
    /// For a pattern. The tokeniser fills in the value.
    pub const NUMBER: Self = Self::Number { value: 0, is_resumed: false };
}

/// A regular expression over text that has been folded: narrow, in lower case, and in simplified Chinese.
pub type Pattern = (Kind, &'static str);

/// Whether each move number stands over equally many moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounds {
    Even,
    EvenAfterFirst,
    Uneven,
}

pub struct Dialect {
    /// The first side and the second, each with its names.
    sides: [(Seat, &'static str); 2],
    /// The game's moves and positions, and any words of its own. The first that matches wins.
    patterns: &'static [&'static [Pattern]],
    /// A move as its referee reads it, given with no spaces.
    pub(super) spell: fn(&str) -> String,
    pub(super) rounds: Rounds,
    table: OnceLock<(Regex, Vec<Kind>)>,
}

impl Dialect {
    pub const fn new(
        sides: [(Seat, &'static str); 2],
        patterns: &'static [&'static [Pattern]],
        spell: fn(&str) -> String,
    ) -> Self {
        Self { sides, patterns, spell, rounds: Rounds::Even, table: OnceLock::new() }
    }

    pub const fn with_rounds(mut self, rounds: Rounds) -> Self {
        self.rounds = rounds;
        self
    }

    /// The seat whose player a tag names.
    pub(super) fn seat_named(&self, tag: &str) -> Option<Seat> {
        self.sides
            .iter()
            .find(|(_, names)| names.split('|').any(|name| name.eq_ignore_ascii_case(tag)))
            .map(|side| side.0)
    }

    /// The kind and the end of the token that starts `span`.
    pub(super) fn find(&self, plain: &str, span: Range<usize>) -> Option<(Kind, usize)> {
        let (regex, kinds) = self.table.get_or_init(|| {
            let own = self.patterns.iter().copied().flatten().map(|(kind, pattern)| (*kind, pattern.to_string()));
            let all = vocabulary::before_moves(&self.sides).chain(own).chain(vocabulary::after_moves(&self.sides));
            // Word boundaries are ASCII's: Chinese has none.
            let (kinds, patterns): (_, Vec<_>) =
                all.map(|(kind, text)| (kind, text.replace(r"\b", r"(?-u:\b)"))).unzip();
            (Regex::new_many(&patterns).expect("the patterns are well formed"), kinds)
        });
        let found = regex.search_half(&Input::new(plain).span(span).anchored(Anchored::Yes))?;
        Some((kinds[found.pattern()], found.offset()))
    }

    /// Reads a field that should hold a result.
    pub fn result(&self, text: &str) -> Option<Stated> {
        let source = Source::new(text.trim(), self);
        let first = source.tokens().next();
        first.and_then(|token| token.stated_by(source.plain())).or_else(|| vocabulary::field_result(source.plain()))
    }
}
