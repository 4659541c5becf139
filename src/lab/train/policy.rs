//! Fits a policy to the moves that the search chose, and to those of masters.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::dataset::{Dataset, Lesson};
use super::games::Place;
use super::masters::{self, MasterGame, Masters};
use super::policy_model::{Choice, PolicyModel};
use super::{Fitting, Mean, part};
use crate::ai::Generator;
use crate::ai::training::{HasPolicy, adam};

const BATCH: usize = 1_024;
const PEAK_RATE: f32 = 0.03;
/// In about 100 MB.
const GAMES_IN_THE_BUFFER: usize = 300;
/// In a position more lopsided than this, the choice says little.
const MAX_VALUE: f64 = 0.95;
/// One position in this many is shown without the network, so that the features' weights serve alone too.
const DROPOUT_ODDS: u32 = 10;

pub fn fit<T: HasPolicy>(fitting: &Fitting, dataset: &Dataset, mut masters: Masters) -> Result<Vec<i16>> {
    let mut rng = Generator::seed_from_u64(0);
    let mut model = PolicyModel::new(T::POLICY.shape, &mut rng);
    let test = |model: &PolicyModel, places: &[Place], games: &[MasterGame]| {
        let (mut loss, mut hits) = (Mean::default(), Mean::default());
        replay::<T>(dataset, places, games, |state, best| {
            let chances = model.chances(&choice(state, best, false));
            loss.add(-chances[0].ln());
            hits.add(chances[1..].iter().all(|chance| *chance < chances[0]).into());
        })?;
        anyhow::Ok(format!("{loss} (first choice {hits})"))
    };
    let report = |model: &PolicyModel| {
        let own = format!("{} held out", test(model, &dataset.held_out, &[])?);
        anyhow::Ok(match &masters.held_out[..] {
            [] => own,
            games => format!("{own}, {} on held-out master games", test(model, &[], games)?),
        })
    };
    let inherit = |shape: &[usize], weights: &[i16]| {
        ensure!(T::POLICY.shape.starts_with(shape), "its shape {shape:?} does not fit in {:?}", T::POLICY.shape);
        model.inherit(weights);
        Ok(())
    };
    if fitting.go_on(&T::POLICY, inherit)? {
        eprintln!("at the start: log-loss {}", report(&model)?);
    }
    for epoch in 0..fitting.epochs {
        let (places, mut loss) = (dataset.shuffled(&mut rng), Mean::default());
        masters.training.shuffle(&mut rng);
        let buffers = (places.len() + masters.training.len()).div_ceil(GAMES_IN_THE_BUFFER);
        for index in 0..buffers {
            let mut buffer = Vec::new();
            replay::<T>(
                dataset,
                part(&places, index, buffers),
                part(&masters.training, index, buffers),
                |state, best| {
                    let mut choice = choice(state, best, rng.random());
                    choice.inputs.truncate(if rng.random_ratio(1, DROPOUT_ODDS) { 0 } else { usize::MAX });
                    buffer.push(choice);
                },
            )?;
            buffer.shuffle(&mut rng);
            let progress = (epoch as f32 + index as f32 / buffers as f32) / fitting.epochs as f32;
            for batch in buffer.chunks(BATCH) {
                batch.iter().for_each(|choice| loss.add(model.learn(choice)));
                model.step(adam::rate(fitting.rate * PEAK_RATE, progress));
            }
        }
        eprintln!("epoch {}: log-loss {loss} on {} positions, {}", epoch + 1, loss.count, report(&model)?);
    }
    Ok(model.quantised())
}

/// Shows each position in which the choice says something, with that choice.
fn replay<T: HasPolicy>(
    dataset: &Dataset,
    places: &[Place],
    master_games: &[MasterGame],
    mut learn: impl FnMut(&mut T, T::Move),
) -> Result<()> {
    dataset.replay(places, |Lesson::<T> { state, best, score, .. }| {
        if (f64::from(score) / T::PARAMETERS.scale).tanh().abs() < MAX_VALUE {
            learn(state, best);
        }
    })?;
    masters::replay(master_games, learn)
}

fn choice<T: HasPolicy>(state: &mut T, best: T::Move, is_mirrored: bool) -> Choice {
    let mut listed = Vec::new();
    state.choices(&mut listed);
    let others = listed.iter().map(|entry| entry.mv).filter(|mv| *mv != best);
    let moves: Vec<_> = std::iter::once(best).chain(others).collect();
    let show = |feature| if is_mirrored { T::mirror(feature) } else { feature };
    Choice {
        features: state.move_features(&moves),
        inputs: state.policy_inputs().into_iter().map(show).collect(),
        outputs: moves.iter().map(|mv| state.policy_outputs(*mv).map(show)).collect(),
    }
}
