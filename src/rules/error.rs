//! Why the rules refused something: typed values that carry their points and pieces, and their wording.
//!
//! The reasons that every game shares are here. Each game has its own in its `refusal.rs`.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Excerpt, Reason, Seat};

/// No part of a refusal may depend on what its reader is not allowed to see.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("{text} is not a move: expected {expected}")]
    UnreadableMove { text: Excerpt, expected: Why },
    #[error("{text} could be {}", .candidates.join(" or "))]
    AmbiguousMove { text: Excerpt, candidates: Vec<String> },
    #[error("{mv}: {why}")]
    IllegalMove { mv: String, why: Why },
    #[error("{0}")]
    InvalidPosition(Why),
    #[error("{0}")]
    InvalidLayout(Why),
    #[error("{0}")]
    InvalidRecord(Why),
    #[error("{0}")]
    InvalidOption(String),
    #[error("{place}: {error}")]
    At { place: Place, error: Box<RuleError> },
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
            | Self::InvalidRecord(why) => why.downcast().or_else(|| why.downcast::<Self>()?.why()),
            Self::At { error, .. } => error.why(),
            Self::AmbiguousMove { .. } | Self::InvalidOption(_) => None,
        }
    }
}

/// A part of a longer input. Moves and games count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Place {
    #[strum(to_string = "move {0}")]
    Move(usize),
    #[strum(to_string = "game {0}")]
    Game(usize),
    #[strum(to_string = "{0}")]
    Seat(Seat),
    /// Of an SGF file.
    #[strum(to_string = "{0}")]
    Property(&'static str),
}

impl From<Seat> for Place {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

/// What every type of reason can do. A [`RuleError`] is one too, as when an illegal move spoils a record.
pub trait Objection: std::error::Error + Any + Send + Sync {
    fn equals(&self, other: &Why) -> bool;
}

impl<T: std::error::Error + Eq + Any + Send + Sync> Objection for T {
    fn equals(&self, other: &Why) -> bool {
        other.downcast() == Some(self)
    }
}

/// Any game's reason behind one type, so that no shared list names them.
#[derive(Debug, Clone)]
pub struct Why(Arc<dyn Objection>);

impl Why {
    fn new(objection: impl Objection) -> Self {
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

impl Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is already over ({ending})")]
    GameOver { ending: Reason },
    #[error("that is not a move; to give up, send the resign action")]
    ForfeitAsMove,
    #[error("that is more than is left of this turn")]
    TurnTooLong,
    #[error("that is only part of a turn")]
    TurnUnfinished,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    #[error("moves need a position: this game has no usual start")]
    MovesWithoutPosition,
    #[error("a position is at most {limit} bytes long, not {length}")]
    TooLong { length: usize, limit: usize },
    #[error("{game} has no usual start: give a position with every rank")]
    NoUsualStart { game: &'static str },
    #[error("the game is over ({ending})")]
    GameOver { ending: Reason },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this game has no layouts")]
pub struct NoLayouts;
