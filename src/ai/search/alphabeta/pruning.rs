//! Forward pruning: reverse futility pruning, razoring, late move pruning, futility pruning and SEE pruning.

use super::searcher::Query;
use crate::ai::search::Tunables;

/// The static evaluation of a node that is under no threat.
#[derive(Clone, Copy)]
pub struct StaticEval {
    pub evaluation: i32,
    /// Whether the evaluation has risen since this side's last move.
    pub is_improving: bool,
}

impl StaticEval {
    pub fn is_reverse_futile(self, query: Query, tunables: &Tunables) -> bool {
        let margin = tunables.reverse_futility_margin * (2 * query.depth - i32::from(self.is_improving)) / 2;
        query.depth <= tunables.futility_depth && self.evaluation - margin >= query.beta
    }

    pub fn may_razor(self, query: Query, tunables: &Tunables) -> bool {
        query.depth <= 3 && self.evaluation + tunables.razor_margin * (1 + 3 * query.depth) < query.alpha
    }

    /// Whether a move this late in the order can be skipped, and with it all the rest.
    pub fn is_late_move(self, query: Query, index: usize, tunables: &Tunables) -> bool {
        let allowance = (2 * tunables.late_moves + query.depth * query.depth * tunables.late_move_growth / 4)
            >> i32::from(!self.is_improving);
        index as i32 >= allowance
    }

    /// Whether a quiet move searched to `depth` could not make up the distance to alpha.
    pub fn is_futile(self, query: Query, depth: i32, tunables: &Tunables) -> bool {
        depth <= tunables.futility_depth
            && self.evaluation + tunables.futility_margin * (3 + 2 * depth) * 2 / 3 <= query.alpha
    }
}

/// Whether a move searched to `depth` gives up more than it could win back.
pub fn fails_see(gain: i32, depth: i32, tunables: &Tunables) -> bool {
    gain < -tunables.see_margin * depth * (depth + 2) / 3
}
