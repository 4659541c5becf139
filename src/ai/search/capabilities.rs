//! What only some games offer the searches. A game picks each by a type, so one that it lacks costs nothing.

use std::ops::ControlFlow;

use super::Searchable;
use crate::ai::Generator;

/// Stands for any capability that a game lacks.
pub struct Without;

/// For null move pruning.
pub trait NullMove<S = Self> {
    /// Hands over the turn, if that is a safe test of this position's strength.
    fn make(state: &mut S) -> bool;

    fn unmake(state: &mut S);
}

impl<S> NullMove<S> for Without {
    fn make(_state: &mut S) -> bool {
        false
    }

    fn unmake(_state: &mut S) {}
}

/// The first move of a win by unbroken threats, and the plies to it.
pub type ForcedWin<S> = Option<(<S as Searchable>::Move, i32)>;

/// Threat-space search: VCF, VCT, VCDT, or mate by checks. Each position tried is counted in `nodes`.
pub trait ThreatSearch<S: Searchable = Self> {
    /// A quick look, which is longer with more `depth` left.
    fn forced_win(state: &mut S, depth: i32, nodes: &mut u64) -> ForcedWin<S>;

    /// Goes on from the last look until `nodes` reach `limit`. Breaks once it has an answer.
    fn resume(_state: &mut S, _limit: u64, _nodes: &mut u64) -> ControlFlow<ForcedWin<S>> {
        ControlFlow::Break(None)
    }

    /// Whether the mover faces a threat that is not yet direct, but leaves few answers.
    fn is_pressed(_state: &S) -> bool {
        false
    }
}

impl<S: Searchable> ThreatSearch<S> for Without {
    fn forced_win(_state: &mut S, _depth: i32, _nodes: &mut u64) -> ForcedWin<S> {
        None
    }
}

/// For games in which a turn is more than one canonical move.
pub trait MultiStoneTurns<S: Searchable = Self> {
    /// Whether two turns begin with the same canonical move.
    fn start_alike(one: S::Move, other: S::Move) -> bool;

    /// Draws all but the first move of a turn at random.
    fn finish_at_random(state: &S, turn: S::Move, rng: &mut Generator) -> S::Move;
}

impl<S: Searchable> MultiStoneTurns<S> for Without {
    fn start_alike(one: S::Move, other: S::Move) -> bool {
        one == other
    }

    fn finish_at_random(_state: &S, turn: S::Move, _rng: &mut Generator) -> S::Move {
        turn
    }
}

/// For games with a quicker way to play at random than by listing moves.
pub trait QuickRollouts<S = Self> {
    /// The score after up to `turns` random turns.
    fn play_out(state: &S, turns: u32, rng: &mut Generator) -> Option<i32>;
}

impl<S> QuickRollouts<S> for Without {
    fn play_out(_state: &S, _turns: u32, _rng: &mut Generator) -> Option<i32> {
        None
    }
}
