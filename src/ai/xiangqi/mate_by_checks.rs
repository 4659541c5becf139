//! Mate search by continuous checks. Its sacrifices are just the moves that a selective search skips.

use arrayvec::ArrayVec;

use super::State;
use crate::ai::search::{End, Searchable, ThreatSearch};
use crate::rules::xiangqi::{Move, Piece, Square, Squares};

const MOST_CHECKS: i32 = 10;
/// A check with more answers than this is not followed.
const MOST_ANSWERS: usize = 6;

struct Effort<'a> {
    nodes: &'a mut u64,
    limit: u64,
    /// Whether some line was given up only for its length.
    was_cut_short: bool,
}

impl ThreatSearch for State {
    fn forced_win(state: &mut Self, depth: i32, nodes: &mut u64) -> Option<(Move, i32)> {
        /// Nearer the horizon, it would cost more than the search.
        const LEAST_DEPTH: i32 = 4;
        let limit = (depth >= LEAST_DEPTH).then(|| 1 << depth.min(10))?;
        state.mate_by_checks(limit, nodes)
    }
}

impl State {
    /// The first move of the quickest such mate, and the plies to it. Gives up once `nodes` reach `limit`.
    fn mate_by_checks(&mut self, limit: u64, nodes: &mut u64) -> Option<(Move, i32)> {
        let mut effort = Effort { nodes, limit, was_cut_short: true };
        for checks in 1..=MOST_CHECKS {
            if !std::mem::take(&mut effort.was_cut_short) || *effort.nodes >= limit {
                break;
            } else if let Some(mv) = self.mating_check(checks, &mut effort) {
                return Some((mv, 2 * checks - 1));
            }
        }
        None
    }

    fn checks(&self) -> ArrayVec<Move, 32> {
        let (position, mut checks) = (&self.position, ArrayVec::new());
        let (color, king) = (position.turn(), position.king(!position.turn()));
        let (approaches, shelter) = position.king_approaches(!color);
        position.for_each_mover(Squares::MAX, &self.status.restraints, |from, kind, destinations| {
            let hopeful = if shelter & from.bit() == 0 { destinations & approaches } else { destinations };
            for mv in Square::each(hopeful).map(|to| Move { from, to }) {
                let is_direct = position.occupancy(mv.to).without(from).sway(Piece { color, kind }) & king.bit() != 0;
                if is_direct || position.discovers_check(mv) {
                    _ = checks.try_push(mv);
                }
            }
        });
        checks
    }

    fn mating_check(&mut self, checks: i32, effort: &mut Effort) -> Option<Move> {
        self.checks()
            .into_iter()
            .find(|mv| *effort.nodes < effort.limit && self.after(*mv, |state| state.is_mated(checks - 1, effort)))
    }

    /// Whether the mover, who is in check, cannot outlast that many more.
    fn is_mated(&mut self, checks: i32, effort: &mut Effort) -> bool {
        *effort.nodes += 1;
        if let Some(end) = self.end() {
            return end == End::Lost;
        } else if checks == 0 || self.status.is_repeat {
            effort.was_cut_short |= !self.status.is_repeat;
            return false;
        }
        let mut answers = Vec::new();
        self.moves(&mut answers);
        answers.sort_by_key(|answer| -answer.score);
        let loses = |state: &mut Self, effort: &mut Effort| {
            state.end().is_none() && state.mating_check(checks, effort).is_some()
        };
        answers.len() <= MOST_ANSWERS
            && answers.iter().all(|answer| self.after(answer.mv, |state| loses(state, effort)))
    }

    fn after(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> bool) -> bool {
        self.play(mv);
        let seen = look(self);
        self.undo(mv);
        seen
    }
}
