//! The search beyond the horizon, where only forcing moves and answers to threats are followed.

use std::ops::ControlFlow;

use super::ordering::pick;
use super::searcher::{Query, Searcher};
use crate::ai::search::score::{self, DECISIVE, INFINITE, LIKELY, PROVEN};
use crate::ai::search::{Coverage, Searchable};

const DEEPEST: i32 = -12;
const FEWEST_DUG: u64 = 50;
const DUG_A_PLY_IN_A_PROOF: u64 = 20;
/// Between two looks at the clock.
const MOST_DUG_AT_ONCE: u64 = 300;

impl<S: Searchable> Searcher<'_, S> {
    pub(super) fn quiesce(&mut self, mut query: Query) -> i32 {
        if let Some(score) = self.enter(query) {
            return score;
        }
        let remembered = self.recollect().filter(|entry| !query.is_principal() && entry.settles(query.beta));
        if let Some(entry) = remembered {
            return entry.score;
        }
        let is_threatened = self.state.is_threatened() && query.depth > DEEPEST;
        let mut best = if is_threatened { -INFINITE } else { self.evaluate() };
        if best >= query.beta || query.depth <= DEEPEST {
            return best;
        }
        if !is_threatened && let Some((win, code)) = self.forced_win(query) {
            // Stored as a lower bound, since a quicker win may exist.
            self.remember(Query { beta: win, ..query }, win, Some(code));
            return win;
        }
        let mut moves = std::mem::take(&mut self.frames[query.height].moves);
        moves.clear();
        if !is_threatened {
            self.state.forcing_moves(&mut moves);
        } else if self.state.moves(&mut moves) != Coverage::Complete {
            best = -LIKELY;
        }
        let (asked, standing, mut best_move) = (query, best, None);
        for index in 0..moves.len() {
            query.alpha = query.alpha.max(best);
            let Some(entry) = pick(&mut moves, index).filter(|_| best < query.beta && self.stop.is_none()) else {
                break;
            };
            let is_hopeless = if is_threatened {
                entry.gain <= 0 && index >= 2 && best > -DECISIVE
            } else {
                standing + 2 * entry.gain + 2 * S::STYLE.futility_margin <= query.alpha
            };
            if is_hopeless && self.shared.is_selective {
                continue;
            }
            self.state.play(entry.mv);
            let score = -self.quiesce(query.child(query.depth - 1, query.alpha, query.beta));
            self.state.undo(entry.mv);
            if score > query.alpha {
                best_move = Some(S::code(entry.mv));
                self.extend_pv(entry.mv, query.height);
            }
            best = best.max(score);
        }
        if best_move.is_some() {
            self.remember(asked, best, best_move);
        }
        self.frames[query.height].moves = moves;
        best
    }

    /// The score and first move of a win by unbroken threats, if there is one and it is quick enough.
    pub(super) fn forced_win(&mut self, query: Query) -> Option<(i32, u32)> {
        if self.shared.sight == 0 {
            return None;
        }
        let mut nodes = 0;
        let found = self.state.forced_win(query.depth, &mut nodes).filter(|(_, plies)| *plies <= self.shared.sight);
        self.count_nodes(nodes);
        let effort = match query {
            // A win that is missed straight after the chosen move loses the game.
            Query { height: 1, depth: 1.., .. } if query.is_principal() => self.digging_effort(S::STYLE.digging_share),
            // A likely win is being proved, against defences that mostly leave the same threats.
            Query { alpha: DECISIVE..PROVEN, depth, .. } => (depth.max(0) + 1) as u64 * DUG_A_PLY_IN_A_PROOF,
            _ => 0,
        };
        let (mv, plies) = found.or_else(|| self.dig(effort))?;
        let win = Some(score::win_in(self.distance() + plies)).filter(|win| *win > query.alpha)?;
        self.frames[query.height].pv = vec![mv];
        Some((win, S::code(mv)))
    }

    pub(super) fn digging_effort(&self, share: u64) -> u64 {
        FEWEST_DUG + self.nodes_so_far() / share
    }

    /// Looks for a win by unbroken threats through about `left` nodes.
    pub(super) fn dig(&mut self, mut left: u64) -> Option<(S::Move, i32)> {
        while left > 0 && self.stop.is_none() {
            let mut nodes = 0;
            let outcome = self.state.dig(left.min(MOST_DUG_AT_ONCE), &mut nodes);
            self.count_nodes(nodes);
            if let ControlFlow::Break(found) = outcome {
                return found.filter(|(_, plies)| *plies <= self.shared.sight);
            }
            left = left.saturating_sub(nodes);
        }
        None
    }
}
