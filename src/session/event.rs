//! What happened in a session, secrets included. This is the stored form: add to it, but never change it.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::offers::OfferKind;
use super::{Action, Charter, PlayerId, Timestamp, TokenHash};
use crate::rules::{Outcome, Reason, Seat};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at: Timestamp,
    pub fact: Fact,
    /// The action that this is the first event of, kept so that a retry is recognised.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<(Seat, Action)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Created(Box<Charter>),
    Joined {
        seat: Seat,
        name: Option<String>,
        token: TokenHash,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<PlayerId>,
    },
    /// The seat's old token is void.
    Reissued {
        seat: Seat,
        token: TokenHash,
    },
    Unlisted,
    /// Gave up its seat at a waiting table.
    Left {
        seat: Seat,
    },
    Arranged {
        seat: Seat,
        layout: String,
    },
    Moved {
        seat: Seat,
        text: CompactString,
        /// A `Finished` follows in the same commit.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_last: bool,
        /// What an AI's clock is charged, in place of the time since its turn began.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        thought_ms: Option<u64>,
        /// For a person's own move under a clock: whether they had a socket open.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        was_connected: Option<bool>,
    },
    /// Made an offer, or agreed to an open one.
    Offered {
        seat: Seat,
        offer: OfferKind,
    },
    Declined {
        seat: Seat,
        offer: OfferKind,
    },
    Undone {
        seat: Seat,
        ply: usize,
    },
    Eliminated {
        seat: Seat,
        reason: Reason,
    },
    /// The service was down for this long, which no clock is charged.
    Resumed {
        down_ms: u64,
    },
    Finished {
        result: Outcome,
    },
    Rematched {
        session: Uuid,
    },
}

impl Fact {
    pub fn at(self, at: Timestamp) -> Event {
        Event { at, fact: self, cause: None }
    }
}
