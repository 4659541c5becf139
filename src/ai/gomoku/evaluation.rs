//! The network's view of the board.

use std::sync::LazyLock;

use super::State;
use super::inputs::{ARM, ROWS, Reader};
use super::shapes::REACH;
use crate::ai::nnue::spatial::{self, Board, SpatialNetwork, Trunk, dense};
use crate::ai::weights::{Weights, weights};
use crate::rules::gomoku::Rule;

pub const WEIGHTS: Weights = weights!("gomoku", "network", [ROWS, spatial::WIDTH, spatial::KERNEL, dense::WEIGHTS]);

static NETWORK: LazyLock<SpatialNetwork> = LazyLock::new(|| SpatialNetwork::new(WEIGHTS.read(), ROWS));

impl State {
    pub(super) fn trunk(&mut self) -> &mut Trunk {
        // A fifth point matters only where a five may be too long, or shut in.
        let reach = if self.rule == Rule::Freestyle { ARM } else { REACH };
        let (size, reader) = (self.threats.grid.size(), Reader::new(&self.threats, self.rule));
        let board = Board { size, empty: &self.threats.empty, played: &self.played, reach };
        self.tracker.trunk(
            &NETWORK,
            board,
            #[inline(always)]
            |cell| reader.inputs(cell),
        )
    }

    /// Renju has one for each colour to move.
    pub(super) fn head(&self) -> usize {
        if self.rule == Rule::Renju { 1 + self.turn as usize } else { 0 }
    }
}
