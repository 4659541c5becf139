//! Principal variation search. A node that skips moves never scores as lost, so no proof is invented.

use super::ordering::{Setting, pick};
use super::searcher::{NO_MOVE, Query, Searcher};
use super::selectivity::{self, Standing};
use crate::ai::Stop;
use crate::ai::search::score::{DECISIVE, INFINITE, LIKELY, MAX_EVALUATION, PROVEN};
use crate::ai::search::table::{Bound, Entry};
use crate::ai::search::{Coverage, Scored, Searchable};

/// From this depth, the game's costlier move scores pay for themselves.
const REFINING_DEPTH: i32 = 3;
const SINGULAR_DEPTH: i32 = 6;

/// A node whose moves are being tried.
struct Node {
    /// Its alpha rises with the best score.
    query: Query,
    /// `None` under a threat.
    standing: Option<Standing>,
    setting: Setting,
    /// The highest of its moves' own scores.
    likeliest: i32,
    best: i32,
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
        let query = Query { depth: self.root_depth, alpha, beta, height: 0, expects_cut: false };
        self.play(mv, 0);
        let is_thorough = S::STYLE.breadth.is_thorough;
        let is_reduced = self.shared.is_selective && rank > 1 && !(is_thorough && self.state.is_threatened());
        let reduction = selectivity::reduction(query, rank, 0, None, &S::STYLE) - i32::from(is_thorough);
        let score = self.search_child(query, rank == 0, if is_reduced { reduction } else { 0 });
        self.state.undo(mv);
        self.stop.map_or_else(|| Ok((score, [&[mv], &self.frames[1].pv[..]].concat())), Err)
    }

    fn search(&mut self, mut query: Query) -> i32 {
        // Long chains of threats decide games, so answering one costs no depth.
        query.depth += i32::from((query.height as i32) < 2 * self.root_depth && self.state.is_pressed());
        if query.depth <= 0 {
            return self.quiesce(Query { depth: 0, ..query });
        }
        if let Some(score) = self.enter(query) {
            return score;
        }
        let remembered = self.recollect();
        let trusted = remembered.filter(|entry| entry.settles(query.beta));
        if let Some(entry) =
            trusted.filter(|entry| !query.is_principal() && (entry.depth >= query.depth || entry.is_proof(query.beta)))
        {
            return entry.score;
        }
        let standing = self.stand(query);
        let remembered_move = remembered.map(|entry| entry.move_code).filter(|code| *code != NO_MOVE);
        if self.shared.is_selective {
            let informed = |standing: Standing| {
                let better =
                    remembered.filter(|entry| entry.settles(standing.evaluation) && entry.score.abs() < DECISIVE);
                Standing { evaluation: better.map_or(standing.evaluation, |entry| entry.score), ..standing }
            };
            if let Some(score) = standing.and_then(|standing| self.cut_off_early(query, informed(standing))) {
                return score;
            }
            // A node that no search has needed yet is probably not worth its depth.
            let is_new = remembered_move.is_none() && (query.expects_cut || query.is_principal());
            query.depth -= i32::from(query.depth >= 4 && is_new && standing.is_some());
        }
        let mut node = self.node(query, standing);
        if let Some((win, code)) = standing.and_then(|_| self.forced_win(query)) {
            // Unless that settles the question, the search goes on for a quicker win.
            (node.best, node.best_move, node.query.alpha) = (win, Some(code), win);
        }
        let mut moves = std::mem::take(&mut self.frames[query.height].moves);
        moves.clear();
        if let Some(first) = remembered_move
            .filter(|_| standing.is_some() && node.best < query.beta)
            .and_then(|code| self.state.recall(code))
        {
            let extension = match remembered.and_then(|entry| self.singularity(&node, first.mv, entry)) {
                Some(rival) if rival >= query.beta && rival < DECISIVE => return rival,
                Some(_) => 1,
                None => 0,
            };
            moves.push(first);
            self.try_move(&mut node, &moves, extension);
        }
        if node.best < query.beta && self.stop.is_none() {
            self.try_the_rest(&mut node, &mut moves, remembered_move);
        }
        self.frames[query.height].moves = moves;
        self.remember(query, node.best, node.best_move.or(remembered_move));
        node.best
    }

    fn stand(&mut self, query: Query) -> Option<Standing> {
        let evaluation = (!self.state.is_threatened()).then(|| self.evaluate());
        self.frames[query.height].evaluation = evaluation;
        let earlier = query.height.checked_sub(2).and_then(|height| self.frames[height].evaluation);
        evaluation
            .map(|evaluation| Standing { evaluation, is_improving: earlier.is_none_or(|earlier| evaluation > earlier) })
    }

    fn node(&self, query: Query, standing: Option<Standing>) -> Node {
        let last_moves = [0, 1].map(|back| self.frames[query.height - back].arrival);
        Node {
            query,
            standing,
            setting: Setting::new(query.height, last_moves),
            likeliest: 0,
            best: -INFINITE,
            best_move: None,
        }
    }

    /// A position far outside the window, or above it even after a pass, is not worth a full search.
    fn cut_off_early(&mut self, query: Query, standing: Standing) -> Option<i32> {
        if query.is_principal() || query.beta.abs() >= DECISIVE {
            return None;
        } else if standing.is_far_above(query, &S::STYLE) && !self.state.is_pressed() {
            return Some((standing.evaluation + query.beta) / 2);
        } else if standing.is_far_below(query) {
            return Some(self.quiesce(Query { depth: 0, ..query })).filter(|score| *score <= query.alpha);
        }
        let follows_pass = self.frames[query.height].arrival == NO_MOVE;
        if query.depth < 2 || standing.evaluation < query.beta || follows_pass || !self.state.try_pass() {
            return None;
        }
        self.frames[query.height + 1].arrival = NO_MOVE;
        let depth = query.depth - standing.pass_reduction(query, &S::STYLE);
        let score = -self.search(query.child(depth, query.alpha, query.beta));
        self.state.undo_pass();
        (score >= query.beta).then_some(score.min(MAX_EVALUATION).max(query.beta))
    }

    /// Tries the other moves briefly. Gives their best score if it is far below the table move's, or cuts off too.
    fn singularity(&mut self, node: &Node, mv: S::Move, entry: Entry) -> Option<i32> {
        let query = node.query;
        let is_worth_asking = self.shared.is_selective
            && S::STYLE.breadth.is_thorough
            && query.depth >= SINGULAR_DEPTH
            && entry.depth + 3 >= query.depth
            && entry.bound != Bound::Upper
            && entry.score.abs() < DECISIVE
            && (query.height as i32) < 2 * self.root_depth;
        if !is_worth_asking {
            return None;
        }
        let bar = entry.score - S::STYLE.futility_margin * query.depth / 32;
        let mut trial =
            self.node(Query { depth: (query.depth - 1) / 2, alpha: bar - 1, beta: bar, ..query }, node.standing);
        trial.best = -MAX_EVALUATION;
        self.try_the_rest(&mut trial, &mut vec![Scored::quiet(mv, 0)], None);
        if trial.best < bar { Some(trial.best.min(query.beta - 1)) } else { (bar >= query.beta).then_some(bar) }
    }

    /// `moves` holds those tried so far.
    fn try_the_rest(&mut self, node: &mut Node, moves: &mut Vec<Scored<S::Move>>, remembered_move: Option<u32>) {
        let first = moves.pop();
        let coverage = self.state.moves(moves);
        if node.query.depth >= REFINING_DEPTH && node.standing.is_some() {
            self.state.refine(moves);
        }
        let is_forced = node.standing.is_none() && moves.len() <= S::STYLE.forced_replies;
        node.likeliest = moves.iter().map(|entry| entry.score).max().unwrap_or(0);
        self.ordering.rank::<S>(moves, node.setting);
        if let Some(first) = first {
            moves.retain(|entry| entry.mv != first.mv);
            moves.insert(0, first);
        } else if let Some(entry) = moves.iter_mut().find(|entry| Some(S::code(entry.mv)) == remembered_move) {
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
        for index in start..moves.len() {
            let Some(entry) = pick(moves, index) else { break };
            let needs_every_move =
                node.query.alpha <= -DECISIVE || (node.query.alpha >= DECISIVE && S::STYLE.breadth.is_thorough);
            let may_skip = self.shared.is_selective && index > 0 && !needs_every_move && entry.gain <= 0;
            if let Some(standing) = node.standing.filter(|_| may_skip) {
                let (query, is_safe) = (node.query, node.best > -DECISIVE);
                let merit = -selectivity::doubt(node.likeliest, entry.score, &S::STYLE);
                let reduction = selectivity::reduction(query, index, merit, node.standing, &S::STYLE);
                let depth = (query.depth - 1 - reduction).max(0);
                let lateness = if is_safe { index } else { index / S::STYLE.breadth.persistence };
                let is_futile = is_safe && query.alpha < DECISIVE && standing.is_futile(query, depth, &S::STYLE);
                if is_futile || standing.is_too_late(query, lateness, &S::STYLE) {
                    node.best = node.best.max(standing.evaluation.min(query.alpha));
                    break;
                } else if is_safe && selectivity::is_too_costly(entry.gain, depth + 1, &S::STYLE) {
                    continue;
                }
            }
            self.try_move(node, &moves[..=index], extension);
            if node.best >= node.query.beta || self.stop.is_some() {
                break;
            }
        }
    }

    /// Tries the last of `moves`.
    fn try_move(&mut self, node: &mut Node, moves: &[Scored<S::Move>], extension: i32) {
        let (query, index) = (node.query, moves.len() - 1);
        let Scored { mv, gain, score: promise } = moves[index];
        self.play(mv, query.height);
        let mut reduction = 0;
        if self.shared.is_selective && query.depth >= 2 && index > usize::from(query.is_principal()) {
            let history = self.ordering.history::<S>(node.setting, S::code(mv));
            let merit = 2 * history - selectivity::doubt(node.likeliest, promise, &S::STYLE);
            let relief = i32::from(gain > 0) + i32::from(S::STYLE.breadth.is_thorough && self.state.is_threatened());
            reduction = selectivity::reduction(query, index, merit, node.standing, &S::STYLE) - relief;
        }
        let score = self.search_child(Query { depth: query.depth + extension, ..query }, index == 0, reduction);
        self.state.undo(mv);
        node.best = node.best.max(score);
        if score > query.alpha && self.stop.is_none() {
            node.best_move = Some(S::code(mv));
            if query.is_principal() {
                self.extend_pv(mv, query.height);
            }
            if score >= query.beta {
                self.ordering.reward::<S>(moves, query.depth, node.setting);
            } else {
                node.query.alpha = score;
            }
        }
    }

    /// Scores the move just played: cheaply first, and in full only if it may raise alpha.
    fn search_child(&mut self, query: Query, is_first: bool, reduction: i32) -> i32 {
        let Query { depth, alpha, beta, .. } = query;
        if !is_first {
            let reduction = reduction.min(depth - 1 - i32::from(S::STYLE.breadth.is_thorough)).max(0);
            let probe = query.child(depth - 1, alpha, alpha + 1);
            let expects_cut = probe.expects_cut || reduction > 0;
            let mut score = -self.search(Query { depth: probe.depth - reduction, expects_cut, ..probe });
            if score > alpha && reduction > 0 {
                score = -self.search(probe);
            }
            if score <= alpha || !query.is_principal() {
                return score;
            }
        }
        -self.search(query.child(depth - 1, alpha, beta))
    }
}
