//! The trunk's channels for one board, in 16 bits. A point that changes passes only the difference to its neighbours.

use multiversion::multiversion;

use super::dense::{self, HIDDEN, POOLING, VIEWS};
use super::{
    Bitboard, Inputs, Lanes, Point, REGION_SIDE, REGIONS_ACROSS, RINGS, SITES, SpatialNetwork, UNIT, WIDTH, points,
};
use crate::ai::weights::POLICY_UNIT;

/// What 1.0 is in the policy's weights.
const WEIGHT_UNIT: f32 = 512.0;
/// A region's sums drop this many bits from each term, to fit 16.
const POOLING_SHIFT: u32 = 2;

/// In Black's view and in White's.
type Channels = [Lanes<WIDTH>; 2];
const ZERO: Channels = [Lanes([0; WIDTH]); 2];

#[derive(Clone)]
pub struct Trunk {
    network: &'static SpatialNetwork,
    size: usize,
    /// By site: the channels before the convolution, and its sums, which are not yet clipped.
    embedded: Vec<Channels>,
    mixed: Vec<Channels>,
    /// Room for an update's inputs.
    read: Vec<(Point, Inputs)>,
    summary: Option<Summary>,
}

/// What the dense layers make of the board.
#[derive(Clone, Copy)]
struct Summary {
    mover: usize,
    head: usize,
    hidden: [f32; HIDDEN],
    logit: f32,
}

impl Trunk {
    /// With no input at any point.
    pub fn new(network: &'static SpatialNetwork, size: usize) -> Self {
        Self { network, size, embedded: vec![ZERO; SITES], mixed: vec![ZERO; SITES], read: Vec::new(), summary: None }
    }

    /// Reads the inputs of the `stale` points again.
    pub fn update(&mut self, stale: Bitboard, inputs: impl Fn(Point) -> Inputs) {
        // Reading them all first lets their rows be fetched from memory side by side.
        self.read.clear();
        for point in points(stale) {
            self.read.push((point, inputs(point)));
        }
        convolve(self.network, &self.read, &mut self.embedded, &mut self.mixed);
        self.summary = None;
    }

    /// The mover's prospects, in points of which `scale` make a value of about 0.76.
    pub fn evaluate(&mut self, mover: usize, head: usize, scale: f64) -> i32 {
        (self.summary(mover, head).logit * scale as f32 / 2.0) as i32
    }

    /// Adds the policy's part to the score of a move on each point.
    pub fn add_policy<'a>(&mut self, mover: usize, head: usize, moves: impl Iterator<Item = (Point, &'a mut i32)>) {
        let summary = self.summary(mover, head);
        add_policy(self, &summary, moves);
    }

    fn summary(&mut self, mover: usize, head: usize) -> Summary {
        let known = self.summary.filter(|summary| (summary.mover, summary.head) == (mover, head));
        *self.summary.insert(known.unwrap_or_else(|| summarise(self, mover, head)))
    }
}

/// By value, so that the compiler knows that nothing overlaps, and keeps the lanes in registers.
#[inline(always)]
fn zip_with(mut one: Lanes<WIDTH>, other: Lanes<WIDTH>, join: impl Fn(i16, i16) -> i16) -> Lanes<WIDTH> {
    for lane in 0..WIDTH {
        one.0[lane] = join(one.0[lane], other.0[lane]);
    }
    one
}

#[inline(always)]
fn clipped(sums: Lanes<WIDTH>) -> Lanes<WIDTH> {
    zip_with(sums, sums, |sum, _| sum.clamp(0, UNIT))
}

#[inline(always)]
fn embed(rows: &[Lanes<WIDTH>], numbers: &[u16]) -> Lanes<WIDTH> {
    let mut sums = ZERO[0];
    for number in numbers {
        sums = zip_with(sums, rows[usize::from(*number)], i16::saturating_add);
    }
    clipped(sums)
}

/// Each product is rounded before the difference is taken, so the sums are the same by whatever way they are reached.
#[inline(always)]
fn difference(old: Channels, new: Channels, weights: Lanes<WIDTH>) -> Channels {
    let weigh = |channel: i16, weight: i16| ((i32::from(channel << 2) * i32::from(weight)) >> 16) as i16;
    [
        zip_with(zip_with(new[0], weights, weigh), zip_with(old[0], weights, weigh), i16::wrapping_sub),
        zip_with(zip_with(new[1], weights, weigh), zip_with(old[1], weights, weigh), i16::wrapping_sub),
    ]
}

