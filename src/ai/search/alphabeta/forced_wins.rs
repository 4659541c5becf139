//! When alpha-beta calls the game's threat-space search, and for how long.

use std::ops::ControlFlow;

use super::searcher::{Query, Searcher};
use crate::ai::search::score::{self, DECISIVE, PROVEN};
use crate::ai::search::{ForcedWin, Searchable, ThreatSearch};

const FEWEST_NODES: u64 = 50;
const NODES_A_PLY_IN_A_PROOF: u64 = 20;
/// Between two looks at the clock.
const MOST_NODES_AT_ONCE: u64 = 300;

impl<S: Searchable> Searcher<'_, S> {
    /// The score and first move of a win by unbroken threats, if there is one and it is quick enough.
    pub(super) fn forced_win(&mut self, query: Query) -> Option<(i32, u32)> {
        if self.shared.sight == 0 {
            return None;
        }
        let mut nodes = 0;
        let found = S::ThreatSearch::forced_win(&mut self.state, query.depth, &mut nodes)
            .filter(|(_, plies)| *plies <= self.shared.sight);
        self.count_nodes(nodes);
        let effort = match query {
            // A win that is missed straight after the chosen move loses the game.
            Query { height: 1, depth: 1.., .. } if query.is_pv() => {
                self.threat_search_effort(S::PARAMETERS.threat_search_share)
            }
            // A likely win is being proved, against defences that mostly leave the same threats.
            Query { alpha: DECISIVE..PROVEN, depth, .. } => (depth.max(0) + 1) as u64 * NODES_A_PLY_IN_A_PROOF,
            _ => 0,
        };
        let (mv, plies) = found.or_else(|| self.long_threat_search(effort))?;
        let win = Some(score::win_in(self.distance() + plies)).filter(|win| *win > query.alpha)?;
        self.frames[query.height].pv = vec![mv];
        Some((win, S::code(mv)))
    }

    pub(super) fn threat_search_effort(&self, share: u64) -> u64 {
        FEWEST_NODES + self.nodes_so_far() / share
    }

    /// Looks for a win by unbroken threats through about `left` nodes.
    pub(super) fn long_threat_search(&mut self, left: u64) -> ForcedWin<S> {
        self.in_steps(left, S::ThreatSearch::resume)
    }

    /// Resumes a search for a win through about `left` nodes, with an eye on the clock.
    pub(super) fn in_steps(
        &mut self,
        mut left: u64,
        mut resume: impl FnMut(&mut S, u64, &mut u64) -> ControlFlow<ForcedWin<S>>,
    ) -> ForcedWin<S> {
        while left > 0 && self.stop.is_none() {
            let mut nodes = 0;
            let outcome = resume(&mut self.state, left.min(MOST_NODES_AT_ONCE), &mut nodes);
            self.count_nodes(nodes);
            if let ControlFlow::Break(found) = outcome {
                return found.filter(|(_, plies)| *plies <= self.shared.sight);
            }
            left = left.saturating_sub(nodes);
        }
        None
    }
}
