//! Finds the rule that a move breaks.

use super::refusal::IllegalMove;
use super::{Kind, Move, Piece, Position, Square};

pub fn objection(position: &Position, mv: Move) -> Option<IllegalMove> {
    let (color, point) = (position.turn(), mv.from.point());
    let Some(piece) = position.piece(mv.from) else {
        return Some(IllegalMove::NoPiece { point });
    };
    if piece.color != color {
        let (seat, mover) = (piece.color.seat(), color.seat());
        return Some(IllegalMove::OpponentsPiece { seat, piece: piece.kind, point, mover });
    }
    if mv.from == mv.to {
        return Some(IllegalMove::StaysPut { piece: piece.kind, point });
    }
    if position.reach(mv.from, piece) & mv.to.bit() == 0 {
        return Some(why_out_of_reach(position, piece, mv));
    }
    if let Some(own) = position.piece(mv.to).filter(|target| target.color == color) {
        return Some(IllegalMove::TakesOwnPiece { seat: color.seat(), piece: own.kind, point: mv.to.point() });
    }
    let checker = Square::each(position.checkers_after(color, mv)).next()?;
    Some(match position.piece(checker)?.kind {
        Kind::King => IllegalMove::FlyingGeneral,
        piece => IllegalMove::IntoCheck { piece, point: checker.point() },
    })
}

fn why_out_of_reach(position: &Position, Piece { color, kind }: Piece, mv: Move) -> IllegalMove {
    let (files, ranks) = (mv.to.file() - mv.from.file(), mv.to.rank() - mv.from.rank());
    let shape = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
    match (kind, shape) {
        (Kind::King, (0, 1)) | (Kind::Advisor, (1, 1)) => IllegalMove::LeavesPalace { piece: kind },
        (Kind::King, _) => IllegalMove::NotAKingMove,
        (Kind::Advisor, _) => IllegalMove::NotAnAdvisorMove,
        (Kind::Elephant, (2, 2)) if mv.to.is_over_river(color) => IllegalMove::ElephantCrossesRiver,
        (Kind::Elephant, (2, 2)) => IllegalMove::ElephantBlocked { point: mv.leg().point() },
        (Kind::Elephant, _) => IllegalMove::NotAnElephantMove,
        (Kind::Horse, (1, 2)) => IllegalMove::HorseBlocked { point: mv.leg().point() },
        (Kind::Horse, _) => IllegalMove::NotAHorseMove,
        (Kind::Pawn, (0, 1)) if ranks == 0 => IllegalMove::PawnSideways,
        (Kind::Pawn, _) if ranks * color.forward() < 0 => IllegalMove::PawnBackward,
        (Kind::Pawn, _) => IllegalMove::NotAPawnMove,
        (Kind::Rook | Kind::Cannon, (0, distance)) => {
            let path = (1..distance).filter_map(|step| mv.from.offset(files.signum() * step, ranks.signum() * step));
            let between: Vec<_> = path.filter(|square| position.piece(*square).is_some()).collect();
            match between.first() {
                Some(first) if kind == Kind::Rook || position.piece(mv.to).is_none() => {
                    IllegalMove::LineBlocked { piece: kind, point: first.point() }
                }
                _ => IllegalMove::NotOneScreen { screens: between.len() },
            }
        }
        (Kind::Rook | Kind::Cannon, _) => IllegalMove::NotInLine { piece: kind },
    }
}
