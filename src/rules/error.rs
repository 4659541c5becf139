//! Why the rules refused something: typed values that carry their points and pieces, and their wording.
//!
//! The reasons are in `refusal.rs`: one that all games share, and one in each game's folder.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Excerpt, Seat};

/// No part of a refusal may depend on what its reader is not allowed to see.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum RuleError {
    #[error("{text} is not a move: expected {expected}")]
    UnreadableMove {
        text: Excerpt,
        #[serde(rename = "cause")]
        expected: Why,
    },
    #[error("{text} could be {}", .candidates.join(" or "))]
    AmbiguousMove { text: Excerpt, candidates: Vec<String> },
    #[error("{mv}: {why}")]
    IllegalMove {
        #[serde(rename = "move", serialize_with = "unquoted")]
        mv: String,
        #[serde(rename = "cause")]
        why: Why,
    },
    #[error("{0}")]
    #[serde(untagged)]
    InvalidPosition(Why),
    #[error("{0}")]
    #[serde(untagged)]
    InvalidLayout(Why),
    #[error("{0}")]
    #[serde(untagged)]
    InvalidRecord(Why),
    #[error("{0}")]
    #[serde(untagged)]
    InvalidOption(Why),
    #[error("{place}: {error}")]
    #[serde(untagged)]
    At {
        #[serde(flatten)]
        place: Place,
        #[serde(rename = "cause")]
        error: Box<RuleError>,
    },
}

/// A move that has no canonical form is quoted as it was typed.
fn unquoted<S: Serializer>(mv: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(mv.trim_matches('"'))
}

impl RuleError {
    pub fn unreadable(text: &str, expected: impl Objection) -> Self {
        Self::UnreadableMove { text: Excerpt::of(text), expected: Why::new(expected) }
    }

    pub fn illegal(mv: impl Display, why: impl Objection) -> Self {
        Self::IllegalMove { mv: mv.to_string(), why: Why::new(why) }
    }

    pub fn position(why: impl Objection) -> Self {
        Self::InvalidPosition(Why::new(why))
    }

    pub fn layout(why: impl Objection) -> Self {
        Self::InvalidLayout(Why::new(why))
    }

    pub fn record(why: impl Objection) -> Self {
        Self::InvalidRecord(Why::new(why))
    }

    pub fn option(why: impl Objection) -> Self {
        Self::InvalidOption(Why::new(why))
    }

    /// Says where in a longer input the fault lies.
    pub fn at(self, place: impl Into<Place>) -> Self {
        Self::At { place: place.into(), error: Box::new(self) }
    }

    /// The refusal itself, wherever it lies.
    pub fn unplaced(&self) -> &Self {
        if let Self::At { error, .. } = self { error.unplaced() } else { self }
    }

    /// The reason at the bottom of this refusal, if it is a `T`.
    #[cfg(test)]
    pub fn why<T: Objection>(&self) -> Option<&T> {
        match self {
            Self::UnreadableMove { expected: why, .. }
            | Self::IllegalMove { why, .. }
            | Self::InvalidPosition(why)
            | Self::InvalidLayout(why)
            | Self::InvalidRecord(why)
            | Self::InvalidOption(why) => why.downcast().or_else(|| why.downcast::<Self>()?.why()),
            Self::At { error, .. } => error.why(),
            Self::AmbiguousMove { .. } => None,
        }
    }
}

/// A part of a longer input. Moves, games and openings count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(tag = "reason")]
pub enum Place {
    #[strum(to_string = "move {number}")]
    #[serde(rename = "at_move")]
    Move {
        #[serde(rename = "move_number")]
        number: usize,
    },
    #[strum(to_string = "game {number}")]
    #[serde(rename = "at_game")]
    Game {
        #[serde(rename = "game_number")]
        number: usize,
    },
    /// Of a tournament.
    #[strum(to_string = "opening {number}")]
    #[serde(rename = "at_opening")]
    Opening {
        #[serde(rename = "opening_number")]
        number: usize,
    },
    #[strum(to_string = "{seat}")]
    #[serde(rename = "at_seat")]
    Seat { seat: Seat },
    /// Of an SGF file.
    #[strum(to_string = "{property}")]
    #[serde(rename = "at_property")]
    Property { property: &'static str },
}

impl From<Seat> for Place {
    fn from(seat: Seat) -> Self {
        Self::Seat { seat }
    }
}

/// What every type of reason can do. A [`RuleError`] is one too, as when an illegal move spoils a record.
///
/// `Display` words it in English. It serializes as its `reason`, which clients rely on and translations are found by,
/// and its parts. A part named `cause` is another objection, which this one only places or frames.
pub trait Objection: std::error::Error + Any + Send + Sync {
    fn equals(&self, other: &Why) -> bool;
    fn to_json(&self) -> Value;
}

impl<T: std::error::Error + Eq + Serialize + Any + Send + Sync> Objection for T {
    fn equals(&self, other: &Why) -> bool {
        other.downcast() == Some(self)
    }

    fn to_json(&self) -> Value {
        serde_json::json!(self)
    }
}

/// Any reason behind one type, so that no shared list names them.
#[derive(Debug, Clone)]
pub struct Why(Arc<dyn Objection>);

impl Why {
    pub fn new(objection: impl Objection) -> Self {
        Self(Arc::new(objection))
    }

    fn downcast<T: Objection>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Why {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Why {}

impl std::error::Error for Why {}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_json().serialize(serializer)
    }
}

impl Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}
