//! Reinforcement learning of all three heads at once, from games against a population.

mod backward;
mod episode;
mod novice;
mod population;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::Result;
use rand::{RngExt, SeedableRng};

use self::episode::{Episode, Totals};
use self::population::Population;
use super::network::row::Row;
use super::network::{FITTED, Network, UNIT, WEIGHTS};
use crate::ai::Generator;
use crate::ai::training::Practice;
use crate::ai::training::adam::{self, Learner};

const GAMES_A_STEP: u32 = 16;
/// For the belief, the policy and the value.
const PEAK_RATES: [f32; 3] = [0.001, 0.0015, 0.001];
const DECAY: f32 = 0.01;
const LIMIT: f32 = 12.0;
const FIRST_WEIGHT: f32 = 0.1;
/// Each is saved, and joins the population.
const CHECKPOINTS: u32 = 20;

/// One thread's share of the work.
struct Worker {
    gradients: Network,
    totals: Totals,
    rng: Generator,
}

/// Goes on from the current weights, or from random ones if there are none.
pub fn train(practice: &Practice) -> Result<()> {
    let mut rng = Generator::from_rng(&mut rand::rng());
    let mut network = if WEIGHTS.load()?.is_empty() { random_network(&mut rng) } else { FITTED.clone() };
    let mut learners = heads(&mut network).map(|rows| Learner::new(rows.iter().flat_map(|row| row.0)));
    let mut population = Population::new(network.clone(), &mut rng);
    let worker = |_| Worker {
        gradients: Network::new(std::iter::empty()),
        totals: Totals::default(),
        rng: Generator::from_rng(&mut rng),
    };
    let mut workers: Vec<_> = (0..practice.jobs).map(worker).collect();
    let batch = GAMES_A_STEP.max(practice.jobs);
    let steps = practice.games.div_ceil(batch);
    for step in 1..=steps {
        // Games differ in length, so each goes to whichever thread is free.
        let begun = AtomicU32::new(0);
        std::thread::scope(|scope| {
            for Worker { gradients, totals, rng } in &mut workers {
                let (network, population, begun) = (&network, &population, &begun);
                scope.spawn(move || {
                    while begun.fetch_add(1, Relaxed) < batch {
                        Episode { network, gradients, totals, rng }.play(population);
                    }
                });
            }
        });
        for (head, (learner, rows)) in learners.iter_mut().zip(heads(&mut network)).enumerate() {
            for worker in &mut workers {
                let gradients = heads(&mut worker.gradients).into_iter().nth(head).into_iter().flatten();
                for (sums, row) in learner.gradients.as_chunks_mut().0.iter_mut().zip(gradients) {
                    *sums = Row(*sums).plus(&std::mem::replace(row, Row::ZERO), 1.0).0;
                }
            }
            learner.step(adam::rate(practice.rate * PEAK_RATES[head], step as f32 / steps as f32), DECAY, LIMIT);
            rows.iter_mut().zip(learner.weights.as_chunks().0).for_each(|(row, weights)| row.0 = *weights);
        }
        if step.is_multiple_of(steps.div_ceil(CHECKPOINTS)) || step == steps {
            let games = step * batch;
            eprintln!("game {games}: {}", std::mem::take(&mut workers[0].totals));
            let weights = learners.iter().flat_map(|learner| &learner.weights);
            (practice.save)(&weights.map(|weight| (weight * UNIT).round() as i16).collect::<Vec<_>>(), games)?;
            population.admit(network.clone());
        }
    }
    Ok(())
}

fn random_network(rng: &mut Generator) -> Network {
    Network::new(std::iter::repeat_with(|| rng.random_range(-FIRST_WEIGHT..FIRST_WEIGHT)))
}

fn heads(network: &mut Network) -> [&mut Vec<Row>; 3] {
    [&mut network.belief, &mut network.policy, &mut network.value]
}
