//! The fitted models are linear: sums of weights, each looked up by a few graded facts together.

use crate::ai::weights::Weights;

/// What 1.0 is in a file of weights.
pub const UNIT: f32 = 2048.0;

/// How many of the rising `marks` the amount reaches.
#[inline(always)]
pub fn grade<const MARKS: usize>(amount: f32, marks: [f32; MARKS]) -> usize {
    marks.into_iter().map(|mark| usize::from(amount >= mark)).sum()
}

pub fn read(file: &Weights, count: usize) -> Vec<f32> {
    file.read().take(count).map(|weight| f32::from(weight) / UNIT).collect()
}
