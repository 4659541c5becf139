//! The network's view of the board.

use std::sync::LazyLock;

use super::State;
use super::inputs::{ROWS, Reader};
use super::windows::LENGTH;
use crate::ai::nnue::spatial::{self, Board, SpatialNetwork, Trunk, dense};
use crate::ai::weights::{Weights, weights};
use crate::rules::connect6::Rule;

pub const WEIGHTS: Weights = weights!("connect6", "network", [ROWS, spatial::WIDTH, spatial::KERNEL, dense::WEIGHTS]);

static NETWORK: LazyLock<SpatialNetwork> = LazyLock::new(|| SpatialNetwork::new(WEIGHTS.read(), ROWS));

impl State {
    pub(super) fn trunk(&mut self) -> &mut Trunk {
        let (size, reader) = (self.windows.grid.size(), Reader::new(&self.windows, self.rule));
        let board = Board { size, empty: &self.windows.empty, played: &self.played, reach: LENGTH - 1 };
        self.tracker.trunk(
            &NETWORK,
            board,
            #[inline(always)]
            |cell| reader.inputs(cell),
        )
    }

    /// One for a whole turn, one for its second stone, and one for `mini`.
    pub(super) fn head(&self) -> usize {
        if self.rule == Rule::Mini { 2 } else { usize::from(self.stones_left < 2) }
    }
}
