//! SEE, static exchange evaluation: what a move wins once both sides have made the captures on its square that pay.

use crate::rules::xiangqi::{Color, Kind, Move, Position, Square};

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

/// Pins are ignored.
pub fn see(position: &Position, mv: Move, mover: Kind) -> i32 {
    let mut around = position.occupancy(mv.to).without(mv.from);
    let mut next_capturer = |color: Color| {
        let attackers = Some(position.attackers(color, around)).filter(|attackers| *attackers != 0)?;
        let (kind, from) = CHEAPEST_FIRST
            .into_iter()
            .find_map(|kind| Some((kind, Square::each(attackers & position.squares(color, kind)).next()?)))?;
        around = around.without(from);
        Some(kind)
    };
    // The mover's gain so far, and the bounds that each side has secured by being free to stop.
    let mut gain = position.piece(mv.to).map_or(0, |victim| value(victim.kind));
    let (mut floor, mut ceiling, mut exposed) = (i32::MIN, gain, mover);
    while let Some(capturer) = next_capturer(!position.turn()) {
        gain -= value(exposed);
        floor = floor.max(gain.min(ceiling));
        let Some(avenger) = (floor < ceiling).then(|| next_capturer(position.turn())).flatten() else { return floor };
        gain += value(capturer);
        ceiling = ceiling.min(gain.max(floor));
        exposed = avenger;
    }
    ceiling
}
