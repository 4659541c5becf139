//! Fits a network to the scores and results of games, through a shuffle buffer of bounded size.

use std::ops::{Range, RangeInclusive};
use std::time::Instant;

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::dataset::{Dataset, Lesson};
use super::games::{self, Place};
use super::model::{Model, Sample};
use super::{Fitting, mean};
use crate::ai::Generator;
use crate::ai::nnue::Feature;
use crate::ai::search::ThreatSearch;
use crate::ai::search::score::DECISIVE;
use crate::ai::training::{Trainable, adam};

/// A small set of games takes small batches, to have enough steps.
const BATCH: RangeInclusive<u64> = 128..=4_096;
const STEPS_AN_EPOCH: u64 = 1_000;
const PEAK_RATE: f32 = 0.002;
/// Enough that a batch seldom holds two positions of one game, in about 100 MB.
const GAMES_IN_THE_BUFFER: usize = 10_000;

#[derive(Default)]
struct Buffer {
    features: Vec<Feature>,
    /// Each sample's features, head and target.
    samples: Vec<(Range<u32>, u8, f32)>,
}

impl Buffer {
    /// `show` gives each position's features the form in which they are learnt.
    fn fill<T: Trainable>(
        dataset: &Dataset,
        places: &[Place],
        result_share: f32,
        mut show: impl FnMut(&mut [Feature]),
    ) -> Result<Self> {
        let mut buffer = Self::default();
        dataset.replay(places, |Lesson::<T> { state, is_quiet, score, value, result, .. }| {
            // Wins that quiescence cannot see are kept: they teach what a dangerous position looks like.
            let is_plain = |state: &mut T| {
                state.static_verdict().is_some() || T::ThreatSearch::forced_win(state, 0, &mut 0).is_some()
            };
            if is_quiet && (score.abs() < DECISIVE || !is_plain(state)) {
                let (start, blend) = (buffer.features.len(), value + result_share * (result as f32 - value));
                buffer.features.extend(state.features());
                show(&mut buffer.features[start..]);
                let features = start as u32..buffer.features.len() as u32;
                buffer.samples.push((features, state.head() as u8, (1.0 + blend) / 2.0));
            }
        })?;
        Ok(buffer)
    }

    fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        self.samples.iter().map(|(range, head, target)| Sample {
            features: &self.features[range.start as usize..range.end as usize],
            head: usize::from(*head),
            target: *target,
        })
    }
}

pub fn fit<T: Trainable, const WIDTH: usize>(fitting: &Fitting, dataset: &Dataset) -> Result<Vec<i16>> {
    let mut rng = Generator::seed_from_u64(0);
    let mut model = Model::<WIDTH>::new(T::FEATURES, T::HEADS, T::families, &mut rng);
    let held_out = Buffer::fill::<T>(dataset, &dataset.held_out, fitting.result_share, |_| {})?;
    let held_out_error = |model: &mut Model<WIDTH>| {
        mean(held_out.samples().map(|sample| f64::from(model.test(sample))).sum(), held_out.samples.len())
    };
    if fitting.go_on(&T::NETWORK, |shape, weights| model.inherit(shape, weights))? {
        eprintln!("at the start: error {} held out", held_out_error(&mut model));
    }
    let mirrors: Vec<_> = (0..2 * T::FEATURES).map(|row| Feature::new(T::mirrored(row / 2), row % 2)).collect();
    let batch = (dataset.positions() / STEPS_AN_EPOCH).clamp(*BATCH.start(), *BATCH.end()) as usize;
    let (mut done, all) = (0.0, dataset.positions() as f32 * fitting.epochs as f32);
    for epoch in 1..=fitting.epochs {
        let (started, mut error, mut count) = (Instant::now(), 0.0, 0);
        for places in dataset.shuffled(&mut rng).chunks(GAMES_IN_THE_BUFFER) {
            let mut buffer = Buffer::fill::<T>(dataset, places, fitting.result_share, |features| {
                if rng.random() {
                    features.iter_mut().for_each(|feature| *feature = mirrors[feature.seen_by(0)]);
                }
            })?;
            buffer.samples.shuffle(&mut rng);
            let positions = games::positions(places) as f32;
            for (index, sample) in buffer.samples().enumerate() {
                error += f64::from(model.learn(sample));
                count += 1;
                if count % batch == 0 {
                    let progress = (done + positions * index as f32 / buffer.samples.len() as f32) / all;
                    model.step(adam::rate(fitting.rate * PEAK_RATE, progress));
                }
            }
            done += positions;
        }
        let (speed, unseen) = (count as f64 / started.elapsed().as_secs_f64(), held_out_error(&mut model));
        eprintln!(
            "epoch {epoch}: error {} on {count} positions, {unseen} held out; {speed:.0} a second",
            mean(error, count)
        );
    }
    Ok(model.quantised())
}
