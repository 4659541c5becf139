//! Principal variation search with quiescence. Pruning never invents a proof.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::ordering::{Ordering, pick};
use crate::ai::Stop;
use crate::ai::search::score::{self, DECISIVE, INFINITE, MAX_EVALUATION, PROVEN};
use crate::ai::search::table::{Bound, Entry};
use crate::ai::search::{Coverage, End, Monitor, Scored, Searchable, Table};

pub const MAX_HEIGHT: usize = 120;
const QUIESCENCE_DEPTH: i32 = 10;
/// Pruning by the evaluation applies at this depth and below.
const FUTILITY_DEPTH: i32 = 4;
const NO_MOVE: u32 = 0xf_ffff;

pub struct Shared<'a> {
    pub table: &'a Table,
    pub monitor: &'a dyn Monitor,
    pub node_limit: u64,
    pub is_selective: bool,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

/// What a node is asked.
#[derive(Clone, Copy)]
struct Query {
    depth: i32,
    alpha: i32,
    beta: i32,
    height: usize,
}

impl Query {
    fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        Self { depth, alpha: -beta, beta: -alpha, height: self.height + 1 }
    }

    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

pub struct Searcher<'a, S: Searchable> {
    pub state: S,
    shared: &'a Shared<'a>,
    ordering: Ordering,
    /// By height, so that no node allocates.
    move_lists: Vec<Vec<Scored<S::Move>>>,
    pvs: Vec<Vec<S::Move>>,
    root_ply: i32,
    root_depth: i32,
    uncounted_nodes: u64,
    /// The height at which a pass was just made.
    passed_at: Option<usize>,
    stop: Option<Stop>,
}

impl<'a, S: Searchable> Searcher<'a, S> {
    pub fn new(state: S, shared: &'a Shared<'a>) -> Self {
        Self {
            root_ply: state.ply(),
            state,
            shared,
            ordering: Ordering::new(),
            move_lists: vec![Vec::new(); MAX_HEIGHT + 1],
            pvs: vec![Vec::new(); MAX_HEIGHT + 2],
            root_depth: 0,
            uncounted_nodes: 0,
            passed_at: None,
            stop: None,
        }
    }

    /// The score is exact if it is above `alpha`. `rank` counts the moves that look better.
    pub fn search_root_move(
        &mut self,
        mv: S::Move,
        depth: u32,
        alpha: i32,
        rank: usize,
    ) -> Result<(i32, Vec<S::Move>), Stop> {
        self.root_depth = depth as i32;
        let query = Query { depth: self.root_depth, alpha, beta: INFINITE, height: 0 };
        self.state.play(mv);
        let score = self.search_child(query, alpha == -INFINITE, self.reduction(query, rank) / 2);
        self.state.undo(mv);
        self.stop.map_or_else(|| Ok((score, [&[mv], &self.pvs[1][..]].concat())), Err)
    }

    pub fn flush_nodes(&mut self) {
        self.shared.nodes.fetch_add(std::mem::take(&mut self.uncounted_nodes), Relaxed);
    }

    fn count_node(&mut self) {
        self.uncounted_nodes += 1;
        let may_stop = self.root_depth > 1 && self.stop.is_none();
        if may_stop && self.shared.nodes.load(Relaxed) + self.uncounted_nodes >= self.shared.node_limit {
            self.stop = Some(Stop::Nodes);
        } else if may_stop && self.uncounted_nodes >= S::STYLE.poll_interval {
            self.flush_nodes();
            self.stop = if self.shared.finished.load(Relaxed) {
                Some(Stop::Complete)
            } else {
                self.shared.monitor.interruption()
            };
        }
    }

    fn distance(&self) -> i32 {
        self.state.ply() - self.root_ply
    }

