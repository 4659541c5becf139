//! Which moves to skip and which to search less deeply.

use std::sync::LazyLock;

use super::searcher::Query;
use crate::ai::search::Style;
use crate::ai::search::score::PROVEN;

/// Reductions are summed in these parts of a ply.
const PLY: i32 = 256;
const FUTILITY_DEPTH: i32 = 7;

/// How a node that is under no threat stands before any move is tried.
#[derive(Clone, Copy)]
pub struct Standing {
    pub evaluation: i32,
    /// Whether the evaluation has risen since this side's last move.
    pub is_improving: bool,
}

impl Standing {
    pub fn is_far_above(self, query: Query, style: &Style) -> bool {
        let margin = style.futility_margin * (2 * query.depth - i32::from(self.is_improving)) / 2;
        query.depth <= FUTILITY_DEPTH && self.evaluation - margin >= query.beta
    }

    pub fn is_far_below(self, query: Query, style: &Style) -> bool {
        query.depth <= 3 && self.evaluation + style.futility_margin * (1 + 3 * query.depth) < query.alpha
    }

    /// How much less deeply to search after a pass.
    pub fn pass_reduction(self, query: Query, style: &Style) -> i32 {
        4 + query.depth / 3 + ((self.evaluation - query.beta) / (2 * style.futility_margin)).min(3)
    }

    /// Whether a move this late in the order can be skipped, and with it all the rest.
    pub fn is_too_late(self, query: Query, index: usize, style: &Style) -> bool {
        let allowance = (2 * style.late_moves + query.depth * query.depth * 3 / 2) >> i32::from(!self.is_improving);
        index as i32 >= allowance
    }

    /// Whether a quiet move searched to `depth` could not make up the distance to alpha.
    pub fn is_futile(self, query: Query, depth: i32, style: &Style) -> bool {
        depth <= FUTILITY_DEPTH && self.evaluation + style.futility_margin * (3 + 2 * depth) * 2 / 3 <= query.alpha
    }
}

/// Whether a move searched to `depth` gives up more than it could win back.
pub fn is_too_costly(gain: i32, depth: i32, style: &Style) -> bool {
    gain < -style.futility_margin * depth * (depth + 2) / 3
}

/// How many plies less to search the move at `index` in the order, which has done as well as `history` says.
pub fn reduction(query: Query, index: usize, history: i32, standing: Option<Standing>) -> i32 {
    static LOGARITHMS: LazyLock<[f32; 128]> = LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));
    let log = |number: usize| LOGARITHMS[number.min(127)];
    let by_order = ((0.6 + log(query.depth as usize) * log(index + 1) / 2.4) * PLY as f32) as i32;
    let by_node = PLY * (i32::from(query.expects_cut) - i32::from(query.is_principal()));
    let by_trend = standing.map_or(-PLY, |standing| if standing.is_improving { 0 } else { PLY / 2 });
    let plies = ((by_order + by_node + by_trend - 2 * history) / PLY).max(0);
    // In looking for a quicker mate, the moves that a search likes are no guide.
    if query.alpha > PROVEN { plies / 2 } else { plies }
}
