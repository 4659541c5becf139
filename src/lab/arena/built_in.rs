//! An ai object as a player. It thinks exactly as a server's seat does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::player::{Choice, Fault, Player};
use crate::ai::{AiSettings, Algorithm, Plan, Profile, Purpose, Stopwatch, Task, TranspositionTable};
use crate::rules::{Referee, RuleError, Spec};

const LONGEST_TURN: Duration = Duration::from_secs(3600);

pub struct BuiltIn {
    pub name: String,
    plan: Plan,
    table: TranspositionTable,
}

impl BuiltIn {
    /// `turn` is its time unless `settings` limit its work.
    pub fn new(mut settings: AiSettings, spec: &Spec, turn: Duration) -> Result<Self, RuleError> {
        let name = format!("qiyuan {}", serde_json::json!(settings));
        settings.algorithm.get_or_insert(Algorithm::Auto.to_string());
        let mut plan = Plan::new(&Profile::of(spec), &settings, Purpose::Play, LONGEST_TURN)?;
        if !settings.limits_work() {
            plan = Plan { nodes: None, iterations: None, time: turn, ..plan };
        }
        Ok(Self { name, plan, table: TranspositionTable::default() })
    }

    pub fn seat(&self) -> Self {
        Self { name: self.name.clone(), plan: self.plan.clone(), table: TranspositionTable::default() }
    }
}

impl Player for BuiltIn {
    fn choose(&mut self, referee: &Referee) -> Result<Choice, Fault> {
        let stopwatch = Stopwatch::start(Some(self.plan.time));
        let seed = self.plan.seed.map(|seed| seed.wrapping_add(referee.ply() as u64));
        let task = Task { situation: referee.situation(referee.mover()), plan: Plan { seed, ..self.plan.clone() } };
        let analysis = catch_unwind(AssertUnwindSafe(|| task.run(self.plan.threads, &mut self.table, &stopwatch)))
            .map_err(|_| Fault::Crash("the search failed".into()))?;
        let has_opinion = ![Algorithm::Random, Algorithm::Heuristic].contains(&analysis.algorithm);
        Ok(Choice { turn: referee.first_turn(&analysis.pv), value: has_opinion.then_some(analysis.score.value) })
    }
}
