//! What can be asked of a session.

use serde::{Deserialize, Serialize};

use super::{PlayerId, TokenHash};
use crate::rules::{Reason, Seat};

#[derive(Debug, Clone)]
pub enum Command {
    Join {
        seat: Option<String>,
        name: Option<String>,
        token: TokenHash,
        player: Option<PlayerId>,
    },
    /// Gives a person's seat a new token.
    Reissue {
        seat: Seat,
        token: TokenHash,
    },
    Unlist,
    Move {
        seat: Seat,
        text: String,
        revision: Option<u32>,
        thought_ms: Option<u64>,
    },
    Act {
        seat: Seat,
        action: Action,
        revision: Option<u32>,
        /// The last event that the seat had seen.
        seq: Option<u32>,
    },
    /// The owner's word on the result.
    End {
        winners: Vec<String>,
        reason: Reason,
        revision: Option<u32>,
    },
    /// An AI's answer to an offer, or its resignation. Never taken for a retry, as one revision can see several offers.
    Answer {
        seat: Seat,
        action: Action,
        revision: u32,
    },
}

impl Command {
    /// The seat that it is given for.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Self::Move { seat, .. } | Self::Act { seat, .. } | Self::Answer { seat, .. } => Some(*seat),
            Self::Join { .. } | Self::Reissue { .. } | Self::Unlist | Self::End { .. } => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// `None` asks for a good random layout.
    Setup(Option<String>),
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    RequestUndo,
    AcceptUndo,
    DeclineUndo,
    Rematch,
    DeclineRematch,
    Leave,
    Abort,
    Claim,
}
