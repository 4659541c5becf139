//! How an AI seat behaves apart from its moves: when it takes a draw, when it resigns, and how long it seems to think.

use serde::{Deserialize, Serialize};

use crate::ai::{AiSettings, Score};
use crate::session::{Occupant, Player};

pub const LONGEST_PAUSE_MS: u32 = 10_000;
/// The search that checks a wish to resign, and the least that judges a draw.
pub const RESIGNATION_WORK: u64 = 20_000;
pub const DRAW_WORK: u64 = 100_000;
/// It takes a draw unless its value is above this.
const LEVEL: f64 = 0.05;
const HOPELESS: f64 = -0.98;
/// Before this ply, a game from the usual start is still to be played.
pub const OPENING_PLIES: usize = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Manners {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resign: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_think_ms: Option<u32>,
}

/// An AI seat's settings, as a session stores and shows them.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AiSeat {
    #[serde(flatten)]
    pub settings: AiSettings,
    #[serde(flatten)]
    pub manners: Manners,
}

impl AiSeat {
    pub fn at_level(level: u8) -> Self {
        Self { settings: AiSettings { level: Some(level.into()), ..AiSettings::default() }, ..Self::default() }
    }

    pub fn of(player: &Player) -> Self {
        let Occupant::Ai { settings, seed } = &player.occupant else { return Self::default() };
        let stored: Self = serde_json::from_value((**settings).clone().into()).unwrap_or_default();
        Self { settings: AiSettings { seed: seed.map(Into::into), ..stored.settings }.for_seat(), ..stored }
    }
}

pub fn is_hopeless(score: Score) -> bool {
    score.value <= HOPELESS
}

/// `value` is the AI's own.
pub fn takes_draw(value: f64, is_opening: bool) -> bool {
    value <= if is_opening { HOPELESS } else { LEVEL }
}
