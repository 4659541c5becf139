//! Morris's reasons to refuse a move or a position, in a player's words.

use serde::Serialize;

use crate::rules::{Excerpt, Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Expected {
    #[error("d2, d2-d3 or d2-d3xa1")]
    #[serde(rename = "expected_morris_move")]
    Move,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("{point} is not a point of the board")]
    #[serde(rename = "not_a_point")]
    OffBoard { point: Point },
    #[error("{seat} still has men in hand and must place one")]
    MustPlace { seat: Seat },
    #[error("{seat} has no man left in hand and must move one, as in d2-d3")]
    MustMove { seat: Seat },
    #[error("{seat} has no man on {point}")]
    NoMan { seat: Seat, point: Point },
    #[error("{point} is occupied")]
    Occupied { point: Point },
    #[error("{to} is not adjacent to {from}, and {seat} cannot fly")]
    NotAdjacent { seat: Seat, from: Point, to: Point },
    #[error("the man on {from} has just closed a mill, and may not go straight back to close another on {to}")]
    InstantReturn { from: Point, to: Point },
    #[error("this closes a mill, so it must remove a {seat} man: add x and its point")]
    MustRemove { seat: Seat },
    #[error("this closes no mill, so it cannot remove a man")]
    NoMill,
    #[error("{point} is protected by its mill while {seat} has men outside mills")]
    ProtectedByMill { seat: Seat, point: Point },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("a position has five fields: the 24 points, w or b, each side's men in hand, and the no-mill counter")]
    #[serde(rename = "morris_field_count")]
    FieldCount,
    #[error("the board must be 24 characters, each W, B or a dot, not {text}")]
    BadBoard { text: Excerpt },
    #[error("the side to move is w or b, not {text}")]
    UnknownSide { text: Excerpt },
    #[error("the men in hand must be 0 to {most}, not {text}")]
    BadHand { text: Excerpt, most: u8 },
    #[error("a barred move is a side's way back to a mill straight after closing one, like b2-d2, and {text} is not")]
    BadBar { text: Excerpt },
    #[error("the no-mill counter must be 0 to 65535, not {text}")]
    #[serde(rename = "bad_mill_counter")]
    BadCounter { text: Excerpt },

    #[error("{seat} has {men} men, more than {most}")]
    TooManyMen { seat: Seat, men: u32, most: u8 },
    #[error("{seat} moved last but has fewer than 3 men")]
    TooFewMen { seat: Seat },
    #[error("{seat} moved last but has no man on the board")]
    NoManPlaced { seat: Seat },
    #[error("the no-mill counter must be 0 while men are in hand")]
    CounterWhilePlacing,
    #[error("placing in turn cannot leave {white_hand} and {black_hand} men in hand with {mover} to move")]
    HandsOutOfStep { white_hand: u32, black_hand: u32, mover: Seat },
}