#[inline(always)]
fn add(sums: &mut Channels, [black, white]: Channels) {
    *sums = [zip_with(sums[0], black, i16::wrapping_add), zip_with(sums[1], white, i16::wrapping_add)];
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn convolve(network: &SpatialNetwork, read: &[(Point, Inputs)], embedded: &mut [Channels], mixed: &mut [Channels]) {
    let (kernel, mixed) = (network.kernel, &mut mixed[..SITES]);
    for (point, inputs) in read {
        let site = point.site();
        let (old, new) = (embedded[site], [embed(&network.rows, &inputs[0]), embed(&network.rows, &inputs[1])]);
        embedded[site] = new;
        add(&mut mixed[site], difference(old, new, kernel[0]));
        for ring in 0..RINGS.len() {
            let ([one, other], change) = (RINGS[ring], difference(old, new, kernel[1 + ring]));
            add(&mut mixed[site - one], change);
            add(&mut mixed[site + one], change);
            add(&mut mixed[site - other], change);
            add(&mut mixed[site + other], change);
        }
    }
}

/// A region's sums with the mover's view first, or `None` if they are all zero.
#[inline(always)]
fn pool(trunk: &Trunk, region: usize, mover: usize) -> Option<[f32; VIEWS]> {
    let span = |index: usize| index * REGION_SIDE..trunk.size.min((index + 1) * REGION_SIDE);
    let (columns, rows) = (span(region % REGIONS_ACROSS), span(region / REGIONS_ACROSS));
    if columns.is_empty() || rows.is_empty() {
        return None;
    }
    let (mut pooled, mut is_any) = ([0.0; VIEWS], false);
    for (pooled, view) in pooled.as_chunks_mut::<WIDTH>().0.iter_mut().zip([mover & 1, !mover & 1]) {
        let mut sums = [0i16; WIDTH];
        for row in rows.clone() {
            let start = Point { column: columns.start as u8, row: row as u8 }.site();
            for mixed in &trunk.mixed[start..][..columns.len()] {
                let terms = mixed[view].0;
                for lane in 0..WIDTH {
                    sums[lane] = sums[lane].wrapping_add(terms[lane].clamp(0, UNIT) >> POOLING_SHIFT);
                }
            }
        }
        is_any |= sums != [0; WIDTH];
        for lane in 0..WIDTH {
            pooled[lane] = f32::from(sums[lane]) * (POOLING / f32::from(UNIT >> POOLING_SHIFT));
        }
    }
    is_any.then_some(pooled)
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn summarise(trunk: &Trunk, mover: usize, head: usize) -> Summary {
    let activations = dense::forward(
        &trunk.network.dense,
        #[inline(always)]
        |region| pool(trunk, region, mover),
        head,
    );
    Summary { mover, head, hidden: activations.first, logit: activations.logit }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn add_policy<'a>(trunk: &Trunk, summary: &Summary, moves: impl Iterator<Item = (Point, &'a mut i32)>) {
    let floats = dense::policy(&trunk.network.dense, &summary.hidden, summary.head);
    let mut weights = [ZERO; 2];
    for (index, floats) in floats.as_chunks::<WIDTH>().0.iter().enumerate() {
        for (weight, float) in weights[index / 2][(index % 2) ^ summary.mover].0.iter_mut().zip(floats) {
            *weight = rounded(float * WEIGHT_UNIT);
        }
    }
    for (point, score) in moves {
        let (embedded, mixed) = (&trunk.embedded[point.site()], &trunk.mixed[point.site()]);
        let sum = dot(embedded, &weights[0]).wrapping_add(dot(mixed, &weights[1]));
        *score += sum / (WEIGHT_UNIT * UNIT as f32 / POLICY_UNIT) as i32;
    }
}

/// Of the clipped channels and their weights.
#[inline(always)]
fn dot(channels: &Channels, weights: &Channels) -> i32 {
    let mut sum = 0i32;
    for view in 0..2 {
        for lane in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(channels[view].0[lane].clamp(0, UNIT)) * i32::from(weights[view].0[lane]));
        }
    }
    sum
}

/// Adding this much leaves the nearest whole number in the low bits. A cast would not be vectorised.
#[inline(always)]
fn rounded(value: f32) -> i16 {
    (value + (3 << 22) as f32).to_bits() as i16
}
