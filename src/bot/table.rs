//! A seat's view of its game, kept up to date from the socket, and the time that it leaves for thinking.

use std::collections::HashMap;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::lab::arena::time_control::{Clock, TimeControl};
use crate::rules::{Config, Options, Outcome, Referee, Seat, find_game};
use crate::session::{self, Timestamp};

#[derive(Clone, Copy)]
pub struct Pace {
    /// For a turn that no clock presses.
    pub think: Duration,
    pub lag: Duration,
}

/// The game that a session, a challenge or a tournament is of.
#[derive(Clone, Deserialize)]
pub struct Kind {
    pub game: String,
    variant: String,
    options: Options,
}

impl Kind {
    pub fn config(&self) -> Result<Config> {
        Ok(find_game(&self.game)?.configure(Some(&self.variant), &self.options)?)
    }
}

#[derive(Clone, Deserialize)]
pub struct Table {
    #[serde(flatten)]
    pub kind: Kind,
    pub you: Seat,
    pub revision: u32,
    pub result: Option<Outcome>,
    start_position: String,
    moves: Vec<String>,
    to_move: Vec<Seat>,
    clock: Option<Readings>,
    /// Each stone of a turn is an event of its own, and we have sent them all.
    #[serde(skip)]
    is_last_move_ours: bool,
}

#[derive(Clone, Deserialize)]
struct Readings {
    #[serde(flatten)]
    control: session::TimeControl,
    /// Those with another control.
    #[serde(default)]
    seats: HashMap<Seat, session::TimeControl>,
    remaining_ms: HashMap<Seat, u64>,
    running: Vec<Seat>,
    at: Timestamp,
    /// For our first move.
    deadline: Option<Timestamp>,
}

/// What an event changes of those.
#[derive(Deserialize)]
struct Changes {
    #[serde(rename = "move")]
    played: Option<String>,
    seat: Option<Seat>,
    you: Option<Seat>,
    ply: Option<usize>,
    revision: Option<u32>,
    result: Option<Outcome>,
    to_move: Option<Vec<Seat>>,
    clock: Option<Readings>,
}

impl Table {
    /// A `state` may come in the middle of our turn. Only this machine's clock can tell how much of it has gone, and that
    /// may be wrong, so it is believed only so far.
    pub fn from_state(state: &Value) -> Result<Self> {
        let mut table = Self::deserialize(&state["session"])?;
        let now = Timestamp(SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as i64);
        if let Some(clock) = table.clock.as_mut().filter(|clock| clock.running.contains(&table.you)) {
            let gone = now.since(clock.at);
            clock.remaining_ms.entry(table.you).and_modify(|left| *left = left.saturating_sub(gone).max(*left / 20));
        }
        Ok(table)
    }

    pub fn apply(&mut self, event: &Value) -> Result<()> {
        let Changes { played, seat, you, ply, revision, result, to_move, clock } = Changes::deserialize(event)?;
        if revision.is_some() {
            self.is_last_move_ours = played.is_some() && seat == Some(self.you) && you.is_none();
        }
        self.you = you.unwrap_or(self.you);
        self.moves.extend(played);
        self.moves.truncate(ply.unwrap_or(usize::MAX));
        self.revision = revision.unwrap_or(self.revision);
        self.to_move = to_move.unwrap_or(std::mem::take(&mut self.to_move));
        (self.result, self.clock) = (result.or(self.result.take()), clock.or(self.clock.take()));
        Ok(())
    }

    pub fn is_our_turn(&self) -> bool {
        self.to_move.contains(&self.you) && !self.is_last_move_ours
    }

    pub fn referee(&self) -> Result<Referee> {
        let mut referee = Referee::at_start(self.kind.config()?, Some(&self.start_position))?;
        referee.replay_setup(&self.moves)?;
        Ok(referee)
    }

