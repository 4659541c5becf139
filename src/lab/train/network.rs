//! Fits a network to the scores and results of games.

use std::ops::Range;

use anyhow::{Result, ensure};
use multiversion::multiversion;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Fitting, Trainable, games};
use crate::ai::Generator;
use crate::ai::nnue::{Feature, HIDDEN_UNIT, OUTPUT_UNIT};
use crate::ai::search::ThreatSearch;
use crate::ai::search::score::DECISIVE;
use crate::ai::training::adam::{self, Learner};

/// A small set of games takes small batches, to have enough steps.
const BATCH: std::ops::RangeInclusive<usize> = 128..=2_048;
const STEPS_AN_EPOCH: usize = 1_000;
const PEAK_RATE: f32 = 0.002;
const DECAY: f32 = 0.05;
/// An output weight times a hidden value must fit 16 bits.
const LIMIT: f32 = 1.98;
/// The last games' positions are kept back to show whether the network generalises.
const HELD_OUT_SHARE: usize = 50;

struct Sample {
    /// In the list of all samples' features.
    features: Range<u32>,
    head: u8,
    /// The mover's expected score, from 0 to 1.
    target: f32,
}

struct Model<const WIDTH: usize> {
    /// A row for each feature as each side sees it, and then the same for each family.
    rows: Learner,
    bias: Learner,
    head_weights: Learner,
    head_biases: Learner,
    /// For each feature's row: its families' rows.
    families: Vec<Vec<usize>>,
    /// Each feature's row plus its families'.
    merged: Vec<[f32; WIDTH]>,
}

pub fn fit<T: Trainable, const WIDTH: usize>(fitting: &Fitting) -> Result<Vec<i16>> {
    let (mut samples, features) = read::<T>(fitting)?;
    ensure!(samples.len() >= HELD_OUT_SHARE, "the games hold only {} quiet positions", samples.len());
    let held_out = samples.split_off(samples.len() - samples.len() / HELD_OUT_SHARE);
    let features_of = |sample: &Sample| &features[sample.features.start as usize..sample.features.end as usize];
    let mirrors: Vec<_> = (0..2 * T::FEATURES).map(|row| Feature::new(T::mirrored(row / 2), row % 2)).collect();
    let mut rng = Generator::seed_from_u64(0);
    let (mut model, mut shown) = (Model::<WIDTH>::new::<T>(&mut rng), Vec::new());
    let batch_size = (samples.len() / STEPS_AN_EPOCH).clamp(*BATCH.start(), *BATCH.end());
    for epoch in 0..fitting.epochs {
        samples.shuffle(&mut rng);
        let mut loss = 0.0;
        for (index, batch) in samples.chunks(batch_size).enumerate() {
            for sample in batch {
                let is_mirrored = rng.random();
                shown.clear();
                shown.extend(
                    features_of(sample)
                        .iter()
                        .map(|feature| if is_mirrored { mirrors[feature.seen_by(0)] } else { *feature }),
                );
                loss += f64::from(show(&mut model, &shown, sample, true));
            }
            let progress = (epoch as f32 + (index * batch_size) as f32 / samples.len() as f32) / fitting.epochs as f32;
            model.step(adam::rate(PEAK_RATE, progress));
        }
        let unseen: f64 =
            held_out.iter().map(|sample| f64::from(show(&mut model, features_of(sample), sample, false))).sum();
        let (loss, unseen) = (loss / samples.len() as f64, unseen / held_out.len() as f64);
        eprintln!("epoch {}: error {loss:.5} on {} positions, {unseen:.5} held out", epoch + 1, samples.len());
    }
    Ok(model.quantised())
}

fn read<T: Trainable>(fitting: &Fitting) -> Result<(Vec<Sample>, Vec<Feature>)> {
    let (mut samples, mut features) = (Vec::new(), Vec::new());
    games::replay::<T>(&fitting.games, |lesson| {
        // Wins that quiescence cannot see are kept: they teach what a dangerous position looks like.
        let is_plain =
            |state: &mut T| state.static_verdict().is_some() || T::ThreatSearch::forced_win(state, 0, &mut 0).is_some();
        if lesson.is_quiet && (lesson.score.abs() < DECISIVE || !is_plain(lesson.state)) {
            let value = lesson.value(fitting.lambda);
            let blend = value + fitting.result_share * (lesson.result as f32 - value);
            let start = features.len() as u32;
            features.extend(lesson.state.features());
            let head = lesson.state.head() as u8;
            samples.push(Sample { features: start..features.len() as u32, head, target: (1.0 + blend) / 2.0 });
        }
    })?;
    Ok((samples, features))
}

