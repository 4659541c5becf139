//! The spatial network in floating point, with its gradient by backpropagation.

use multiversion::multiversion;
use rand::RngExt;

use super::sample::Sample;
use crate::ai::Generator;
use crate::ai::nnue::spatial::dense::{self, Activations, Layer, POLICY_LIMIT, POOLING, REGIONAL, VIEWS, add, scaled};
use crate::ai::nnue::spatial::{KERNEL, KERNEL_UNIT, REGIONS, RINGS, SITES, UNIT, WIDTH, points};
use crate::ai::training::adam::Learner;
use crate::ai::training::softmax;
use crate::lab::train::factorised::Factorised;
use crate::lab::train::model::value_slope;
use crate::lab::train::vectors::{Aligned, sum};

/// The value's loss counts this many times, since it is small beside the policy's.
pub const VALUE_WEIGHT: f32 = 60.0;
const DECAY: f32 = 0.05;
/// Most rows are seldom seen, and would otherwise memorise those few games.
const ROW_DECAY: f32 = 0.3;
/// The kernel's weights must fit 16 bits.
const LIMIT: f32 = 1.98;

type Channels = Aligned<VIEWS>;

const ZERO: [f32; VIEWS] = [0.0; VIEWS];

#[derive(Clone, Copy)]
pub struct Loss {
    /// The squared error of the expected score.
    pub value: Option<f32>,
    /// The log-loss of the chosen move.
    pub policy: Option<f32>,
}

pub struct Model {
    rows: Factorised<WIDTH>,
    kernel: Learner,
    dense: Dense,
    /// By site: the channels before the convolution and after it, and the loss's slopes there. Zero between samples.
    embedded: Vec<Channels>,
    mixed: Vec<Channels>,
    embedded_slopes: Vec<Channels>,
    mixed_slopes: Vec<Channels>,
}

/// What a forward pass leaves for the backward one.
pub struct Pass {
    pooled: [[f32; VIEWS]; REGIONS],
    activations: Activations,
    policy: [f32; 2 * VIEWS],
    pub expected: f32,
    /// Of each of the sample's moves.
    pub chances: Vec<f32>,
}

impl Model {
    /// `families` is as in [`Trainable`](crate::ai::training::Trainable).
    pub fn new(rows: usize, families: fn(usize) -> Vec<usize>, rng: &mut Generator) -> Self {
        let rows = Factorised::new((0..rows).map(families), 1, 0.04, rng);
        let mut noise = |count: usize, size: f32| (0..count).map(|_| rng.random_range(-size..size)).collect::<Vec<_>>();
        let mut kernel = noise(KERNEL * WIDTH, 0.25);
        kernel[..WIDTH].iter_mut().for_each(|own| *own += 0.8);
        let mut dense =
            Dense { learner: Learner::new(noise(dense::WEIGHTS, 0.2)), transposed: vec![0.0; dense::WEIGHTS] };
        dense.transpose();
        let channels = vec![Aligned(ZERO); SITES];
        Self {
            rows,
            kernel: Learner::new(kernel),
            dense,
            embedded: channels.clone(),
            mixed: channels.clone(),
            embedded_slopes: channels.clone(),
            mixed_slopes: channels,
        }
    }

    /// Takes over the weights that [`Model::quantised`] gave.
    pub fn inherit(&mut self, weights: &[i16]) {
        let mut weights = weights.iter();
        let mut copy = |own: &mut [f32], unit: i16| {
            own.iter_mut().zip(&mut weights).for_each(|(own, old)| *own = f32::from(*old) / f32::from(unit));
        };
        self.rows.learner.weights.fill(0.0);
        copy(&mut self.rows.learner.weights[..self.rows.merged.len() * WIDTH], UNIT);
        copy(&mut self.kernel.weights, KERNEL_UNIT);
        copy(&mut self.dense.learner.weights, UNIT);
        self.refresh();
    }