    /// Ours and the opponent's, as the game's clock has them.
    pub fn controls(&self, pace: Pace) -> [TimeControl; 2] {
        let Some(clock) = self.clock.as_ref().filter(|clock| clock.control.is_one_sitting()) else {
            return [TimeControl::Turn(pace.think); 2];
        };
        [true, false].map(|is_ours| {
            let reading = clock.remaining_ms.iter().find(|(seat, _)| (**seat == self.you) == is_ours);
            let control = reading.and_then(|(seat, _)| clock.seats.get(seat)).unwrap_or(&clock.control);
            // The lag is paid at every move.
            let usable = |ms: u64| {
                let time = Duration::from_millis(ms);
                time.saturating_sub(pace.lag).max(time / 2).max(Duration::from_millis(1))
            };
            let left = usable(reading.map_or(0, |(_, left)| *left));
            let increment = Duration::from_millis(control.increment_ms.unwrap_or(0).into()).saturating_sub(pace.lag);
            let game = TimeControl::Clock(Clock { left, increment });
            match (control.initial_ms, control.move_ms, control.byoyomi_ms) {
                (None, ..) => TimeControl::Turn(left * 9 / 10),
                (_, Some(limit), _) => TimeControl::Turn(game.turn().min(usable(limit.into()) * 9 / 10)),
                (_, _, Some(period)) => TimeControl::Turn(game.turn().max(usable(period.into()) * 8 / 10)),
                _ => game,
            }
        })
    }

    /// The same for this turn. A first move has a limit of its own, some of which has gone on connecting and starting.
    pub fn controls_now(&self, pace: Pace) -> [TimeControl; 2] {
        let [ours, theirs] = self.controls(pace);
        match self.clock.as_ref().and_then(|clock| Some(clock.deadline?.since(clock.at))) {
            Some(limit) => [
                TimeControl::Turn(ours.turn().min(Duration::from_millis(limit / 4).max(Duration::from_millis(1)))),
                theirs,
            ],
            None => [ours, theirs],
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const PACE: Pace = Pace { think: Duration::from_secs(1), lag: Duration::from_millis(100) };

    fn table(mut clock: Value, black_ms: u64) -> Table {
        if let Some(fields) = clock.as_object_mut() {
            fields.entry("running").or_insert(json!([]));
            (clock["at"], clock["remaining_ms"]) =
                ("2020-01-01T00:00:00Z".into(), json!({ "black": black_ms, "white": 9_100 }));
        }
        let session = json!({
            "game": "gomoku", "variant": "renju", "options": {}, "you": "black", "revision": 0, "start_position": "",
            "moves": [], "to_move": ["black"], "clock": clock
        });
        Table::from_state(&json!({ "session": session })).unwrap()
    }

    #[test]
    fn the_engine_gets_the_clock_less_the_lag_and_never_more_than_a_turn_allows() {
        let turn = |ms| TimeControl::Turn(Duration::from_millis(ms));
        let clock = |text: &str| TimeControl::Clock(text.parse().unwrap());
        let ours = |clock: Value, left| table(clock, left).controls_now(PACE)[0];
        let fischer = json!({ "initial_ms": 60_000, "increment_ms": 600 });
        assert_eq!(table(fischer.clone(), 5_100).controls_now(PACE), [clock("5+0.5"), clock("9+0.5")]);
        assert_eq!(ours(fischer, 100), clock("0.05+0.5"));
        assert_eq!(ours(json!({ "move_ms": 2_100 }), 2_100), turn(1_800));
        assert_eq!(ours(json!({ "initial_ms": 600_000, "move_ms": 2_100 }), 600_000), turn(1_800));
        assert_eq!(ours(json!({ "initial_ms": 0, "byoyomi_ms": 1_100, "periods": 3 }), 1_100), turn(800));
        assert_eq!(ours(json!({ "initial_ms": 9, "seats": { "black": { "move_ms": 2_100 } } }), 2_100), turn(1_800));
        assert_eq!([ours(Value::Null, 0), ours(json!({ "move_ms": 86_400_000 }), 86_400_000)], [turn(1_000); 2]);
        assert_eq!(ours(json!({ "move_ms": 60_000, "deadline": "2020-01-01T00:00:02Z" }), 60_000), turn(500));
        assert_eq!(ours(json!({ "initial_ms": 1, "increment_ms": 0, "running": ["black"] }), 22_000), clock("1"));
    }

    #[test]
    fn events_keep_the_moves_and_the_turn_true() {
        let mut table = table(Value::Null, 0);
        for (ply, text) in [(1, "h8"), (2, "i9"), (3, "j9")] {
            table.apply(&json!({ "move": text, "ply": ply, "revision": ply, "to_move": ["white"] })).unwrap();
        }
        assert!(!table.is_our_turn());
        table.apply(&json!({ "type": "undo", "ply": 2, "revision": 4, "to_move": ["black"] })).unwrap();
        table.apply(&json!({ "type": "offer", "offer": "draw" })).unwrap();
        assert_eq!((table.moves.join(" "), table.revision, table.is_our_turn()), ("h8 i9".into(), 4, true));
    }
}
