//! Turns a protocol's limits into a search.

use std::time::Duration;

use crate::ai::{
    AiSettings, Algorithm, Analysis, Monitor, Plan, Profile, Purpose, Stopwatch, Task, TranspositionTable,
};
use crate::rules::{InvalidPosition, Referee, RuleError, Spec};

const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);
/// Kept back from a clock, for the pipe and the GUI.
const LAG: Duration = Duration::from_millis(30);
const USUAL_MOVES_TO_GO: u32 = 25;

/// What the protocol asks of one search. With none, the `--ai` object's own budget applies.
#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Whether to search on for a score when there is only one move.
    pub wants_score: bool,
}

impl Limits {
    pub const ENDLESS: Self = Self { time: Some(LONGEST), depth: None, nodes: None, wants_score: true };

    /// Also keeps within a fair share of a clock.
    pub fn on_clock(self, left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        let share = left / moves_to_go.unwrap_or(USUAL_MOVES_TO_GO).max(1) + increment * 3 / 4;
        let share = share.min(left.saturating_sub(LAG.min(left / 10)));
        Self { time: Some(self.time.map_or(share, |time| time.min(share))), wants_score: false, ..self }
    }
}

/// Reads a count of milliseconds, which GUIs let fall below zero.
pub fn milliseconds(text: &str) -> Option<Duration> {
    text.parse::<i64>().ok().map(|count| Duration::from_millis(count.max(0) as u64).min(LONGEST))
}

pub struct Thinker {
    profile: Profile,
    pub settings: AiSettings,
    /// More than one makes each search an analysis.
    pub candidates: usize,
    table: TranspositionTable,
}

impl Thinker {
    pub fn new(spec: &Spec, settings: AiSettings) -> Result<Self, RuleError> {
        crate::ai::warm_up(spec);
        let thinker =
            Self { profile: Profile::of(spec), settings, candidates: 1, table: TranspositionTable::lasting() };
        thinker.plan(Limits::default()).map(|_| thinker)
    }

    /// Must be called when the game or its rules change.
    pub fn forget(&mut self) {
        self.table.forget();
    }

    /// The protocol's limits add to a level or a budget. Without those, they alone apply.
    pub fn plan(&self, limits: Limits) -> Result<Plan, RuleError> {
        let purpose = Purpose::Analysis { candidates: self.candidates };
        let mut plan = Plan::new(&self.profile, &self.settings, purpose, LONGEST)?;
        if self.candidates == 1 && !limits.wants_score {
            plan.purpose = Purpose::Play;
        }
        if (limits.time, limits.depth, limits.nodes) != (None, None, None) && !self.settings.limits_work() {
            (plan.nodes, plan.iterations) = (None, None);
        }
        let work = if plan.algorithm == Algorithm::AlphaBeta { &mut plan.nodes } else { &mut plan.iterations };
        *work = work.iter().copied().chain(limits.nodes).min();
        plan.depth = plan.depth.into_iter().chain(limits.depth).min();
        plan.time = limits.time.map_or(plan.time, |time| time.min(plan.time));
        Ok(plan)
    }

    /// The board must leave a move to play.
    pub fn search(&mut self, referee: &Referee, plan: Plan, monitor: &dyn Monitor) -> Analysis {
        let threads = plan.threads;
        Task::new(referee, referee.mover(), plan).run(threads, &mut self.table, monitor)
    }

    /// Thinks on this thread.
    pub fn think(&mut self, referee: &Referee, limits: Limits) -> Result<Analysis, RuleError> {
        if let Some(outcome) = referee.board_outcome() {
            return Err(RuleError::position(InvalidPosition::GameOver { ending: outcome.reason }));
        }
        let plan = self.plan(limits)?;
        let stopwatch = Stopwatch::start(Some(plan.time));
        Ok(self.search(referee, plan, &stopwatch))
    }
}
