//! The policy head: how good each move looks to a player who cannot see the enemy's ranks.
//!
//! A move's hidden layer sums the features of the position, of its piece and of the move itself. The first two also set
//! a gate, which says how much each lane counts.

mod context;
mod inputs;

use multiversion::multiversion;

pub use self::inputs::{Choices, FEATURES};
use super::Network;
use super::row::Row;
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::Action;

/// The features, and then a gate for each of those that are not of a single move.
pub const ROWS: usize = FEATURES + inputs::GATED;
/// How much a lane counts before any gate, and how much a gate's weight of 1 adds.
pub const USUAL_GATE: f32 = 0.5;
pub const GATE_GAIN: f32 = 0.25;

impl Network {
    /// Every move but the pass, with its logit: a lead of 1 makes a move e times as likely.
    pub fn moves(&self, state: &Determinization) -> impl Iterator<Item = (Action, f32)> + use<> {
        let choices = Choices::of(state);
        let logits = logits(&self.policy, &choices);
        choices.list.into_iter().map(|choice| choice.action).zip(logits)
    }
}

/// The part of a hidden layer that several moves share.
#[derive(Clone, Copy)]
pub struct Stem {
    pub sums: Row,
    gates: Row,
}

impl Stem {
    pub const EMPTY: Self = Self { sums: Row::ZERO, gates: Row::ZERO };

    #[inline(always)]
    pub fn with(&self, rows: &[Row], bag: &[u16]) -> Self {
        Self { sums: self.sums.embed(rows, bag), gates: self.gates.embed(&rows[FEATURES..], bag) }
    }

    #[inline(always)]
    pub fn gate(&self) -> Row {
        Row::ZERO.plus(&Row::SIGNS, USUAL_GATE).plus(&self.gates, GATE_GAIN)
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn logits(rows: &[Row], choices: &Choices) -> Vec<f32> {
    let (bags, mut logits) = (&choices.bags, vec![0.0; choices.list.len()]);
    let (position, mut slots) = (Stem::EMPTY.with(rows, &bags[choices.position]), logits.iter_mut());
    for moves in choices.list.chunk_by(|one, other| one.piece == other.piece) {
        let piece = position.with(rows, &bags[moves[0].piece]);
        let gate = piece.gate();
        for (choice, logit) in moves.iter().zip(&mut slots) {
            *logit = piece.sums.embed(rows, &bags[choice.own]).relu().dot(&gate);
        }
    }
    logits
}
