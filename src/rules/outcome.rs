//! How a game ended.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Seat;

/// The result of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Outcome {
    /// Includes a partner who is out. Empty for a draw, and for an aborted game.
    pub winners: Vec<Seat>,
    pub reason: Reason,
}

impl Outcome {
    pub fn win(winner: Seat, reason: Reason) -> Self {
        Self { winners: vec![winner], reason }
    }

    pub fn draw(reason: Reason) -> Self {
        Self { winners: Vec::new(), reason }
    }
}

/// Why a game ended or a seat went out. Clients must tolerate new reasons.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    Resignation,
    Timeout,
    Agreement,
    /// Called off. It has no winners, but it is no draw.
    Aborted,
    /// The loser left, and the game was claimed.
    Abandonment,
    /// The session's owner stated the result.
    Adjudication,
    /// A record file states the result, and neither it nor the board says why.
    Recorded,
    Repetition,

    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    MutualCheck,
    MutualChase,
    NoCaptureLimit,
    InsufficientMaterial,

    Five,
    Six,
    FullBoard,
    Overline,
    DoubleFour,
    DoubleThree,
    DoublePass,

    TwoPieces,
    Blocked,
    NoMillLimit,

    Elimination,
    NoBattleLimit,
    FlagCaptured,
    NoMoves,
    Passes,
    Resigned,
}
