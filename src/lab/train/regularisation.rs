//! The settings that keep a network from learning the noise in its scores.

use anyhow::{Context, Result};

use crate::ai::training::adam::USUAL_EPSILON;

#[derive(Clone, Copy, clap::Args)]
pub struct Regularisation {
    /// The weight decay of the first layer
    #[arg(long, default_value_t = Self::USUAL.decay, value_parser = decay)]
    pub decay: f32,
    /// Huber loss: an error in the expected score pulls no harder past this size
    #[arg(long, default_value_t = Self::USUAL.huber, value_parser = fraction)]
    pub huber: f32,
    /// Adam's epsilon. A larger one slows the weights of rare features
    #[arg(long, default_value_t = Self::USUAL.epsilon, value_parser = fraction)]
    pub epsilon: f32,
}

impl Regularisation {
    pub const USUAL: Self = Self { decay: 0.05, huber: 1.0, epsilon: USUAL_EPSILON };
}

fn decay(text: &str) -> Result<f32> {
    text.parse().ok().filter(|decay| (0.0..=10.0).contains(decay)).context("give a number from 0 to 10")
}

fn fraction(text: &str) -> Result<f32> {
    text.parse().ok().filter(|number| 0.0 < *number && *number <= 1.0).context("give a number above 0, up to 1")
}
