//! The NNUE's inputs: each colour's pattern on each empty point, wherever that point lies.

use std::sync::LazyLock;

use super::prospect::{PATTERNS, Threat};
use super::threats::Threats;
use crate::ai::nnue::{Feature, Network};
use crate::ai::weights::{Weights, weights};
use crate::rules::gomoku::Rule;
use crate::rules::grid::Stone;

pub const WIDTH: usize = 64;
/// A pattern means something else to Black in Renju.
pub const FEATURES: usize = 2 * PATTERNS;
pub const HEADS: usize = 3;

pub const WEIGHTS: Weights = weights!("gomoku", "network", [FEATURES, WIDTH, HEADS]);

pub static NETWORK: LazyLock<Network<WIDTH>> = LazyLock::new(|| Network::new(WEIGHTS.read(), FEATURES, HEADS));

/// What to add to each colour's patterns to get the numbers of its features.
pub fn offsets(rule: Rule) -> [u16; 2] {
    Stone::BOTH.map(|stone| if rule.restricts(stone) { PATTERNS as u16 } else { 0 })
}

pub fn feature(offsets: [u16; 2], side: usize, pattern: u16) -> Feature {
    Feature::new(if pattern == 0 { 0 } else { usize::from(pattern + offsets[side]) }, side)
}

pub fn features(threats: &Threats, rule: Rule) -> impl Iterator<Item = Feature> {
    Stone::BOTH.into_iter().flat_map(move |stone| {
        let pattern = move |cell| threats.verdict(cell, stone).pattern;
        threats
            .at_least(stone, Threat::Link)
            .cells()
            .map(move |cell| feature(offsets(rule), stone as usize, pattern(cell)))
    })
}

/// Renju has one for each colour to move.
pub fn head(rule: Rule, mover: Stone) -> usize {
    if rule == Rule::Renju { 1 + mover as usize } else { 0 }
}
