//! The speed of each game's searches on fixed positions. The counts change only when the engine does.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::ai::{Algorithm, Analysis, Plan, Profile, Purpose, Stopwatch, Task, TranspositionTable};
use crate::rules::{GAMES, Referee, Setup, Spec, find_game};

const ITERATIONS: u32 = 20_000;
const TIME_BUDGETS_MS: [u64; 3] = [1, 20, 100];

#[derive(clap::Args)]
pub struct Arguments {
    /// One game, in place of all
    #[arg(long, value_parser = find_game)]
    game: Option<&'static Spec>,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let games = GAMES.into_iter().filter(|spec| arguments.game.is_none_or(|game| game.id == spec.id));
    games.map(|spec| Ok((spec.id, measure(spec)?))).collect()
}

fn measure(spec: &'static Spec) -> Result<Value> {
    let profile = Profile::of(spec);
    let (depth, positions) = (profile.bench.depth, profile.bench.positions);
    let setup = |(position, moves): &(Option<&str>, &str)| {
        Referee::new(
            spec,
            &Setup { position: position.map(String::from), moves: vec![moves.to_string()], ..Setup::default() },
        )
    };
    let (referees, mut table) =
        (positions.iter().map(setup).collect::<Result<Vec<_>, _>>()?, TranspositionTable::default());
    let mut search_all = |mut settings: Value| -> Result<Vec<(Analysis, Duration)>> {
        settings["seed"] = 0.into();
        let settings = serde_json::from_value(settings)?;
        let plan = Plan::new(&profile, &settings, Purpose::Analysis { candidates: 1 }, Duration::from_secs(600))?;
        let plan = Plan { is_estimate: true, ..plan };
        let search = |referee: &Referee| {
            let (started, task) = (Instant::now(), Task::new(referee, referee.mover(), plan.clone()));
            (task.run(1, &mut table, &Stopwatch::start(Some(plan.time))), started.elapsed())
        };
        Ok(referees.iter().map(search).collect())
    };
    let mut report = json!({});
    if profile.strongest == Algorithm::AlphaBeta {
        let (nodes, speed) = total(&search_all(json!({ "budget": { "depth": depth } }))?, |analysis| analysis.nodes);
        report = json!({ "depth": depth, "nodes": nodes, "nodes_per_s": speed });
    }
    let by_iterations = search_all(json!({ "budget": { "iterations": ITERATIONS } }))?;
    report["iterations_per_s"] = total(&by_iterations, |analysis| analysis.iterations).1.into();
    if profile.bench.times_plain_mcts {
        let params = json!({ "selection": "ucb1", "rollout": "random", "widening": 0, "rollout_depth": 200 });
        let plain = search_all(json!({ "budget": { "iterations": ITERATIONS }, "params": params }))?;
        report["plain_iterations_per_s"] = total(&plain[..1], |analysis| analysis.iterations).1.into();
    }
    let mut overrun = Duration::ZERO;
    for (algorithm, ms) in itertools::iproduct!([profile.strongest, profile.tree_search], TIME_BUDGETS_MS) {
        let searches = search_all(json!({ "algorithm": algorithm, "budget": { "time_ms": ms } }))?;
        overrun = searches
            .iter()
            .map(|(_, time)| time.saturating_sub(Duration::from_millis(ms)))
            .fold(overrun, Duration::max);
    }
    report["longest_overrun_ms"] = (overrun.as_micros() as f64 / 1e3).into();
    Ok(report)
}

/// The work done, and how much of it a second.
fn total(searches: &[(Analysis, Duration)], work: fn(&Analysis) -> Option<u64>) -> (u64, u64) {
    let count = searches.iter().filter_map(|(analysis, _)| work(analysis)).sum();
    (count, (count as f64 / searches.iter().map(|(_, time)| time.as_secs_f64()).sum::<f64>()) as u64)
}
