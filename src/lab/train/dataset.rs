//! The training set as a stream of positions, with a held-out set of games beside it.

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;

use super::Fitting;
use super::games::{self, Library, Place};
use crate::ai::Generator;
use crate::ai::search::score::DECISIVE;
use crate::ai::search::{Scored, ThreatSearch};
use crate::ai::training::Trainable;

/// One game in this many is never trained on. Its own bytes decide, so it stays held out from run to run.
const HELD_OUT_ODDS: u32 = 50;
const MOST_HELD_OUT_GAMES: usize = 4_000;

pub struct Dataset {
    library: Library,
    training: Vec<Place>,
    pub held_out: Vec<Place>,
    lambda: f32,
}

/// A position in which the search chose the move. All is for the side to move.
pub struct Lesson<'a, T: Trainable> {
    pub state: &'a mut T,
    pub best: T::Move,
    is_quiet: bool,
    pub score: i32,
    /// From -1 to 1: the score blended with the later searches' as in TD(λ), up to the next random move.
    value: f32,
    result: i32,
}

impl<T: Trainable> Lesson<'_, T> {
    /// The mover's expected score, from 0 to 1, if the position is one for an evaluation to learn.
    pub fn target(&mut self, result_share: f32) -> Option<f32> {
        // Wins that quiescence cannot see are kept: they teach what a dangerous position looks like.
        let is_plain =
            |state: &mut T| state.static_verdict().is_some() || T::ThreatSearch::forced_win(state, 0, &mut 0).is_some();
        let blend = self.value + result_share * (self.result as f32 - self.value);
        (self.is_quiet && (self.score.abs() < DECISIVE || !is_plain(self.state))).then_some((1.0 + blend) / 2.0)
    }
}

impl Dataset {
    pub fn open<T: Trainable>(fitting: &Fitting) -> Result<Self> {
        let mut library = Library::open(&fitting.games, T::NETWORK.game)?;
        let (mut held_out, training): (Vec<_>, Vec<_>) =
            std::mem::take(&mut library.places).into_iter().partition(|place| place.hash % HELD_OUT_ODDS == 0);
        ensure!(games::positions(&training) > 0, "the files hold no position to train on");
        held_out.sort_by_key(|place| place.hash);
        held_out.truncate(MOST_HELD_OUT_GAMES);
        Ok(Self { library, training, held_out, lambda: fitting.lambda })
    }

    pub fn positions(&self) -> u64 {
        games::positions(&self.training)
    }

    /// For the header of what is fitted to it.
    pub fn description(&self) -> String {
        format!("{} positions of {} self-play games", self.positions(), self.training.len())
    }

    /// The games of one epoch.
    pub fn shuffled(&self, rng: &mut Generator) -> Vec<Place> {
        let mut places = self.training.clone();
        places.shuffle(rng);
        places
    }

    pub fn replay<T: Trainable>(&self, places: &[Place], mut learn: impl FnMut(Lesson<T>)) -> Result<()> {
        for place in places {
            let game = self.library.read(*place)?;
            ensure!(game.start < T::STARTS, "a game is of a kind that this engine does not have");
            let (mut state, mut result) = (T::start(game.start, game.position.as_deref())?, game.result);
            let values = blended_values(game.moves.iter().map(|(_, score)| *score), T::PARAMETERS.scale, self.lambda);
            for ((code, score), value) in game.moves.into_iter().zip(values) {
                let entry = find(&mut state, code).context("a game holds an illegal move")?;
                if let Some((score, value)) = score.zip(value) {
                    let is_quiet = entry.gain <= 0 && !state.is_threatened();
                    learn(Lesson { state: &mut state, best: entry.mv, is_quiet, score, value, result });
                }
                state.play(entry.mv);
                result = -result;
            }
        }
        Ok(())
    }
}

fn blended_values(scores: impl DoubleEndedIterator<Item = Option<i32>>, scale: f64, lambda: f32) -> Vec<Option<f32>> {
    let blend = |later: &mut Option<f32>, score: Option<i32>| {
        let own = score.map(|score| (f64::from(score) / scale).tanh() as f32);
        *later = own.map(|own| later.map_or(own, |later| own + lambda * (-later - own)));
        Some(*later)
    };
    let mut values: Vec<_> = scores.rev().scan(None, blend).collect();
    values.reverse();
    values
}

pub fn find<T: Trainable>(state: &mut T, code: u32) -> Option<Scored<T::Move>> {
    state.decode(code).or_else(|| {
        let mut moves = Vec::new();
        state.all_moves(&mut moves);
        moves.into_iter().find(|entry| T::code(entry.mv) == code)
    })
}

#[test]
fn a_value_looks_ahead_as_far_as_the_next_random_move() {
    let values = blended_values([Some(0), Some(0), Some(30_000), None, Some(-30_000)].into_iter(), 100.0, 0.5);
    assert_eq!(values, [Some(0.25), Some(-0.5), Some(1.0), None, Some(-1.0)]);
}
