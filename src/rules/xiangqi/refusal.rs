//! Xiangqi's reasons to refuse a move or a position, in a player's words.

use serde::Serialize;

use super::Kind;
use crate::rules::{Excerpt, Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Expected {
    #[error("ICCS (h2e2), WXF (C2=5) or Chinese (炮二平五)")]
    #[serde(rename = "expected_xiangqi_move")]
    XiangqiMove,
    #[error("a move like Che2")]
    #[serde(rename = "expected_san_move")]
    SanMove,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum IllegalMove {
    #[error("there is no piece on {point}")]
    NoPiece { point: Point },
    #[error("the {piece} on {point} is {seat}'s, and {mover} is to move")]
    OpponentsPiece { seat: Seat, piece: Kind, point: Point, mover: Seat },
    #[error("the {piece} must leave {point}")]
    StaysPut { piece: Kind, point: Point },
    #[error("{point} holds {seat}'s own {piece}")]
    TakesOwnPiece { seat: Seat, piece: Kind, point: Point },
    #[error("the kings would face each other on an open file (flying general)")]
    FlyingGeneral,
    #[error("the king would be in check from the {piece} on {point}")]
    IntoCheck { piece: Kind, point: Point },

    #[error("the king moves one point along a rank or file")]
    NotAKingMove,
    #[error("the advisor moves one point diagonally")]
    NotAnAdvisorMove,
    #[error("the {piece} cannot leave the palace")]
    LeavesPalace { piece: Kind },
    #[error("the elephant moves exactly two points diagonally")]
    NotAnElephantMove,
    #[error("the elephant cannot cross the river")]
    ElephantCrossesRiver,
    #[error("the elephant is blocked at {point}")]
    ElephantBlocked { point: Point },
    #[error("the horse moves one point straight and then one diagonally outward")]
    NotAHorseMove,
    #[error("the horse is blocked at {point}")]
    HorseBlocked { point: Point },
    #[error("the {piece} moves along a rank or file")]
    NotInLine { piece: Kind },
    #[error("the {piece} is blocked at {point}")]
    LineBlocked { piece: Kind, point: Point },
    #[error("the cannon captures over exactly one screen, and here there are {screens}")]
    NotOneScreen { screens: usize },
    #[error("a pawn moves one point forward, or sideways once over the river")]
    NotAPawnMove,
    #[error("a pawn cannot move sideways before it crosses the river")]
    PawnSideways,
    #[error("a pawn cannot move backward")]
    PawnBackward,

    // A notation that describes a move may describe none at all.
    #[error("{seat} has no such {piece}")]
    NoSuchPiece { seat: Seat, piece: Kind },
    #[error("the {piece} on {point} cannot move like that")]
    NoSuchMove { piece: Kind, point: Point },
    #[error("no piece can make this move")]
    NoPieceFits,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("a FEN has 10 ranks, not {ranks}")]
    RankCount { ranks: usize },
    #[error("rank {rank} has {points} points, not 9")]
    RankLength { rank: i8, points: u32 },
    #[error("rank {rank} holds {symbol:?}, which is no piece")]
    UnknownPiece { rank: i8, symbol: char },
    #[error("the side to move is w, r or b, not {text}")]
    #[serde(rename = "unknown_fen_side")]
    UnknownSide { text: Excerpt },
    #[error("{text} is not a counter from 0 to 65535")]
    #[serde(rename = "bad_fen_counter")]
    BadCounter { text: Excerpt },
    #[error("a FEN ends with at most two counters")]
    TooManyCounters,

    #[error("{seat} has no king")]
    NoKing { seat: Seat },
    #[error("{seat} has {} {piece}s ({}), but at most {most} can be in play", .points.len(), itertools::join(.points, ", "))]
    TooManyPieces { seat: Seat, piece: Kind, points: Vec<Point>, most: u32 },
    #[error("the {seat} {piece} on {point} stands where it can never get to")]
    UnreachablePoint { seat: Seat, piece: Kind, point: Point },
    #[error("the {seat} king on {point} and the {mover} king on {checker} face each other")]
    KingsFace { seat: Seat, point: Point, mover: Seat, checker: Point },
    #[error("the {seat} king on {point} is in check from {checker}, but {mover} is to move")]
    LeftInCheck { seat: Seat, point: Point, mover: Seat, checker: Point },
}
