//! A Morris move and its text: `d2`, `d2-d3`, `d2-d3xa1`.

use std::fmt;

use super::board;
use super::refusal::{Expected, IllegalMove};
use crate::rules::{Point, RuleError, excerpt};

/// A whole turn, removal included. Points are indices of [`board`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Move {
    /// `None` places a man from the hand.
    pub from: Option<u8>,
    pub to: u8,
    pub removes: Option<u8>,
}

impl Move {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let lower = text.to_ascii_lowercase();
        let index = |name: &str| {
            let point = Point::parse(name).ok_or_else(|| RuleError::unreadable(text, Expected::Move))?;
            board::index_of(point).ok_or_else(|| RuleError::illegal(excerpt(text), IllegalMove::OffBoard { point }))
        };
        let (step, removes) = lower.split_once('x').map_or((&*lower, None), |(step, removes)| (step, Some(removes)));
        let (from, to) = step.split_once('-').map_or((None, step), |(from, to)| (Some(from), to));
        Ok(Self { from: from.map(index).transpose()?, to: index(to)?, removes: removes.map(index).transpose()? })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(from) = self.from {
            write!(f, "{}-", board::point(from))?;
        }
        write!(f, "{}", board::point(self.to))?;
        self.removes.map_or(Ok(()), |removes| write!(f, "x{}", board::point(removes)))
    }
}
