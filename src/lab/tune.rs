//! Tunes a game's search parameters by SPSA, in matches of the engine against itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::arena::built_in::BuiltIn;
use super::arena::game::{self, Conditions};
use super::arena::player::Player;
use super::arena::time_control;
use super::openings;
use super::spsa::{Parameter, Schedule};
use crate::ai::{Profile, STACK_SIZE};
use crate::rules::{Referee, Setup, Spec, find_named};

const PAIRS_AN_ITERATION: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file that holds the values after each iteration. The same command goes on from it
    #[arg(long)]
    out: PathBuf,
    /// As for the arena
    #[arg(long)]
    openings: PathBuf,
    /// The names of those to tune, separated by commas [default: all]
    #[arg(long, value_delimiter = ',')]
    parameters: Vec<String>,
    /// Each is eight pairs of games
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    iterations: u32,
    /// At the end, a game's lead moves a parameter by this share of its perturbation
    #[arg(long, default_value_t = 0.002)]
    rate: f64,
    #[command(flatten)]
    time: time_control::Arguments,
    /// Pairs played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=PAIRS_AN_ITERATION as i64))]
    jobs: u8,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    game: String,
    iterations: u32,
    values: IndexMap<String, f64>,
}

impl Progress {
    fn resume(path: &Path, fresh: Self) -> Result<Self> {
        if !path.exists() {
            return Ok(fresh);
        }
        let saved: Self = serde_json::from_slice(&std::fs::read(path)?)?;
        let is_alike = saved.game == fresh.game && saved.values.keys().eq(fresh.values.keys());
        ensure!(is_alike, "it is a run of {} with {}", saved.game, itertools::join(saved.values.keys(), ","));
        Ok(saved)
    }

    fn save(&self, path: &Path) -> Result<()> {
        let draft = path.with_added_extension("new");
        std::fs::write(&draft, format!("{:#}\n", json!(self)))?;
        Ok(std::fs::rename(draft, path)?)
    }
}

/// Returns an ai object with the tuned values, for the arena to test.
pub fn run(spec: &'static Spec, setup: &Setup, arguments: &Arguments) -> Result<Value> {
    ensure!(arguments.rate > 0.0 && arguments.rate <= 1.0, "--rate must be above 0 and at most 1");
    let mut tunables = Profile::of(spec).tunables.with_context(|| format!("{} has no search parameters", spec.id))?;
    let all: Vec<_> = tunables.each().collect();
    let named = |name: &String| find_named("search parameter", name, &all, |tunable| tunable.name).map(|it| it.name);
    let wanted = arguments.parameters.iter().map(named).collect::<Result<Vec<_>, _>>()?;
    let chosen: Vec<_> = all.iter().filter(|tunable| wanted.is_empty() || wanted.contains(&tunable.name)).collect();
    let values = chosen.iter().map(|tunable| (tunable.name.into(), f64::from(*tunable.value))).collect();
    let trouble = || format!("cannot use {}", arguments.out.display());
    let mut progress = Progress::resume(&arguments.out, Progress { game: spec.id.into(), iterations: 0, values })
        .with_context(trouble)?;
    let mut parameters: Vec<_> = (chosen.iter().zip(progress.values.values()))
        .map(|(tunable, value)| Parameter { range: tunable.range.clone(), value: *value })
        .collect();
    let describe = |values: Vec<i32>| json!({ "tunables": chosen.iter().map(|tunable| tunable.name).zip(values).collect::<IndexMap<_, _>>() });
    let openings = openings::read(&arguments.openings, &Referee::new(spec, setup)?, openings::is_playable)?;
    let schedule = Schedule { iterations: arguments.iterations, last_rate: arguments.rate };
    for step in progress.iterations + 1..=arguments.iterations {
        schedule.iterate(step, &mut parameters, &mut rand::rng(), |sides| {
            let [one, other] = sides.map(|values| BuiltIn::new(describe(values), spec));
            lead([one?, other?], &openings, arguments)
        })?;
        progress.iterations = step;
        progress.values.values_mut().zip(&parameters).for_each(|(value, parameter)| *value = parameter.value);
        progress.save(&arguments.out).with_context(trouble)?;
        eprintln!("iteration {step} of {}", arguments.iterations);
    }
    Ok(describe(parameters.iter().map(|parameter| parameter.value.round() as i32).collect()))
}

/// The first player's wins less its losses.
fn lead(entrants: [BuiltIn; 2], openings: &[Referee], arguments: &Arguments) -> Result<i32> {
    let conditions = Conditions { controls: [arguments.time.control(); 2], adjudicates: true };
    let drawn: Vec<_> = (0..PAIRS_AN_ITERATION).filter_map(|_| openings.choose(&mut rand::rng())).collect();
    let play = |openings: &[&Referee]| {
        let mut players = entrants.each_ref().map(|entrant| Box::new(entrant.seat()) as Box<dyn Player>);
        let games = itertools::iproduct!(openings, 0..2);
        games
            .map(|(opening, number)| game::play(number, opening, &mut players, conditions).half_points() as i32 - 1)
            .sum::<i32>()
    };
    std::thread::scope(|scope| {
        let spawn = |share| std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || play(share));
        let shares = drawn.chunks(PAIRS_AN_ITERATION.div_ceil(arguments.jobs.into()));
        let threads = shares.map(spawn).collect::<Result<Vec<_>, _>>()?;
        threads.into_iter().map(|thread| thread.join().ok().context("a game failed")).sum()
    })
}
