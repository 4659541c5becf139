//! The network in floating point, with its gradient by backpropagation.

use anyhow::{Result, ensure};
use multiversion::multiversion;
use rand::RngExt;

use super::factorised::Factorised;
use super::regularisation::Regularisation;
use super::vectors::{add, sum};
use crate::ai::Generator;
use crate::ai::nnue::{Feature, HIDDEN_UNIT, OUTPUT_UNIT};
use crate::ai::training::adam::Learner;

/// For all but the rows, whose decay is chosen for each fit.
const DECAY: f32 = 0.05;
/// An output weight times a hidden value must fit 16 bits.
const LIMIT: f32 = 1.98;
/// This much cross-entropy beside the squared error keeps clearly won positions learning, which the search needs to
/// finish them.
const CROSS_ENTROPY: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub features: &'a [Feature],
    pub head: usize,
}

/// What a forward pass leaves for the backward one.
pub struct Pass<const WIDTH: usize> {
    /// Clipped, but not yet squared.
    hidden: [[f32; WIDTH]; 2],
    /// The log-odds of the mover's expected score.
    pub logit: f32,
}

impl<const WIDTH: usize> Pass<WIDTH> {
    fn expected(&self) -> f32 {
        1.0 / (1.0 + (-self.logit).exp())
    }
}

pub struct Model<const WIDTH: usize> {
    /// For each feature, as each side sees it.
    rows: Factorised<WIDTH>,
    bias: Learner,
    head_weights: Learner,
    head_biases: Learner,
    regularisation: Regularisation,
}

#[cfg(test)]
pub fn value_loss(expected: f32, target: f32) -> f32 {
    let entropy = -target * expected.ln() - (1.0 - target) * (1.0 - expected).ln();
    (expected - target).powi(2) / 2.0 + CROSS_ENTROPY * entropy
}

/// How the loss of an expected score rises with its logit.
pub fn value_slope(expected: f32, target: f32) -> f32 {
    (expected - target) * (expected * (1.0 - expected) + CROSS_ENTROPY)
}

impl<const WIDTH: usize> Model<WIDTH> {
    /// `families` is as in [`Trainable`](crate::ai::training::Trainable).
    pub fn new(features: usize, heads: usize, families: fn(usize) -> Vec<usize>, rng: &mut Generator) -> Self {
        let row_families = |row: usize| families(row / 2).into_iter().map(|family| 2 * family + row % 2).collect();
        let rows = Factorised::new((0..2 * features).map(row_families), 2, 0.02, rng);
        let head: Vec<_> = (0..2 * WIDTH).map(|_| rng.random_range(-0.2..0.2)).collect();
        Self {
            rows,
            bias: Learner::new([0.2; WIDTH]),
            head_weights: Learner::new(head.repeat(heads)),
            head_biases: Learner::new(vec![0.0; heads]),
            regularisation: Regularisation::USUAL,
        }
    }

    pub fn regularised(mut self, regularisation: Regularisation) -> Self {
        self.learners().into_iter().for_each(|learner| learner.epsilon = regularisation.epsilon);
        Self { regularisation, ..self }
    }

    /// Takes over a fitted network, which may be smaller in any way: new features and lanes start with no effect, and
    /// new heads as copies of the last.
    pub fn inherit(&mut self, shape: &[usize], weights: &[i16]) -> Result<()> {
        let own = [self.rows.merged.len() / 2, WIDTH, self.head_biases.weights.len()];
        let [features, width, heads] = shape.try_into().unwrap_or([0; 3]);
        ensure!(
            shape.iter().zip(own).all(|(old, own)| (1..=own).contains(old))
                && weights.len() == (2 * features + 1 + 2 * heads) * width + heads
                && heads > 0,
            "its shape {shape:?} does not fit in {own:?}"
        );
        let (hidden, output) = weights.split_at((2 * features + 1) * width);
        let (mut old_rows, (head_weights, head_biases)) = (hidden.chunks(width), output.split_at(2 * heads * width));
        let copy = |own: &mut [f32], old: &[i16], unit: i32| {
            own.iter_mut().zip(old).for_each(|(own, old)| *own = f32::from(*old) / unit as f32);
        };
        let rows = self.rows.learner.weights.as_chunks_mut::<WIDTH>().0;
        rows.iter_mut().for_each(|row| row[..width].fill(0.0));
        rows[..2 * features].iter_mut().zip(&mut old_rows).for_each(|(own, old)| copy(own, old, HIDDEN_UNIT));
        copy(&mut self.bias.weights, old_rows.next().unwrap_or_default(), HIDDEN_UNIT);
        self.head_weights.weights.fill(0.0);
        for (row, own) in self.head_weights.weights.chunks_mut(WIDTH).enumerate() {
            let head = (row / 2).min(heads - 1);
            copy(own, &head_weights[(2 * head + row % 2) * width..][..width], OUTPUT_UNIT);
            copy(&mut self.head_biases.weights[row / 2..], &head_biases[head..=head], HIDDEN_UNIT * OUTPUT_UNIT);
        }
        self.rows.merge();
        Ok(())
    }

