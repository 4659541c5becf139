//! Game clocks, as a function of the events' times alone.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Timestamp;
use crate::rules::{Forfeit, Seat};

/// Time for the game plus an increment for each turn, or time for each turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum TimeControl {
    Game { initial_ms: u64, increment_ms: u64 },
    Move { move_ms: u64 },
}

impl TimeControl {
    pub fn forfeit(self) -> Forfeit {
        match self {
            Self::Game { .. } => Forfeit::GameTime,
            Self::Move { .. } => Forfeit::MoveTime,
        }
    }

    pub fn first_turn_ms(self) -> u64 {
        match self {
            Self::Game { initial_ms, increment_ms } => initial_ms.max(increment_ms),
            Self::Move { move_ms } => move_ms,
        }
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

/// Seats are numbered in turn order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    pub control: TimeControl,
    remaining_ms: [u32; 4],
    running: Option<u8>,
    /// When `remaining_ms` was true.
    at: Timestamp,
}

/// A clock's settings, and its readings at the time `at`.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ClockView {
    /// With `increment_ms`, unless the clock has `move_ms`.
    pub initial_ms: Option<u64>,
    pub increment_ms: Option<u64>,
    pub move_ms: Option<u64>,
    pub first_move_ms: Option<u32>,
    pub first_move_miss: Option<FirstMoveMiss>,
    pub absence_ms: Option<u32>,
    #[schema(value_type = HashMap<String, u64>)]
    pub remaining_ms: IndexMap<Seat, u32>,
    /// These seats have been losing time since `at`.
    pub running: Vec<Seat>,
    pub at: Timestamp,
    /// When the layouts still due are dealt at random, or the first move of the seat to move is missed.
    pub deadline: Option<Timestamp>,
}

impl Clock {
    pub fn new(control: TimeControl, at: Timestamp) -> Self {
        let (TimeControl::Game { initial_ms: start, .. } | TimeControl::Move { move_ms: start }) = control;
        Self { control, remaining_ms: [saturated(start); 4], running: None, at }
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        self.running.map(|seat| self.at.plus(self.remaining_ms[usize::from(seat)].into()))
    }

    /// Charges the running seat for the time up to `now`, or only `instead` if that is given.
    pub fn charge(&mut self, now: Timestamp, instead: Option<u64>) {
        if let Some(seat) = self.running {
            let remaining = &mut self.remaining_ms[usize::from(seat)];
            *remaining = remaining.saturating_sub(saturated(instead.unwrap_or(now.since(self.at))));
        }
        self.at = now;
    }

    /// Runs `next`'s clock. A seat that this stops has finished its turn.
    pub fn hand_to(&mut self, next: usize) {
        if let Some(seat) = self.running.replace(next as u8).map(usize::from).filter(|seat| *seat != next) {
            self.remaining_ms[seat] = match self.control {
                TimeControl::Game { .. } if self.remaining_ms[seat] == 0 => 0,
                TimeControl::Game { increment_ms, .. } => {
                    self.remaining_ms[seat].saturating_add(saturated(increment_ms))
                }
                TimeControl::Move { move_ms } => saturated(move_ms),
            };
        }
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// The same readings, taken to be true at `now`.
    pub fn restored(self, now: Timestamp) -> Self {
        Self { at: now, ..self }
    }

    pub fn give_back(&mut self, now: Timestamp, down_ms: u64) {
        self.charge(now, Some(now.since(self.at).saturating_sub(down_ms)));
    }

    /// How long an AI in `seat` should think this turn.
    pub fn allowance_ms(&self, seat: usize) -> u64 {
        const TURNS_TO_PLAN_FOR: u64 = 30;
        let remaining = u64::from(self.remaining_ms[seat]);
        match self.control {
            TimeControl::Game { increment_ms, .. } => {
                (remaining / TURNS_TO_PLAN_FOR + increment_ms * 3 / 4).min(remaining / 2)
            }
            TimeControl::Move { .. } => remaining * 2 / 3,
        }
    }

    pub fn view(&self, seats: &[Seat], grace: Grace, deadline: Option<Timestamp>) -> ClockView {
        let (initial_ms, increment_ms, move_ms) = match self.control {
            TimeControl::Game { initial_ms, increment_ms } => (Some(initial_ms), Some(increment_ms), None),
            TimeControl::Move { move_ms } => (None, None, Some(move_ms)),
        };
        ClockView {
            initial_ms,
            increment_ms,
            move_ms,
            first_move_ms: grace.first_move_ms,
            first_move_miss: grace.first_move_miss,
            absence_ms: grace.absence_ms,
            deadline,
            remaining_ms: seats.iter().copied().zip(self.remaining_ms).collect(),
            running: self.running.iter().map(|seat| seats[usize::from(*seat)]).collect(),
            at: self.at,
        }
    }
}

fn saturated(milliseconds: u64) -> u32 {
    milliseconds.try_into().unwrap_or(u32::MAX)
}
