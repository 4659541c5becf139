//! Hash keys for positions.

use super::grid::{Cell, Stone};

/// The key of feature number `index` (a piece on a point, say), by SplitMix64.
pub const fn key(index: usize) -> u64 {
    mix(index as u64)
}

pub const fn mix(bits: u64) -> u64 {
    let mut bits = bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Toggled when the second player is to move.
pub const SECOND_TO_MOVE: u64 = key(1 << 20);

pub fn stone(cell: Cell, stone: Stone) -> u64 {
    key(2 * cell.index() + stone as usize)
}
