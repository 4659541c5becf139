//! Fits a network to the scores and results of games, through a shuffle buffer of bounded size.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::comparison::{self, Comparisons};
use super::dataset::{Dataset, Lesson};
use super::games::{self, Place};
use super::masters::Masters;
use super::model::Model;
use super::positions::Positions;
use super::{Fitting, Mean, part};
use crate::ai::Generator;
use crate::ai::training::{HasFeatures, adam};

/// A small set of games takes small batches, to have enough steps.
const BATCH: RangeInclusive<u64> = 128..=4_096;
const STEPS_AN_EPOCH: u64 = 1_000;
const PEAK_RATE: f32 = 0.002;
/// Enough that a batch seldom holds two positions of one game, in about 100 MB.
const GAMES_IN_THE_BUFFER: usize = 10_000;

/// The quiet positions of some games, shuffled, each with its mover's expected score.
fn samples<T: HasFeatures>(
    fitting: &Fitting,
    dataset: &Dataset,
    places: &[Place],
    rng: &mut Generator,
) -> Result<Positions> {
    let mut samples = Positions::default();
    dataset.replay(places, |mut lesson: Lesson<T>| {
        if let Some(target) = lesson.target(fitting.result_share) {
            samples.push(lesson.state, rng.random(), target);
        }
    })?;
    samples.shuffle(rng);
    Ok(samples)
}

pub fn fit<T: HasFeatures, const WIDTH: usize>(
    fitting: &Fitting,
    dataset: &Dataset,
    mut masters: Masters,
) -> Result<Vec<i16>> {
    let mut rng = Generator::seed_from_u64(0);
    let held_out = samples::<T>(fitting, dataset, &dataset.held_out, &mut rng)?;
    let held_out_comparisons = Comparisons::of::<T>(&masters.held_out, &mut rng)?;
    let mut model =
        Model::<WIDTH>::new(T::FEATURES, T::HEADS, T::families, &mut rng).regularised(fitting.regularisation);
    let report = |model: &Model<WIDTH>| {
        let error: Mean = held_out.iter().map(|(position, target)| model.test(position, target)).collect();
        match held_out_comparisons.iter().map(|leaves| comparison::test(model, &leaves)).collect() {
            Mean { count: 0, .. } => format!("{error} held out"),
            loss => format!("{error} held out, log-loss {loss} on held-out master games"),
        }
    };
    if fitting.go_on(&T::NETWORK, |shape, weights| model.inherit(shape, weights))? {
        eprintln!("at the start: error {}", report(&model));
    }
    let batch = (dataset.positions() / STEPS_AN_EPOCH).clamp(*BATCH.start(), *BATCH.end()) as usize;
    let (mut done, all) = (0.0, dataset.positions() as f32 * fitting.epochs as f32);
    for epoch in 1..=fitting.epochs {
        let (started, mut error) = (Instant::now(), Mean::default());
        let places = dataset.shuffled(&mut rng);
        masters.training.shuffle(&mut rng);
        let buffers = places.len().div_ceil(GAMES_IN_THE_BUFFER);
        for buffer in 0..buffers {
            let places = part(&places, buffer, buffers);
            let samples = samples::<T>(fitting, dataset, places, &mut rng)?;
            let comparisons = Comparisons::of::<T>(part(&masters.training, buffer, buffers), &mut rng)?;
            let (mut comparisons, positions) = (comparisons.iter(), games::positions(places) as f32);
            for (index, (position, target)) in samples.iter().enumerate() {
                error.add(model.learn(position, target));
                if error.count % batch == 0 {
                    let due = (comparisons.len() * batch).div_ceil(samples.len() - index);
                    comparisons.by_ref().take(due).for_each(|leaves| comparison::learn(&mut model, &leaves));
                    let progress = (done + positions * index as f32 / samples.len() as f32) / all;
                    model.step(adam::rate(fitting.rate * PEAK_RATE, progress));
                }
            }
            done += positions;
        }
        let (speed, unseen) = (error.count as f64 / started.elapsed().as_secs_f64(), report(&model));
        eprintln!("epoch {epoch}: error {error} on {} positions, {unseen}; {speed:.0} a second", error.count);
    }
    Ok(model.quantised())
}
