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

    #[error("a turn may be passed only in renju, with the option pass or one of renju's opening rules")]
    NoPasses,
    #[error("a turn may be passed only once {stones} stones are down")]
    EarlyPass { stones: usize },

    #[error("no opening rule offers that choice now")]
    ChoiceNotOpen,
    #[error("the first stone goes on {centre}")]
    NotAtCentre { centre: Point },
    #[error("this stone must be within {most} of {centre}, across and up")]
    TooFarFromCentre { centre: Point, most: usize },
    #[error("this stone must be at least {least} lines from {centre}")]
    TooNearCentre { centre: Point, least: usize },
    #[error("the opener must choose a colour: keep for black, or swap for white")]
    MustChooseColour,
    #[error("the number of fifth moves must be declared: declare-1 to declare-{most}")]
    MustDeclare { most: u8 },
    #[error("black must offer fifth moves, {count} in all, as in offer-h9")]
    MustOffer { count: u8 },
    #[error("that is the same fifth move as {point}, which is already on offer")]
    EquivalentOffer { point: Point },
    #[error("white must play one of the offered fifth moves: {}", itertools::join(.choices, ", "))]
    MustPickOffer { choices: Vec<Point> },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("a position is the rows joined by /, a space, and b or w for the side to move")]
    #[serde(rename = "gomoku_field_count")]
    FieldCount,
    #[error("after the side to move come only a pass, or the moves of an opening in progress that lead to this board")]
    BadGomokuState,
    #[error("{seat} is to move but already has five in a row through {point}")]
    MoverHasFive { seat: Seat, point: Point },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidOption {
    #[error("renju is played at size {expected}, not {size}")]
    RenjuSize { size: usize, expected: usize },
    #[error("an opening rule needs a board of size {least} or more, not {size}")]
    OpeningSize { size: usize, least: usize },
}
