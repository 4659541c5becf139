//! Tables of features. The fitted models are sums of weights, each looked up by a few facts together.

use crate::ai::weights::Weights;

/// What 1.0 is in a file of weights.
pub const UNIT: f32 = 2048.0;

/// A block of a model's weights, with an axis for each fact.
pub struct Features<const AXES: usize> {
    start: usize,
    sizes: [usize; AXES],
}

impl<const AXES: usize> Features<AXES> {
    pub const fn first(sizes: [usize; AXES]) -> Self {
        Self { start: 0, sizes }
    }

    /// The block that follows this one.
    pub const fn then<const NEXT: usize>(&self, sizes: [usize; NEXT]) -> Features<NEXT> {
        Features { start: self.end(), sizes }
    }

    pub const fn end(&self) -> usize {
        let (mut count, mut axis) = (1, 0);
        while axis < AXES {
            (count, axis) = (count * self.sizes[axis], axis + 1);
        }
        self.start + count
    }

    /// The number of a weight. A fact beyond its axis counts as the last value.
    #[inline(always)]
    pub fn at(&self, facts: [usize; AXES]) -> usize {
        self.start + self.sizes.iter().zip(facts).fold(0, |number, (size, fact)| number * size + fact.min(size - 1))
    }
}

/// How many of the rising `marks` the amount reaches.
#[inline(always)]
pub fn grade<const MARKS: usize>(amount: f32, marks: [f32; MARKS]) -> usize {
    marks.into_iter().map(|mark| usize::from(amount >= mark)).sum()
}

pub fn read(file: &Weights, count: usize) -> Vec<f32> {
    file.read().take(count).map(|weight| f32::from(weight) / UNIT).collect()
}
