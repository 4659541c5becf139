//! Levels are set by work, not time, so a busy server plays as well as an idle one. Each game has a ladder of them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    #[serde(flatten)]
    pub handicap: Handicap,
}

/// What a level gives away besides work. None of it costs any time.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handicap {
    /// It considers only this many moves, drawn from the policy.
    pub shortlist: Option<usize>,
    /// Of that draw. At 1 it follows the policy, and above that it strays.
    pub temperature: f32,
    /// The share of its moves that it plays on impulse, with no look at the opponent's plans.
    pub lapses: f32,
    /// A natural-looking move is overrated by up to this much of the game's scale. Junqi's ladder differs.
    pub noise: f64,
    /// The plies of the longest win by unbroken threats that it notices.
    pub sight: i32,
    pub knows_endings: bool,
}

impl Handicap {
    pub const NONE: Self =
        Self { shortlist: None, temperature: 1.0, lapses: 0.0, noise: 0.0, sight: i32::MAX, knows_endings: true };
}

impl Default for Handicap {
    fn default() -> Self {
        Self::NONE
    }
}

/// Only enough noise to choose among equal moves, so that games vary.
const VARIETY: f64 = 0.015;

pub const fn level(work: u64) -> Level {
    Level { work, handicap: Handicap { noise: VARIETY, ..Handicap::NONE } }
}

impl Level {
    pub const fn choosing_among(mut self, moves: usize, temperature: f32) -> Self {
        (self.handicap.shortlist, self.handicap.temperature) = (Some(moves), temperature);
        self
    }

    pub const fn lapsing(mut self, share: f32) -> Self {
        self.handicap.lapses = share;
        self
    }

    pub const fn slipping(mut self, noise: f64) -> Self {
        self.handicap.noise = noise;
        self
    }

    pub const fn seeing(mut self, plies: i32) -> Self {
        self.handicap.sight = plies;
        self
    }

    pub const fn without_endings(mut self) -> Self {
        self.handicap.knows_endings = false;
        self
    }
}

pub const TOP_LEVEL: usize = 8;
/// From level 0.
pub type Ladder = [Level; TOP_LEVEL + 1];

/// A beginner knows a move or two of an opening.
pub fn book_plies(level: usize) -> usize {
    2 + 3 * level
}

pub const SEAT_DEFAULT: i64 = 4;
/// With neither a level nor a budget.
pub const SEAT_WORK: u64 = 100_000;
pub const ANALYSIS_WORK: u64 = 500_000;
