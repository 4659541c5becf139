//! Xiangqi's record formats.

mod dhtmlxq;
mod pgn;
mod san;
mod xqf;

use super::fen::Fen;
use super::{Color, Kind, Move, Piece, Position, SPEC, Square};
use crate::rules::record::{ReadFormat, Replay, WriteFormat, invalid, json};
use crate::rules::{RuleError, Setup};

pub const READS: &[ReadFormat] = &[
    ReadFormat { id: "xqf", read: xqf::read },
    json::READ,
    ReadFormat { id: "dhtmlxq", read: dhtmlxq::read },
    ReadFormat { id: "pgn", read: pgn::read },
];

pub const WRITES: &[WriteFormat] = &[
    WriteFormat {
        id: "pgn",
        extension: "pgn",
        media_type: "application/x-chess-pgn; charset=utf-8",
        write: pgn::write,
    },
    json::WRITE,
];

/// The FEN of 32 points in the order that XQF and DhtmlXQ share. The first move shows who starts.
fn listed_position(points: &[Option<Square>], first: Option<Move>) -> Result<String, RuleError> {
    let kinds = "RNBAKABNRCCPPPPP".chars().filter_map(Kind::from_letter);
    let mut position = Position::empty();
    for ((color, kind), square) in itertools::iproduct!(Color::BOTH, kinds).zip(points) {
        match square {
            Some(square) if position.piece(*square).is_some() => {
                return Err(invalid(format!("the start position has two pieces on {square}")));
            }
            Some(square) => position.put(*square, Piece { color, kind }),
            None => {}
        }
    }
    if first.and_then(|mv| position.piece(mv.from)).is_some_and(|piece| piece.color == Color::Black) {
        position.pass();
    }
    Ok(Fen { position, quiet: 0, move_number: 1 }.to_string())
}

/// `None` stands for a move whose points are off the board.
fn replay(position: Option<String>, moves: &[Option<Move>]) -> Result<Replay, RuleError> {
    let mut replay = Replay::new(&SPEC, &Setup { position, ..Setup::default() })?;
    for mv in moves {
        let mv = mv.ok_or_else(|| replay.fault("its points are not on the board"))?;
        replay.play(&mv.to_string())?;
    }
    Ok(replay)
}
