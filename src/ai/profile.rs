//! What each game's engine declares about itself.

use super::levels::Ladder;
use super::{Algorithm, Tunables};

pub struct Profile {
    pub strongest: Algorithm,
    pub tree_search: Algorithm,
    /// What a node and an iteration cost, in the units of a [`Ladder`].
    pub node_cost: f64,
    pub iteration_cost: f64,
    pub ladder: &'static Ladder,
    /// Whether a score is for the seat whose situation it is, even when another is to move.
    pub scores_for_observer: bool,
    /// Points times this, on the game's scale, predict real results best. `qiyuan bench calibration` fits it.
    pub calibration: f64,
    pub bench: Bench,
    /// `None` for an engine without alpha-beta.
    #[cfg_attr(not(feature = "train"), allow(dead_code, reason = "only the tuner reads them"))]
    pub tunables: Option<Tunables>,
}

/// The work that `qiyuan bench search` times.
pub struct Bench {
    pub depth: u32,
    pub positions: BenchPositions,
    /// Whether to time MCTS with UCB1 and random rollouts too, as other programs run it.
    pub times_plain_mcts: bool,
}

/// Each a position, or none for the usual start, with moves.
type BenchPositions = &'static [(Option<&'static str>, &'static str)];

impl Profile {
    /// For a game of two sides and no secrets, which the shared searches play.
    pub const fn open(
        node_cost: f64,
        iteration_cost: f64,
        ladder: &'static Ladder,
        bench: Bench,
        tunables: Tunables,
    ) -> Self {
        let (strongest, tree_search) = (Algorithm::AlphaBeta, Algorithm::Mcts);
        Self {
            strongest,
            tree_search,
            node_cost,
            iteration_cost,
            ladder,
            scores_for_observer: false,
            calibration: 1.0,
            bench,
            tunables: Some(tunables),
        }
    }

    pub fn algorithms(&self) -> Vec<Algorithm> {
        let mut algorithms =
            vec![Algorithm::Auto, self.strongest, self.tree_search, Algorithm::Heuristic, Algorithm::Random];
        algorithms.dedup();
        algorithms
    }
}

impl Bench {
    pub const fn new(depth: u32, positions: BenchPositions) -> Self {
        Self { depth, positions, times_plain_mcts: false }
    }
}
