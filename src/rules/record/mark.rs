//! Judgements of a move or a position, such as `!` and `+/-`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One of PGN's numeric annotation glyphs. It is written as its sign where it has one, and else as `$22`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub u8);

/// Each glyph's signs, the usual one first. A plus favours the side that moves first in the game.
pub const SIGNS: [(u8, &[&str]); 15] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-"]),
    (19, &["-+"]),
];

impl Mark {
    /// Whether it judges the move, and not the position after it.
    pub fn is_of_move(self) -> bool {
        (1..=6).contains(&self.0)
    }
}

impl FromStr for Mark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let signed = SIGNS.iter().find(|(_, signs)| signs.contains(&text)).map(|(number, _)| *number);
        signed
            .or_else(|| text.strip_prefix('$')?.parse().ok())
            .map(Self)
            .ok_or("a mark is a sign like !?, or $0 to $255")
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SIGNS.iter().find(|(number, _)| *number == self.0) {
            Some((_, signs)) => f.write_str(signs[0]),
            None => write!(f, "${}", self.0),
        }
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
