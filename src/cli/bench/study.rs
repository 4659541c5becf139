//! `qiyuan bench review`, `calibration` and `explorer`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::ai::{Plan, Profile, Task, TranspositionTable};
use crate::cli::games::GameChoice;
use crate::cli::study::read_games;
use crate::rules::{Outcome, Referee};
use crate::study::Library;
use crate::study::explorer::explore;
use crate::study::review::{Label, MAX_EFFORT, Reviewer};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// Record files
    #[arg(required = true)]
    records: Vec<PathBuf>,
    /// How many of their games to use
    #[arg(long, default_value_t = 50)]
    games: usize,
}

impl Arguments {
    fn games(&self) -> Result<Vec<(Referee, Option<Outcome>)>> {
        let mut games = Vec::new();
        read_games(&self.game, &self.records, |game, result| {
            games.push((game, result));
            games.len() < self.games
        })?;
        ensure!(games.iter().any(|(game, _)| game.ply() > 0), "the files have no moves");
        Ok(games)
    }
}

/// Each blunder is judged again on its own, with ten times the work.
pub fn review(arguments: &Arguments) -> Result<Value> {
    let (games, mut seconds, mut labels, mut deeper) = (arguments.games()?, 0.0, Vec::new(), Vec::new());
    for (game, _) in &games {
        let started = Instant::now();
        let review = Reviewer::new(game, 0, 1)?.finish_here();
        seconds += started.elapsed().as_secs_f64();
        labels.extend(review.moves.iter().filter_map(|entry| entry.label));
        for blunder in review.moves.iter().filter(|entry| entry.label == Some(Label::Blunder)) {
            let start = (0..blunder.ply).rev().find(|ply| !game.rewound(*ply).is_mid_turn()).unwrap_or(0);
            let again = Reviewer::new(&game.rewound(blunder.ply), start, MAX_EFFORT)?.finish_here();
            deeper.push(again.moves.last().and_then(|entry| entry.label));
        }
    }
    let plies: usize = games.iter().map(|(game, _)| game.ply()).sum();
    Ok(json!({
        "games": games.len(),
        "plies": plies,
        "seconds_for_80_plies": 80.0 * seconds / plies as f64,
        "labels": labels.iter().map(Label::to_string).counts(),
        "blunders": deeper.len(),
        "confirmed": deeper.iter().filter(|label| **label >= Some(Label::Mistake)).count(),
    }))
}

/// Fits the factor by which values best predict the games' results, on every seventh position that has no proof.
pub fn calibration(arguments: &Arguments) -> Result<Value> {
    const WORK: u64 = 5_000;
    let (profile, mut table) = (Profile::of(arguments.game.game), TranspositionTable::default());
    // The lead, and the mover's score in the end.
    let mut samples = Vec::<(f64, f64)>::new();
    for (game, result) in arguments.games()?.into_iter().filter_map(|(game, result)| Some((game, result?))) {
        for then in (8..game.ply()).step_by(7).map(|ply| game.rewound(ply)) {
            let score = Task::new(&then, then.mover(), Plan::sober(&profile, WORK)).run_with(&mut table).score;
            let outcome = if result.winners.is_empty() { 0.5 } else { result.winners.contains(&then.mover()).into() };
            samples.extend(score.mate.is_none().then(|| (score.value.clamp(-0.9999, 0.9999).atanh(), outcome)));
        }
    }
    ensure!(!samples.is_empty(), "no game is long enough and has a result");
    let error = |factor: f64| {
        let squares = samples.iter().map(|(lead, outcome)| ((1.0 + (factor * lead).tanh()) / 2.0 - outcome).powi(2));
        squares.sum::<f64>() / samples.len() as f64
    };
    let factors = (1..=100).map(|step| f64::from(step) / 20.0);
    let fitted = factors.min_by(|one, other| error(*one).total_cmp(&error(*other))).unwrap_or(1.0);
    Ok(json!({
        "positions": samples.len(),
        "factor": { "in_use": profile.calibration, "fitted": fitted },
        "squared_error": { "guessing": error(0.0), "in_use": error(profile.calibration), "fitted": error(fitted) },
    }))
}

/// Looks up each of the first 30 positions of each game.
pub fn explorer(arguments: &Arguments) -> Result<Value> {
    let (library, games) = (Library::default(), arguments.games()?);
    let positions = games.iter().flat_map(|(game, _)| (0..game.ply().min(30)).map(|ply| game.rewound(ply)));
    let timed = positions.map(|then| {
        let started = Instant::now();
        let found = explore(library.explorer(arguments.game.game), &then, None).results.games;
        (started.elapsed().as_micros() as u64, found > 0)
    });
    let (times, found): (Vec<_>, Vec<_>) = timed.sorted().unzip();
    Ok(json!({
        "look_ups": times.len(),
        "found": found.iter().filter(|is_found| **is_found).count(),
        "microseconds": { "p50": times[times.len() / 2], "p99": times[times.len() * 99 / 100] },
    }))
}
