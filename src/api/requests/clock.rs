//! The `clock` of a session, a seek, a challenge or a tournament.

use indexmap::IndexMap;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{BadField, Problem, within};
use crate::rules::Seat;
use crate::session::{FirstMoveMiss, Grace, TimeControl};

/// Thirty days.
const LONGEST_CLOCK_MS: u32 = 2_592_000_000;
const LONGEST_PERIOD_MS: u32 = 3_600_000;
const MOST_PERIODS: u8 = 100;

/// `initial_ms` with an optional `increment_ms`; `move_ms`; both together; or `initial_ms` and then `byoyomi_ms`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClockSettings {
    initial_ms: Option<i64>,
    increment_ms: Option<i64>,
    move_ms: Option<i64>,
    /// A period of byo-yomi, of up to an hour. With it, `initial_ms` may be 0 or absent.
    byoyomi_ms: Option<i64>,
    /// Only with `byoyomi_ms`, and then 1 when absent.
    #[schema(minimum = 1, maximum = 100)]
    periods: Option<i64>,
    /// For a session: the seats that have a clock of their own, in place of the fields above.
    #[schema(value_type = Option<HashMap<String, SeatClock>>)]
    seats: Option<IndexMap<String, SeatClock>>,
    /// The time that each person has for their first move. No limit when absent.
    first_move_ms: Option<i64>,
    /// `abort` by default.
    first_move_miss: Option<FirstMoveMiss>,
    /// How long the person to move may be gone before the game can be claimed: 1 s to 1 h. By default 30 s, but never in
    /// a game whose clock starts at over three hours.
    absence_ms: Option<i64>,
}

#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatClock {
    initial_ms: Option<i64>,
    increment_ms: Option<i64>,
    move_ms: Option<i64>,
    byoyomi_ms: Option<i64>,
    periods: Option<i64>,
}

type SeatClocks = IndexMap<Seat, TimeControl>;

impl ClockSettings {
    /// For a game whose seats are yet to be given out.
    pub fn check(self) -> Result<(TimeControl, Grace), Problem> {
        if self.seats.is_some() {
            return Err(Problem::out_of_range(BadField::SeatClocksWithoutSession));
        }
        self.check_for(&[]).map(|(control, (grace, _))| (control, grace))
    }

    /// If every seat has its own, the first one's stands for the game.
    pub fn check_for(self, seats: &[Seat]) -> Result<(TimeControl, (Grace, SeatClocks)), Problem> {
        let Self { initial_ms, increment_ms, move_ms, byoyomi_ms, periods, .. } = self;
        let usual = SeatClock { initial_ms, increment_ms, move_ms, byoyomi_ms, periods };
        let (grace, mut own) = (self.grace()?, SeatClocks::new());
        for (name, clock) in self.seats.unwrap_or_default() {
            let seat = Seat::find(&name, seats)?;
            if own.insert(seat, clock.check()?).is_some() {
                return Err(Problem::out_of_range(BadField::SeatGivenTwice { seat }));
            }
        }
        let first = seats.first().filter(|_| own.len() == seats.len() && usual == SeatClock::default());
        let control = first.map_or_else(|| usual.check(), |seat| Ok(own[seat]))?;
        own.retain(|_, own| *own != control);
        Ok((control, (grace, own)))
    }

    fn grace(&self) -> Result<Grace, Problem> {
        if self.first_move_miss.is_some() && self.first_move_ms.is_none() {
            return Err(Problem::out_of_range(BadField::MissWithoutDeadline));
        }
        Ok(Grace {
            first_move_ms: within("clock.first_move_ms", self.first_move_ms, 1..=LONGEST_CLOCK_MS)?,
            first_move_miss: self.first_move_miss,
            absence_ms: within("clock.absence_ms", self.absence_ms, 1_000..=3_600_000)?,
        })
    }
}

impl SeatClock {
    fn check(self) -> Result<TimeControl, Problem> {
        let byoyomi_ms = within("clock.byoyomi_ms", self.byoyomi_ms, 1..=LONGEST_PERIOD_MS)?;
        let initial_ms = within("clock.initial_ms", self.initial_ms, byoyomi_ms.is_none().into()..=LONGEST_CLOCK_MS)?;
        let increment_ms = within("clock.increment_ms", self.increment_ms, 0..=LONGEST_CLOCK_MS)?;
        let move_ms = within("clock.move_ms", self.move_ms, 1..=LONGEST_CLOCK_MS)?;
        let periods = within("clock.periods", self.periods, 1..=MOST_PERIODS)?;
        match (initial_ms, increment_ms, move_ms, byoyomi_ms, periods) {
            (Some(initial_ms), _, _, None, None) => {
                Ok(TimeControl { move_ms, ..TimeControl::game(initial_ms, increment_ms.unwrap_or(0)) })
            }
            (None, None, Some(move_ms), None, None) => Ok(TimeControl::each_move(move_ms)),
            (_, None | Some(0), None, Some(_), _) => Ok(TimeControl {
                byoyomi_ms,
                periods: periods.or(Some(1)),
                ..TimeControl::game(initial_ms.unwrap_or(0), 0)
            }),
            _ => Err(Problem::out_of_range(BadField::BadClock)),
        }
    }
}
