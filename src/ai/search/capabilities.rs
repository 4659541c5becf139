//! What only some games offer the searches. A game picks each by a type, so one that it lacks costs nothing.

use std::ops::ControlFlow;

use super::proof_number::Proof;
use super::{Scored, Searchable};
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

/// For proof-number search, which has to answer every defence, however many there are.
pub trait Solvable<S: Searchable = Self> {
    /// The depth given to the threat search in each new position.
    const LOOK: i32;
    /// False only for [`Without`].
    const EXISTS: bool = true;

    fn can_list_defences(_state: &S) -> bool {
        true
    }

    /// Adds defences that leave out a stone, each of which stands for many real ones.
    fn add_null_moves(_state: &S, _list: &mut Vec<Scored<S::Move>>) {}

    /// The defences that `proof` has not refuted. Each position tried is counted in `nodes`.
    fn other_defences(state: &mut S, proof: Proof<S::Move>, _nodes: &mut u64) -> Vec<S::Move> {
        let (mut all, tried) = (Vec::new(), proof.steps().map(|(mv, _)| mv).collect::<Vec<_>>());
        state.all_moves(&mut all);
        all.sort_by_key(|entry| -entry.score);
        all.into_iter().map(|entry| entry.mv).filter(|mv| !tried.contains(mv)).collect()
    }
}

impl<S: Searchable> Solvable<S> for Without {
    const LOOK: i32 = 0;
    const EXISTS: bool = false;
}

/// For games in which a turn is more than one canonical move.
pub trait MultiStoneTurns<S: Searchable = Self> {
    /// How many canonical moves a turn has.
    fn stones(turn: S::Move) -> i32;

    /// Whether two turns begin with the same canonical move.
    fn start_alike(one: S::Move, other: S::Move) -> bool;

    /// Draws all but the first move of a turn at random.
    fn finish_at_random(state: &S, turn: S::Move, rng: &mut Generator) -> S::Move;
}

impl<S: Searchable> MultiStoneTurns<S> for Without {
    fn stones(_turn: S::Move) -> i32 {
        1
    }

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
