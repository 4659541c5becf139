//! Gomoku's own reasons to refuse a move or a position, in a player's words.

use serde::Serialize;

use crate::rules::{Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("the point is forbidden to black, as it makes an overline")]
    Overline { point: Point },
    #[error("the point is forbidden to black, as it makes a double four")]
    DoubleFour { point: Point },
    #[error("the point is forbidden to black, as it makes a double three")]
    DoubleThree { point: Point },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("a position is the rows joined by /, a space, and b or w for the side to move")]
    #[serde(rename = "gomoku_field_count")]
    FieldCount,
    #[error("{seat} is to move but already has five in a row through {point}")]
    MoverHasFive { seat: Seat, point: Point },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidOption {
    #[error("renju is played at size {expected}, not {size}")]
    RenjuSize { size: usize, expected: usize },
}
