//! The self-play search: very short searches, move after move of one game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::searcher::{Searcher, Shared};
use super::{Line, MAX_DEPTH, search_root};
use crate::ai::monitor::Unwatched;
use crate::ai::search::root::RootMove;
use crate::ai::search::{Searchable, TranspositionTable, score};

/// The root's moves are halved with each depth, since a label gains more from depth than from breadth.
const ROOT_WIDTH: usize = 40;
const NARROWEST: usize = 9;

/// Until the game ends, hands each best move and its score to `choose`, which says what to play or `None` to stop.
pub fn self_play<S: Searchable>(
    state: S,
    nodes: u64,
    table: &mut TranspositionTable,
    mut choose: impl FnMut(&mut S, S::Move, i32) -> Option<S::Move>,
) -> S {
    table.prepare(64 * nodes);
    let shared = Shared {
        table,
        monitor: &Unwatched,
        node_limit: 20 * nodes,
        tunables: S::PARAMETERS.tunables,
        sight: i32::MAX,
        is_selective: true,
        nodes: AtomicU64::new(0),
        finished: AtomicBool::new(false),
    };
    let mut searcher = Searcher::new(state, &shared);
    while searcher.state.end().is_none() {
        let mut moves = Vec::new();
        searcher.state.root_moves(&mut moves);
        searcher.state.apply_policy(&mut moves);
        moves.sort_by_key(|entry| -entry.score);
        let unexamined = |mv| Line::new(RootMove { mv, move_score: 0, settled: None, bias: 0 });
        let mut lines: Vec<_> = moves.iter().map(|entry| unexamined(entry.mv)).collect();
        shared.nodes.store(0, Relaxed);
        searcher.stop = None;
        for depth in 1..MAX_DEPTH {
            let is_stopped = search_root(&mut searcher, &mut lines, depth, 1).is_err();
            if lines[0].score > -score::DECISIVE {
                lines.truncate((ROOT_WIDTH >> depth.min(8)).max(NARROWEST));
            }
            if is_stopped || searcher.flush_nodes() >= nodes || score::is_proven(lines[0].score) {
                break;
            }
        }
        // Moves that were dropped might have held.
        let score = if lines.len() < moves.len() { lines[0].score.max(-score::DECISIVE) } else { lines[0].score };
        let Some(mv) = choose(&mut searcher.state, lines[0].root.mv, score) else { break };
        searcher.state.play(mv);
    }
    searcher.state
}
