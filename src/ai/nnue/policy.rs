//! A policy network. The position has a hidden layer, with an output for each place that a move leaves or reaches. Each
//! move has a small one of its own, in which its features combine.

use multiversion::multiversion;

use super::network::{Feature, Lanes};
use crate::ai::weights::POLICY_UNIT;

const ONE: i16 = POLICY_UNIT as i16;

/// The first half of a move's lanes count for it, and the second against.
pub const MOVE_LANES: usize = 32;

pub struct PolicyNetwork<const WIDTH: usize> {
    inputs: Vec<Lanes<WIDTH>>,
    outputs: Vec<Lanes<WIDTH>>,
    move_rows: Vec<Lanes<MOVE_LANES>>,
}

impl<const WIDTH: usize> PolicyNetwork<WIDTH> {
    /// The weights are two rows for each of the `numbers` as an input, two as an output, and one for each move feature.
    pub fn new(mut weights: impl Iterator<Item = i16>, numbers: usize, move_features: usize) -> Self {
        let mut rows = || (0..2 * numbers).map(|_| Lanes::read(&mut weights)).collect();
        let (inputs, outputs) = (rows(), rows());
        Self { inputs, outputs, move_rows: (0..move_features).map(|_| Lanes::read(&mut weights)).collect() }
    }

    pub fn hidden(&self, inputs: &[Feature]) -> Lanes<WIDTH> {
        hidden(&self.inputs, inputs)
    }

    /// What the network adds to the score of a move with these outputs and features.
    #[inline(always)]
    pub fn score(&self, hidden: &Lanes<WIDTH>, outputs: [Feature; 2], features: &[usize]) -> i32 {
        let [first, second] = [&self.outputs[usize::from(outputs[0].0)], &self.outputs[usize::from(outputs[1].0)]];
        product(hidden, first, second) / i32::from(ONE) + combine(&self.move_rows, features)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn hidden<const WIDTH: usize>(rows: &[Lanes<WIDTH>], inputs: &[Feature]) -> Lanes<WIDTH> {
    let mut sums = Lanes([0; WIDTH]).plus(rows, inputs, 0);
    sums.0.iter_mut().for_each(|lane| *lane = (*lane).clamp(0, ONE));
    sums
}

#[inline(always)]
fn product<const WIDTH: usize>(hidden: &Lanes<WIDTH>, first: &Lanes<WIDTH>, second: &Lanes<WIDTH>) -> i32 {
    let mut sum = 0i32;
    for lane in 0..WIDTH {
        sum = sum.wrapping_add(i32::from(hidden.0[lane]) * i32::from(first.0[lane].wrapping_add(second.0[lane])));
    }
    sum
}

#[inline(always)]
fn combine(rows: &[Lanes<MOVE_LANES>], features: &[usize]) -> i32 {
    let mut sums = [0i16; MOVE_LANES];
    for number in features {
        sums.iter_mut().zip(&rows[*number].0).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
    }
    let (pros, cons) = sums.split_at(MOVE_LANES / 2);
    pros.iter().zip(cons).map(|(pro, con)| i32::from((*pro).max(0).wrapping_sub((*con).max(0)))).sum()
}
