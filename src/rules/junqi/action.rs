//! The entries of a game's move list: `g6-g7`, `pass`, `east:resign`, `east:timeout`.

use std::fmt;

use super::refusal::{Expected, IllegalMove};
use super::{Side, Station};
use crate::rules::{Point, RuleError, excerpt};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Move { from: Station, to: Station },
    Pass,
    Resign(Side),
    Timeout(Side),
}

impl Action {
    /// From where to where, if it is a move.
    pub fn stations(self) -> Option<(Station, Station)> {
        match self {
            Self::Move { from, to } => Some((from, to)),
            _ => None,
        }
    }

    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let unreadable = || RuleError::unreadable(text, Expected::Move);
        let lower = text.to_ascii_lowercase();
        if let Some((seat, forfeit)) = lower.split_once(':') {
            let side = Side::ALL.into_iter().find(|side| side.seat().name() == seat).ok_or_else(unreadable)?;
            return match forfeit {
                "resign" => Ok(Self::Resign(side)),
                "timeout" => Ok(Self::Timeout(side)),
                _ => Err(unreadable()),
            };
        }
        let station = |name: &str| {
            let point = Point::parse(name).ok_or_else(unreadable)?;
            Station::at(point).ok_or_else(|| RuleError::illegal(excerpt(text), IllegalMove::NotAStation { point }))
        };
        match lower.split_once('-') {
            Some((from, to)) => Ok(Self::Move { from: station(from)?, to: station(to)? }),
            None if lower == "pass" => Ok(Self::Pass),
            None => Err(unreadable()),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { from, to } => write!(f, "{from}-{to}"),
            Self::Pass => f.write_str("pass"),
            Self::Resign(side) => write!(f, "{}:resign", side.seat()),
            Self::Timeout(side) => write!(f, "{}:timeout", side.seat()),
        }
    }
}
