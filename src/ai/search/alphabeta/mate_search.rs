//! Mate search: a side search that asks only whether there is a mate. It is proof-number search in the games that have
//! it. In the others it is alpha-beta that prunes far less, so it sees quiet sacrifices.

use super::searcher::Searcher;
use super::{Line, MAX_DEPTH};
use crate::ai::search::proof_number::Tree;
use crate::ai::search::root::RootMove;
use crate::ai::search::score::{self, PROVEN};
use crate::ai::search::{Searchable, Solvable};
use crate::ai::{Plan, Purpose, Stop};

const WINNING_VALUE: f64 = 0.9;
const SHARE_WHEN_WINNING: u64 = 5;
const SHARE_IN_ANALYSIS: u64 = 12;
const THREAT_SEARCH_SHARE_IN_ANALYSIS: u64 = 3;
/// A shorter search has no time to spare.
const FEWEST_NODES: u64 = 10_000;
const FEWEST_NODES_FOR_THE_SOLVER: u64 = 2_000;

#[derive(Default)]
pub struct MateSearch<M> {
    depth: u32,
    nodes: u64,
    tree: Tree<M>,
}

impl<M: Copy + PartialEq> MateSearch<M> {
    /// Puts a line that mates first.
    pub fn go_on<S: Searchable<Move = M>>(
        &mut self,
        searcher: &mut Searcher<S>,
        lines: &mut Vec<Line<M>>,
        plan: &Plan,
    ) -> Result<(), Stop> {
        let is_play = plan.purpose == Purpose::Play;
        // The root's list may lack the first move of a win by unbroken threats, or search it too briefly.
        if searcher.root_depth > 1 && !score::is_proven(lines[0].score) {
            let share = if is_play { S::PARAMETERS.threat_search_share / 2 } else { THREAT_SEARCH_SHARE_IN_ANALYSIS };
            bring_forward::<S>(searcher.long_threat_search(searcher.threat_search_effort(share)), lines, plan);
        }
        if score::is_proven(lines[0].score) || plan.depth.is_some() {
            return Ok(());
        }
        let value = score::report(lines[0].score, S::PARAMETERS.scale).value;
        if S::Solver::EXISTS {
            self.solve(searcher, lines, plan, value);
        } else if searcher.flush_nodes() >= FEWEST_NODES && (value > WINNING_VALUE || !is_play) {
            self.deepen(searcher, lines, if value > WINNING_VALUE { SHARE_WHEN_WINNING } else { SHARE_IN_ANALYSIS })?;
        }
        Ok(())
    }

    fn solve<S: Searchable<Move = M>>(
        &mut self,
        searcher: &mut Searcher<S>,
        lines: &mut Vec<Line<M>>,
        plan: &Plan,
        value: f64,
    ) {
        // The nodes that it may have for each of alpha-beta's. A move must be found whether or not there is a proof.
        let ratio = match plan.purpose {
            Purpose::Play if value > WINNING_VALUE => 1.0,
            Purpose::Play => 0.0,
            Purpose::Analysis { .. } if value > WINNING_VALUE => 3.0,
            Purpose::Analysis { .. } if value > 0.5 => 1.0,
            Purpose::Analysis { .. } => 0.1,
        };
        let total = searcher.flush_nodes();
        if total >= FEWEST_NODES_FOR_THE_SOLVER {
            let effort = (((total - self.nodes) as f64 * ratio) as u64).saturating_sub(self.nodes);
            let win = searcher.in_steps(effort, |state, limit, nodes| self.tree.grow(state, limit, nodes));
            self.nodes += searcher.flush_nodes() - total;
            bring_forward::<S>(win, lines, plan);
        }
    }

    /// Starts no new depth while it has had more than one part in `share` of all nodes.
    fn deepen<S: Searchable<Move = M>>(
        &mut self,
        searcher: &mut Searcher<S>,
        lines: &mut [Line<M>],
        share: u64,
    ) -> Result<(), Stop> {
        let mut total = searcher.flush_nodes();
        while self.nodes * share < total && self.depth < MAX_DEPTH {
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

fn bring_forward<S: Searchable>(win: Option<(S::Move, i32)>, lines: &mut Vec<Line<S::Move>>, plan: &Plan) {
    if let Some((mv, plies)) = win.filter(|(mv, _)| plan.allows(|| S::write(*mv))) {
        let (line, score) = (Line::new(RootMove { mv, move_score: 0, settled: None, bias: 0 }), score::win_in(plies));
        lines.retain(|line| line.root.mv != mv);
        lines.insert(0, Line { score, proven: score, ..line });
    }
}
