//! `qiyuan bench proofs`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use crate::ai::{AiSettings, Analysis, Monitor, Plan, Profile, Purpose, Stop, Stopwatch, Task, TranspositionTable};
use crate::cli::games::{GameChoice, from_json};
use crate::lab::openings;
use crate::rules::Referee;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// Positions that the mover should win, as lines of moves for the arena
    positions: PathBuf,
    #[arg(long, default_value = r#"{"budget": {"time_ms": 1000}}"#, value_parser = from_json::<AiSettings>)]
    ai: AiSettings,
}

pub fn run(Arguments { game, positions, ai }: &Arguments) -> Result<Value> {
    let plan = Plan::new(&Profile::of(game.game), ai, Purpose::Analysis { candidates: 1 }, Duration::from_secs(600))?;
    let positions = openings::read(positions, &Referee::new(game.game, &game.setup())?, openings::is_playable)?;
    crate::ai::warm_up(game.game);
    let mut table = TranspositionTable::default();
    let time_to_proof = |referee: &Referee| {
        let watch = UntilProven(Stopwatch::start(Some(plan.time)));
        let analysis = Task::new(referee, referee.mover(), plan.clone()).run(plan.threads, &mut table, &watch);
        (analysis.score.mate > Some(0)).then(|| watch.0.elapsed().as_millis() as u64)
    };
    let times: Vec<_> = positions.iter().map(time_to_proof).collect();
    Ok(json!({ "positions": times.len(), "proven": times.iter().flatten().count(), "ms": times }))
}

/// Stops at the first proof, without the search for a quicker win.
struct UntilProven(Stopwatch);

impl Monitor for UntilProven {
    fn interruption(&self) -> Option<Stop> {
        self.0.interruption()
    }

    fn report(&self, analysis: &dyn Fn() -> Analysis) {
        if analysis().score.mate > Some(0) {
            self.0.stop();
        }
    }
}
