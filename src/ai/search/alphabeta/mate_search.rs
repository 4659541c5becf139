//! Mate search: a side search that asks only whether there is a mate. It prunes far less, so it sees quiet sacrifices.

use super::searcher::Searcher;
use super::{Line, MAX_DEPTH};
use crate::ai::search::Searchable;
use crate::ai::search::root::RootMove;
use crate::ai::search::score::{self, PROVEN};
use crate::ai::{Plan, Purpose, Stop};

/// It starts no new depth while it has had more than one part in this many of all nodes.
const SHARE_WHEN_WINNING: u64 = 5;
const SHARE_IN_ANALYSIS: u64 = 12;
const THREAT_SEARCH_SHARE_IN_ANALYSIS: u64 = 3;
const WINNING_VALUE: f64 = 0.9;
/// A shorter search has no time to spare.
const FEWEST_NODES: u64 = 10_000;

#[derive(Default)]
pub struct MateSearch {
    depth: u32,
    nodes: u64,
}

impl MateSearch {
    /// Puts a line that mates first.
    pub fn go_on<S: Searchable>(
        &mut self,
        searcher: &mut Searcher<S>,
        lines: &mut Vec<Line<S::Move>>,
        plan: &Plan,
    ) -> Result<(), Stop> {
        if searcher.root_depth > 1 && !score::is_proven(lines[0].score) {
            bring_forced_win_forward(searcher, lines, plan);
        }
        let share = match plan.purpose {
            _ if score::is_proven(lines[0].score) || plan.depth.is_some() => return Ok(()),
            _ if score::report(lines[0].score, S::PARAMETERS.scale).value > WINNING_VALUE => SHARE_WHEN_WINNING,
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

/// The root's list may lack the first move of a win by unbroken threats, or search it too briefly.
fn bring_forced_win_forward<S: Searchable>(searcher: &mut Searcher<S>, lines: &mut Vec<Line<S::Move>>, plan: &Plan) {
    let share = if plan.purpose == Purpose::Play {
        S::PARAMETERS.threat_search_share / 2
    } else {
        THREAT_SEARCH_SHARE_IN_ANALYSIS
    };
    if let Some((mv, plies)) = searcher
        .long_threat_search(searcher.threat_search_effort(share))
        .filter(|(mv, _)| plan.allows(|| S::write(*mv)))
    {
        let line = Line::new(RootMove { mv, move_score: 0, settled: None, bias: 0 });
        lines.retain(|line| line.root.mv != mv);
        lines.insert(0, Line { score: score::win_in(plies), ..line });
    }
}
