//! Game clocks, as a function of the events' times alone.

use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::{FirstMoveMiss, Session, TimeControl, Timestamp};
use crate::rules::{Forfeit, Seat};

/// The readings, by the players' places. Each method takes the time control of the player whom it concerns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    /// Periods of byo-yomi are counted in.
    left_ms: [u32; 4],
    /// What this turn has taken.
    turn_ms: u32,
    running: Option<u8>,
    /// When the readings were true.
    at: Timestamp,
}

/// A clock's settings, and its readings at the time `at`.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ClockView {
    #[serde(flatten)]
    pub control: TimeControl,
    /// The seats that have other settings.
    #[schema(value_type = Option<HashMap<String, TimeControl>>)]
    pub seats: Option<IndexMap<Seat, TimeControl>>,
    pub first_move_ms: Option<u32>,
    pub first_move_miss: Option<FirstMoveMiss>,
    pub absence_ms: Option<u32>,
    /// In byo-yomi, of the present period.
    #[schema(value_type = HashMap<String, u64>)]
    pub remaining_ms: IndexMap<Seat, u32>,
    /// For each seat with byo-yomi: the periods that follow once `remaining_ms` has run out.
    #[schema(value_type = Option<HashMap<String, u32>>)]
    pub periods_left: Option<IndexMap<Seat, u32>>,
    /// These seats have been losing time since `at`.
    pub running: Vec<Seat>,
    pub at: Timestamp,
    /// When the running seat is out of time, by whichever limit. Absent where `remaining_ms` alone says that.
    pub flag_at: Option<Timestamp>,
    /// When the layouts still due are dealt at random, or the first move of the seat to move is missed.
    pub deadline: Option<Timestamp>,
}

impl Clock {
    pub fn new(controls: impl Iterator<Item = TimeControl>, at: Timestamp) -> Self {
        let mut left_ms = [0; 4];
        left_ms.iter_mut().zip(controls).for_each(|(left, control)| *left = control.total_ms());
        Self { left_ms, turn_ms: 0, running: None, at }
    }

    pub fn running(&self) -> Option<usize> {
        self.running.map(usize::from)
    }

    fn left_for_turn_ms(&self, place: usize, control: TimeControl) -> u32 {
        let used = if self.running() == Some(place) { self.turn_ms } else { 0 };
        self.left_ms[place].min(control.move_ms.map_or(u32::MAX, |limit| limit.saturating_sub(used)))
    }

    pub fn deadline(&self, control: TimeControl) -> Option<Timestamp> {
        self.running().map(|place| self.at.plus(self.left_for_turn_ms(place, control).into()))
    }

    /// Which limit the deadline is.
    pub fn forfeit(&self, place: usize, control: TimeControl) -> Forfeit {
        let has_game_time = control.initial_ms.is_none() || self.left_for_turn_ms(place, control) < self.left_ms[place];
        if has_game_time { Forfeit::MoveTime } else { Forfeit::GameTime }
    }

    /// Charges the running seat for the time up to `now`, or only `instead` if that is given.
    pub fn charge(&mut self, now: Timestamp, instead: Option<u64>) {
        if let Some(place) = self.running() {
            let used = instead.unwrap_or(now.since(self.at)).try_into().unwrap_or(u32::MAX);
            self.left_ms[place] = self.left_ms[place].saturating_sub(used);
            self.turn_ms = self.turn_ms.saturating_add(used);
        }
        self.at = now;
    }

    /// Runs `next`'s clock. A player whom this stops has finished a turn, under `control`.
    pub fn hand_to(&mut self, next: usize, control: TimeControl) {
        if let Some(place) = self.running.replace(next as u8).map(usize::from).filter(|place| *place != next) {
            let left = self.left_ms[place];
            self.turn_ms = 0;
            self.left_ms[place] = match control.byoyomi_ms {
                _ if control.initial_ms.is_none() => control.total_ms(),
                Some(period) if left < control.overtime_ms() => left.next_multiple_of(period),
                _ if left == 0 => 0,
                _ => left.saturating_add(control.increment_ms.unwrap_or(0)),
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

    /// What its face shows, and the periods of byo-yomi after that.
    fn reading(&self, place: usize, control: TimeControl) -> (u32, u32) {
        let (left, period) = (self.left_ms[place], control.byoyomi_ms.unwrap_or(0));
        let periods = left.saturating_sub(1).checked_div(period).unwrap_or(0).min(control.periods.unwrap_or(0).into());
        (left - periods * period, periods)
    }

    /// How long an AI should think this turn.
    pub fn allowance_ms(&self, place: usize, control: TimeControl) -> u64 {
        const TURNS_TO_PLAN_FOR: u64 = 30;
        let main = u64::from(self.left_ms[place].saturating_sub(control.overtime_ms()));
        let [increment, period] = [control.increment_ms, control.byoyomi_ms].map(|ms| u64::from(ms.unwrap_or(0)));
        let share = (main / TURNS_TO_PLAN_FOR + increment * 3 / 4).min(main / 2) + period * 2 / 3;
        control.initial_ms.map_or(u64::MAX, |_| share).min(u64::from(self.left_for_turn_ms(place, control)) * 2 / 3)
    }
}

impl Session {
    /// The default, in a game without a clock.
    pub(super) fn control_at(&self, place: usize) -> TimeControl {
        self.players[place].clock.as_deref().copied().or(self.control).unwrap_or_default()
    }

    /// When the running seat's time runs out.
    pub(super) fn flag_at(&self) -> Option<Timestamp> {
        self.clock?.deadline(self.control_at(self.clock?.running()?))
    }

    pub(super) fn clock_view(&self) -> Option<ClockView> {
        let (clock, control) = self.clock.zip(self.control)?;
        let controls = || self.referee.seats().iter().map(|seat| (*seat, self.control_at(self.place(*seat))));
        let reading = |seat: Seat, control| clock.reading(self.place(seat), control);
        let own: IndexMap<_, _> = controls().filter(|(_, own)| *own != control).collect();
        let in_byoyomi = controls().filter(|(_, control)| control.byoyomi_ms.is_some());
        let periods: IndexMap<_, _> = in_byoyomi.map(|(seat, control)| (seat, reading(seat, control).1)).collect();
        let has_two_limits = |it: TimeControl| it.byoyomi_ms.or(it.initial_ms.and(it.move_ms)).is_some();
        Some(ClockView {
            control,
            seats: (!own.is_empty()).then_some(own),
            first_move_ms: self.grace.first_move_ms,
            first_move_miss: self.grace.first_move_miss,
            absence_ms: self.grace.absence_ms,
            remaining_ms: controls().map(|(seat, control)| (seat, reading(seat, control).0)).collect(),
            periods_left: (!periods.is_empty()).then_some(periods),
            running: clock.running().map(|place| self.players[place].seat).into_iter().collect(),
            at: clock.at,
            flag_at: self.flag_at().filter(|_| controls().any(|(_, control)| has_two_limits(control))),
            deadline: self.opening_deadline(),
        })
    }
}
