//! An ai object as a player. It thinks exactly as a server's seat does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::player::{Choice, Fault, Player};
use super::time_control::TimeControl;
use crate::ai::{AiSettings, Algorithm, Plan, Profile, Purpose, Stopwatch, Task, TranspositionTable};
use crate::rules::{Referee, Spec};

const LONGEST_TURN: Duration = Duration::from_secs(3600);

pub struct BuiltIn {
    pub name: String,
    pub plan: Plan,
    /// Whether its own level or budget says how long it thinks, in place of the match.
    limits_work: bool,
    table: TranspositionTable,
}

impl BuiltIn {
    pub fn new(description: Value, spec: &Spec) -> Result<Self> {
        let (name, profile) = (format!("qiyuan {description}"), Profile::of(spec));
        #[cfg(feature = "train")]
        let (description, trial) = super::trial::Trial::take_from(description, &profile)?;
        let mut settings: AiSettings = serde_json::from_value(description)?;
        settings.algorithm.get_or_insert(Algorithm::Auto.to_string());
        let plan = Plan::new(&profile, &settings, Purpose::Play, LONGEST_TURN)?;
        #[cfg(feature = "train")]
        let plan = trial.apply(plan, &profile);
        Ok(Self { name, plan, limits_work: settings.limits_work(), table: TranspositionTable::default() })
    }

    pub fn seat(&self) -> Self {
        Self { name: self.name.clone(), plan: self.plan.clone(), table: TranspositionTable::default(), ..*self }
    }

    fn plan_for(&self, control: TimeControl) -> Plan {
        let plan = self.plan.clone();
        match control {
            TimeControl::Clock(_) if self.limits_work => Plan { time: plan.time.min(control.turn()), ..plan },
            _ if self.limits_work => plan,
            TimeControl::Nodes(nodes) => Plan { nodes: Some(nodes), iterations: Some(nodes), ..plan },
            _ => Plan { nodes: None, iterations: None, time: control.turn(), ..plan },
        }
    }
}

impl Player for BuiltIn {
    fn choose(&mut self, referee: &Referee, [control, _]: [TimeControl; 2]) -> Result<Choice, Fault> {
        let plan = self.plan_for(control);
        let stopwatch = Stopwatch::start(Some(plan.time));
        let seed = plan.seed.map(|seed| seed.wrapping_add(referee.ply() as u64));
        let task = Task::new(referee, referee.mover(), Plan { seed, ..plan });
        let analysis = catch_unwind(AssertUnwindSafe(|| task.run(self.plan.threads, &mut self.table, &stopwatch)))
            .map_err(|_| Fault::Crash("the search failed".into()))?;
        let has_opinion =
            ![Algorithm::Random, Algorithm::Heuristic].contains(&analysis.algorithm) && analysis.depth != Some(0);
        Ok(Choice {
            turn: referee.first_turn(&analysis.pv),
            value: has_opinion.then_some(analysis.score.value),
            time: stopwatch.elapsed(),
        })
    }
}
