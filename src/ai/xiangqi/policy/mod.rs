//! The policy: how likely a move is to be the best. Each of its features has a weight, and a small network judges how
//! they combine and how well the move suits the position.

mod context;
mod layout;
mod rays;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;

pub use self::context::PolicyContext;
use self::layout::{ARRIVAL, DEPARTURE};
use super::evaluation;
use crate::ai::nnue::{Feature, MOVE_LANES, PolicyNetwork};
use crate::ai::search::Scored;
use crate::ai::weights::{Weights, weights};
use crate::rules::xiangqi::{Color, Kind, Move, Position, Square};

/// The network reads the pieces on their squares.
const INPUTS: usize = super::inputs::layout::FIRST;
const WIDTH: usize = 128;

pub const WEIGHTS: Weights = weights!("xiangqi", "policy", [layout::END, INPUTS, WIDTH, MOVE_LANES]);

static NETWORK: LazyLock<PolicyNetwork<WIDTH>> =
    LazyLock::new(|| PolicyNetwork::new(WEIGHTS.read().skip(layout::END), INPUTS, layout::END));

static POLICY: LazyLock<Vec<i16>> = LazyLock::new(|| WEIGHTS.read().take(layout::END).collect());

/// By colour, kind and square: the gain in score by standing there, which is all that a quick look uses.
pub static PLACEMENT: LazyLock<[[[i16; Square::COUNT]; Kind::ALL.len()]; 2]> = LazyLock::new(|| {
    Color::BOTH.map(|color| {
        Kind::ALL.map(|kind| {
            std::array::from_fn(|index| {
                let square = Square::from_index(index).unwrap_or_default();
                let facts = [kind as usize, 0, square.rank_for(color) as usize, square.centrality()];
                (POLICY[ARRIVAL.at(facts)] - POLICY[DEPARTURE.at(facts)]) / 2
            })
        })
    })
});

/// As the mover sees them, with [`Feature::NONE`] for a bias.
#[inline(always)]
pub fn inputs(position: &Position) -> ArrayVec<Feature, 33> {
    let mut inputs = ArrayVec::from_iter([Feature::NONE]);
    for feature in evaluation::features(position) {
        inputs.push(Feature(feature.seen_by(position.turn() as usize) as u16));
    }
    inputs
}

/// The mover on the square that it leaves, and on the one that it reaches.
#[inline(always)]
pub fn outputs(position: &Position, mv: Move) -> [Feature; 2] {
    let piece = position.piece(mv.from).expect("a move starts on a piece");
    let [from, to] = [mv.from, mv.to].map(|square| evaluation::feature(square, piece).0);
    [Feature(from & !1), Feature(to | 1)]
}

/// Gives each move the policy's score, and its SEE if that is a loss. `last_moves` has the latest first.
#[multiversion(targets("x86_64+avx512f+avx512bw+popcnt+bmi1+bmi2", "x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn apply(position: &Position, last_moves: [Option<Move>; 2], is_endgame: bool, moves: &mut [Scored<Move>]) {
    let context = PolicyContext::new(position, last_moves, is_endgame);
    let (policy, network) = (&POLICY[..], &*NETWORK);
    let hidden = network.hidden(&inputs(position));
    for entry in moves {
        let (features, balance) = context.features(entry.mv);
        let tactics: i32 = features.iter().map(|number| i32::from(policy[*number])).sum();
        let score = tactics + network.score(&hidden, outputs(position, entry.mv), &features);
        *entry = Scored { score, gain: if balance < 0 { balance } else { entry.gain }, ..*entry };
    }
}
