//! The reasons that every game shares to refuse a move, a position, a layout or an option.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use super::{Excerpt, Reason};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("the game is already over ({ending})")]
    #[serde(rename = "move_after_end")]
    GameOver { ending: Reason },
    #[error("that is not a move; to give up, send the resign action")]
    ForfeitAsMove,
    #[error("that is more than is left of this turn")]
    TurnTooLong,
    #[error("that is only part of a turn")]
    TurnUnfinished,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("moves need a position: this game has no usual start")]
    MovesWithoutPosition,
    #[error("a position is at most {limit} bytes long, not {length}")]
    #[serde(rename = "position_too_long")]
    TooLong { length: usize, limit: usize },
    #[error("{game} has no usual start: give a position with every rank")]
    NoUsualStart { game: &'static str },
    #[error("the game is over ({ending})")]
    #[serde(rename = "finished_position")]
    GameOver { ending: Reason },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidLayout {
    #[error("this game has no layouts")]
    NoLayouts,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidOption {
    #[error("unknown {what} {text}: choose from {}", .choices.join(", "))]
    UnknownName { what: &'static str, text: Excerpt, choices: Vec<String> },
    #[error("unknown {game} {what} {text}: choose from {}", .choices.join(", "))]
    UnknownInGame { game: &'static str, what: &'static str, text: Excerpt, choices: Vec<String> },
    #[error("unknown {game} {what} {text}: there are none")]
    NoneInGame { game: &'static str, what: &'static str, text: Excerpt },
    #[error("option {option} must be true or false, not {text}")]
    OptionNotAFlag { option: &'static str, text: Excerpt },
    #[error("option {option} must be a whole number from {min} to {max}, not {text}")]
    OptionOutOfRange { option: &'static str, min: u16, max: u16, text: Excerpt },
    #[error("option {option} must be one of {}, not {text}", .choices.join(", "))]
    OptionNotAChoice { option: &'static str, choices: Vec<String>, text: Excerpt },
    #[error("option {option} can be {text} only in the variant {}, not in {variant}", .choices.join(" or "))]
    OptionOfOtherVariant { option: &'static str, text: Excerpt, variant: &'static str, choices: Vec<String> },
    #[error("{field} must be from {min} to {max}, not {value}")]
    OutOfRange { field: &'static str, min: Value, max: Value, value: Value },
    #[error("a setup holds at most {limit} moves, not {moves}")]
    SetupTooLong { moves: usize, limit: usize },
}

impl InvalidOption {
    pub fn out_of_range<T: Into<Value>>(
        field: &'static str,
        range: RangeInclusive<T>,
        value: impl Into<Value>,
    ) -> Self {
        let (min, max) = range.into_inner();
        Self::OutOfRange { field, min: min.into(), max: max.into(), value: value.into() }
    }
}
