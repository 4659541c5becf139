//! One thread's search: its position, its memory of the current line, and its budget.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::move_ordering::MoveOrdering;
use crate::ai::Stop;
use crate::ai::search::score::{self, DECISIVE, MAX_EVALUATION};
use crate::ai::search::transposition_table::{Bound, Entry};
use crate::ai::search::{Monitor, Scored, Searchable, TranspositionTable, Tunables};

pub const MAX_HEIGHT: usize = 120;
pub const NO_MOVE: u32 = 0xf_ffff;

pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub monitor: &'a dyn Monitor,
    pub node_limit: u64,
    pub tunables: Tunables,
    /// Longer wins by unbroken threats are overlooked.
    pub sight: i32,
    pub is_selective: bool,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Query {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub height: usize,
    /// Whether a move is expected to reach `beta`.
    pub is_cut_node: bool,
    /// The plies that the move which led here lost for coming late.
    pub reduction: i32,
}

impl Query {
    pub fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        let is_cut_node = beta - alpha == 1 && !self.is_cut_node;
        Self { depth, alpha: -beta, beta: -alpha, height: self.height + 1, is_cut_node, reduction: 0 }
    }

    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// What is kept for each height, so that no node allocates.
#[derive(Clone, Default)]
pub struct Frame<M> {
    pub moves: Vec<Scored<M>>,
    pub pv: Vec<M>,
    /// The code of the move that led here, or [`NO_MOVE`] for a null move.
    pub arrival: u32,
    pub evaluation: Option<i32>,
}

pub struct Searcher<'a, S: Searchable> {
    pub state: S,
    pub(super) shared: &'a Shared<'a>,
    pub(super) ordering: MoveOrdering,
    pub(super) frames: Vec<Frame<S::Move>>,
    pub(super) root_depth: i32,
    pub(super) stop: Option<Stop>,
    root_ply: i32,
    uncounted_nodes: u64,
}

impl<'a, S: Searchable> Searcher<'a, S> {
    pub fn new(state: S, shared: &'a Shared<'a>) -> Self {
        Self {
            root_ply: state.ply(),
            state,
            shared,
            ordering: MoveOrdering::new(),
            frames: vec![Frame::default(); MAX_HEIGHT + 2],
            root_depth: 0,
            uncounted_nodes: 0,
            stop: None,
        }
    }

    #[inline(always)]
    pub(super) fn tunables(&self) -> &'a Tunables {
        if cfg!(feature = "train") { &self.shared.tunables } else { const { &S::PARAMETERS.tunables } }
    }

    /// Makes the current position the root.
    pub(super) fn begin(&mut self, depth: u32) {
        (self.root_ply, self.root_depth) = (self.state.ply(), depth as i32);
    }

    /// Returns the count for all threads.
    pub fn flush_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.uncounted_nodes);
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub(super) fn nodes_so_far(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.uncounted_nodes
    }

    pub(super) fn count_nodes(&mut self, nodes: u64) {
        self.uncounted_nodes += nodes;
        let may_stop = self.root_depth > 1 && self.stop.is_none();
        if may_stop && self.nodes_so_far() >= self.shared.node_limit {
            self.stop = Some(Stop::Nodes);
        } else if may_stop && self.uncounted_nodes >= S::PARAMETERS.poll_interval {
            self.flush_nodes();
            let is_finished = self.shared.finished.load(Relaxed);
            self.stop = if is_finished { Some(Stop::Complete) } else { self.shared.monitor.interruption() };
        }
    }

    pub(super) fn distance(&self) -> i32 {
        self.state.ply() - self.root_ply
    }

    pub(super) fn evaluate(&mut self) -> i32 {
        self.state.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Starts a node, and scores it if that needs no search.
    pub(super) fn enter(&mut self, query: Query) -> Option<i32> {
        self.frames[query.height].pv.clear();
        self.count_nodes(1);
        let distance = self.distance();
        match self.state.known_score() {
            Some(score) => Some(score::earlier(score, distance)),
            None if self.stop.is_some() || query.height >= MAX_HEIGHT => Some(self.evaluate()),
            // No win from here could be quicker than one already found.
            None if score::win_in(distance + 1) <= query.alpha => Some(query.alpha),
            None => (score::loss_in(distance + 1) >= query.beta).then_some(query.beta),
        }
    }

    pub(super) fn play(&mut self, mv: S::Move, height: usize) {
        self.frames[height + 1].arrival = S::code(mv);
        self.state.play(mv);
    }

    pub(super) fn extend_pv(&mut self, mv: S::Move, height: usize) {
        let (upper, lower) = self.frames.split_at_mut(height + 1);
        let pv = &mut upper[height].pv;
        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(&lower[0].pv);
    }

    /// What the table knows of this position, with the score as seen from the root.
    pub(super) fn probe(&self) -> Option<Entry> {
        let entry = self.shared.table.get(self.state.key())?;
        Some(Entry { score: score::earlier(entry.score, self.distance()), ..entry })
    }

    pub(super) fn store(&self, query: Query, best: i32, move_code: Option<u32>) {
        let bound = match best {
            _ if self.stop.is_some() => return,
            _ if best >= query.beta => Bound::Lower,
            _ if best <= query.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        // A ruling on a repetition depends on the path, so only the move is kept.
        let (score, bound) = if best.abs() == DECISIVE {
            (score::INFINITE, Bound::Upper)
        } else {
            (score::earlier(best, -self.distance()), bound)
        };
        let entry = Entry { move_code: move_code.unwrap_or(NO_MOVE), score, depth: query.depth.max(0), bound };
        self.shared.table.put(self.state.key(), entry);
    }
}
