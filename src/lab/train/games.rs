//! Files of self-play games: a line of JSON each.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Trainable;
use crate::ai::search::Scored;

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub start: usize,
    /// 1, 0 or -1, for the side that moves first.
    pub result: i32,
    /// Each move's code, with the search's score unless the move was drawn at random.
    pub moves: Vec<(u32, Option<i32>)>,
}

/// A position in which the search chose the move. Scores are for the side to move.
pub struct Lesson<'a, T: Trainable> {
    pub state: &'a mut T,
    pub best: T::Move,
    pub is_quiet: bool,
    pub score: i32,
    pub result: i32,
    /// The game from here on.
    later: &'a [(u32, Option<i32>)],
}

impl<T: Trainable> Lesson<'_, T> {
    /// The value from -1 to 1, blended with the later searches' as in TD(λ), up to the next random move.
    pub fn value(&self, lambda: f32) -> f32 {
        let scores: Vec<_> = self.later.iter().map_while(|(_, score)| *score).collect();
        let values = scores.into_iter().map(|score| (f64::from(score) / T::PARAMETERS.scale).tanh() as f32);
        values.rev().reduce(|later, value| value + lambda * (-later - value)).unwrap_or(0.0)
    }
}

pub fn replay<T: Trainable>(files: &[PathBuf], mut learn: impl FnMut(Lesson<T>)) -> Result<()> {
    for path in files {
        let file = std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (number, line) in (1..).zip(BufReader::new(file).lines()) {
            let place = || format!("line {number} of {} is not a game", path.display());
            let game: Game = serde_json::from_str(&line?).with_context(place)?;
            let (mut state, mut result) = (T::start(game.start), game.result);
            for (ply, (code, score)) in game.moves.iter().copied().enumerate() {
                let entry = state.decode(code).or_else(|| look_for(&mut state, code)).with_context(place)?;
                if let Some(score) = score {
                    let is_quiet = entry.gain <= 0 && !state.is_threatened();
                    learn(Lesson {
                        state: &mut state,
                        best: entry.mv,
                        is_quiet,
                        score,
                        result,
                        later: &game.moves[ply..],
                    });
                }
                state.play(entry.mv);
                result = -result;
            }
        }
    }
    Ok(())
}

fn look_for<T: Trainable>(state: &mut T, code: u32) -> Option<Scored<T::Move>> {
    let mut moves = Vec::new();
    state.all_moves(&mut moves);
    moves.into_iter().find(|entry| T::code(entry.mv) == code)
}
