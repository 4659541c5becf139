//! What the trainer needs from the Morris engine.

use super::State;
use super::endgames::Endgames;
use super::evaluation::{self, FIRST_COUNT, PATTERNS};
use crate::ai::nnue::Feature;
use crate::ai::training::Trainable;
use crate::ai::weights::Weights;
use crate::rules::morris::board::{LINES, NEIGHBOURS};
use crate::rules::morris::{Morris, SPEC};
use crate::rules::{Game, Options, RuleError};

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    /// The last is without flying.
    const STARTS: usize = 8;
    const RANDOM_MOVES: std::ops::Range<usize> = 2..12;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let flying = kind + 1 < Self::STARTS;
        let options = Options::from_iter([("flying".into(), flying.into())]);
        let game = Morris::start(&SPEC.configure(None, &options)?, position)?;
        Ok(Self::new(&game, if flying { Endgames::built_in() } else { Endgames::NONE }))
    }

    fn features(&self) -> Vec<Feature> {
        evaluation::features(&self.position).to_vec()
    }

    fn head(&self) -> usize {
        evaluation::head(&self.position)
    }

    /// A pattern, read either way, on any line that a symmetry maps to this one. A count shares with each lower one.
    fn families(number: usize) -> Vec<usize> {
        let Some(line) = LINES.get(number / PATTERNS) else {
            return (number - number % 16 + 1..=number).map(|lower| 3 * PATTERNS + lower - FIRST_COUNT).collect();
        };
        let links = line.map(|point| NEIGHBOURS[usize::from(point)].count_ones() as usize);
        let (class, pattern) = (links[0] + links[1] - 5, number % PATTERNS);
        let reversed = pattern & 0o22 | (pattern & 0o11) << 2 | (pattern & 0o44) >> 2;
        vec![class * PATTERNS + pattern.min(reversed)]
    }
}
