//! Everything that is fixed when a session is created.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{TimeControl, TokenHash};
use crate::rules::{Seat, Setup};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub game: String,
    /// With every option spelt out, so that a later change of defaults alters nothing.
    pub setup: Setup,
    /// In turn order.
    pub players: Vec<Player>,
    pub owner: TokenHash,
    pub clock: Option<TimeControl>,
    pub public: bool,
    pub hints: bool,
    /// Chosen now and kept secret, so that creating the rematch can be repeated safely.
    pub rematch_id: Uuid,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub name: Option<String>,
    pub occupant: Occupant,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Open,
    Human {
        token: TokenHash,
    },
    /// A session shows `settings` but never reads them. The seed is kept apart, and shown to nobody.
    Ai {
        settings: Box<serde_json::Map<String, serde_json::Value>>,
        seed: Option<u64>,
    },
}

impl Player {
    pub fn is_ai(&self) -> bool {
        matches!(self.occupant, Occupant::Ai { .. })
    }

    pub fn is_open(&self) -> bool {
        self.occupant == Occupant::Open
    }

    pub fn holds(&self, token: TokenHash) -> bool {
        self.occupant == Occupant::Human { token }
    }
}
