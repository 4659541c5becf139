//! Comparison training: the quiet position after a master's move should score above those after other moves.
//!
//! A master's choice carries plans that lie far beyond the short searches of self-play.

use anyhow::Result;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::masters::{self, MasterGame};
use super::model::{Model, Pass, Position};
use super::positions::Positions;
use crate::ai::Generator;
use crate::ai::search::{quiet_line, score};
use crate::ai::training::HasFeatures;
use crate::ai::training::softmax;

/// The master's move meets this many others, drawn at random.
const RIVALS: usize = 8;
/// Rivals this far behind have nothing to teach, and those this far ahead hide a tactic. In units of the scale.
const WINDOW: f64 = 0.4;
/// In a position more lopsided than this, the choice says little.
const MAX_VALUE: f64 = 0.85;
const QUIESCENCE_DEPTH: u32 = 6;
/// The lead in log-odds that makes a master e times as likely to choose a move. Left free, it settles here.
const TEMPERATURE: f32 = 0.13;
/// What a comparison counts for beside a position's score.
const WEIGHT: f32 = 0.15;

#[derive(Default)]
pub struct Comparisons {
    /// Each is labelled 1 if its mover is the master, or else -1.
    leaves: Positions,
    /// The leaves of each comparison, the master's first.
    ranges: Vec<std::ops::Range<usize>>,
}

impl Comparisons {
    pub fn of<T: HasFeatures>(games: &[MasterGame], rng: &mut Generator) -> Result<Self> {
        let (mut comparisons, mut rivals) = (Self::default(), Vec::new());
        let window = (WINDOW * T::PARAMETERS.scale) as i32;
        masters::replay(games, |state: &mut T, choice| {
            let mut best = vec![choice];
            let worth = follow(state, &mut best, (-score::INFINITE, score::INFINITE));
            if state.is_threatened() || score::report(worth, T::PARAMETERS.scale).value.abs() > MAX_VALUE {
                return;
            }
            rivals.clear();
            state.moves(&mut rivals);
            rivals.retain(|rival| rival.mv != choice && rival.gain >= 0);
            let bounds = (worth - window, worth + window);
            let lines = rivals.partial_shuffle(rng, RIVALS).0.iter().filter_map(|rival| {
                let mut line = vec![rival.mv];
                let score = follow(state, &mut line, bounds);
                (bounds.0 < score && score < bounds.1).then_some(line)
            });
            let lines: Vec<_> = std::iter::once(best).chain(lines).collect();
            if lines.len() > 1 {
                comparisons.add(state, &lines, rng.random());
            }
        })?;
        comparisons.ranges.shuffle(rng);
        Ok(comparisons)
    }

    fn add<T: HasFeatures>(&mut self, state: &mut T, lines: &[Vec<T::Move>], is_mirrored: bool) {
        let start = self.leaves.len();
        for line in lines {
            line.iter().for_each(|mv| state.play(*mv));
            self.leaves.push(state, is_mirrored, if line.len() % 2 == 0 { 1.0 } else { -1.0 });
            line.iter().rev().for_each(|mv| state.undo(*mv));
        }
        self.ranges.push(start..self.leaves.len());
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vec<(Position<'_>, f32)>> {
        self.ranges.iter().map(|range| range.clone().map(|index| self.leaves.get(index)).collect())
    }
}

/// Scores the one move in `line` by quiescence search, and adds the moves that lead on to a quiet position.
fn follow<T: HasFeatures>(state: &mut T, line: &mut Vec<T::Move>, (alpha, beta): (i32, i32)) -> i32 {
    state.play(line[0]);
    let score = -quiet_line(state, (-beta, -alpha), QUIESCENCE_DEPTH, line);
    state.undo(line[0]);
    score
}

/// The chance that each leaf is the master's.
fn chances<const WIDTH: usize>(passes: &[Pass<WIDTH>], leaves: &[(Position, f32)]) -> Vec<f32> {
    softmax(passes.iter().zip(leaves).map(|(pass, (_, sign))| sign * pass.logit / TEMPERATURE).collect())
}

/// Returns the log-loss of the master's move.
pub fn test<const WIDTH: usize>(model: &Model<WIDTH>, leaves: &[(Position, f32)]) -> f32 {
    let passes: Vec<_> = leaves.iter().map(|(position, _)| model.forward(*position)).collect();
    -chances(&passes, leaves)[0].ln()
}

/// Adds the gradient of that loss.
pub fn learn<const WIDTH: usize>(model: &mut Model<WIDTH>, leaves: &[(Position, f32)]) {
    let passes: Vec<_> = leaves.iter().map(|(position, _)| model.forward(*position)).collect();
    for (index, chance) in chances(&passes, leaves).into_iter().enumerate() {
        let (position, sign) = leaves[index];
        model.backward(position, &passes[index], WEIGHT * sign * (chance - f32::from(index == 0)));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ai::nnue::Feature;

    #[test]
    fn the_masters_leaf_rises_for_the_master_whoever_is_to_move_there() {
        let features = [2, 4, 6].map(|row| [Feature(row)]);
        for signs in [[1.0, -1.0, 1.0], [-1.0, -1.0, 1.0]] {
            let mut model = Model::<16>::new(4, 1, |_| Vec::new(), &mut Generator::seed_from_u64(1));
            let leaves: Vec<_> = features.iter().map(|features| Position { features, head: 0 }).zip(signs).collect();
            for _ in 0..100 {
                learn(&mut model, &leaves);
                model.step(0.01);
            }
            let worth = |index: usize| signs[index] * model.forward(leaves[index].0).logit;
            assert!(worth(0) > worth(1).max(worth(2)) + 2.0 * TEMPERATURE && test(&model, &leaves) < 0.1);
        }
    }
}
