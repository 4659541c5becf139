//! Junqi's reasons to refuse a move, a position or a layout, in a player's words.

use serde::Serialize;

use super::Kind;
use crate::rules::{Excerpt, Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Expected {
    #[error("two stations, like g6-g7, or pass")]
    #[serde(rename = "expected_junqi_move")]
    Move,
}

/// A reason may name the rank of the mover's own piece, and of no other.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("{point} is not a station")]
    NotAStation { point: Point },
    #[error("{seat} is not in the game")]
    SeatIsOut { seat: Seat },
    #[error("{seat} has no piece on {point}")]
    NoPiece { seat: Seat, point: Point },
    #[error("a {} never moves", .piece.id())]
    Immovable { piece: Kind, point: Point },
    #[error("a piece in a headquarters never moves")]
    InHeadquarters { point: Point },
    #[error("{point} holds your own piece")]
    AttacksOwnPiece { point: Point },
    #[error("{point} holds your partner's piece")]
    AttacksPartner { point: Point },
    #[error("the piece in the camp at {point} cannot be attacked")]
    AttacksCamp { point: Point },
    #[error("the railway to {to} is blocked")]
    RailwayBlocked { from: Point, to: Point },
    #[error("only an engineer can turn a corner on the railway")]
    TurnsCorner { from: Point, to: Point },
    #[error("{to} is neither one step by road nor on a railway from {from}")]
    OutOfReach { from: Point, to: Point },
}

/// A fault in one seat's pieces is placed at that seat.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("{players} players need {players} layouts, not {layouts}")]
    LayoutCount { players: usize, layouts: usize },
    #[error("every rank must be given, but the position holds a ?")]
    HiddenRank,
    #[error(
        "a position is one layout for each seat, or eight fields: four lists of pieces, the mover, the quiet moves, \
         the passes and the revealed flags"
    )]
    #[serde(rename = "junqi_field_count")]
    FieldCount,
    #[error("{text} is not a seat")]
    UnknownSeat { text: Excerpt },
    #[error("{text} is not a count of quiet moves")]
    #[serde(rename = "bad_quiet_count")]
    BadCounter { text: Excerpt },
    #[error("the passes are four numbers from 0 to 5, joined by commas")]
    BadPasses,
    #[error("{text} is not a rank from 987654321BMF followed by a station; every rank must be given")]
    BadPiece { text: Excerpt },

    #[error("there are more than {most} of kind {}", .piece.id())]
    #[serde(rename = "too_many_of_rank")]
    TooManyPieces { piece: Kind, most: usize },
    #[error("{point} holds two pieces")]
    SharedStation { point: Point },
    #[error("the {} on {point} stands where it cannot have been set up", .piece.id())]
    #[serde(rename = "misplaced_piece")]
    UnreachablePoint { piece: Kind, point: Point },
    #[error("this seat is empty in a game of two players")]
    SeatNotInPlay,
    #[error("a seat that is still in needs its flag")]
    NoFlag,
    #[error("the flag cannot be revealed while the marshal lives")]
    FlagRevealedEarly,
    #[error("a seat that has passed five times is out")]
    TooManyPasses,
    #[error("{seat} is to move but has no pieces")]
    MoverIsOut { seat: Seat },
}

/// Programs match the code that each English message starts with. Rows count from 1 at the front, and columns from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidLayout {
    #[error("bad_format: a layout is six rows of five characters from 987654321BMF. joined by /")]
    BadFormat,
    #[error("bad_format: a .jql file has {expected} bytes, not {size}")]
    #[serde(rename = "jql_size")]
    FileSize { size: usize, expected: usize },
    #[error("bad_format: slot {slot} holds byte {byte}, which is no piece")]
    #[serde(rename = "jql_unknown_byte")]
    UnknownByte { slot: usize, byte: u8 },
    #[error("camp_occupied: the camp at row {row}, column {column} must start empty")]
    CampOccupied { row: usize, column: usize },
    #[error("wrong_counts: there must be {expected} of kind {}, not {count}", .piece.id())]
    WrongCounts { piece: Kind, count: usize, expected: usize },
    #[error("flag_not_in_headquarters: the flag at row {row}, column {column} must stand in a headquarters")]
    FlagNotInHeadquarters { row: usize, column: usize },
    #[error("mine_too_far_forward: the mine at row {row}, column {column} must stand in the last two rows")]
    MineTooFarForward { row: usize, column: usize },
    #[error("bomb_in_front_row: the bomb at row {row}, column {column} must not stand in the front row")]
    BombInFrontRow { row: usize, column: usize },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidOption {
    #[error("the partner variant needs 4 players")]
    PartnerNeedsFour,
    #[error("option first must be south or north in a game of 2 players")]
    FirstNotInPlay,
}
