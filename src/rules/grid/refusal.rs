//! The reasons that Gomoku and Connect6 share to refuse a stone or a position, in a player's words.

use serde::Serialize;

use crate::rules::{Excerpt, Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Expected {
    #[error("a column letter and a row number, like h8")]
    #[serde(rename = "expected_point")]
    Point,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("that point is off the board, which runs from a1 to {corner}")]
    OffBoard { point: Point, corner: Point },
    #[error("the point is occupied by a {seat} stone")]
    Occupied { seat: Seat, point: Point },
}

/// Rows count from 1 at the bottom.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("the position has {rows} rows, but the board's size is {size}")]
    RowCount { rows: usize, size: usize },
    #[error("row {row} has {points} points, not {size}")]
    RowLength { row: usize, points: usize, size: usize },
    #[error("row {row} holds {symbol:?}: use x for black, o for white and numbers for gaps")]
    UnknownStone { row: usize, symbol: char },
    #[error("the side to move is b or w, not {text}")]
    UnknownSide { text: Excerpt },
}
