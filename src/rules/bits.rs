//! Sets kept as the bits of a word.

/// The place of each set bit, lowest first.
#[inline(always)]
pub fn places(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

#[test]
fn places_reach_both_ends_of_the_word() {
    assert_eq!(places(1 | 1 << 17 | 1 << 63).collect::<Vec<_>>(), [0, 17, 63]);
    assert_eq!(places(0).next(), None);
}
