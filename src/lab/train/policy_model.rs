//! The policy in floating point: a softmax over move scores, each the sum of its features' weights and, where the game
//! has a policy network, of the hidden layer's products with the move's outputs.

use multiversion::multiversion;
use rand::RngExt;

use super::vectors::{add_scaled, dot};
use crate::ai::Generator;
use crate::ai::nnue::Feature;
use crate::ai::training::adam::Learner;
use crate::ai::training::softmax;
use crate::ai::weights::POLICY_UNIT;

/// The network learns at this share of the rate of the features' weights.
const NETWORK_RATE: f32 = 0.15;
const NETWORK_DECAY: f32 = 0.1;
const DECAY: f32 = 0.002;
/// The inputs of a full board must add up within 16 bits.
const NETWORK_LIMIT: f32 = 3.0;
const LIMIT: f32 = 8.0;

/// A position's moves, the chosen one first.
pub struct Choice {
    pub features: Vec<Vec<usize>>,
    /// Without any, the network has no say.
    pub inputs: Vec<Feature>,
    pub outputs: Vec<[Feature; 2]>,
}

pub struct PolicyModel {
    features: Learner,
    inputs: Learner,
    outputs: Learner,
    width: usize,
}

impl PolicyModel {
    pub fn new(shape: &[usize], rng: &mut Generator) -> Self {
        let [numbers, width] = shape[1..].try_into().unwrap_or([0; 2]);
        let noise = (0..2 * numbers * width).map(|_| rng.random_range(-0.05..0.06));
        Self {
            features: Learner::new(vec![0.0; shape[0]]),
            inputs: Learner::new(noise),
            outputs: Learner::new(vec![0.0; 2 * numbers * width]),
            width,
        }
    }

    fn learners(&mut self) -> [&mut Learner; 3] {
        [&mut self.features, &mut self.inputs, &mut self.outputs]
    }

    /// Takes over as many weights as there are, in the order of a file.
    pub fn inherit(&mut self, weights: &[i16]) {
        let own = self.learners().into_iter().flat_map(|learner| &mut learner.weights);
        own.zip(weights).for_each(|(own, old)| *own = f32::from(*old) / POLICY_UNIT);
    }

    pub fn quantised(&mut self) -> Vec<i16> {
        let weights = self.learners().into_iter().flat_map(|learner| &learner.weights);
        weights.map(|weight| (weight * POLICY_UNIT).round() as i16).collect()
    }

    pub fn step(&mut self, rate: f32) {
        self.features.step(rate, DECAY, LIMIT);
        self.inputs.step(NETWORK_RATE * rate, NETWORK_DECAY, NETWORK_LIMIT);
        self.outputs.step(NETWORK_RATE * rate, NETWORK_DECAY, NETWORK_LIMIT);
    }

    fn row(&self, feature: Feature) -> std::ops::Range<usize> {
        usize::from(feature.0) * self.width..usize::from(feature.0 + 1) * self.width
    }

    pub fn chances(&self, choice: &Choice) -> Vec<f32> {
        forward(self, choice).1
    }

    /// Returns the log-loss, and adds its gradient.
    pub fn learn(&mut self, choice: &Choice) -> f32 {
        let (hidden, chances) = forward(self, choice);
        backward(self, choice, &hidden, &chances);
        -chances[0].ln()
    }
}

/// Returns the hidden layer, and each move's chance.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn forward(model: &PolicyModel, choice: &Choice) -> (Vec<f32>, Vec<f32>) {
    let mut hidden = vec![0.0; model.width];
    for input in &choice.inputs {
        add_scaled(&mut hidden, &model.inputs.weights[model.row(*input)], 1.0);
    }
    hidden.iter_mut().for_each(|lane| *lane = lane.clamp(0.0, 1.0));
    let mut scores: Vec<f32> = Vec::with_capacity(choice.features.len());
    for (features, outputs) in choice.features.iter().zip(&choice.outputs) {
        let mut score = features.iter().map(|number| model.features.weights[*number]).sum();
        for output in outputs {
            score += dot(&hidden, &model.outputs.weights[model.row(*output)]);
        }
        scores.push(score);
    }
    (hidden, softmax(scores))
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn backward(model: &mut PolicyModel, choice: &Choice, hidden: &[f32], chances: &[f32]) {
    let mut slopes = vec![0.0; model.width];
    for (index, (features, outputs)) in choice.features.iter().zip(&choice.outputs).enumerate() {
        let slope = chances[index] - f32::from(index == 0);
        features.iter().for_each(|number| model.features.gradients[*number] += slope);
        for row in outputs.map(|output| model.row(output)) {
            add_scaled(&mut slopes, &model.outputs.weights[row.clone()], slope);
            add_scaled(&mut model.outputs.gradients[row], hidden, slope);
        }
    }
    for (slope, lane) in slopes.iter_mut().zip(hidden) {
        *slope = if 0.0 < *lane && *lane < 1.0 { *slope } else { 0.0 };
    }
    for input in &choice.inputs {
        let row = model.row(*input);
        add_scaled(&mut model.inputs.gradients[row], &slopes, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ai::nnue::PolicyNetwork;

    const SHAPE: [usize; 3] = [4, 3, 16];

    fn fitted() -> (PolicyModel, Choice) {
        let choice = Choice {
            features: vec![vec![0, 1], vec![1, 2], vec![3, 3, 0]],
            inputs: [0, 3, 4].map(Feature).into(),
            outputs: [[2, 3], [2, 5], [4, 3]].map(|rows| rows.map(Feature)).into(),
        };
        let mut model = PolicyModel::new(&SHAPE, &mut Generator::seed_from_u64(1));
        // Clear of the corners of the clipping, where there is no gradient to measure.
        model.inputs.weights.iter_mut().zip([0.1, -0.1, 0.2, 0.5].iter().cycle()).for_each(|(own, new)| *own = *new);
        model.outputs.weights.iter_mut().zip(0u8..).for_each(|(own, index)| *own = f32::from(index % 7) / 20.0 - 0.15);
        model.inherit(&[40, -60, 130, 25]);
        (model, choice)
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (mut model, choice) = fitted();
        model.learn(&choice);
        for part in 0..3 {
            let gradients = model.learners()[part].gradients.clone();
            assert!(gradients.iter().any(|gradient| gradient.abs() > 0.01), "part {part} learns nothing");
            for (index, gradient) in gradients.into_iter().enumerate() {
                let [above, below, _] = [0.01, -0.02, 0.01].map(|change| {
                    model.learners()[part].weights[index] += change;
                    -model.chances(&choice)[0].ln()
                });
                assert!(((above - below) / 0.02 - gradient).abs() < 1e-3, "part {part}, weight {index}");
            }
        }
    }

    #[test]
    fn the_quantised_network_agrees_with_the_float_one() {
        let (mut model, choice) = fitted();
        model.inherit(&[0; SHAPE[0]]);
        let network = PolicyNetwork::<16>::new(model.quantised().into_iter().skip(SHAPE[0]), SHAPE[1]);
        let hidden = network.hidden(&choice.inputs);
        let scores = choice.outputs.iter().map(|outputs| network.score(&hidden, *outputs) as f32 / POLICY_UNIT);
        for (quantised, float) in softmax(scores.collect()).into_iter().zip(model.chances(&choice)) {
            assert!((quantised - float).abs() < 0.015 && (float - 1.0 / 3.0).abs() > 0.001, "{quantised} {float}");
        }
    }
}
