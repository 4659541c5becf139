//! A row of weights or of activations. Its arithmetic is inlined, so that it is vectorised for its caller's processor.

pub const LANES: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    pub const ZERO: Self = Self([0.0; LANES]);

    /// An output that needs no weights: the first half of the lanes count for, and the second against.
    pub const SIGNS: Self = {
        let (mut signs, mut lane) = ([1.0; LANES], LANES / 2);
        while lane < LANES {
            (signs[lane], lane) = (-1.0, lane + 1);
        }
        Self(signs)
    };

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self, factor: f32) -> Self {
        self.zip(other, |sum, term| sum + factor * term)
    }

    /// Adds the row of each feature in the bag.
    #[inline(always)]
    pub fn embed(mut self, rows: &[Self], bag: &[u16]) -> Self {
        for number in bag {
            self = self.plus(&rows[usize::from(*number)], 1.0);
        }
        self
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.zip(&Self::ZERO, |lane, zero| if lane > zero { lane } else { zero })
    }

    /// Summed by halves, since floats may not be reordered for the compiler to vectorise one running sum.
    #[inline(always)]
    pub fn dot(self, other: &Self) -> f32 {
        let terms = self.zip(other, |one, other| one * other).0;
        let [a, b] = halve::<4, 2>(halve::<8, 4>(halve::<16, 8>(halve::<LANES, 16>(terms))));
        a + b
    }
}

#[inline(always)]
fn halve<const WHOLE: usize, const HALF: usize>(terms: [f32; WHOLE]) -> [f32; HALF] {
    let mut sums = [0.0; HALF];
    for lane in 0..HALF {
        sums[lane] = terms[lane] + terms[lane + HALF];
    }
    sums
}