    fn evaluate(&self) -> i32 {
        self.state.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Starts a node, and scores it if that needs no search.
    fn enter(&mut self, query: Query) -> Option<i32> {
        self.pvs[query.height].clear();
        self.count_node();
        let known = self.state.end().map(End::score).or_else(|| self.state.foresee());
        let cut_short = || (self.stop.is_some() || query.height >= MAX_HEIGHT).then(|| self.evaluate());
        known.map(|score| score::earlier(score, self.distance())).or_else(cut_short)
    }

    fn search(&mut self, mut query: Query) -> i32 {
        let is_threatened = self.state.is_threatened();
        if is_threatened && (query.height as i32) < 2 * self.root_depth {
            query.depth += 1;
        }
        if query.depth <= 0 {
            return self.quiesce(Query { depth: 0, ..query });
        }
        if let Some(score) = self.enter(query) {
            return score;
        }
        if score::win_in(self.distance() + 1) <= query.alpha {
            return query.alpha;
        }
        let remembered = self.shared.table.get(self.state.key());
        if let Some(entry) = remembered.filter(|entry| !query.is_principal() && entry.depth >= query.depth) {
            let score = score::earlier(entry.score, self.distance());
            if if score >= query.beta { entry.bound != Bound::Upper } else { entry.bound != Bound::Lower } {
                return score;
            }
        }
        let may_prune =
            self.shared.is_selective && !is_threatened && !query.is_principal() && query.beta.abs() < DECISIVE;
        let standing = may_prune.then(|| self.evaluate());
        if let Some(score) = standing.and_then(|standing| self.cut_off_early(query, standing)) {
            return score;
        }
        let mut moves = std::mem::take(&mut self.move_lists[query.height]);
        moves.clear();
        let coverage = self.state.moves(&mut moves);
        self.ordering.rank::<S>(&mut moves, remembered.map(|entry| entry.move_code), query.height);
        let (mut best, mut best_move) = self.try_moves(query, &mut moves, standing, !is_threatened);
        if best <= -PROVEN && best < query.beta && coverage == Coverage::Likeliest {
            moves.clear();
            self.state.all_moves(&mut moves);
            (best, best_move) = self.try_moves(query, &mut moves, None, true);
        } else if coverage == Coverage::Sample {
            best = best.max(-DECISIVE);
        }
        self.move_lists[query.height] = moves;
        self.remember(query, best, best_move.or(remembered.map(|entry| entry.move_code)));
        best
    }

    /// A position far above beta, or above it even after a pass, is not worth a full search.
    fn cut_off_early(&mut self, query: Query, standing: i32) -> Option<i32> {
        if query.depth <= FUTILITY_DEPTH && standing - S::STYLE.futility_margin * query.depth >= query.beta {
            return Some(standing);
        }
        if query.depth < 3 || standing < query.beta || self.passed_at == Some(query.height) || !self.state.try_pass() {
            return None;
        }
        let outer_pass = self.passed_at.replace(query.height + 1);
        let score = -self.search(query.child(query.depth - 3 - query.depth / 4, query.alpha, query.beta));
        self.passed_at = outer_pass;
        self.state.undo_pass();
        (score >= query.beta).then_some(score.min(MAX_EVALUATION).max(query.beta))
    }

    /// The best score, and the code of the move that raised alpha. `standing` is given where pruning is allowed.
    fn try_moves(
        &mut self,
        mut query: Query,
        moves: &mut [Scored<S::Move>],
        standing: Option<i32>,
        may_reduce: bool,
    ) -> (i32, Option<u32>) {
        let (mut best, mut best_move) = (-INFINITE, None);
        let is_futile = |index: usize, query: Query, standing: i32| {
            let is_late = index as i32 >= 6 + 3 * query.depth * query.depth;
            query.depth <= FUTILITY_DEPTH
                && (is_late || standing + S::STYLE.futility_margin * (query.depth + 1) <= query.alpha)
        };
        for index in 0..moves.len() {
            let Some(Scored { mv, gain, .. }) = pick(moves, index) else { break };
            if gain == 0 && best > -DECISIVE && standing.is_some_and(|standing| is_futile(index, query, standing)) {
                best = best.max(standing.unwrap_or(best).min(query.alpha));
                break;
            }
            self.state.play(mv);
            let reduction =
                if gain == 0 && may_reduce && !self.state.is_threatened() { self.reduction(query, index) } else { 0 };
            let score = self.search_child(query, index == 0, reduction);
            self.state.undo(mv);
            if self.stop.is_some() {
                return (0, None);
            }
            best = best.max(score);
            if score > query.alpha {
                (query.alpha, best_move) = (score, Some(S::code(mv)));
                self.extend_pv(mv, query.height);
                if score >= query.beta {
                    self.ordering.reward::<S>(&moves[..=index], query.depth, query.height);
                    break;
                }
            }
        }
        (best, best_move)
    }

    fn reduction(&self, query: Query, index: usize) -> i32 {
        if !self.shared.is_selective || query.depth < 3 || index < 3 {
            return 0;
        }
        let reduction = (query.depth.ilog2() * index.ilog2() + 3) as i32 / 4 - i32::from(query.is_principal());
        reduction.clamp(0, query.depth - 2)
    }

    /// Scores the move just played: cheaply first, and in full only if it may raise alpha.
    fn search_child(&mut self, query: Query, is_first: bool, reduction: i32) -> i32 {
        let Query { depth, alpha, beta, .. } = query;
        if !is_first {
            let mut score = -self.search(query.child(depth - 1 - reduction, alpha, alpha + 1));
            if score > alpha && reduction > 0 {
                score = -self.search(query.child(depth - 1, alpha, alpha + 1));
            }
            if score <= alpha || score >= beta {
                return score;
            }
        }
        -self.search(query.child(depth - 1, alpha, beta))
    }

    fn extend_pv(&mut self, mv: S::Move, height: usize) {
        let (upper, lower) = self.pvs.split_at_mut(height + 1);
        upper[height].clear();
        upper[height].push(mv);
        upper[height].extend_from_slice(&lower[0]);
    }

    fn remember(&self, query: Query, best: i32, move_code: Option<u32>) {
        let bound = match best {
            _ if self.stop.is_some() => return,
            _ if best >= query.beta => Bound::Lower,
            _ if best <= query.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        // A ruling on a repetition depends on the path, so only the move is kept.
        let depth = if best.abs() == DECISIVE { 0 } else { query.depth };
        let entry = Entry {
            move_code: move_code.unwrap_or(NO_MOVE),
            score: score::earlier(best, -self.distance()),
            depth,
            bound,
        };
        self.shared.table.put(self.state.key(), entry);
    }

    /// Follows forcing moves, and every answer to a threat, until the evaluation can be trusted.
    fn quiesce(&mut self, mut query: Query) -> i32 {
        if let Some(score) = self.enter(query) {
            return score;
        }
        let is_threatened = self.state.is_threatened() && query.depth > -QUIESCENCE_DEPTH;
        let mut best = if is_threatened { -INFINITE } else { self.evaluate() };
        if best >= query.beta || query.depth <= -QUIESCENCE_DEPTH {
            return best;
        }
        let mut moves = std::mem::take(&mut self.move_lists[query.height]);
        moves.clear();
        if !is_threatened {
            self.state.forcing_moves(&mut moves);
        } else if self.state.moves(&mut moves) != Coverage::Complete {
            best = -DECISIVE;
        }
        for index in 0..moves.len() {
            query.alpha = query.alpha.max(best);
            let Some(Scored { mv, .. }) = pick(&mut moves, index).filter(|_| best < query.beta && self.stop.is_none())
            else {
                break;
            };
            self.state.play(mv);
            let score = -self.quiesce(query.child(query.depth - 1, query.alpha, query.beta));
            self.state.undo(mv);
            if score > query.alpha {
                self.extend_pv(mv, query.height);
            }
            best = best.max(score);
        }
        self.move_lists[query.height] = moves;
        best
    }
}
