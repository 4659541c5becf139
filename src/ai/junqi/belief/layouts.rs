//! The prior over layouts: where people put each kind of piece.

use crate::rules::junqi::Kind;
use crate::rules::junqi::board::SLOTS;

/// By kind and slot, per thousand of 11,165 distinct QQ Games layouts, mirrored to put the flag on the left.
#[rustfmt::skip]
const FREQUENCIES: [[u16; SLOTS]; 12] = [
    [0, 284, 146, 396, 1, 9, 0, 398, 0, 12, 12, 122, 0, 384, 23, 32, 0, 239, 0, 50, 42, 94, 127, 301, 142, 15, 0, 62, 0, 110],
    [88, 146, 105, 172, 93, 59, 0, 94, 0, 93, 59, 81, 0, 99, 101, 114, 0, 193, 0, 156, 77, 32, 78, 44, 50, 22, 0, 91, 665, 286],
    [160, 177, 110, 159, 133, 106, 0, 110, 0, 140, 108, 99, 0, 116, 162, 199, 0, 170, 0, 254, 94, 57, 114, 68, 81, 44, 0, 77, 42, 219],
    [79, 68, 110, 70, 78, 77, 0, 61, 0, 84, 80, 61, 0, 66, 93, 118, 0, 139, 0, 111, 124, 88, 102, 73, 91, 63, 0, 65, 5, 95],
    [148, 66, 95, 65, 161, 98, 0, 43, 0, 100, 94, 60, 0, 57, 111, 92, 0, 55, 0, 96, 109, 83, 98, 70, 104, 72, 0, 51, 0, 71],
    [65, 62, 171, 39, 97, 92, 0, 35, 0, 108, 140, 61, 0, 49, 125, 114, 0, 46, 0, 94, 122, 88, 142, 77, 116, 82, 0, 35, 0, 39],
    [247, 86, 101, 35, 206, 209, 0, 29, 0, 148, 174, 58, 0, 47, 113, 75, 0, 32, 0, 56, 64, 73, 79, 55, 61, 30, 0, 6, 0, 15],
    [65, 53, 58, 22, 49, 84, 0, 43, 0, 56, 97, 82, 0, 44, 61, 54, 0, 34, 0, 32, 36, 17, 34, 16, 50, 6, 0, 1, 0, 5],
    [148, 58, 105, 41, 182, 58, 0, 12, 0, 76, 53, 27, 0, 13, 64, 52, 0, 4, 0, 39, 19, 6, 11, 3, 22, 4, 0, 1, 2, 2],
    [0, 0, 0, 0, 0, 208, 0, 175, 0, 183, 182, 349, 0, 125, 147, 150, 0, 86, 0, 112, 42, 11, 67, 30, 103, 15, 0, 2, 0, 13],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 272, 450, 147, 263, 182, 648, 0, 608, 285, 144],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1000, 0, 0, 0],
];

pub const FIRST_REAR_SLOT: usize = 20;
/// Leaves room for the layouts that nobody has tried.
const SMOOTHING: f32 = 2.0;

pub fn mirrored(slot: usize) -> usize {
    slot / 5 * 5 + 4 - slot % 5
}

/// Only the last two rows depend on the flag's side, so that a guess can move the flag by changing little else.
pub fn weight(kind: Kind, slot: usize, flag_is_left: bool) -> f32 {
    let [if_right, if_left] =
        [mirrored(slot), slot].map(|slot| f32::from(FREQUENCIES[kind as usize][slot]) + SMOOTHING);
    match () {
        () if slot < FIRST_REAR_SLOT => (if_left + if_right) / 2.0,
        () if flag_is_left => if_left,
        () => if_right,
    }
}
