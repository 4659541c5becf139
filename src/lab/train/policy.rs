//! Fits a policy: a softmax over the summed weights of each move's features, to the moves that the search chose.

use anyhow::Result;

use super::{Fitting, HasPolicy, games};
use crate::ai::training::adam::{self, Learner};
use crate::ai::weights::POLICY_UNIT;

const BATCH: usize = 1_024;
const PEAK_RATE: f32 = 0.03;
const DECAY: f32 = 0.002;
const LIMIT: f32 = 8.0;
/// In a position more lopsided than this, the choice says little.
const MAX_VALUE: f64 = 0.95;

/// Games are replayed for each epoch, since the features of all their moves would not fit in memory.
pub fn fit<T: HasPolicy>(fitting: &Fitting) -> Result<Vec<i16>> {
    let is_telling = |score: i32| (f64::from(score) / T::PARAMETERS.scale).tanh().abs() < MAX_VALUE;
    let mut total = 0;
    games::replay::<T>(&fitting.games, |lesson| total += fitting.epochs * usize::from(is_telling(lesson.score)))?;
    let (mut learner, mut seen, mut listed) = (Learner::new(vec![0.0; T::POLICY_FEATURES]), 0, Vec::new());
    for epoch in 1..=fitting.epochs {
        let (mut loss, start) = (0.0, seen);
        games::replay::<T>(&fitting.games, |lesson| {
            if is_telling(lesson.score) {
                listed.clear();
                lesson.state.choices(&mut listed);
                let others = listed.iter().map(|entry| entry.mv).filter(|mv| *mv != lesson.best);
                let moves: Vec<_> = std::iter::once(lesson.best).chain(others).collect();
                loss += f64::from(show(&mut learner, &lesson.state.move_features(&moves)));
                seen += 1;
                if seen % BATCH == 0 {
                    learner.step(adam::rate(PEAK_RATE, seen as f32 / total as f32), DECAY, LIMIT);
                }
            }
        })?;
        eprintln!("epoch {epoch}: log-loss {:.4} on {} positions", loss / (seen - start) as f64, seen - start);
    }
    Ok(learner.weights.iter().map(|weight| (weight * POLICY_UNIT).round() as i16).collect())
}

/// The first of `moves` was chosen. Returns the log-loss, and adds its gradient.
fn show(learner: &mut Learner, moves: &[Vec<usize>]) -> f32 {
    let odds = |features: &Vec<usize>| features.iter().map(|number| learner.weights[*number]).sum::<f32>().exp();
    let odds: Vec<_> = moves.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    for (index, features) in moves.iter().enumerate() {
        let slope = odds[index] / total - f32::from(index == 0);
        features.iter().for_each(|number| learner.gradients[*number] += slope);
    }
    (total / odds[0]).ln()
}
