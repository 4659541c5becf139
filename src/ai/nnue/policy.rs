//! A policy network: one hidden layer for the position, and an output for each place that a move leaves or reaches.

use multiversion::multiversion;

use super::network::{Feature, Lanes};
use crate::ai::weights::POLICY_UNIT;

const ONE: i16 = POLICY_UNIT as i16;

pub struct PolicyNetwork<const WIDTH: usize> {
    inputs: Vec<Lanes<WIDTH>>,
    outputs: Vec<Lanes<WIDTH>>,
}

impl<const WIDTH: usize> PolicyNetwork<WIDTH> {
    /// The weights are two rows for each number of feature as an input, and then two as an output.
    pub fn new(mut weights: impl Iterator<Item = i16>, features: usize) -> Self {
        let mut rows = || (0..2 * features).map(|_| Lanes::read(&mut weights)).collect();
        Self { inputs: rows(), outputs: rows() }
    }

    pub fn hidden(&self, inputs: &[Feature]) -> Lanes<WIDTH> {
        hidden(&self.inputs, inputs)
    }

    /// What the network adds to the score of a move with these outputs.
    #[inline(always)]
    pub fn score(&self, hidden: &Lanes<WIDTH>, outputs: [Feature; 2]) -> i32 {
        let [first, second] = outputs.map(|output| &self.outputs[usize::from(output.0)]);
        product(hidden, first, second) / i32::from(ONE)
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
