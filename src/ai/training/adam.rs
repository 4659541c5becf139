//! Weights that learn by AdamW.

use multiversion::multiversion;

pub const USUAL_EPSILON: f32 = 1e-3;

pub struct Learner {
    pub weights: Vec<f32>,
    /// Summed over a batch, and cleared by each step.
    pub gradients: Vec<f32>,
    means: Vec<f32>,
    variances: Vec<f32>,
    /// A weight whose gradients are much smaller than this takes steps in proportion to them.
    pub epsilon: f32,
}

impl Learner {
    pub fn new(weights: impl IntoIterator<Item = f32>) -> Self {
        let weights: Vec<_> = weights.into_iter().collect();
        let zeros = vec![0.0; weights.len()];
        Self { weights, gradients: zeros.clone(), means: zeros.clone(), variances: zeros, epsilon: USUAL_EPSILON }
    }

    /// Keeps each weight within `limit` of zero.
    pub fn step(&mut self, rate: f32, decay: f32, limit: f32) {
        step(self, rate, decay, limit);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step(learner: &mut Learner, rate: f32, decay: f32, limit: f32) {
    /// Keeps unused weights' moments clear of denormal numbers, which are slow.
    const TINY: f32 = 1e-20;
    let Learner { weights, gradients, means, variances, epsilon } = learner;
    let epsilon = *epsilon;
    for (weight, gradient, mean, variance) in itertools::izip!(weights, gradients, means, variances) {
        *mean = 0.9 * *mean + 0.1 * *gradient + TINY;
        *variance = 0.999 * *variance + 0.001 * *gradient * *gradient + TINY;
        *weight = (*weight * (1.0 - rate * decay) - rate * *mean / (variance.sqrt() + epsilon)).max(-limit).min(limit);
        *gradient = 0.0;
    }
}

/// Rises quickly to `peak`, then falls to almost nothing as `progress` goes from 0 to 1.
pub fn rate(peak: f32, progress: f32) -> f32 {
    peak * (50.0 * progress + 0.01).min(1.01 - progress)
}
