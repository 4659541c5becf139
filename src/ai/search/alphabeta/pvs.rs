//! Principal variation search (PVS). A node that skips moves never scores as lost, so no proof is invented.

use super::move_ordering::{HistoryKey, pick};
use super::pruning::{StaticEval, fails_see};
use super::reductions::{hindsight, late_move_reduction, policy_reduction};
use super::searcher::{NO_MOVE, Query, Searcher};
use crate::ai::Stop;
use crate::ai::search::score::{DECISIVE, INFINITE, LIKELY, PROVEN};
use crate::ai::search::{Coverage, Scored, Searchable, ThreatSearch};

/// A node whose moves are being tried.
pub struct Node {
    /// Its alpha rises with the best score.
    pub query: Query,
    /// `None` under a threat.
    pub static_eval: Option<StaticEval>,
    history_key: HistoryKey,
    /// The highest of its moves' own scores.
    likeliest: i32,
    pub best: i32,
    best_move: Option<u32>,
}

impl<S: Searchable> Searcher<'_, S> {
    /// The score is exact if it is within the window. `rank` counts the moves that look better.
    pub fn search_root_move(
        &mut self,
        mv: S::Move,
        depth: u32,
        (alpha, beta): (i32, i32),
        rank: usize,
    ) -> Result<(i32, Vec<S::Move>), Stop> {
        self.begin(depth);
        let query = Query { depth: self.root_depth, alpha, beta, height: 0, is_cut_node: false, reduction: 0 };
        self.play(mv, 0);
        let is_thorough = S::PARAMETERS.is_thorough;
        let is_reduced = self.shared.is_selective && rank > 1 && !(is_thorough && self.state.is_threatened());
        let reduction = late_move_reduction(query, rank, 0, None, self.tunables()) - i32::from(is_thorough);
        let score = self.search_child(query, rank == 0, if is_reduced { reduction } else { 0 });
        self.state.undo(mv);
        self.stop.map_or_else(|| Ok((score, [&[mv], &self.frames[1].pv[..]].concat())), Err)
    }

    pub(super) fn search(&mut self, mut query: Query) -> i32 {
        // Long chains of threats decide games, so answering one costs no depth.
        query.depth +=
            i32::from((query.height as i32) < 2 * self.root_depth && S::ThreatSearch::is_pressed(&self.state));
        if query.depth <= 0 {
            return self.quiesce(Query { depth: 0, ..query });
        }
        if let Some(score) = self.enter(query) {
            return score;
        }
        let table_entry = self.probe();
        let trusted = table_entry.filter(|entry| entry.settles(query.beta));
        if let Some(entry) =
            trusted.filter(|entry| !query.is_pv() && (entry.depth >= query.depth || entry.is_proof(query.beta)))
        {
            return entry.score;
        }
        let static_eval = self.static_eval(query);
        if let (Some(own), Some(parent)) = (static_eval, self.frames[query.height - 1].evaluation) {
            query.depth += hindsight(query, own.evaluation + parent, self.tunables());
        }
        let table_move = table_entry.map(|entry| entry.move_code).filter(|code| *code != NO_MOVE);
        if self.shared.is_selective {
            let informed = |static_eval: StaticEval| {
                let better =
                    table_entry.filter(|entry| entry.settles(static_eval.evaluation) && entry.score.abs() < DECISIVE);
                StaticEval { evaluation: better.map_or(static_eval.evaluation, |entry| entry.score), ..static_eval }
            };
            if let Some(score) = static_eval.and_then(|static_eval| self.prune_node(query, informed(static_eval))) {
                return score;
            }
            // Internal iterative reduction: a node that no search has needed yet is probably not worth its depth.
            let is_new = table_move.is_none() && (query.is_cut_node || query.is_pv());
            query.depth -= i32::from(query.depth >= self.tunables().iir_depth && is_new && static_eval.is_some());
        }
        let mut node = self.node(query, static_eval);
        if let Some((win, code)) = static_eval.and_then(|_| self.forced_win(query)) {
            // Unless that settles the question, the search goes on for a quicker win.
            (node.best, node.best_move, node.query.alpha) = (win, Some(code), win);
        }
        let mut moves = std::mem::take(&mut self.frames[query.height].moves);
        moves.clear();
        if let Some(first) = table_move
            .filter(|_| static_eval.is_some() && node.best < query.beta)
            .and_then(|code| self.state.decode(code))
        {
            let extension = match table_entry.and_then(|entry| self.singular_search(&node, first.mv, entry)) {
                Some(rival) if rival >= query.beta && rival < DECISIVE => return rival,
                Some(_) => 1,
                None => 0,
            };
            moves.push(first);
            self.try_move(&mut node, &moves, extension);
        } else if static_eval.is_some() && node.best < query.beta {
            self.try_best_capture(&mut node, &mut moves);
        }
        if node.best < query.beta && self.stop.is_none() {
            self.try_the_rest(&mut node, &mut moves, table_move);
        }
        self.frames[query.height].moves = moves;
        self.store(query, node.best, node.best_move.or(table_move));
        node.best
    }

    fn static_eval(&mut self, query: Query) -> Option<StaticEval> {
        let evaluation = (!self.state.is_threatened()).then(|| self.evaluate());
        self.frames[query.height].evaluation = evaluation;
        let earlier = query.height.checked_sub(2).and_then(|height| self.frames[height].evaluation);
        evaluation.map(|evaluation| StaticEval {
            evaluation,
            is_improving: earlier.is_none_or(|earlier| evaluation > earlier),
        })
    }

    pub(super) fn node(&self, query: Query, static_eval: Option<StaticEval>) -> Node {
        let last_moves = [0, 1].map(|back| self.frames[query.height - back].arrival);
        Node {
            query,
            static_eval,
            history_key: HistoryKey::new(query.height, last_moves),
            likeliest: 0,
            best: -INFINITE,
            best_move: None,
        }
    }

    /// A position far outside the window, or above it even after a null move, is not worth a full search.
    fn prune_node(&mut self, query: Query, static_eval: StaticEval) -> Option<i32> {
        if query.is_pv() || query.beta.abs() >= DECISIVE {
            return None;
        } else if static_eval.is_reverse_futile(query, self.tunables()) && !S::ThreatSearch::is_pressed(&self.state) {
            return Some((static_eval.evaluation + query.beta) / 2);
        } else if static_eval.may_razor(query, self.tunables()) {
            return Some(self.quiesce(Query { depth: 0, ..query })).filter(|score| *score <= query.alpha);
        }
        self.null_move_cutoff(query, static_eval.evaluation)
    }

    /// Staged move generation: a large capture often cuts off, and then the policy need not judge the other moves.
    /// Leaves it in `moves` if it was tried.
    fn try_best_capture(&mut self, node: &mut Node, moves: &mut Vec<Scored<S::Move>>) {
        let least_gain = self.tunables().staged_gain;
        if least_gain > 0 {
            self.state.captures(moves);
        }
        let best = moves.drain(..).max_by_key(|entry| entry.score);
        if let Some(best) = best.filter(|best| best.gain >= least_gain) {
            moves.push(best);
            self.try_move(node, moves, 0);
        }
    }

    /// `moves` holds those tried so far.
    pub(super) fn try_the_rest(&mut self, node: &mut Node, moves: &mut Vec<Scored<S::Move>>, table_move: Option<u32>) {
        let first = moves.pop();
        let coverage = self.state.moves(moves);
        if node.query.depth >= self.tunables().policy_depth && node.static_eval.is_some() {
            self.state.apply_policy(moves);
        }
        let is_forced = node.static_eval.is_none() && moves.len() <= S::PARAMETERS.forced_replies;
        node.likeliest = moves.iter().map(|entry| entry.score).max().unwrap_or(0);
        self.ordering.rank::<S>(moves, node.history_key, self.tunables());
        if let Some(first) = first {
            moves.retain(|entry| entry.mv != first.mv);
            moves.insert(0, first);
        } else if let Some(entry) = moves.iter_mut().find(|entry| Some(S::code(entry.mv)) == table_move) {
            entry.score = i32::MAX;
        }
        self.try_in_order(node, moves, usize::from(first.is_some()), is_forced.into());
        // The unlikely moves are tried only when the question is whether the loss is proven.
        if node.best <= -PROVEN
            && node.best < node.query.beta
            && node.query.alpha < -LIKELY
            && coverage == Coverage::Likeliest
        {
            let tried = std::mem::take(moves);
            self.state.all_moves(moves);
            moves.retain(|entry| tried.iter().all(|old| old.mv != entry.mv));
            self.try_in_order(node, moves, 0, 0);
        } else if coverage != Coverage::Complete && node.best < node.query.beta {
            node.best = node.best.max(-LIKELY);
        }
    }

    fn try_in_order(&mut self, node: &mut Node, moves: &mut [Scored<S::Move>], start: usize, extension: i32) {
        let (mut index, mut end) = (start, moves.len());
        while let Some(entry) = pick(&mut moves[..end], index) {
            let needs_every_move =
                node.query.alpha <= -DECISIVE || (node.query.alpha >= DECISIVE && S::PARAMETERS.is_thorough);
            let may_skip = self.shared.is_selective && index > 0 && !needs_every_move && entry.gain <= 0;
            if let Some(static_eval) = node.static_eval.filter(|_| may_skip && !self.state.is_forcing(entry.mv)) {
                let (query, is_safe) = (node.query, node.best > -DECISIVE);
                let merit = -policy_reduction::<S>(node.likeliest, entry.score, self.tunables());
                let reduction = late_move_reduction(query, index, merit, node.static_eval, self.tunables());
                let depth = (query.depth - 1 - reduction).max(0);
                let lateness = if is_safe { index } else { index / self.tunables().persistence as usize };
                let is_futile =
                    is_safe && query.alpha < DECISIVE && static_eval.is_futile(query, depth, self.tunables());
                if is_futile || static_eval.is_late_move(query, lateness, self.tunables()) {
                    node.best = node.best.max(static_eval.evaluation.min(query.alpha));
                    end = index + itertools::partition(&mut moves[index..end], |rest| self.state.is_forcing(rest.mv));
                    continue;
                } else if is_safe && fails_see(entry.gain, depth + 1, self.tunables()) {
                    index += 1;
                    continue;
                }
            }
            self.try_move(node, &moves[..=index], extension);
            if node.best >= node.query.beta || self.stop.is_some() {
                break;
            }
            index += 1;
        }
    }

    /// Tries the last of `moves`.
    fn try_move(&mut self, node: &mut Node, moves: &[Scored<S::Move>], extension: i32) {
        let (query, index) = (node.query, moves.len() - 1);
        let Scored { mv, gain, score: move_score } = moves[index];
        self.play(mv, query.height);
        let mut reduction = 0;
        if self.shared.is_selective && query.depth >= 2 && index > usize::from(query.is_pv()) {
            let history = self.ordering.history(node.history_key, S::code(mv), self.tunables());
            let merit = 2 * history - policy_reduction::<S>(node.likeliest, move_score, self.tunables());
            let relief = i32::from(gain > 0) + i32::from(S::PARAMETERS.is_thorough && self.state.is_threatened());
            reduction = late_move_reduction(query, index, merit, node.static_eval, self.tunables()) - relief;
        }
        let extension = extension.max(self.check_extension(node, gain));
        let score = self.search_child(Query { depth: query.depth + extension, ..query }, index == 0, reduction);
        self.state.undo(mv);
        node.best = node.best.max(score);
        if score > query.alpha && self.stop.is_none() {
            node.best_move = Some(S::code(mv));
            if query.is_pv() {
                self.extend_pv(mv, query.height);
            }
            if score >= query.beta {
                self.ordering.reward::<S>(moves, query.depth, node.history_key, self.tunables());
            } else {
                node.query.alpha = score;
            }
        }
    }

    /// For the move just played. A check that answers a check gets none, or such lines would never end.
    fn check_extension(&self, node: &Node, gain: i32) -> i32 {
        let may_extend = gain >= 0 && node.static_eval.is_some() && (node.query.height as i32) < 2 * self.root_depth;
        if may_extend && self.state.is_threatened() { self.tunables().check_extension } else { 0 }
    }

    /// Scores the move just played: cheaply first, and in full only if it may raise alpha.
    fn search_child(&mut self, query: Query, is_first: bool, reduction: i32) -> i32 {
        let Query { depth, alpha, beta, .. } = query;
        if !is_first {
            let reduction = reduction.min(depth - 1 - i32::from(S::PARAMETERS.is_thorough)).max(0);
            let probe = query.child(depth - 1, alpha, alpha + 1);
            let is_cut_node = probe.is_cut_node || reduction > 0;
            let mut score = -self.search(Query { depth: probe.depth - reduction, is_cut_node, reduction, ..probe });
            if score > alpha && reduction > 0 {
                score = -self.search(probe);
            }
            if score <= alpha || !query.is_pv() {
                return score;
            }
        }
        -self.search(query.child(depth - 1, alpha, beta))
    }
}
