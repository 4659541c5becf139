//! Null move pruning: a position that holds beta even after a pass needs no full search.

use super::searcher::{NO_MOVE, Query, Searcher};
use crate::ai::search::score::MAX_EVALUATION;
use crate::ai::search::{NullMove, Searchable};

impl<S: Searchable> Searcher<'_, S> {
    pub(super) fn null_move_cutoff(&mut self, query: Query, evaluation: i32) -> Option<i32> {
        let follows_null_move = self.frames[query.height].arrival == NO_MOVE;
        if query.depth < 2 || evaluation < query.beta || follows_null_move || !S::NullMove::make(&mut self.state) {
            return None;
        }
        self.frames[query.height + 1].arrival = NO_MOVE;
        let tunables = self.tunables();
        let reduction = tunables.null_move_reduction
            + query.depth / 3
            + ((evaluation - query.beta) / tunables.null_move_margin).min(3);
        let score = -self.search(query.child(query.depth - reduction, query.alpha, query.beta));
        S::NullMove::unmake(&mut self.state);
        (score >= query.beta).then_some(score.min(MAX_EVALUATION).max(query.beta))
    }
}
