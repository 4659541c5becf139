//! The NNUE's inputs: what stands on each line, and a few counts for each side.
//!
//! The variants have a network of their own. Lasker's part of it is laid out as the standard game's, and the part for
//! the board with diagonals follows.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::lines::Lines;
use crate::ai::nnue::{Feature, Network};
use crate::ai::weights::{Weights, weights};
use crate::rules::morris::board::{self, DIAGONALS, LINES, Layout, Points};
use crate::rules::morris::{Phase, Position, Rule};

pub const WIDTH: usize = 128;
pub const VARIANT_WIDTH: usize = 32;
/// A line's pattern is three bits for the side's own men, and three for the other side's.
pub const PATTERNS: usize = 64;
/// The rest of the features are counts up to 15: men in hand, then each of [`counts`] in each phase.
pub const FIRST_COUNT: usize = LINES.len() * PATTERNS;
const COUNTED: usize = 5;
pub const FEATURES: usize = FIRST_COUNT + 16 * (1 + 3 * COUNTED);
pub const FIRST_DIAGONAL: usize = 2 * FEATURES;
const VARIANT_FEATURES: usize = FIRST_DIAGONAL + DIAGONALS.len() * PATTERNS;
/// While men are placed, while both sides slide, and once either flies.
const STAGES: usize = 3;
/// In the standard game, each of this many last placements has a head of its own, since a tempo decides there.
const LAST_PLACEMENTS: usize = 10;
const HEADS: usize = STAGES - 1 + LAST_PLACEMENTS;
/// A set for each variant.
const VARIANT_HEADS: usize = 3 * STAGES;

pub const WEIGHTS: Weights = weights!("morris", "network", [FEATURES, WIDTH, HEADS]);
pub const VARIANT_WEIGHTS: Weights = weights!("morris", "variants", [VARIANT_FEATURES, VARIANT_WIDTH, VARIANT_HEADS]);

static NETWORK: LazyLock<Network<WIDTH>> = LazyLock::new(|| Network::new(WEIGHTS.read(), FEATURES, HEADS));
static VARIANT_NETWORK: LazyLock<Network<VARIANT_WIDTH>> =
    LazyLock::new(|| Network::new(VARIANT_WEIGHTS.read(), VARIANT_FEATURES, VARIANT_HEADS));

pub fn evaluate(position: &Position, scale: f64) -> i32 {
    let (features, head) = (&features(position), head(position));
    match position.rule {
        Rule::Standard => NETWORK.evaluate(features, head, scale),
        _ => VARIANT_NETWORK.evaluate(features, head, scale),
    }
}

pub fn head(position: &Position) -> usize {
    let stage = match [0, 1].map(|side| position.phase(side)) {
        phases if phases.contains(&Phase::Placing) => 0,
        phases => 1 + usize::from(phases.contains(&Phase::Flying)),
    };
    match position.rule {
        Rule::Standard if stage == 0 => 1 + usize::from(position.in_hand[0] + position.in_hand[1]).min(LAST_PLACEMENTS),
        Rule::Standard => stage - 1,
        Rule::Lasker => stage,
        Rule::Twelve => STAGES + stage,
        Rule::Morabaraba => 2 * STAGES + stage,
    }
}

type Features = ArrayVec<Feature, 56>;

/// As the mover sees them.
#[multiversion(targets("x86_64+popcnt+bmi1"))]
pub fn features(position: &Position) -> Features {
    match position.rule.layout() {
        Layout::Plain => features_on(Layout::Plain, position),
        Layout::Diagonals => features_on(Layout::Diagonals, position),
    }
}

#[inline(always)]
fn features_on(layout: Layout, position: &Position) -> Features {
    let (mut features, start) = (ArrayVec::new(), if layout == Layout::Plain { 0 } else { FEATURES });
    for (view, side) in [position.turn, 1 - position.turn].into_iter().enumerate() {
        let men = [position.men[side], position.men[1 - side]];
        add_patterns(&mut features, start, men.map(Lines::of), view);
        if layout == Layout::Diagonals {
            add_patterns(&mut features, FIRST_DIAGONAL, men.map(Lines::diagonals_of), view);
        }
        features.push(Feature::new(start + FIRST_COUNT + usize::from(position.in_hand[side]), view));
        let first = start + FIRST_COUNT + 16 * (1 + COUNTED * position.phase(side) as usize);
        for (index, count) in counts(layout, position, side).into_iter().enumerate() {
            features.push(Feature::new(first + 16 * index + count.min(15) as usize, view));
        }
    }
    features
}

#[inline(always)]
fn add_patterns(features: &mut Features, first: usize, [own, other]: [Lines; 2], view: usize) {
    for line in own.occupied() {
        features.push(Feature::new(first + line * PATTERNS + own.on(line) + 8 * other.on(line), view));
    }
}

/// A side's men, its slides, its men that can slide, its open twos, and those that a slide would close.
#[inline(always)]
fn counts(layout: Layout, position: &Position, side: usize) -> [u32; COUNTED] {
    let (men, empty) = (position.men[side], position.empty());
    let free = board::each(men).filter(|man| layout.neighbours(*man) & empty != 0).count();
    let mut along = line_counts(layout, men, [men, empty].map(Lines::of), |line| board::MILLS[line]);
    if layout == Layout::Diagonals {
        let diagonal = |line: usize| layout.diagonal_through(DIAGONALS[line][0]);
        let more = line_counts(layout, men, [men, empty].map(Lines::diagonals_of), diagonal);
        along = std::array::from_fn(|index| along[index] + more[index]);
    }
    let [slides, open_twos, closable] = along;
    [position.total(side), slides, free as u32, open_twos, closable]
}

#[inline(always)]
fn line_counts(layout: Layout, men: Points, [lines, empty]: [Lines; 2], mill: impl Fn(usize) -> Points) -> [u32; 3] {
    let open_twos = lines.open_twos(empty);
    let can_close = |line: &usize| {
        let gap = mill(*line) & !men;
        layout.neighbours(gap.trailing_zeros() as u8) & men & !mill(*line) != 0
    };
    let closable = Lines(open_twos).occupied().filter(can_close).count();
    [lines.slides(empty).count_ones(), open_twos.count_ones(), closable as u32]
}