    pub fn quantised(&self) -> Vec<i16> {
        let parts =
            [(&self.rows.weights(), UNIT), (&self.kernel.weights, KERNEL_UNIT), (&self.dense.learner.weights, UNIT)];
        let round = |unit: i16| move |weight: &f32| (weight * f32::from(unit)).round() as i16;
        parts.into_iter().flat_map(|(weights, unit)| weights.iter().map(round(unit))).collect()
    }

    pub fn step(&mut self, rate: f32) {
        self.rows.share_gradients();
        self.rows.learner.step(rate / 2.0, ROW_DECAY, LIMIT);
        self.kernel.step(rate, DECAY, LIMIT);
        self.dense.learner.step(rate, DECAY, LIMIT);
        self.refresh();
    }

    /// Remakes what is derived from the weights.
    pub fn refresh(&mut self) {
        self.rows.merge();
        self.dense.transpose();
    }

    #[cfg(test)]
    pub fn learners(&mut self) -> [&mut Learner; 3] {
        self.rows.share_gradients();
        [&mut self.rows.learner, &mut self.kernel, &mut self.dense.learner]
    }

    pub fn predict(&mut self, sample: &Sample) -> Pass {
        let pass = forward(self, sample);
        clear(self, sample);
        pass
    }

    pub fn test(&mut self, sample: &Sample) -> Loss {
        self.predict(sample).loss(sample)
    }

    /// The same, and adds the gradient.
    pub fn learn(&mut self, sample: &Sample) -> Loss {
        let pass = forward(self, sample);
        let pooled_slopes = backward_through_dense_layers(self, sample, &pass);
        backward_through_trunk(self, sample, &pooled_slopes);
        clear(self, sample);
        pass.loss(sample)
    }
}

impl Pass {
    fn loss(&self, sample: &Sample) -> Loss {
        Loss {
            value: sample.target.map(|target| (self.expected - target).powi(2)),
            policy: self.chances.first().map(|chance| -chance.ln()),
        }
    }
}

#[inline(always)]
fn zip_with<const N: usize>(one: &[f32; N], other: &[f32; N], join: impl Fn(f32, f32) -> f32) -> [f32; N] {
    let mut results = *one;
    results.iter_mut().zip(other).for_each(|(result, other)| *result = join(*result, *other));
    results
}

#[inline(always)]
fn product(one: &[f32; VIEWS], other: &[f32; VIEWS]) -> [f32; VIEWS] {
    zip_with(one, other, |one, other| one * other)
}

#[inline(always)]
fn clipped<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    zip_with(sums, sums, |sum, _| sum.clamp(0.0, 1.0))
}

#[inline(always)]
fn is_any(sums: &[f32; VIEWS]) -> bool {
    sums.iter().fold(0, |bits, sum| bits | sum.to_bits()) != 0
}

/// The slopes before an activation that gave `outputs`, and that is flat from `ceiling` up.
#[inline(always)]
fn before_activation<const N: usize>(slopes: &[f32; N], outputs: &[f32; N], ceiling: f32) -> [f32; N] {
    zip_with(slopes, outputs, |slope, output| if (output > 0.0) & (output < ceiling) { slope } else { 0.0 })
}

/// What each row of the kernel multiplies: the site's own channels, or the sum of a ring's.
#[inline(always)]
fn tap(channels: &[Channels], site: usize, row: usize) -> [f32; VIEWS] {
    let Some([one, other]) = row.checked_sub(1).map(|ring| RINGS[ring]) else { return channels[site].0 };
    let (first, second) = (&channels[site - one].0, &channels[site - other].0);
    add(&add(first, &channels[site + one].0), &add(second, &channels[site + other].0))
}

