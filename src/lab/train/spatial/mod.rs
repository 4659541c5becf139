//! Fits a spatial network's value and policy together, to the scores and the moves of games.

mod model;
mod sample;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use self::model::{Loss, Model};
use self::sample::Sample;
use super::dataset::{Dataset, Lesson};
use super::games::{self, Place};
use super::masters::Masters;
use super::{Fitting, Mean, part};
use crate::ai::Generator;
use crate::ai::training::{Spatial, adam};

const BATCH: usize = 512;
const PEAK_RATE: f32 = 0.004;
/// In about 300 MB.
const GAMES_IN_THE_BUFFER: usize = 12_000;
/// An epoch goes through the games this many times, taking a share of each. A game seen all at once is memorised.
const PASSES: usize = 5;

pub fn fit<T: Spatial>(fitting: &Fitting, dataset: &Dataset, masters: Masters) -> Result<Vec<i16>> {
    ensure!(masters.training.is_empty(), "this network learns from self-play alone; give --masters to the policy");
    let mut rng = Generator::seed_from_u64(0);
    let samples = |places: &[Place], pass: Option<usize>| {
        let mut samples = Vec::new();
        dataset.replay(places, |lesson: Lesson<T>| {
            if pass.is_none_or(|pass| lesson.state.key() as usize % PASSES == pass) {
                Sample::add_all(lesson, fitting.result_share, &mut samples);
            }
        })?;
        anyhow::Ok(samples)
    };
    let (mut model, held_out) = (Model::new(T::ROWS, T::families, &mut rng), samples(&dataset.held_out, None)?);
    let report = |model: &mut Model| {
        let mut losses = Losses::default();
        held_out.iter().for_each(|sample| losses.add(model.test(sample)));
        losses
    };
    let inherit = |shape: &[usize], weights: &[i16]| {
        ensure!(shape == T::NETWORK.shape, "its shape is {shape:?}, not {:?}", T::NETWORK.shape);
        model.inherit(weights);
        Ok(())
    };
    if fitting.go_on(&T::NETWORK, inherit)? {
        eprintln!("at the start: {} held out", report(&mut model));
    }
    let (mut done, all) = (0.0, dataset.positions() as f32 * fitting.epochs as f32);
    for epoch in 1..=fitting.epochs {
        let (started, mut losses, mut count) = (Instant::now(), Losses::default(), 0);
        let places = dataset.shuffled(&mut rng);
        let buffers = places.len().div_ceil(GAMES_IN_THE_BUFFER);
        for (pass, buffer) in itertools::iproduct!(0..PASSES, 0..buffers) {
            let places = part(&places, buffer, buffers);
            let (mut samples, positions) =
                (samples(places, Some(pass))?, games::positions(places) as f32 / PASSES as f32);
            samples.shuffle(&mut rng);
            for (index, batch) in samples.chunks(BATCH).enumerate() {
                batch.iter().for_each(|sample| losses.add(model.learn(sample)));
                let progress = (done + positions * (index * BATCH) as f32 / samples.len() as f32) / all;
                model.step(adam::rate(fitting.rate * PEAK_RATE, progress));
            }
            (done, count) = (done + positions, count + samples.len());
        }
        let (speed, unseen) = (count as f64 / started.elapsed().as_secs_f64(), report(&mut model));
        eprintln!("epoch {epoch}: {losses} on {count} positions, {unseen} held out; {speed:.0} a second");
    }
    Ok(model.quantised())
}

#[derive(Default)]
struct Losses {
    value: Mean,
    policy: Mean,
}

impl Losses {
    fn add(&mut self, loss: Loss) {
        loss.value.into_iter().for_each(|error| self.value.add(error));
        loss.policy.into_iter().for_each(|loss| self.policy.add(loss));
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "error {} and log-loss {}", self.value, self.policy)
    }
}
