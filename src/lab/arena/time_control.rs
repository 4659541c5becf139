//! How long a player may think: a time a turn, a clock with an increment, or a count of nodes.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::Limits;

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Time a turn, for programs and for ai objects with no level or budget
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    time_ms: u32,
    /// A clock in its place, in seconds, like 10+0.1. A player whose clock runs out loses
    #[arg(long, value_name = "BASE+INCREMENT", conflicts_with = "time_ms")]
    tc: Option<Clock>,
    /// Nodes a turn in its place, which no load on the machine disturbs
    #[arg(long, conflicts_with_all = ["time_ms", "tc"], value_parser = clap::value_parser!(u32).range(1..))]
    nodes: Option<u32>,
}

impl Arguments {
    pub fn control(&self) -> TimeControl {
        let by_turn = TimeControl::Turn(Duration::from_millis(self.time_ms.into()));
        self.tc.map(TimeControl::Clock).or(self.nodes.map(|nodes| TimeControl::Nodes(nodes.into()))).unwrap_or(by_turn)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
}

impl FromStr for Clock {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds = |text: &str| {
            let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
            seconds.map(Duration::from_secs_f64)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let times = seconds(base).filter(|base| !base.is_zero()).zip(seconds(increment));
        let (left, increment) = times.context("give seconds and an increment, like 10+0.1, each at most a day")?;
        Ok(Self { left, increment })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TimeControl {
    Turn(Duration),
    Clock(Clock),
    Nodes(u64),
}

impl TimeControl {
    /// A search by nodes is taken to go no slower than this.
    const NODES_A_SECOND: f64 = 1_000.0;

    pub fn with_odds(self, odds: f64) -> Self {
        match self {
            Self::Turn(time) => Self::Turn(time.mul_f64(odds)),
            Self::Clock(Clock { left, increment }) => {
                Self::Clock(Clock { left: left.mul_f64(odds), increment: increment.mul_f64(odds) })
            }
            Self::Nodes(nodes) => Self::Nodes((nodes as f64 * odds).ceil() as u64),
        }
    }

    /// For a player that cannot manage a clock.
    pub fn turn(self) -> Duration {
        match self {
            Self::Clock(Clock { left, increment }) => Limits::default().on_clock(left, increment, None).time,
            _ => None,
        }
        .unwrap_or(self.longest_turn())
    }

    pub fn longest_turn(self) -> Duration {
        match self {
            Self::Turn(time) | Self::Clock(Clock { left: time, .. }) => time,
            Self::Nodes(nodes) => Duration::from_secs_f64(1.0 + nodes as f64 / Self::NODES_A_SECOND),
        }
    }

    /// `None` if the turn took more than the clock had left.
    pub fn after_turn(self, time: Duration) -> Option<Self> {
        let Self::Clock(Clock { left, increment }) = self else { return Some(self) };
        Some(Self::Clock(Clock { left: left.checked_sub(time)? + increment, increment }))
    }
}

#[test]
fn a_clock_runs_down_and_gains_its_increment() {
    let clock = |text: &str| text.parse().ok().map(TimeControl::Clock);
    let after = |ms| clock("10+0.5").unwrap().after_turn(Duration::from_millis(ms));
    assert_eq!([after(2_000), after(10_000), after(10_001)], [clock("8.5+0.5"), clock("0.5+0.5"), None]);
    assert_eq!(clock("10+0.5").map(|clock| clock.with_odds(2.0)), clock("20+1"));
    assert_eq!(["0+1", "-1", "1+", "nan", "1e9", "40/60"].map(clock), [None; 6]);
}
