//! Which moves to skip and which to search less deeply.

use std::sync::LazyLock;

use super::searcher::Query;
use crate::ai::search::Style;
use crate::ai::search::score::PROVEN;

/// Reductions are summed in these parts of a ply.
const PLY: i32 = 256;
const FUTILITY_DEPTH: i32 = 7;
const RAZOR_MARGIN: i32 = 70;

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

    pub fn is_far_below(self, query: Query) -> bool {
        query.depth <= 3 && self.evaluation + RAZOR_MARGIN * (1 + 3 * query.depth) < query.alpha
    }

    /// How much less deeply to search after a pass.
    pub fn pass_reduction(self, query: Query, style: &Style) -> i32 {
        4 + query.depth / 3 + ((self.evaluation - query.beta) / (2 * style.futility_margin)).min(3)
    }

    /// Whether a move this late in the order can be skipped, and with it all the rest.
    pub fn is_too_late(self, query: Query, index: usize, style: &Style) -> bool {
        let allowance = (2 * style.late_moves + query.depth * query.depth * style.breadth.growth / 4)
            >> i32::from(!self.is_improving);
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

/// The parts of a ply that a move loses for looking worse than the likeliest.
pub fn doubt(likeliest: i32, promise: i32, style: &Style) -> i32 {
    likeliest.saturating_sub(promise).clamp(0, 1 << 12) * style.breadth.trust_in_priors / style.prior_temperature as i32
}

/// How many plies less to search the move at `index` in the order. `merit` gives parts of a ply back.
pub fn reduction(query: Query, index: usize, merit: i32, standing: Option<Standing>, style: &Style) -> i32 {
    static LOGARITHMS: LazyLock<[f32; 128]> = LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));
    let log = |number: usize| LOGARITHMS[number.min(127)];
    let by_order = ((0.6 + log(query.depth as usize) * log(index + 1) / style.breadth.patience) * PLY as f32) as i32;
    let by_node = PLY * (i32::from(query.expects_cut) - i32::from(query.is_principal()));
    let by_trend = standing.map_or(-PLY, |standing| if standing.is_improving { 0 } else { PLY / 2 });
    let plies = ((by_order + by_node + by_trend - merit) / PLY).max(0);
    // In looking for a quicker mate, the moves that a search likes are no guide.
    if query.alpha > PROVEN { plies / 2 } else { plies }
}
