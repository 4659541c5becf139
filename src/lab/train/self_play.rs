//! Quick games against itself, from varied openings and with a few slips, so that it meets all kinds of position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressIterator;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Trainable;
use super::games::Game;
use crate::ai::Generator;
use crate::ai::search::{End, TranspositionTable, score, self_play, softmax};

/// One move in this many is drawn at random, in the first `SLIPPING_PLIES` of a game.
const SLIP_ODDS: u32 = 24;
const SLIPPING_PLIES: usize = 40;
/// Most games stop once their result is clear, but one in this many shows how to finish.
const PLAY_OUT_ODDS: u32 = 5;
const WINNING_VALUE: f64 = 0.97;
const LOPSIDED_VALUE: f64 = 0.6;
const LEVEL_VALUE: f64 = 0.1;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of games
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// A move's search ends with the first depth that passes this many nodes
    #[arg(long, default_value_t = 800)]
    nodes: u64,
}

pub fn run<T: Trainable>(arguments: &Arguments) -> Result<()> {
    let mut file = std::fs::OpenOptions::new().create(true).append(true).open(&arguments.out)?;
    let (mut rng, mut table) = (Generator::from_rng(&mut rand::rng()), TranspositionTable::default());
    let games = std::iter::repeat_with(|| play::<T>(arguments.nodes, &mut table, &mut rng)).flatten();
    for game in games.take(arguments.games as usize).progress_count(arguments.games.into()) {
        // One write for each line lets several processes share the file.
        file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
    }
    Ok(())
}

/// `None` if the opening is too one-sided to teach much.
fn play<T: Trainable>(nodes: u64, table: &mut TranspositionTable, rng: &mut Generator) -> Option<Game> {
    let mut game = Game { start: rng.random_range(0..T::STARTS), result: 0, moves: Vec::new() };
    let mut state = T::start(game.start);
    for _ in 0..rng.random_range(T::RANDOM_MOVES) {
        if state.end().is_none() {
            let mv = state.scatter(rng).unwrap_or_else(|| plausible_move(&mut state, rng));
            game.moves.push((T::code(mv), None));
            state.play(mv);
        }
    }
    let plays_out = rng.random_ratio(1, PLAY_OUT_ODDS);
    // For the side that moves first.
    let mut values = Vec::new();
    let sign = |ply: usize| if ply.is_multiple_of(2) { 1 } else { -1 };
    let end = self_play(state, nodes, table, |state, best, points| {
        values.push(f64::from(sign(game.moves.len())) * score::report(points, T::PARAMETERS.scale).value);
        let verdict = if score::is_proven(points) {
            Some(sign(game.moves.len()) * points.signum())
        } else {
            verdict(&values, plays_out)
        };
        let slips = game.moves.len() < SLIPPING_PLIES && verdict.is_none() && rng.random_ratio(1, SLIP_ODDS);
        let mv = if slips { plausible_move(state, rng) } else { best };
        game.moves.push((T::code(mv), (!slips).then_some(points)));
        game.result = verdict.unwrap_or(0);
        (verdict.is_none() && values[0].abs() < LOPSIDED_VALUE).then_some(mv)
    });
    if let Some(end) = end.end() {
        game.result = sign(game.moves.len()) * End::score(end).signum();
    }
    (values.len() > 1).then_some(game)
}

/// The result, once the latest values agree on one.
fn verdict(values: &[f64], plays_out: bool) -> Option<i32> {
    let latest = |count: usize| values.len().checked_sub(count).map(|start| &values[start..]);
    let is_won = |sign: f64| latest(4).is_some_and(|values| values.iter().all(|value| sign * value > WINNING_VALUE));
    let is_level = values.len() > 50 && latest(12)?.iter().all(|value| value.abs() < LEVEL_VALUE);
    let won = [1, -1].into_iter().find(|sign| !plays_out && is_won(f64::from(*sign)));
    won.or((is_level || values.len() > 220).then_some(0))
}

/// Drawn from the priors, flattened.
fn plausible_move<T: Trainable>(state: &mut T, rng: &mut Generator) -> T::Move {
    let mut moves = Vec::new();
    state.moves(&mut moves);
    state.apply_policy(&mut moves);
    let chances = softmax(moves.iter().map(|entry| entry.score as f32), 1.5 * T::PARAMETERS.policy_temperature);
    let weighted: Vec<_> = moves.iter().zip(chances).collect();
    weighted.choose_weighted(rng, |(_, chance)| *chance).map_or(moves[0].mv, |(entry, _)| entry.mv)
}
