//! Random games that never list their moves.

use multiversion::multiversion;
use rand::Rng;

use super::evaluation::evaluate;
use super::lines::{self, Lines};
use crate::ai::Generator;
use crate::ai::search::End;
use crate::rules::morris::{Move, Phase, Position, board};

/// The score for the side that was to move. Repetitions are not noticed: the no-mill limit ends those games.
#[multiversion(targets("x86_64+popcnt+bmi1"))]
pub fn play_out(mut position: Position, plies: u32, no_mill_limit: u16, rng: &mut Generator) -> i32 {
    let start = position.turn;
    let mut played = 0;
    let score = loop {
        match random_move(&position, rng) {
            None => break End::Lost.score(),
            Some(_) if position.quiet >= no_mill_limit => break End::Drawn.score(),
            Some(_) if played == plies => break evaluate(&position),
            Some(mv) => (position, played) = (position.after(mv), played + 1),
        }
    };
    if position.turn == start { score } else { -score }
}

/// `None` if the mover has lost.
#[inline(always)]
pub fn random_move(position: &Position, rng: &mut Generator) -> Option<Move> {
    let (own, empty) = (position.men[position.turn], position.empty());
    let (from, to) = match position.phase(position.turn) {
        _ if position.total(position.turn) < 3 => return None,
        Phase::Placing => (None, draw(empty.into(), rng)? as u8),
        Phase::Flying => (Some(draw(own.into(), rng)? as u8), draw(empty.into(), rng)? as u8),
        Phase::Sliding => {
            let (from, to) = lines::slide(draw(Lines::of(own).slides(Lines::of(empty)), rng)?);
            (Some(from), to)
        }
    };
    let victims = position.closes_mill(from, to).then(|| board::removable(position.men[1 - position.turn]));
    Some(Move { from, to, removes: victims.and_then(|victims| draw(victims.into(), rng)).map(|victim| victim as u8) })
}

/// The place of one of the set bits.
#[inline(always)]
fn draw(bits: u64, rng: &mut Generator) -> Option<u32> {
    let mut skipped = ((u64::from(rng.next_u32()) * u64::from(bits.count_ones())) >> 32) as u32;
    let mut place = 0;
    // Halving has no branch to mispredict.
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (bits >> place & ((1 << width) - 1)).count_ones();
        let is_above = u32::from(skipped >= below);
        (place, skipped) = (place + width * is_above, skipped - below * is_above);
    }
    (bits != 0).then_some(place)
}
