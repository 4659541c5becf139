//! A Gomoku move and its text: a point, a pass, or a choice under an opening rule.

use std::fmt;

use crate::rules::RuleError;
use crate::rules::grid::{Cell, Grid};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Stone(Cell),
    Pass,
    /// The players exchange colours.
    Swap,
    /// They do not. It is said only where placing a stone cannot show it.
    Keep,
    /// Swap2's third way: two more stones, and the opener chooses.
    PlaceTwo,
    /// How many fifth moves Black is to offer.
    Declare(u8),
    /// One of them.
    Offer(Cell),
}

const WORDS: [(&str, Move); 4] =
    [("pass", Move::Pass), ("swap", Move::Swap), ("keep", Move::Keep), ("place-two", Move::PlaceTwo)];

impl Move {
    pub fn read(text: &str, grid: &Grid) -> Result<Self, RuleError> {
        let after = |word: &str| text.split_once('-').filter(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1);
        if let Some((_, mv)) = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            Ok(*mv)
        } else if let Some(count) = after("declare").and_then(|count| count.parse().ok()) {
            Ok(Self::Declare(count))
        } else if let Some(point) = after("offer") {
            grid.read_cell(point).map(Self::Offer)
        } else {
            grid.read_cell(text).map(Self::Stone)
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(cell) => cell.fmt(f),
            Self::Declare(count) => write!(f, "declare-{count}"),
            Self::Offer(cell) => write!(f, "offer-{cell}"),
            _ => f.write_str(WORDS.iter().find(|(_, mv)| mv == self).map_or("", |(word, _)| word)),
        }
    }
}
