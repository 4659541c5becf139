//! Mate search by continuous checks. Its sacrifices are just the moves that a selective search reduces most.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::State;
use crate::ai::search::{End, Searchable, ThreatSearch};
use crate::rules::xiangqi::Move;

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
        /// Nearer the horizon, only a mate in one is worth its cost. Without that, a null move would hide its threat.
        const LEAST_DEPTH: i32 = 4;
        if depth < LEAST_DEPTH {
            return state.mate_in_one().map(|mv| (mv, 1));
        }
        state.mate_by_checks(1 << depth.min(10), nodes)
    }
}

impl State {
    /// On the board alone, with no history or accumulator to keep, since almost every node asks.
    fn mate_in_one(&mut self) -> Option<Move> {
        checks_of(self).into_iter().find(|mv| {
            let captured = self.position.play(*mv);
            let is_mate = !self.position.has_legal_move(&self.position.restraints());
            self.position.undo(*mv, captured);
            is_mate
        })
    }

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

    fn mating_check(&mut self, checks: i32, effort: &mut Effort) -> Option<Move> {
        checks_of(self)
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

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
fn checks_of(state: &State) -> ArrayVec<Move, 32> {
    let mut checks = ArrayVec::new();
    state.position.for_each_check(&state.status.restraints, |mv| _ = checks.try_push(mv));
    checks
}
