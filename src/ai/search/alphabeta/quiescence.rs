//! Quiescence search: beyond the horizon, only captures and answers to threats are followed, with delta pruning.

use super::move_ordering::pick;
use super::searcher::{Query, Searcher};
use crate::ai::search::score::{DECISIVE, INFINITE, LIKELY};
use crate::ai::search::{Coverage, Searchable};

const DEEPEST: i32 = -12;

impl<S: Searchable> Searcher<'_, S> {
    pub(super) fn quiesce(&mut self, mut query: Query) -> i32 {
        if let Some(score) = self.enter(query) {
            return score;
        }
        let table_entry = self.probe().filter(|entry| !query.is_pv() && entry.settles(query.beta));
        if let Some(entry) = table_entry {
            return entry.score;
        }
        let is_threatened = self.state.is_threatened() && query.depth > DEEPEST;
        let mut best = if is_threatened { -INFINITE } else { self.evaluate() };
        if best >= query.beta || query.depth <= DEEPEST {
            return best;
        }
        if !is_threatened && let Some((win, code)) = self.forced_win(query) {
            // Stored as a lower bound, since a quicker win may exist.
            self.store(Query { beta: win, ..query }, win, Some(code));
            return win;
        }
        let mut moves = std::mem::take(&mut self.frames[query.height].moves);
        moves.clear();
        if !is_threatened {
            self.state.captures(&mut moves);
        } else if self.state.moves(&mut moves) != Coverage::Complete {
            best = -LIKELY;
        }
        let (asked, stand_pat, mut best_move) = (query, best, None);
        for index in 0..moves.len() {
            query.alpha = query.alpha.max(best);
            let Some(entry) = pick(&mut moves, index).filter(|_| best < query.beta && self.stop.is_none()) else {
                break;
            };
            let is_hopeless = if is_threatened {
                entry.gain <= 0 && index >= 2 && best > -DECISIVE
            } else {
                stand_pat + 2 * entry.gain + self.tunables().delta_margin <= query.alpha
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
            self.store(asked, best, best_move);
        }
        self.frames[query.height].moves = moves;
        best
    }
}
