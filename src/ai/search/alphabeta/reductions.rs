//! Late move reductions (LMR): a move that comes late in the order is first searched less deeply.

use std::sync::LazyLock;

use super::pruning::StaticEval;
use super::searcher::Query;
use crate::ai::search::score::PROVEN;
use crate::ai::search::{Searchable, Tunables};

/// Reductions are summed in these parts of a ply.
const PLY: i32 = 256;

/// The parts of a ply that a move loses for looking worse than the likeliest.
pub fn policy_reduction<S: Searchable>(likeliest: i32, move_score: i32, tunables: &Tunables) -> i32 {
    likeliest.saturating_sub(move_score).clamp(0, 1 << 12) * tunables.lmr_policy
        / S::PARAMETERS.policy_temperature as i32
}

/// How many plies less to search the move at `index` in the order. `merit` gives parts of a ply back.
pub fn late_move_reduction(
    query: Query,
    index: usize,
    merit: i32,
    static_eval: Option<StaticEval>,
    tunables: &Tunables,
) -> i32 {
    static LOGARITHMS: LazyLock<[f32; 128]> = LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));
    let log = |number: usize| LOGARITHMS[number.min(127)];
    let [base, divisor] = [tunables.lmr_base, tunables.lmr_divisor].map(|hundredths| hundredths as f32 / 100.0);
    let by_order = ((base + log(query.depth as usize) * log(index + 1) / divisor) * PLY as f32) as i32;
    let by_node = PLY * (i32::from(query.is_cut_node) - i32::from(query.is_pv()));
    let by_trend = static_eval.map_or(-PLY, |static_eval| if static_eval.is_improving { 0 } else { PLY / 2 });
    let plies = ((by_order + by_node + by_trend - merit) / PLY).max(0);
    // In looking for a quicker mate, the moves that a search likes are no guide.
    if query.alpha > PROVEN { plies / 2 } else { plies }
}

/// The plies to add to a reduced move's search, now that the evaluation says what it `cost` its player.
pub fn hindsight(query: Query, cost: i32, tunables: &Tunables) -> i32 {
    match query.reduction {
        _ if tunables.hindsight_margin == 0 => 0,
        3.. if cost < 0 => 1,
        1.. if cost > tunables.hindsight_margin && query.depth >= 2 => -1,
        _ => 0,
    }
}
