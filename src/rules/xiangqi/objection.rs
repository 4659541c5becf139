//! Why a move is illegal, in a player's words.

use super::{Kind, Move, Piece, Position, Square};

pub fn objection(position: &Position, mv: Move) -> Option<String> {
    let color = position.turn();
    let Some(piece) = position.piece(mv.from) else {
        return Some(format!("there is no piece on {}", mv.from));
    };
    if piece.color != color {
        return Some(format!("the {} on {} is {}'s, and {color} is to move", piece.kind, mv.from, piece.color));
    }
    if mv.from == mv.to {
        return Some(format!("the {} must leave {}", piece.kind, mv.from));
    }
    if position.reach(mv.from, piece) & mv.to.bit() == 0 {
        return Some(why_out_of_reach(position, piece, mv));
    }
    if let Some(own) = position.piece(mv.to).filter(|target| target.color == color) {
        return Some(format!("{} holds {color}'s own {}", mv.to, own.kind));
    }
    let checker = Square::each(position.checkers_after(color, mv)).next()?;
    Some(match position.piece(checker)?.kind {
        Kind::King => "the kings would face each other on an open file (flying general)".into(),
        kind => format!("the king would be in check from the {kind} on {checker}"),
    })
}

fn why_out_of_reach(position: &Position, Piece { color, kind }: Piece, mv: Move) -> String {
    let (files, ranks) = (mv.to.file() - mv.from.file(), mv.to.rank() - mv.from.rank());
    let shape = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
    match (kind, shape) {
        (Kind::King, (0, 1)) | (Kind::Advisor, (1, 1)) => format!("the {kind} cannot leave the palace"),
        (Kind::King, _) => "the king moves one point along a rank or file".into(),
        (Kind::Advisor, _) => "the advisor moves one point diagonally".into(),
        (Kind::Elephant, (2, 2)) if mv.to.is_over_river(color) => "the elephant cannot cross the river".into(),
        (Kind::Elephant, (2, 2)) | (Kind::Horse, (1, 2)) => format!("the {kind} is blocked at {}", mv.leg()),
        (Kind::Elephant, _) => "the elephant moves exactly two points diagonally".into(),
        (Kind::Horse, _) => "the horse moves one point straight and then one diagonally outward".into(),
        (Kind::Pawn, (0, 1)) if ranks == 0 => "a pawn cannot move sideways before it crosses the river".into(),
        (Kind::Pawn, _) if ranks * color.forward() < 0 => "a pawn cannot move backward".into(),
        (Kind::Pawn, _) => "a pawn moves one point forward, or sideways once over the river".into(),
        (Kind::Rook | Kind::Cannon, (0, distance)) => {
            let path = (1..distance).filter_map(|step| mv.from.offset(files.signum() * step, ranks.signum() * step));
            let between: Vec<_> = path.filter(|square| position.piece(*square).is_some()).collect();
            match between.first() {
                Some(first) if kind == Kind::Rook || position.piece(mv.to).is_none() => {
                    format!("the {kind} is blocked at {first}")
                }
                _ => format!("the cannon captures over exactly one screen, and here there are {}", between.len()),
            }
        }
        (Kind::Rook | Kind::Cannon, _) => format!("the {kind} moves along a rank or file"),
    }
}