/// The same weights for both views.
#[inline(always)]
fn kernel(model: &Model) -> [[f32; VIEWS]; KERNEL] {
    std::array::from_fn(|row| std::array::from_fn(|lane| model.kernel.weights[row * WIDTH + lane % WIDTH]))
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn forward(model: &mut Model, sample: &Sample) -> Pass {
    for (point, inputs) in points(sample.active).zip(&sample.inputs) {
        for (channels, numbers) in model.embedded[point.site()].0.as_chunks_mut().0.iter_mut().zip(inputs) {
            let mut sums = [0.0; WIDTH];
            for number in numbers {
                sums = add(&sums, &model.rows.merged[usize::from(*number)].0);
            }
            *channels = clipped(&sums);
        }
    }
    let (kernel, mut pooled) = (kernel(model), [ZERO; REGIONS]);
    for point in points(sample.mixed()) {
        let mut sums = ZERO;
        for (row, weights) in kernel.iter().enumerate() {
            sums = add(&sums, &product(&tap(&model.embedded, point.site(), row), weights));
        }
        let mixed = clipped(&sums);
        model.mixed[point.site()].0 = mixed;
        pooled[point.region()] = add(&pooled[point.region()], &scaled(&mixed, POOLING));
    }
    let weights = &model.dense.learner.weights;
    let activations = dense::forward(weights, |region| Some(pooled[region]).filter(is_any), sample.head);
    let policy = dense::policy(weights, &activations.first, sample.head);
    let (halves, mut logits) = (policy.as_chunks().0, Vec::with_capacity(sample.moves.len()));
    for (point, quick) in &sample.moves {
        let (embedded, mixed) = (&model.embedded[point.site()].0, &model.mixed[point.site()].0);
        logits.push(quick + sum(&add(&product(&halves[0], embedded), &product(&halves[1], mixed))));
    }
    Pass { pooled, policy, expected: 1.0 / (1.0 + (-activations.logit).exp()), activations, chances: softmax(logits) }
}

/// The dense layers, with each one's weights also by output, so that slopes pass back with no sums across a row.
struct Dense {
    learner: Learner,
    transposed: Vec<f32>,
}

impl Dense {
    fn transpose(&mut self) {
        self.transpose_layer(dense::REGION);
        self.transpose_layer(dense::FIRST);
        self.transpose_layer(dense::SECOND);
        self.transpose_layer(dense::VALUE);
        self.transpose_layer(dense::POLICY);
    }

    fn transpose_layer<const INPUTS: usize, const OUTPUTS: usize>(&mut self, layer: Layer<INPUTS, OUTPUTS>) {
        let (weights, transposed) = (&self.learner.weights[layer.range()], &mut self.transposed[layer.range()]);
        for (input, output) in itertools::iproduct!(0..INPUTS, 0..OUTPUTS) {
            transposed[output * INPUTS + input] = weights[input * OUTPUTS + output];
        }
    }

    /// Adds a layer's gradient, and returns the slopes before the activation that gave its inputs.
    #[inline(always)]
    fn backward<const INPUTS: usize, const OUTPUTS: usize>(
        &mut self,
        layer: Layer<INPUTS, OUTPUTS>,
        inputs: &[f32; INPUTS],
        head: usize,
        slopes: [f32; OUTPUTS],
    ) -> [f32; INPUTS] {
        let (rows, biases) = self.learner.gradients[layer.range()].as_chunks_mut::<OUTPUTS>().0.split_at_mut(INPUTS);
        for (gradient, input) in rows.iter_mut().zip(inputs).chain(biases.get_mut(head).zip(Some(&1.0))) {
            // Otherwise the compiler vectorises across the rows, with slow gathers.
            *gradient = add(gradient, &scaled(&slopes, std::hint::black_box(*input)));
        }
        let mut input_slopes = [0.0; INPUTS];
        for (weights, slope) in self.transposed[layer.range()].as_chunks::<INPUTS>().0.iter().zip(&slopes) {
            input_slopes = add(&input_slopes, &scaled(weights, *slope));
        }
        before_activation(&input_slopes, inputs, f32::INFINITY)
    }
}

/// Returns the slopes at the regions' sums, and leaves the policy's at the moves' points.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward_through_dense_layers(model: &mut Model, sample: &Sample, pass: &Pass) -> [[f32; VIEWS]; REGIONS] {
    let (mut policy_slopes, policy) = ([ZERO; 2], pass.policy.as_chunks::<VIEWS>().0);
    for (index, ((point, _), chance)) in sample.moves.iter().zip(&pass.chances).enumerate() {
        let (site, slope) = (point.site(), chance - f32::from(index == 0));
        policy_slopes[0] = add(&policy_slopes[0], &scaled(&model.embedded[site].0, slope));
        policy_slopes[1] = add(&policy_slopes[1], &scaled(&model.mixed[site].0, slope));
        model.embedded_slopes[site].0 = scaled(&policy[0], slope);
        model.mixed_slopes[site].0 = scaled(&policy[1], slope);
    }
    // A slope that went on pushing a weight at its limit would make the layers before it grow without end.
    let within_limit = |slope: f32, weight: f32| if weight.abs() < POLICY_LIMIT { slope } else { 0.0 };
    let policy_slopes = zip_with(&policy_slopes.as_flattened().as_chunks().0[0], &pass.policy, within_limit);
    let (layers, head, Activations { regional, board, first, second, .. }) =
        (&mut model.dense, sample.head, &pass.activations);
    let value = sample.target.map_or(0.0, |target| VALUE_WEIGHT * value_slope(pass.expected, target));
    let slopes = layers.backward(dense::VALUE, second, head, [value]);
    let slopes = add(
        &layers.backward(dense::SECOND, first, head, slopes),
        &layers.backward(dense::POLICY, first, head, policy_slopes),
    );
    let slopes = layers.backward(dense::FIRST, board, head, slopes);
    let (direct, through_regions) = (&slopes.as_chunks::<VIEWS>().0[0], &slopes[VIEWS..].as_chunks::<REGIONAL>().0[0]);
    let mut pooled_slopes = [ZERO; REGIONS];
    for (slopes, pooled, outputs) in itertools::izip!(&mut pooled_slopes, &pass.pooled, regional) {
        if is_any(pooled) {
            let through = before_activation(through_regions, outputs, f32::INFINITY);
            *slopes = scaled(&add(direct, &layers.backward(dense::REGION, pooled, head, through)), POOLING);
        }
    }
    pooled_slopes
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward_through_trunk(model: &mut Model, sample: &Sample, pooled_slopes: &[[f32; VIEWS]; REGIONS]) {
    for point in points(sample.mixed()) {
        let slopes = &mut model.mixed_slopes[point.site()].0;
        *slopes = before_activation(&add(slopes, &pooled_slopes[point.region()]), &model.mixed[point.site()].0, 1.0);
    }
    let (kernel, mut kernel_gradients) = (kernel(model), [ZERO; KERNEL]);
    for (point, inputs) in points(sample.active).zip(&sample.inputs) {
        let (embedded, mut slopes) = (&model.embedded[point.site()].0, model.embedded_slopes[point.site()].0);
        // A point is in the same ring of its neighbour as the neighbour is of it.
        for (row, (weights, gradients)) in kernel.iter().zip(&mut kernel_gradients).enumerate() {
            let tapped = tap(&model.mixed_slopes, point.site(), row);
            slopes = add(&slopes, &product(&tapped, weights));
            *gradients = add(gradients, &product(&tapped, embedded));
        }
        for (slopes, numbers) in before_activation(&slopes, embedded, 1.0).as_chunks::<WIDTH>().0.iter().zip(inputs) {
            for number in numbers {
                let gradients = &mut model.rows.gradients[usize::from(*number)].0;
                *gradients = add(gradients, slopes);
            }
        }
    }
    for (gradients, both) in model.kernel.gradients.as_chunks_mut::<WIDTH>().0.iter_mut().zip(&kernel_gradients) {
        both.as_chunks().0.iter().for_each(|view| *gradients = add(gradients, view));
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn clear(model: &mut Model, sample: &Sample) {
    for point in points(sample.mixed()) {
        model.embedded[point.site()].0 = ZERO;
        model.mixed[point.site()].0 = ZERO;
        model.mixed_slopes[point.site()].0 = ZERO;
    }
    for (point, _) in &sample.moves {
        model.embedded_slopes[point.site()].0 = ZERO;
        model.mixed_slopes[point.site()].0 = ZERO;
    }
}
