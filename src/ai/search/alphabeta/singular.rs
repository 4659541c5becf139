//! Singular extensions and multi-cut: whether the transposition table's move is the only good one.

use super::pvs::Node;
use super::searcher::{Query, Searcher};
use crate::ai::search::score::{DECISIVE, MAX_EVALUATION};
use crate::ai::search::transposition_table::{Bound, Entry};
use crate::ai::search::{Scored, Searchable};

impl<S: Searchable> Searcher<'_, S> {
    /// Tries the other moves briefly. Gives their best score if it is far below the table move's, or cuts off too.
    pub(super) fn singular_search(&mut self, node: &Node, mv: S::Move, entry: Entry) -> Option<i32> {
        let query = node.query;
        let is_worth_asking = self.shared.is_selective
            && S::PARAMETERS.is_thorough
            && query.depth >= self.tunables().singular_depth
            && entry.depth + 3 >= query.depth
            && entry.bound != Bound::Upper
            && entry.score.abs() < DECISIVE
            && (query.height as i32) < 2 * self.root_depth;
        if !is_worth_asking {
            return None;
        }
        let bar = entry.score - self.tunables().singular_margin * query.depth / 32;
        let mut trial =
            self.node(Query { depth: (query.depth - 1) / 2, alpha: bar - 1, beta: bar, ..query }, node.static_eval);
        trial.best = -MAX_EVALUATION;
        self.try_the_rest(&mut trial, &mut vec![Scored::quiet(mv, 0)], None);
        if trial.best < bar { Some(trial.best.min(query.beta - 1)) } else { (bar >= query.beta).then_some(bar) }
    }
}
