//! The NNUE's inputs: for each empty point, the live twos and threes that cross there.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::windows::{LENGTH, Windows};
use crate::ai::nnue::{Feature, Network};
use crate::ai::weights::{Weights, weights};
use crate::rules::grid::{CELLS, Cell, Stone};

pub const WIDTH: usize = 32;
/// Along one line: nothing; one, two or more twos; one or more threes.
pub const GRADES: usize = 6;
/// A crossing is its four lines' grades, greatest first, read as a number.
pub const CROSSINGS: usize = GRADES.pow(4);
/// Windows with a lone stone are many, so they count in eights.
const ONES_AT_A_TIME: usize = 8;
const ONES: usize = CROSSINGS;
const THREAT: usize = ONES + 1;
pub const FEATURES: usize = THREAT + 1;

pub const WEIGHTS: Weights = weights!("connect6", "network", [FEATURES, WIDTH, HEADS]);

/// Its second head is for a mover who must spend a stone on a block.
pub const HEADS: usize = 2;
pub static NETWORK: LazyLock<Network<WIDTH>> = LazyLock::new(|| Network::new(WEIGHTS.read(), FEATURES, HEADS));

/// By the grades of the four lines in any order, three bits each.
static CROSSING: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let number = |bits: usize| {
        let grades = itertools::sorted([0, 3, 6, 9].map(|shift| (bits >> shift & 7).min(GRADES - 1)));
        grades.rev().fold(0, |number, grade| GRADES * number + grade) as u16
    };
    (0..1 << 12).map(number).collect()
});

/// `threatens` says whether the side that is not to move would win next turn.
pub fn features(windows: &Windows, mover: Stone, threatens: bool) -> Vec<Feature> {
    let mut features = Vec::with_capacity(256);
    for (side, stone) in [mover, !mover].into_iter().enumerate() {
        let (mut grades, mut graded) = ([0u16; CELLS], ArrayVec::<Cell, CELLS>::new());
        for (stones, lowest, highest) in [(2, 1, 3), (3, 4, 5)] {
            windows.crossings(stone, stones).for_each(|(direction, cell)| {
                let bits = &mut grades[cell.index()];
                graded.extend((*bits == 0).then_some(cell));
                let grade = *bits >> (3 * direction) & 7;
                *bits += ((grade + 1).clamp(lowest, highest) - grade) << (3 * direction);
            });
        }
        let crossing = &CROSSING[..];
        features
            .extend(graded.iter().map(|cell| Feature::new(crossing[usize::from(grades[cell.index()])].into(), side)));
        features
            .extend(std::iter::repeat_n(Feature::new(ONES, side), windows.live(stone, 1) as usize / ONES_AT_A_TIME));
    }
    features.extend(threatens.then_some(Feature::new(THREAT, 1)));
    features
}

/// For `mini`, where the network's two stones a turn do not apply.
pub fn count_windows(windows: &Windows, mover: Stone) -> i32 {
    /// By the stones in a live window.
    const WORTH: [i32; LENGTH] = [0, 1, 4, 12, 30, 30];
    let worth = |stone: Stone| (1..LENGTH).map(|stones| WORTH[stones] * windows.live(stone, stones)).sum::<i32>();
    worth(mover) * 5 / 4 - worth(!mover)
}
