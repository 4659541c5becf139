//! Gomoku's own reasons to refuse a move or a position, in a player's words.

use crate::rules::{Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the point is forbidden to black, as it makes an overline")]
    Overline { point: Point },
    #[error("the point is forbidden to black, as it makes a double four")]
    DoubleFour { point: Point },
    #[error("the point is forbidden to black, as it makes a double three")]
    DoubleThree { point: Point },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    #[error("a position is the rows joined by /, a space, and b or w for the side to move")]
    FieldCount,
    #[error("{seat} is to move but already has five in a row through {point}")]
    MoverHasFive { seat: Seat, point: Point },
}