    fn learners(&mut self) -> [&mut Learner; 4] {
        [&mut self.rows.learner, &mut self.bias, &mut self.head_weights, &mut self.head_biases]
    }

    pub fn step(&mut self, rate: f32) {
        self.rows.share_gradients();
        let row_decay = self.regularisation.decay;
        for (learner, decay) in self.learners().into_iter().zip([row_decay, DECAY, DECAY, DECAY]) {
            learner.step(rate, decay, LIMIT);
        }
        self.rows.merge();
    }

    pub fn forward(&self, position: Position) -> Pass<WIDTH> {
        forward(self, position)
    }

    /// Adds the gradient of a loss that rises by `slope` with the logit.
    pub fn backward(&mut self, position: Position, pass: &Pass<WIDTH>, slope: f32) {
        backward(self, position, pass, slope);
    }

    /// Returns the squared error. `target` is the mover's expected score, from 0 to 1.
    pub fn test(&self, position: Position, target: f32) -> f32 {
        (self.forward(position).expected() - target).powi(2)
    }

    /// The same, and adds its gradient.
    pub fn learn(&mut self, position: Position, target: f32) -> f32 {
        let pass = self.forward(position);
        let (expected, huber) = (pass.expected(), self.regularisation.huber);
        self.backward(position, &pass, value_slope(expected, target.max(expected - huber).min(expected + huber)));
        (expected - target).powi(2)
    }

