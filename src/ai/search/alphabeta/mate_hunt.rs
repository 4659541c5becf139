//! A side search that asks only whether there is a mate. Nothing is pruned in it, so it sees quiet sacrifices.

use super::searcher::Searcher;
use super::{Line, MAX_DEPTH};
use crate::ai::search::Searchable;
use crate::ai::search::score::{self, PROVEN};
use crate::ai::{Plan, Purpose, Stop};

/// It starts no new depth while it has had more than one part in this many of all nodes.
const SHARE_WHEN_WINNING: u64 = 5;
const SHARE_IN_ANALYSIS: u64 = 12;
const WINNING_VALUE: f64 = 0.9;
/// A shorter search has no time to spare.
const FEWEST_NODES: u64 = 10_000;

#[derive(Default)]
pub struct MateHunt {
    depth: u32,
    nodes: u64,
}

impl MateHunt {
    /// Puts a line that mates first.
    pub fn go_on<S: Searchable>(
        &mut self,
        searcher: &mut Searcher<S>,
        lines: &mut [Line<S::Move>],
        plan: &Plan,
    ) -> Result<(), Stop> {
        let share = match plan.purpose {
            _ if score::is_proven(lines[0].score) || plan.depth.is_some() => return Ok(()),
            _ if score::report(lines[0].score, S::STYLE.scale).value > WINNING_VALUE => SHARE_WHEN_WINNING,
            Purpose::Analysis { .. } => SHARE_IN_ANALYSIS,
            Purpose::Play => return Ok(()),
        };
        let mut total = searcher.flush_nodes();
        while total >= FEWEST_NODES && self.nodes * share < total && self.depth < MAX_DEPTH {
            self.depth = self.depth.max(2) + 1;
            for index in 0..lines.len() {
                let (score, pv) =
                    searcher.search_root_move(lines[index].root.mv, self.depth, (PROVEN, PROVEN + 1), 0)?;
                if score > PROVEN {
                    (lines[index].score, lines[index].pv) = (score, pv);
                    lines[..=index].rotate_right(1);
                    return Ok(());
                }
            }
            let before = std::mem::replace(&mut total, searcher.flush_nodes());
            self.nodes += total - before;
        }
        Ok(())
    }
}
