//! How much time a player is given.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Time for the game, for each turn, or both. This is a stored form: add to it, but never change it.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TimeControl {
    /// For the game. Absent when the clock has only `move_ms`.
    pub initial_ms: Option<u32>,
    /// Added after each turn.
    pub increment_ms: Option<u32>,
    /// The most that one turn may take.
    pub move_ms: Option<u32>,
    /// The length of each period that follows `initial_ms`. A turn that ends within a period does not use it up.
    pub byoyomi_ms: Option<u32>,
    pub periods: Option<u8>,
}

impl TimeControl {
    pub const fn game(initial_ms: u32, increment_ms: u32) -> Self {
        let (initial_ms, increment_ms) = (Some(initial_ms), Some(increment_ms));
        Self { initial_ms, increment_ms, move_ms: None, byoyomi_ms: None, periods: None }
    }

    pub const fn each_move(move_ms: u32) -> Self {
        Self { initial_ms: None, increment_ms: None, move_ms: Some(move_ms), byoyomi_ms: None, periods: None }
    }

    /// All the periods of byo-yomi together.
    pub(super) fn overtime_ms(self) -> u32 {
        self.byoyomi_ms.unwrap_or(0).saturating_mul(self.periods.unwrap_or(0).into())
    }

    /// What a seat starts with.
    pub(super) fn total_ms(self) -> u32 {
        self.initial_ms.or(self.move_ms).unwrap_or(0).saturating_add(self.overtime_ms())
    }

    pub fn first_turn_ms(self) -> u64 {
        self.total_ms().max(self.increment_ms.unwrap_or(0)).min(self.move_ms.unwrap_or(u32::MAX)).into()
    }

    /// People come and go during a slower game.
    pub fn is_one_sitting(self) -> bool {
        self.first_turn_ms() <= 3 * 3_600_000
    }
}

/// How long a clocked game waits for someone who may not be there.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Grace {
    pub first_move_ms: Option<u32>,
    pub first_move_miss: Option<FirstMoveMiss>,
    pub absence_ms: Option<u32>,
}

/// What comes of missing `first_move_ms`: the game is aborted, or the seat loses on time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FirstMoveMiss {
    Abort,
    Lose,
}

impl Grace {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn absence_ms(self, control: TimeControl) -> Option<u64> {
        const USUAL_MS: u64 = 30_000;
        self.absence_ms.map(u64::from).or(control.is_one_sitting().then_some(USUAL_MS))
    }
}
