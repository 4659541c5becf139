//! A network with one hidden layer, which each side sees the position through.

use multiversion::multiversion;

/// What 1.0 is in the hidden layer, and in the output weights.
pub const HIDDEN_UNIT: i32 = 255;
pub const OUTPUT_UNIT: i32 = 64;

/// One fact about a position: twice its number, plus the side that it belongs to.
///
/// Flipping the last bit gives the same fact as the other side sees it. Number 0 is no fact at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Feature(pub u16);

impl Feature {
    pub const NONE: Self = Self(0);

    pub fn new(number: usize, side: usize) -> Self {
        Self((2 * number + side) as u16)
    }

    pub fn seen_by(self, side: usize) -> usize {
        usize::from(self.0) ^ side
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes<const WIDTH: usize>(pub(super) [i16; WIDTH]);

impl<const WIDTH: usize> Lanes<WIDTH> {
    pub(super) fn read(weights: &mut impl Iterator<Item = i16>) -> Self {
        Self(std::array::from_fn(|_| weights.next().unwrap_or(0)))
    }

    /// Adds each feature's row, as `side` sees it.
    #[inline(always)]
    pub(super) fn plus(mut self, rows: &[Self], features: &[Feature], side: usize) -> Self {
        for feature in features {
            for (sum, weight) in self.0.iter_mut().zip(&rows[feature.seen_by(side)].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        self
    }
}

/// The hidden layer before its activation, for each side.
pub type Hidden<const WIDTH: usize> = [Lanes<WIDTH>; 2];

struct Head<const WIDTH: usize> {
    /// For the mover's view, then the other side's.
    weights: Hidden<WIDTH>,
    bias: i16,
}

pub struct Network<const WIDTH: usize> {
    rows: Vec<Lanes<WIDTH>>,
    bias: Lanes<WIDTH>,
    /// Each stage of a game has an output of its own.
    heads: Vec<Head<WIDTH>>,
}

impl<const WIDTH: usize> Network<WIDTH> {
    /// The weights are two rows for each number of feature, the hidden bias, the heads' weights, and their biases.
    pub fn new(mut weights: impl Iterator<Item = i16>, features: usize, heads: usize) -> Self {
        let mut lanes = || Lanes::read(&mut weights);
        let (rows, bias) = ((0..2 * features).map(|_| lanes()).collect(), lanes());
        let heads: Vec<_> = (0..heads).map(|_| [lanes(), lanes()]).collect();
        Self {
            rows,
            bias,
            heads: heads.into_iter().zip(weights).map(|(weights, bias)| Head { weights, bias }).collect(),
        }
    }

    pub(super) fn hidden(&self, features: &[Feature]) -> Hidden<WIDTH> {
        add_up(&self.rows, &self.bias, features)
    }

    /// From nothing, with the mover as side 0.
    pub fn evaluate(&self, features: &[Feature], head: usize, scale: f64) -> i32 {
        self.output(&[self.bias; 2], features, 0, head, scale)
    }

    /// Replaces the first feature of each pair by the second.
    pub(super) fn update(&self, before: &Hidden<WIDTH>, changes: &[[Feature; 2]], after: &mut Hidden<WIDTH>) {
        update(&self.rows, before, changes, after);
    }

    /// The mover's prospects, in points of which `scale` make a value of about 0.76.
    pub(super) fn output(
        &self,
        hidden: &Hidden<WIDTH>,
        fresh: &[Feature],
        mover: usize,
        head: usize,
        scale: f64,
    ) -> i32 {
        let Head { weights, bias } = &self.heads[head];
        let sum = activate(&self.rows, hidden, fresh, mover, weights) / HIDDEN_UNIT + i32::from(*bias);
        sum * (scale / 2.0) as i32 / (HIDDEN_UNIT * OUTPUT_UNIT)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn add_up<const WIDTH: usize>(rows: &[Lanes<WIDTH>], bias: &Lanes<WIDTH>, features: &[Feature]) -> Hidden<WIDTH> {
    [bias.plus(rows, features, 0), bias.plus(rows, features, 1)]
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn update<const WIDTH: usize>(
    rows: &[Lanes<WIDTH>],
    before: &Hidden<WIDTH>,
    changes: &[[Feature; 2]],
    after: &mut Hidden<WIDTH>,
) {
    for side in 0..2 {
        let mut sums = before[side].0;
        for [old, new] in changes {
            let (old, new) = (&rows[old.seen_by(side)].0, &rows[new.seen_by(side)].0);
            for lane in 0..WIDTH {
                sums[lane] = sums[lane].wrapping_add(new[lane]).wrapping_sub(old[lane]);
            }
        }
        after[side].0 = sums;
    }
}

/// Adds the `fresh` rows, and squares each clipped lane (SCReLU). Training keeps weights below 2, so the first product
/// fits 16 bits.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn activate<const WIDTH: usize>(
    rows: &[Lanes<WIDTH>],
    hidden: &Hidden<WIDTH>,
    fresh: &[Feature],
    mover: usize,
    weights: &Hidden<WIDTH>,
) -> i32 {
    let mut sum = 0i32;
    for (side, Lanes(weights)) in [mover, 1 - mover].into_iter().zip(weights) {
        let Lanes(sums) = hidden[side].plus(rows, fresh, side);
        for (lane, weight) in sums.iter().zip(weights) {
            let clipped = (*lane).clamp(0, HIDDEN_UNIT as i16);
            sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(*weight)) * i32::from(clipped));
        }
    }
    sum
}
