//! Fits a policy: a softmax over the summed weights of each move's features, to the moves that the search chose.

use anyhow::{Result, ensure};
use rand::SeedableRng;

use super::dataset::{Dataset, Lesson};
use super::{Fitting, mean};
use crate::ai::Generator;
use crate::ai::training::HasPolicy;
use crate::ai::training::adam::{self, Learner};
use crate::ai::weights::POLICY_UNIT;

const BATCH: usize = 1_024;
const PEAK_RATE: f32 = 0.03;
const DECAY: f32 = 0.002;
const LIMIT: f32 = 8.0;
/// In a position more lopsided than this, the choice says little.
const MAX_VALUE: f64 = 0.95;

pub fn fit<T: HasPolicy>(fitting: &Fitting, dataset: &Dataset) -> Result<Vec<i16>> {
    let (mut learner, mut rng) = (Learner::new(vec![0.0; T::POLICY_FEATURES]), Generator::seed_from_u64(0));
    let held_out_loss = |weights: &[f32]| {
        let (mut loss, mut count) = (0.0, 0);
        dataset.replay::<T>(&dataset.held_out, |lesson| {
            if let Some(moves) = choices(lesson) {
                (loss, count) = (loss - f64::from(chances(weights, &moves)[0].ln()), count + 1);
            }
        })?;
        anyhow::Ok(mean(loss, count))
    };
    let inherit = |shape: &[usize], weights: &[i16]| {
        ensure!(weights.len() <= T::POLICY_FEATURES, "its shape {shape:?} does not fit in {:?}", T::POLICY.shape);
        learner.weights.iter_mut().zip(weights).for_each(|(own, old)| *own = f32::from(*old) / POLICY_UNIT);
        Ok(())
    };
    if fitting.go_on(&T::POLICY, inherit)? {
        eprintln!("at the start: log-loss {} held out", held_out_loss(&learner.weights)?);
    }
    let (mut done, all) = (0u64, dataset.positions() as f32 * fitting.epochs as f32);
    for epoch in 1..=fitting.epochs {
        let (mut loss, mut count) = (0.0, 0);
        dataset.replay::<T>(&dataset.shuffled(&mut rng), |lesson| {
            done += 1;
            if let Some(moves) = choices(lesson) {
                (loss, count) = (loss + f64::from(learn(&mut learner, &moves)), count + 1);
                if count % BATCH == 0 {
                    learner.step(adam::rate(fitting.rate * PEAK_RATE, done as f32 / all), DECAY, LIMIT);
                }
            }
        })?;
        let unseen = held_out_loss(&learner.weights)?;
        eprintln!("epoch {epoch}: log-loss {} on {count} positions, {unseen} held out", mean(loss, count));
    }
    Ok(learner.weights.iter().map(|weight| (weight * POLICY_UNIT).round() as i16).collect())
}

/// Each move's features, the chosen move's first. `None` where the choice says little.
fn choices<T: HasPolicy>(lesson: Lesson<T>) -> Option<Vec<Vec<usize>>> {
    ((f64::from(lesson.score) / T::PARAMETERS.scale).tanh().abs() < MAX_VALUE).then(|| {
        let mut listed = Vec::new();
        lesson.state.choices(&mut listed);
        let others = listed.iter().map(|entry| entry.mv).filter(|mv| *mv != lesson.best);
        lesson.state.move_features(&std::iter::once(lesson.best).chain(others).collect::<Vec<_>>())
    })
}

fn chances(weights: &[f32], moves: &[Vec<usize>]) -> Vec<f32> {
    let odds = |features: &Vec<usize>| features.iter().map(|number| weights[*number]).sum::<f32>().exp();
    let odds: Vec<_> = moves.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// Returns the log-loss, and adds its gradient.
fn learn(learner: &mut Learner, moves: &[Vec<usize>]) -> f32 {
    let chances = chances(&learner.weights, moves);
    for (index, features) in moves.iter().enumerate() {
        let slope = chances[index] - f32::from(index == 0);
        features.iter().for_each(|number| learner.gradients[*number] += slope);
    }
    -chances[0].ln()
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let (mut learner, moves) = (Learner::new([0.3, -0.5, 1.1, 0.2]), [vec![0, 1], vec![1, 2], vec![3, 3, 0]]);
    learn(&mut learner, &moves);
    for index in 0..4 {
        let loss_after = |change: f32| {
            let mut weights = learner.weights.clone();
            weights[index] += change;
            -chances(&weights, &moves)[0].ln()
        };
        assert!(((loss_after(0.01) - loss_after(-0.01)) / 0.02 - learner.gradients[index]).abs() < 1e-3);
    }
}