    pub fn quantised(&self) -> Vec<i16> {
        let parts = [
            (&self.rows.weights(), HIDDEN_UNIT),
            (&self.bias.weights, HIDDEN_UNIT),
            (&self.head_weights.weights, OUTPUT_UNIT),
            (&self.head_biases.weights, HIDDEN_UNIT * OUTPUT_UNIT),
        ];
        let scaled =
            parts.into_iter().flat_map(|(weights, unit)| weights.iter().map(move |weight| weight * unit as f32));
        scaled.map(|weight| weight.round() as i16).collect()
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn forward<const WIDTH: usize>(model: &Model<WIDTH>, position: Position) -> Pass<WIDTH> {
    let weights = &model.head_weights.weights.as_chunks::<WIDTH>().0[2 * position.head..][..2];
    let (mut hidden, mut terms) = ([model.bias.weights.as_chunks::<WIDTH>().0[0]; 2], [0.0; WIDTH]);
    for (side, lanes) in hidden.iter_mut().enumerate() {
        for feature in position.features {
            add(lanes, &model.rows.merged[feature.seen_by(side)].0);
        }
        for (term, lane, weight) in itertools::izip!(&mut terms, lanes, &weights[side]) {
            *lane = lane.clamp(0.0, 1.0);
            *term += *lane * *lane * weight;
        }
    }
    Pass { hidden, logit: sum(&terms) + model.head_biases.weights[position.head] }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn backward<const WIDTH: usize>(model: &mut Model<WIDTH>, position: Position, pass: &Pass<WIDTH>, slope: f32) {
    model.head_biases.gradients[position.head] += slope;
    for (side, mut lanes) in pass.hidden.into_iter().enumerate() {
        let weights = &model.head_weights.weights.as_chunks::<WIDTH>().0[2 * position.head + side];
        let gradients = &mut model.head_weights.gradients.as_chunks_mut::<WIDTH>().0[2 * position.head + side];
        for (lane, weight, gradient) in itertools::izip!(&mut lanes, weights, gradients) {
            *gradient += slope * *lane * *lane;
            *lane = if *lane < 1.0 { 2.0 * slope * *lane * weight } else { 0.0 };
        }
        add(&mut model.bias.gradients.as_chunks_mut().0[0], &lanes);
        for feature in position.features {
            add(&mut model.rows.gradients[feature.seen_by(side)].0, &lanes);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ai::nnue::Network;

    const FEATURES: usize = 9;
    const HEADS: usize = 2;

    fn model<const WIDTH: usize>(features: usize, heads: usize) -> Model<WIDTH> {
        Model::new(features, heads, |number| vec![number / 3], &mut Generator::seed_from_u64(WIDTH as u64))
    }

    fn positions() -> Vec<Vec<Feature>> {
        let mut rng = Generator::seed_from_u64(1);
        let mut feature = || Feature::new(rng.random_range(1..FEATURES), rng.random_range(0..2));
        (0..200).map(|_| (0..5).map(|_| feature()).collect()).collect()
    }

    /// The side with more features should win.
    fn sample(features: &[Feature]) -> (Position<'_>, f32) {
        let own = features.iter().filter(|feature| feature.0 % 2 == 0).count();
        (Position { features, head: usize::from(features[0].0 / 2) % HEADS }, 0.1 + 0.16 * own as f32)
    }

    fn fitted() -> Model<16> {
        let (mut model, positions) = (model(FEATURES, HEADS), positions());
        for _ in 0..150 {
            for (position, target) in positions.iter().map(|features| sample(features)) {
                model.learn(position, target);
            }
            model.step(0.005);
        }
        model
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        const NUDGE: f32 = 0.004;
        let (mut model, features) = (model::<16>(FEATURES, HEADS), &positions()[0]);
        let (position, target) = (sample(features).0, 0.95);
        model.learn(position, target);
        model.rows.share_gradients();
        for part in 0..4 {
            let gradients = model.learners()[part].gradients.clone();
            assert!(gradients.iter().any(|gradient| gradient.abs() > 0.005), "part {part} learns nothing");
            for (index, gradient) in gradients.into_iter().enumerate() {
                let mut loss_after = |change: f32| {
                    model.learners()[part].weights[index] += change;
                    model.rows.merge();
                    value_loss(model.forward(position).expected(), target)
                };
                let [above, below, _] = [NUDGE, -2.0 * NUDGE, NUDGE].map(&mut loss_after);
                let measured = (above - below) / (2.0 * NUDGE);
                assert!((measured - gradient).abs() < 5e-5, "part {part}, weight {index}: {gradient} for {measured}");
            }
        }
    }

    #[test]
    fn the_quantised_network_agrees_with_the_float_one_and_both_with_the_targets() {
        const SCALE: f64 = 400.0;
        let model = fitted();
        let network = Network::<16>::new(model.quantised().into_iter(), FEATURES, HEADS);
        for (position, target) in positions().iter().map(|features| sample(features)) {
            let points = network.evaluate(position.features, position.head, SCALE);
            let quantised = (1.0 + (f64::from(points) / SCALE).tanh() as f32) / 2.0;
            let float = model.forward(position).expected();
            assert!((quantised - float).abs() < 0.015 && (float - target).abs() < 0.06, "{quantised} {float}");
        }
    }

    #[test]
    fn the_huber_loss_resists_a_few_wild_scores() {
        let settled = |huber: f32| {
            let mut model = model::<16>(FEATURES, HEADS).regularised(Regularisation { huber, ..Regularisation::USUAL });
            let position = Position { features: &[Feature(2)], head: 0 };
            for _ in 0..400 {
                [0.4, 0.4, 0.4, 0.4, 1.0].into_iter().for_each(|target| _ = model.learn(position, target));
                model.step(0.002);
            }
            model.forward(position).expected()
        };
        let (mean, robust) = (settled(1.0), settled(0.04));
        assert!((mean - 0.52).abs() < 0.005 && (robust - 0.41).abs() < 0.005, "{mean} {robust}");
    }

    #[test]
    fn a_larger_network_inherits_a_smaller_ones_opinions() {
        let (mut small, mut large) = (fitted(), model::<32>(FEATURES + 2, HEADS + 1));
        large.inherit(&[FEATURES, 16, HEADS], &small.quantised()).unwrap();
        for features in positions() {
            let (old, more) = (sample(&features).0, [&features[..], &[Feature::new(FEATURES, 0)]].concat());
            let new = Position { features: &more, head: 2 * old.head };
            assert!((small.forward(old).expected() - large.forward(new).expected()).abs() < 0.015);
        }
        let error = small.inherit(&[FEATURES + 2, 32, HEADS + 1], &large.quantised()).unwrap_err();
        assert_eq!(error.to_string(), "its shape [11, 32, 3] does not fit in [9, 16, 2]");
    }
}
