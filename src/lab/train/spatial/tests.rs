use rand::{RngExt, SeedableRng};

use super::model::{Model, VALUE_WEIGHT};
use super::sample::Sample;
use crate::ai::Generator;
use crate::ai::nnue::spatial::{Bitboard, Inputs, Point, SpatialNetwork, Trunk, dense, points, whole_board};
use crate::ai::training::softmax;
use crate::ai::weights::POLICY_UNIT;
use crate::lab::train::model::value_loss;

const ROWS: usize = 12;
const SIZE: usize = 7;

fn model() -> Model {
    Model::new(ROWS, |row| vec![row / 3], &mut Generator::seed_from_u64(0))
}

/// The mover should win if more points have row 1 in its view than in the other's, and choose the first such point.
fn sample(seed: u64) -> Sample {
    let (mut rng, mut active) = (Generator::seed_from_u64(seed), Bitboard::default());
    active[..SIZE].fill_with(|| rng.random::<u32>() & rng.random_range(0..1 << SIZE) | 1);
    let mut inputs: Vec<_> = points(active).map(|_| Inputs::default()).collect();
    inputs.iter_mut().flatten().for_each(|view| view[..2].fill_with(|| rng.random_range(2..ROWS as u16)));
    let counts = [rng.random_range(1..5), rng.random_range(0..5)];
    for (view, count) in counts.into_iter().enumerate() {
        (0..count).for_each(|index| inputs[2 * index][view][5] = 1);
    }
    let others = points(whole_board(SIZE)).skip(4 * SIZE).step_by(5);
    let moves = points(active).take(1).chain(others).map(|point| (point, rng.random_range(-1.0..1.0))).collect();
    let target = Some(0.5 + 0.1 * (counts[0] as f32 - counts[1] as f32));
    Sample { size: SIZE, head: seed as usize % dense::HEADS, active, inputs, target, moves }
}

fn fitted() -> Model {
    let (mut model, samples) = (model(), (0..60).map(sample).collect::<Vec<_>>());
    for _ in 0..200 {
        samples.iter().for_each(|sample| _ = model.learn(sample));
        model.step(0.004);
    }
    model
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    // A smaller one would be lost in the rounding of the loss.
    const NUDGE: f32 = 0.002;
    let (mut model, sample) = (model(), sample(1));
    model.learn(&sample);
    for part in 0..3 {
        let gradients = model.learners()[part].gradients.clone();
        let (mut error, mut size) = (0.0, 0.0);
        for (index, gradient) in gradients.into_iter().enumerate() {
            let mut loss_after = |change: f32| {
                model.learners()[part].weights[index] += change;
                model.refresh();
                let pass = model.predict(&sample);
                VALUE_WEIGHT * value_loss(pass.expected, sample.target.unwrap()) - pass.chances[0].ln()
            };
            let [above, below, _] = [NUDGE, -2.0 * NUDGE, NUDGE].map(&mut loss_after);
            error += ((above - below) / (2.0 * NUDGE) - gradient).powi(2);
            size += gradient.powi(2);
        }
        // A nudge may cross an activation's corner, so single weights can differ.
        assert!(size > 0.01 && (error / size).sqrt() < 0.02, "part {part}: {error} of {size}");
    }
}

#[test]
fn a_policy_weight_at_its_limit_has_no_gradient() {
    let (mut model, layer) = (model(), dense::POLICY.range());
    let moved = |model: &mut Model| {
        model.learn(&sample(1));
        model.learners()[2].gradients[layer.clone()].iter().filter(|gradient| **gradient != 0.0).count()
    };
    assert!(moved(&mut self::model()) > 100);
    model.learners()[2].weights[layer.clone()].fill(dense::POLICY_LIMIT);
    model.refresh();
    assert_eq!(moved(&mut model), 0);
}

#[test]
fn the_quantised_network_agrees_with_the_float_one_and_both_with_the_targets() {
    const SCALE: f64 = 500.0;
    let mut model = fitted();
    let network = Box::leak(Box::new(SpatialNetwork::new(model.quantised().into_iter(), ROWS)));
    // One trunk for all, so that each sample's inputs replace the last one's.
    let mut trunk = Trunk::new(network, SIZE);
    for (sample, mover) in (0..60).map(sample).zip([0, 1].into_iter().cycle()) {
        let inputs = |point: Point| {
            let found = points(sample.active).zip(&sample.inputs).find(|(own, _)| own.site() == point.site());
            found.map_or(Inputs::default(), |(_, views)| [views[mover], views[1 - mover]])
        };
        trunk.update(whole_board(SIZE), inputs);
        let float = model.predict(&sample);
        let quantised = (1.0 + (f64::from(trunk.evaluate(mover, sample.head, SCALE)) / SCALE).tanh() as f32) / 2.0;
        assert!((quantised - float.expected).abs() < 0.015, "{quantised} for {}", float.expected);
        assert!((float.expected - sample.target.unwrap()).abs() < 0.06 && float.chances[0] > 0.5);
        let mut scores = vec![0; sample.moves.len()];
        trunk.add_policy(mover, sample.head, sample.moves.iter().map(|(point, _)| *point).zip(&mut scores));
        let logits = scores.iter().zip(&sample.moves).map(|(score, (_, quick))| *score as f32 / POLICY_UNIT + quick);
        for (quantised, float) in softmax(logits.collect()).into_iter().zip(float.chances) {
            let [quantised, float] = [quantised, float].map(|chance| chance.max(f32::MIN_POSITIVE).ln());
            assert!((quantised - float).abs() < 0.05 - 0.01 * float, "{quantised} for {float}");
        }
    }
}

#[test]
fn a_model_inherits_anothers_opinions() {
    let (mut old, mut new) = (fitted(), model());
    new.inherit(&old.quantised());
    for sample in (100..120).map(sample) {
        assert!((old.predict(&sample).expected - new.predict(&sample).expected).abs() < 0.005);
    }
}
