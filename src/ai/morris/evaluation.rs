//! The NNUE's inputs: what stands on each line, and a few counts for each side.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::lines::Lines;
use crate::ai::nnue::{Feature, Network};
use crate::ai::weights::{Weights, weights};
use crate::rules::morris::board::{self, LINES, NEIGHBOURS};
use crate::rules::morris::{Phase, Position};

pub const WIDTH: usize = 32;
/// A line's pattern is three bits for the side's own men, and three for the other side's.
pub const PATTERNS: usize = 64;
/// The rest of the features are counts up to 15: men in hand, then each of [`counts`] in each phase.
pub const FIRST_COUNT: usize = LINES.len() * PATTERNS;
const COUNTED: usize = 5;
pub const FEATURES: usize = FIRST_COUNT + 16 * (1 + 3 * COUNTED);
/// While men are placed, while both sides slide, and once either flies.
pub const HEADS: usize = 3;

pub const WEIGHTS: Weights = weights!("morris", "network", [FEATURES, WIDTH, HEADS]);
static NETWORK: LazyLock<Network<WIDTH>> = LazyLock::new(|| Network::new(WEIGHTS.read(), FEATURES, HEADS));

pub fn evaluate(position: &Position, scale: f64) -> i32 {
    NETWORK.evaluate(&features(position), head(position), scale)
}

pub fn head(position: &Position) -> usize {
    match [0, 1].map(|side| position.phase(side)) {
        phases if phases.contains(&Phase::Placing) => 0,
        phases => 1 + usize::from(phases.contains(&Phase::Flying)),
    }
}

/// As the mover sees them.
#[multiversion(targets("x86_64+popcnt+bmi1"))]
pub fn features(position: &Position) -> ArrayVec<Feature, 48> {
    let mut features = ArrayVec::new();
    for (view, side) in [position.turn, 1 - position.turn].into_iter().enumerate() {
        let [own, other] = [side, 1 - side].map(|side| Lines::of(position.men[side]));
        for line in own.occupied() {
            features.push(Feature::new(line * PATTERNS + own.on(line) + 8 * other.on(line), view));
        }
        features.push(Feature::new(FIRST_COUNT + usize::from(position.in_hand[side]), view));
        let first = FIRST_COUNT + 16 * (1 + COUNTED * position.phase(side) as usize);
        for (index, count) in counts(position, side).into_iter().enumerate() {
            features.push(Feature::new(first + 16 * index + count.min(15) as usize, view));
        }
    }
    features
}

/// A side's men, its slides, its men that can slide, its open twos, and those that a slide would close.
#[inline(always)]
fn counts(position: &Position, side: usize) -> [u32; COUNTED] {
    let (men, lines, empty) = (position.men[side], Lines::of(position.men[side]), Lines::of(position.empty()));
    let (slides, open_twos) = (lines.slides(empty), lines.open_twos(empty));
    let free = board::each(men).filter(|man| NEIGHBOURS[usize::from(*man)] & position.empty() != 0).count();
    let can_close = |line: &usize| {
        let (mill, gap) = (board::MILLS[*line], board::MILLS[*line] & !men);
        NEIGHBOURS[gap.trailing_zeros() as usize] & men & !mill != 0
    };
    let closable = Lines(open_twos).occupied().filter(can_close).count();
    [position.total(side), slides.count_ones(), free as u32, open_twos.count_ones(), closable as u32]
}
