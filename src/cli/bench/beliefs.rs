//! How well the Junqi AI guesses hidden ranks, beside guessing by piece counts alone.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::ai::{AiSettings, Plan, Profile, Purpose, Task, draw_layout};
use crate::cli::games::from_json;
use crate::rules::junqi::{ARMY, Observation, SPEC};
use crate::rules::{Referee, Setup};

/// Odd, so that every seat is asked.
const PLIES_BETWEEN_QUIZZES: usize = 11;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The ai object that plays all four seats
    #[arg(long, default_value = r#"{"level": 2}"#, value_parser = from_json::<AiSettings>)]
    ai: AiSettings,
}

/// Each but `pieces` is a sum of the negative logarithms of the chances given to true ranks.
#[derive(Default)]
struct Losses {
    pieces: u32,
    beliefs: f64,
    army_counts: f64,
    /// By how many of each kind are still on the board, which no player is told.
    survivor_counts: f64,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let plan =
        |settings: &AiSettings, purpose| Plan::new(&Profile::of(&SPEC), settings, purpose, Duration::from_secs(600));
    let playing = plan(&arguments.ai, Purpose::Play)?;
    let guessing = plan(&AiSettings::default(), Purpose::Analysis { candidates: 1 })?.glance();
    let mut losses = Losses::default();
    for _ in 0..arguments.games {
        let position = Some([(); 4].map(|()| draw_layout(&mut rand::rng()).to_string()).join(" "));
        let start = |variant: &str| {
            Referee::new(
                &SPEC,
                &Setup { variant: Some(variant.into()), position: position.clone(), ..Setup::default() },
            )
        };
        let (mut hidden, mut open) = (start("hidden")?, start("open")?);
        while hidden.outcome().is_none() {
            let think = |plan: &Plan| Task::new(&hidden, hidden.mover(), plan.clone()).run_unwatched();
            if hidden.ply().is_multiple_of(PLIES_BETWEEN_QUIZZES) {
                let truth = open.situation(open.mover());
                losses.add(
                    &think(&guessing).beliefs.unwrap_or_default(),
                    truth.get().context("the game is not Junqi")?,
                )?;
            }
            let choice = think(&playing).best_move;
            [&mut hidden, &mut open].into_iter().try_for_each(|referee| referee.play(&choice))?;
        }
    }
    let mean = |sum: f64| (sum / f64::from(losses.pieces) * 1e3).round() / 1e3;
    Ok(json!({
        "pieces": losses.pieces,
        "log_loss": {
            "beliefs": mean(losses.beliefs),
            "army_counts": mean(losses.army_counts),
            "survivor_counts": mean(losses.survivor_counts),
        },
    }))
}

impl Losses {
    fn add(&mut self, beliefs: &crate::ai::Beliefs, truth: &Observation) -> Result<()> {
        for side in truth.field.sides() {
            let army: Vec<_> =
                truth.field.pieces(side).filter_map(|(piece, at)| Some((truth.known[piece.index()]?, at))).collect();
            for (kind, station) in &army {
                let Some(odds) = beliefs.get(&station.to_string()) else { continue };
                let alike = army.iter().filter(|(other, _)| other == kind).count();
                self.pieces += 1;
                self.beliefs -= odds.get(kind.id()).context("a belief lacks a kind")?.ln();
                self.army_counts -= (kind.count() as f64 / ARMY as f64).ln();
                self.survivor_counts -= (alike as f64 / army.len() as f64).ln();
            }
        }
        Ok(())
    }
}

#[test]
fn beliefs_beat_piece_counts() {
    let report = run(&Arguments { games: 3, ai: from_json(r#"{"algorithm": "heuristic"}"#).unwrap() }).unwrap();
    let loss = |name: &str| report["log_loss"][name].as_f64().unwrap();
    assert!(loss("beliefs") < loss("survivor_counts") && loss("survivor_counts") < loss("army_counts"), "{report}");
}
