//! The dense layers, which turn the pooled regions into a value and into the weights of the policy.
//!
//! They are in floating point, with every sum in a fixed order, so all processors give the same result.

use std::ops::Range;

use super::{REGIONS, WIDTH};

/// Each has biases of its own in every layer, for rules that differ.
pub const HEADS: usize = 3;
/// The mover's view, then the other side's.
pub const VIEWS: usize = 2 * WIDTH;
pub const REGIONAL: usize = 32;
pub const HIDDEN: usize = 32;
/// Brings a region's sums near 1.
pub const POOLING: f32 = 1.0 / 8.0;
/// On the weights that the policy layer gives, so that the engine's sum fits 32 bits.
pub const POLICY_LIMIT: f32 = 7.9;

/// A row of weights for each input, and then one of biases for each of `heads`.
#[derive(Clone, Copy)]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    start: usize,
    heads: usize,
}

/// Has no bias, so that an empty region adds nothing.
pub const REGION: Layer<VIEWS, REGIONAL> = Layer { start: 0, heads: 0 };
pub const FIRST: Layer<{ VIEWS + REGIONAL }, HIDDEN> = REGION.then();
pub const SECOND: Layer<HIDDEN, HIDDEN> = FIRST.then();
pub const VALUE: Layer<HIDDEN, 1> = SECOND.then();
/// Gives a weight for each channel of a point, before the convolution and after it.
pub const POLICY: Layer<HIDDEN, { 2 * VIEWS }> = VALUE.then();
pub const WEIGHTS: usize = POLICY.range().end;

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    const fn then<const NEXT_INPUTS: usize, const NEXT_OUTPUTS: usize>(self) -> Layer<NEXT_INPUTS, NEXT_OUTPUTS> {
        Layer { start: self.range().end, heads: HEADS }
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.start + (INPUTS + self.heads) * OUTPUTS
    }

    #[inline(always)]
    pub fn apply(self, weights: &[f32], inputs: &[f32; INPUTS], head: usize) -> [f32; OUTPUTS] {
        let (rows, biases) = weights[self.range()].as_chunks::<OUTPUTS>().0.split_at(INPUTS);
        // Two running sums, so that each addition need not wait for the last.
        let (mut even, mut odd) = (biases.get(head).copied().unwrap_or([0.0; OUTPUTS]), [0.0; OUTPUTS]);
        for pair in 0..INPUTS / 2 {
            even = add(&even, &scaled(&rows[2 * pair], inputs[2 * pair]));
            odd = add(&odd, &scaled(&rows[2 * pair + 1], inputs[2 * pair + 1]));
        }
        add(&even, &odd)
    }
}

/// By index, since the tests' build does not vectorise a `zip`.
#[inline(always)]
pub fn add<const N: usize>(one: &[f32; N], other: &[f32; N]) -> [f32; N] {
    let mut sums = *one;
    for lane in 0..N {
        sums[lane] += other[lane];
    }
    sums
}

#[inline(always)]
pub fn scaled<const N: usize>(row: &[f32; N], factor: f32) -> [f32; N] {
    let mut products = *row;
    for product in &mut products {
        *product *= factor;
    }
    products
}

#[inline(always)]
fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// Every layer's outputs.
#[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only the trainer reads them all"))]
pub struct Activations {
    pub regional: [[f32; REGIONAL]; REGIONS],
    /// The sum of all regions, then the sum of their regional outputs.
    pub board: [f32; VIEWS + REGIONAL],
    pub first: [f32; HIDDEN],
    pub second: [f32; HIDDEN],
    /// The log-odds of the mover's expected score.
    pub logit: f32,
}

/// `pooled` gives a region's sums, or `None` if they are all zero.
#[inline(always)]
pub fn forward(weights: &[f32], pooled: impl Fn(usize) -> Option<[f32; VIEWS]>, head: usize) -> Activations {
    let (mut regional, mut sums, mut regional_sums) = ([[0.0; REGIONAL]; REGIONS], [0.0; VIEWS], [0.0; REGIONAL]);
    for (region, outputs) in regional.iter_mut().enumerate() {
        if let Some(pooled) = pooled(region) {
            *outputs = relu(REGION.apply(weights, &pooled, head));
            (sums, regional_sums) = (add(&sums, &pooled), add(&regional_sums, outputs));
        }
    }
    let mut board = [0.0; VIEWS + REGIONAL];
    board[..VIEWS].copy_from_slice(&sums);
    board[VIEWS..].copy_from_slice(&regional_sums);
    let first = relu(FIRST.apply(weights, &board, head));
    let second = relu(SECOND.apply(weights, &first, head));
    Activations { regional, board, first, second, logit: VALUE.apply(weights, &second, head)[0] }
}

/// The weights of a point's channels in its move score.
#[inline(always)]
pub fn policy(weights: &[f32], first: &[f32; HIDDEN], head: usize) -> [f32; 2 * VIEWS] {
    let mut policy = POLICY.apply(weights, first, head);
    for weight in &mut policy {
        *weight = weight.clamp(-POLICY_LIMIT, POLICY_LIMIT);
    }
    policy
}
