//! SEE, static exchange evaluation: what a move wins once both sides have made the captures on its square that pay.

use multiversion::multiversion;

use crate::rules::xiangqi::{Color, Kind, Move, Occupancy, Position, Square};

pub const CHEAPEST_FIRST: [Kind; 7] =
    [Kind::Pawn, Kind::Elephant, Kind::Advisor, Kind::Horse, Kind::Cannon, Kind::Rook, Kind::King];

/// Rough on purpose: pieces that are often traded for each other are equal.
pub fn value(kind: Kind) -> i32 {
    match kind {
        Kind::King => 5_000,
        Kind::Rook => 900,
        Kind::Cannon | Kind::Horse => 420,
        Kind::Advisor | Kind::Elephant => 140,
        Kind::Pawn => 80,
    }
}

/// The kind of `color`'s cheapest piece that bears on the square, which then leaves its own.
#[inline(always)]
fn next_capturer(position: &Position, color: Color, around: &mut Occupancy) -> Option<Kind> {
    let attackers = Some(position.attackers(color, *around)).filter(|attackers| *attackers != 0)?;
    for kind in CHEAPEST_FIRST {
        if let Some(from) = Square::each(attackers & position.squares(color, kind)).next() {
            *around = around.without(from);
            return Some(kind);
        }
    }
    None
}

/// Pins are ignored. A discovered check is safe, since the enemy must see to that first.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn see(position: &Position, mv: Move, mover: Kind) -> i32 {
    let mut around = position.occupancy(mv.to).without(mv.from);
    // The mover's gain so far, and the bounds that each side has secured by being free to stop.
    let mut gain = position.piece(mv.to).map_or(0, |victim| value(victim.kind));
    if position.discovers_check(mv) {
        return gain;
    }
    let (mut floor, mut ceiling, mut exposed) = (i32::MIN, gain, mover);
    while let Some(capturer) = next_capturer(position, !position.turn(), &mut around) {
        gain -= value(exposed);
        floor = floor.max(gain.min(ceiling));
        if floor >= ceiling {
            return floor;
        }
        let Some(avenger) = next_capturer(position, position.turn(), &mut around) else { return floor };
        gain += value(capturer);
        ceiling = ceiling.min(gain.max(floor));
        exposed = avenger;
    }
    ceiling
}
