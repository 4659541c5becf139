//! `qiyuan bench tables` and `qiyuan bench accuracy`: Morris's solution, and the engine measured by it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::ai::{AiSettings, Analysis, Budget, Generator, Plan, Profile, Purpose, Task, tablebase};
use crate::cli::games::from_json;
use crate::lab::openings;
use crate::rules::morris::SPEC;
use crate::rules::{Referee, Viewer};

const LONGEST: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Sample {
    /// Games of Morris, a line of moves each
    games: PathBuf,
    /// The whole solution, made by qiyuan tables
    #[arg(long, env = "QIYUAN_TABLES")]
    tables: PathBuf,
    /// How many positions to draw from the games
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Args)]
pub struct Accuracy {
    #[command(flatten)]
    sample: Sample,
    /// It plays without the tables
    #[arg(long, default_value = r#"{"level": 8}"#, value_parser = from_json::<AiSettings>)]
    ai: AiSettings,
}

impl Sample {
    fn draw(&self) -> Result<Vec<Referee>> {
        let games = openings::read(&self.games, &Referee::new(&SPEC, &Default::default())?, |_| Ok(()))?;
        let places = games.iter().flat_map(|game| (0..game.ply()).map(move |ply| (game, ply))).collect_vec();
        ensure!(!places.is_empty(), "the games have no move");
        let drawn = places.sample(&mut Generator::seed_from_u64(self.seed), self.positions as usize);
        Ok(drawn.map(|(game, ply)| game.rewound(*ply)).collect())
    }
}

fn think(game: &Referee, ai: &AiSettings, purpose: Purpose) -> Result<Analysis> {
    let plan = Plan::new(&Profile::of(&SPEC), ai, purpose, LONGEST)?;
    Ok(Task::new(game, game.mover(), Plan { seed: plan.seed.or(Some(0)), ..plan }).run_unwatched())
}

fn every_move(game: &Referee, nodes: Option<i64>) -> Result<Analysis> {
    let ai = AiSettings { budget: Some(Budget { nodes, ..Budget::default() }), ..AiSettings::default() };
    think(game, &ai, Purpose::Analysis { candidates: u16::MAX.into() })
}

pub fn tables(sample: &Sample) -> Result<Value> {
    let games = sample.draw()?;
    tablebase::map(&sample.tables)?;
    let timed = |game: &Referee| {
        // The first look brings the pages into memory.
        let exact = every_move(game, None)?.candidates.iter().all(|candidate| candidate.score.exact.is_some());
        let started = Instant::now();
        every_move(game, None).map(|_| (started.elapsed(), exact))
    };
    let answers: Vec<_> = games.iter().map(timed).try_collect()?;
    let times = answers.iter().map(|(time, _)| time.as_micros() as f64 / 1e3).sorted_by(f64::total_cmp).collect_vec();
    let [p50, p99, longest] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    let exact = answers.iter().filter(|(_, exact)| *exact).count();
    Ok(json!({ "positions": times.len(), "exact": exact, "p50_ms": p50, "p99_ms": p99, "longest_ms": longest }))
}

pub fn accuracy(Accuracy { sample, ai }: &Accuracy) -> Result<Value> {
    let games = sample.draw()?;
    let choices: Vec<_> = games.iter().map(|game| think(game, ai, Purpose::Play)).try_collect()?;
    // Only now, so that the choices owe them nothing.
    tablebase::map(&sample.tables)?;
    let (mut values, mut errors) = (BTreeMap::<_, u32>::new(), Vec::new());
    for (game, choice) in games.iter().zip(choices) {
        let truth = every_move(game, Some(1))?;
        let value = truth.score.exact.context("the tables do not hold the whole solution")?;
        let played = truth.candidates.iter().find(|candidate| candidate.first_move == choice.best_move);
        *values.entry(value).or_default() += 1;
        if let Some(played) = played.filter(|played| played.score.exact != Some(value)) {
            let position = game.scene(Viewer::Omniscient).position;
            errors
                .push(json!({ "position": position, "was": value, "move": played.first_move, "score": played.score }));
        }
    }
    let kept = 1.0 - errors.len() as f64 / games.len() as f64;
    Ok(json!({ "positions": games.len(), "values": values, "kept": kept, "errors": errors }))
}
