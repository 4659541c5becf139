//! The speed of each game's searches on fixed positions. The counts change only when the engine does.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::ai::{Algorithm, Analysis, Plan, Profile, Purpose, Stopwatch, Table, Task};
use crate::rules::{GAMES, Referee, Setup, Spec, find_game};

const ITERATIONS: u32 = 20_000;
const TIME_BUDGETS_MS: [u64; 3] = [1, 20, 100];

/// An opening, a middle game and a later position of each game.
struct Workload {
    depth: u32,
    /// Each a position, or none for the usual start, with moves.
    positions: &'static [(Option<&'static str>, &'static str)],
}

fn workload(spec: &Spec) -> Workload {
    let (depth, positions): (_, &[_]) = match spec.id {
        "xiangqi" => (
            14,
            &[
                (None, ""),
                (None, "c3c4 b7c7 h2e2 c9e7 b0a2 h9g7 a0b0 i9h9 h0g2 g6g5 i0h0 b9d8"),
                (Some("2bak4/4a4/4b1n2/p3p3p/2p6/6P2/P1c1P3P/2N1B4/4A4/2BAK1C2 w - - 0 1"), ""),
            ],
        ),
        "gomoku" => (14, &[(None, "h8 h9 j10"), (None, "g3 h5 d4 f4 e2 g6"), (None, "c3 d4 e3 d3 d2 e4 f4 c5 b6")]),
        "connect6" => (7, &[(None, "j10"), (None, "j10 i9k9 j8h9"), (None, "j10 j9k10 i9k11 l12h8 i10i11 i12h10")]),
        "morris" => {
            (14, &[(None, ""), (None, "d2 d6 f4 b4 g4 e4 d1 d3"), (Some("WB.BW.W..B.W.B.B.W.W.BWB w 0 0 0"), "")])
        }
        _ => (0, &[(Some(JUNQI), "")]),
    };
    Workload { depth, positions }
}

const JUNQI: &str = "71528/3.B.4/92.63/B.5.1/6M741/MFM23 71528/3.B.4/92.63/B.5.1/6M741/MFM23 \
                     71528/3.B.4/92.63/B.5.1/6M741/MFM23 71528/3.B.4/92.63/B.5.1/6M741/MFM23";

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
    let (Workload { depth, positions }, profile) = (workload(spec), Profile::of(spec));
    let setup = |(position, moves): &(Option<&str>, &str)| {
        Referee::new(
            spec,
            &Setup { position: position.map(String::from), moves: vec![moves.to_string()], ..Setup::default() },
        )
    };
    let (referees, mut table) = (positions.iter().map(setup).collect::<Result<Vec<_>, _>>()?, Table::default());
    let mut search_all = |mut settings: Value| -> Result<Vec<(Analysis, Duration)>> {
        settings["seed"] = 0.into();
        let settings = serde_json::from_value(settings)?;
        let plan = Plan::new(&profile, &settings, Purpose::Analysis { candidates: 1 }, Duration::from_secs(600))?;
        let search = |referee: &Referee| {
            let (started, task) =
                (Instant::now(), Task { situation: referee.situation(referee.mover()), plan: plan.clone() });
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
    if spec.id == "morris" {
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
