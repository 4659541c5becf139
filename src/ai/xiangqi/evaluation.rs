//! A hand-written evaluation: material, placement, mobility and pressure on the king.

use crate::rules::xiangqi::{Color, Kind, Piece, Position, Square};

const TEMPO: i32 = 10;
/// The attackers' weight at the start: both sides' rooks count 2, horses and cannons 1.
const FULL_PHASE: i32 = 16;

pub fn value(kind: Kind) -> i32 {
    match kind {
        Kind::King => 2_000,
        Kind::Rook => 950,
        Kind::Cannon => 450,
        Kind::Horse => 420,
        Kind::Advisor => 150,
        Kind::Elephant => 140,
        Kind::Pawn => 70,
    }
}

/// What a piece gains or loses by where it stands, whatever is around it.
pub fn placement(Piece { color, kind }: Piece, square: Square) -> i32 {
    let rank = square.rank_for(color) as usize;
    let centrality = 4 - i32::from(square.file() - 4).abs();
    match kind {
        Kind::King => [0, -18, -36][rank.min(2)] + 8 * (centrality - 4),
        Kind::Advisor | Kind::Elephant => {
            if centrality == 4 {
                12
            } else {
                0
            }
        }
        Kind::Horse if rank == 1 && centrality == 4 => -25,
        Kind::Horse => [-20, -8, 2, 8, 16, 22, 30, 32, 26, 0][rank] + 7 * centrality.min(2),
        Kind::Rook => [-12, 0, 0, 4, 14, 16, 18, 12, 16, 12][rank] + [-6, 4, 2, 10, 8][centrality as usize],
        Kind::Cannon => [0, 2, 6, 0, 2, 2, 4, 2, 2, 10][rank] + [0, 0, 3, 6, 18][centrality as usize],
        Kind::Pawn if rank <= 4 => [0, 0, 0, 0, 12][rank] + [0, 0, 4, 0, 22][centrality as usize],
        Kind::Pawn => [55, 75, 80, 70, 0][rank - 5] + centrality * [8, 14, 18, 18, 5][rank - 5],
    }
}

pub fn evaluate(position: &Position) -> i32 {
    let force = Color::BOTH.map(|color| {
        let count = |kind| position.squares(color, kind).count_ones() as i32;
        2 * count(Kind::Rook) + count(Kind::Horse) + count(Kind::Cannon)
    });
    let strength = |color: Color| strength(position, color, force[color as usize], force[0] + force[1]);
    let lead = strength(position.turn()) - strength(!position.turn());
    let leader = if lead > 0 { position.turn() } else { !position.turn() };
    let can_win = Kind::ATTACKERS.iter().any(|kind| position.squares(leader, *kind) != 0);
    TEMPO + if can_win { lead } else { lead / 8 }
}

fn strength(position: &Position, color: Color, force: i32, phase: i32) -> i32 {
    let enemy_king = position.king(!color);
    let (open_to_king, screened_from_king) = position.lines(enemy_king);
    let (mut total, mut pressure) = (0, 0);
    for square in Square::each(position.side(color)) {
        let Some(piece) = position.piece(square) else { continue };
        total += value(piece.kind) + placement(piece, square);
        let mobility = || (position.reach(square, piece) & !position.side(color)).count_ones() as i32;
        let distance = i32::from((square.file() - enemy_king.file()).abs() + (square.rank() - enemy_king.rank()).abs());
        // Horses gain and cannons lose as the board empties.
        total += match piece.kind {
            Kind::Rook => 3 * mobility(),
            Kind::Horse => 8 * mobility() - 24 + 3 * (FULL_PHASE - phase),
            Kind::Cannon if open_to_king & square.bit() != 0 && square.file() == enemy_king.file() && distance > 2 => {
                14 * force
            }
            Kind::Cannon => -2 * (FULL_PHASE - phase),
            Kind::Pawn => 2 * (FULL_PHASE - phase),
            _ => 0,
        };
        if square.is_over_river(color) {
            pressure += (7 - distance).max(0) + 2 * i32::from(screened_from_king & square.bit() != 0);
        }
    }
    let missing = |kind| 2 - position.squares(!color, kind).count_ones() as i32;
    let exposure = 3 * missing(Kind::Advisor) + 2 * missing(Kind::Elephant);
    total + pressure * (6 + exposure) / 3 + exposure * force
}