impl<const WIDTH: usize> Model<WIDTH> {
    fn new<T: Trainable>(rng: &mut Generator) -> Self {
        let row_families =
            |row: usize| T::families(row / 2).into_iter().map(move |family| 2 * (T::FEATURES + family) + row % 2);
        let families: Vec<Vec<_>> = (0..2 * T::FEATURES).map(|row| row_families(row).collect()).collect();
        let rows = families.iter().flatten().max().map_or(families.len(), |last| last + 1);
        let mut noise = |count: usize, size: f32| (0..count).map(|_| rng.random_range(-size..size)).collect::<Vec<_>>();
        let mut model = Self {
            rows: Learner::new(noise(rows * WIDTH, 0.02)),
            bias: Learner::new([0.2; WIDTH]),
            head_weights: Learner::new(noise(2 * WIDTH, 0.2).repeat(T::HEADS)),
            head_biases: Learner::new(vec![0.0; T::HEADS]),
            merged: vec![[0.0; WIDTH]; families.len()],
            families,
        };
        model.merge();
        model
    }

    /// The rows of [`Feature::NONE`] stay zero.
    fn merge(&mut self) {
        let rows = self.rows.weights.as_chunks::<WIDTH>().0;
        for (row, merged) in self.merged.iter_mut().enumerate().skip(2) {
            *merged = rows[row];
            self.families[row].iter().for_each(|family| add(merged, &rows[*family]));
        }
    }

    fn step(&mut self, rate: f32) {
        let (own, shared) = self.rows.gradients.as_chunks_mut::<WIDTH>().0.split_at_mut(self.families.len());
        for (gradient, families) in own.iter().zip(&self.families) {
            families.iter().for_each(|family| add(&mut shared[family - own.len()], gradient));
        }
        for learner in [&mut self.rows, &mut self.bias, &mut self.head_weights, &mut self.head_biases] {
            learner.step(rate, DECAY, LIMIT);
        }
        self.merge();
    }

    fn quantised(&self) -> Vec<i16> {
        let parts = [
            (self.merged.as_flattened(), HIDDEN_UNIT),
            (&self.bias.weights, HIDDEN_UNIT),
            (&self.head_weights.weights, OUTPUT_UNIT),
            (&self.head_biases.weights, HIDDEN_UNIT * OUTPUT_UNIT),
        ];
        let scaled =
            parts.into_iter().flat_map(|(weights, unit)| weights.iter().map(move |weight| weight * unit as f32));
        scaled.map(|weight| weight.round() as i16).collect()
    }
}

#[inline(always)]
fn add<const WIDTH: usize>(sums: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

/// Returns the squared error, and adds its gradient if the model `learns`.
#[multiversion(targets("x86_64+avx2+fma"))]
fn show<const WIDTH: usize>(model: &mut Model<WIDTH>, features: &[Feature], sample: &Sample, learns: bool) -> f32 {
    let head = usize::from(sample.head);
    let weights = &model.head_weights.weights.as_chunks::<WIDTH>().0[2 * head..][..2];
    let (mut hidden, mut terms) = ([model.bias.weights.as_chunks::<WIDTH>().0[0]; 2], [0.0; WIDTH]);
    for (side, lanes) in hidden.iter_mut().enumerate() {
        for feature in features {
            add(lanes, &model.merged[feature.seen_by(side)]);
        }
        for (term, lane, weight) in itertools::izip!(&mut terms, lanes, &weights[side]) {
            *lane = lane.clamp(0.0, 1.0);
            *term += *lane * *lane * weight;
        }
    }
    let expected = 1.0 / (1.0 + (-terms.iter().sum::<f32>() - model.head_biases.weights[head]).exp());
    let error = expected - sample.target;
    if learns {
        // The small constant keeps clearly won positions learning, which the search needs to finish them.
        let slope = error * (expected * (1.0 - expected) + 0.02);
        model.head_biases.gradients[head] += slope;
        for (side, lanes) in hidden.iter_mut().enumerate() {
            let gradients = &mut model.head_weights.gradients.as_chunks_mut::<WIDTH>().0[2 * head + side];
            for (lane, weight, gradient) in itertools::izip!(&mut *lanes, &weights[side], gradients) {
                *gradient += slope * *lane * *lane;
                *lane = if *lane < 1.0 { 2.0 * slope * *lane * weight } else { 0.0 };
            }
            add(&mut model.bias.gradients.as_chunks_mut().0[0], lanes);
            for feature in features {
                add(&mut model.rows.gradients.as_chunks_mut().0[feature.seen_by(side)], lanes);
            }
        }
    }
    error * error
}
