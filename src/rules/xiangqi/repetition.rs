//! The WXF ruling on a repeated position: perpetual check and perpetual chase lose.

use arrayvec::ArrayVec;

use super::{Color, Kind, Move, Piece, Position, Square, Squares};
use crate::rules::Reason;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    Chase,
    Check,
}

/// Rules on `cycle`, whose moves lead from `position` back to it. Returns the loser, if any.
pub fn judge(position: &Position, cycle: &[Move]) -> (Option<Color>, Reason) {
    let [red, black] = Color::BOTH.map(|color| offence(position, cycle, color));
    let loser = (red != black).then_some(if red > black { Color::Red } else { Color::Black });
    let reason = match (red.max(black), loser) {
        (Offence::None, _) => Reason::Repetition,
        (Offence::Chase, Some(_)) => Reason::PerpetualChase,
        (Offence::Chase, None) => Reason::MutualChase,
        (Offence::Check, Some(_)) => Reason::PerpetualCheck,
        (Offence::Check, None) => Reason::MutualCheck,
    };
    (loser, reason)
}

fn offence(start: &Position, cycle: &[Move], color: Color) -> Offence {
    let mut position = start.clone();
    let mut moves = cycle.iter().copied().cycle();
    if position.turn() != color {
        moves.next().map(|first| position.play(first));
    }
    let (mut checks, turns) = (0, cycle.len() / 2);
    // The enemy pieces that every move so far has chased, by where they stand now.
    let mut hunted = position.side(!color);
    for (mv, reply) in itertools::Itertools::tuples(moves).take(turns) {
        let moved = position.after(mv);
        let answered = moved.after(reply);
        if moved.is_check() {
            checks += 1;
            hunted = 0;
        }
        let chased = threats(&moved, color, hunted).into_iter().filter(|threat| {
            let origin = if threat.from == mv.to { mv.from } else { threat.from };
            !threatens(&position, Move { from: origin, to: threat.to })
                && !threatens(&answered, Move { from: threat.from, to: follow(threat.to, reply) })
        });
        hunted = chased.fold(0, |victims, threat| victims | follow(threat.to, reply).bit());
        position = answered;
    }
    if checks == turns {
        Offence::Check
    } else if hunted != 0 {
        Offence::Chase
    } else {
        Offence::None
    }
}

fn follow(square: Square, mv: Move) -> Square {
    if square == mv.from { mv.to } else { square }
}

fn threats(position: &Position, color: Color, victims: Squares) -> ArrayVec<Move, 64> {
    let attackers = position.pieces().filter(|(_, piece)| piece.color == color);
    let captures = attackers
        .flat_map(|(from, piece)| Square::each(position.reach(from, piece) & victims).map(move |to| Move { from, to }));
    captures.filter(|capture| threatens(position, *capture)).collect()
}

fn threatens(position: &Position, capture: Move) -> bool {
    let (Some(attacker), Some(victim)) = (position.piece(capture.from), position.piece(capture.to)) else {
        return false;
    };
    let exempt = matches!(attacker.kind, Kind::King | Kind::Pawn)
        || victim.kind == Kind::King
        || (victim.kind == Kind::Pawn && !capture.to.is_over_river(victim.color));
    if exempt || !can_capture(position, attacker, capture) {
        return false;
    }
    let offers_exchange =
        attacker.kind == victim.kind && can_capture(position, victim, Move { from: capture.to, to: capture.from });
    !offers_exchange && (class(victim.kind) > class(attacker.kind) || !is_protected(position, victim.color, capture))
}

/// A check that the piece's side is already in does not count against the capture.
fn can_capture(position: &Position, piece: Piece, capture: Move) -> bool {
    position.reach(capture.from, piece) & capture.to.bit() != 0
        && position.checkers_after(piece.color, capture) & !position.checkers(piece.color) == 0
}

fn is_protected(position: &Position, color: Color, capture: Move) -> bool {
    let captured = position.after(capture);
    let bears_on =
        |position: &Position, from: Square, piece: Piece| position.reach(from, piece) & capture.to.bit() != 0;
    captured.pieces().filter(|(_, piece)| piece.color == color).any(|(from, defender)| {
        // A line that opens only because the attacker left it is no protection.
        let slides = matches!(defender.kind, Kind::Rook | Kind::Cannon);
        bears_on(&captured, from, defender)
            && (!slides || bears_on(position, from, defender))
            && captured.checkers_after(color, Move { from, to: capture.to }) == 0
    })
}

fn class(kind: Kind) -> u8 {
    match kind {
        Kind::Rook => 2,
        Kind::Horse | Kind::Cannon => 1,
        _ => 0,
    }
}
