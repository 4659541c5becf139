//! Arithmetic on rows of floats, inlined so that it is vectorised for its caller's processor.

#[inline(always)]
pub fn add_scaled(sums: &mut [f32], row: &[f32], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// In sixteen running sums, since floats may not be reordered for the compiler to vectorise one.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<16>(), other.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (one, other) in ones.iter().zip(others) {
        itertools::izip!(&mut sums, one, other).for_each(|(sum, one, other)| *sum += one * other);
    }
    let halves: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    halves.into_iter().chain(one_rest.iter().zip(other_rest).map(|(one, other)| one * other)).sum()
}

#[inline(always)]
pub fn add<const WIDTH: usize>(sums: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

/// In eight running sums, since floats may not be reordered for the compiler to vectorise one.
#[inline(always)]
pub fn sum(terms: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    terms.as_chunks().0.iter().for_each(|chunk| add(&mut sums, chunk));
    sums.iter().chain(terms.as_chunks::<8>().1).sum()
}

/// A row that starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<const WIDTH: usize>(pub [f32; WIDTH]);
