//! Tables of features: a block of a model's inputs, each numbered by a few facts together.

/// With an axis for each fact.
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

    /// The number of a feature. A fact beyond its axis counts as the last value.
    #[inline(always)]
    pub fn at(&self, facts: [usize; AXES]) -> usize {
        self.start + self.sizes.iter().zip(facts).fold(0, |number, (size, fact)| number * size + fact.min(size - 1))
    }

    /// The reverse of [`Features::at`], if `number` is of this block.
    #[cfg(feature = "train")]
    pub fn facts(&self, number: usize) -> Option<Vec<usize>> {
        let index = (self.start..self.end()).contains(&number).then(|| number - self.start)?;
        Some(
            (0..AXES).map(|axis| index / self.sizes[axis + 1..].iter().product::<usize>() % self.sizes[axis]).collect(),
        )
    }
}

/// How many of the rising `marks` the amount reaches. It makes a fact of an amount.
#[inline(always)]
pub fn grade<const MARKS: usize>(amount: f32, marks: [f32; MARKS]) -> usize {
    marks.into_iter().map(|mark| usize::from(amount >= mark)).sum()
}
