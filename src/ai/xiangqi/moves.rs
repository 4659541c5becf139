//! The legal moves with quick scores: captures by SEE, and the rest by where they lead.

use multiversion::multiversion;

use super::policy::PLACEMENT;
use super::see::{see, value};
use crate::ai::search::Scored;
use crate::rules::xiangqi::{Kind, Move, Position, Restraints, Square, Squares};

/// Adds the moves to `targets`.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn add_moves(position: &Position, restraints: &Restraints, targets: Squares, list: &mut Vec<Scored<Move>>) {
    let placements = &PLACEMENT[position.turn() as usize];
    position.for_each_mover(
        targets,
        restraints,
        #[inline(always)]
        |from, kind, destinations| {
            let placement = |square: Square| i32::from(placements[kind as usize][square.index()]);
            for to in Square::each(destinations & !position.occupied()) {
                list.push(Scored::quiet(Move { from, to }, placement(to) - placement(from)));
            }
            for to in Square::each(destinations & position.occupied()) {
                list.extend(position.piece(to).map(|victim| capture(position, Move { from, to }, kind, victim.kind)));
            }
        },
    );
}

/// An even trade counts as a gain, since it too leaves the evaluation in doubt.
fn capture(position: &Position, mv: Move, mover: Kind, victim: Kind) -> Scored<Move> {
    let is_cheap = mover == Kind::King || value(mover) <= value(victim);
    let balance = if is_cheap { 0 } else { see(position, mv, mover) };
    let gain = if balance < 0 { balance } else { value(victim) };
    Scored { mv, score: gain - value(mover) / 64, gain }
}
