//! Xiangqi's record formats.

mod ccbridge;
mod dhtmlxq;
mod dialect;
mod san;
mod text;
mod xqf;

pub use self::dialect::DIALECT;
use super::fen::Fen;
use super::{Color, Kind, Move, Piece, Position, SPEC, Square, notation};
use crate::rules::record::{Cursor, Draft, Fault, ReadFormat, WriteFormat, json};
use crate::rules::{Point, RuleError};

pub const READS: &[ReadFormat] = &[
    ReadFormat::binary("xqf", xqf::read),
    ReadFormat::binary("cbr", ccbridge::read_record),
    ReadFormat::binary("cbl", ccbridge::read_library),
    json::READ,
    ReadFormat::text("dhtmlxq", dhtmlxq::read),
    ReadFormat::text("wxf", text::read_wxf),
    ReadFormat::text("pgn", text::read),
];

pub const WRITES: &[WriteFormat] = &[
    WriteFormat { id: "pgn", extension: "pgn", media_type: "application/x-chess-pgn", write: text::write },
    json::WRITE,
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("the start position has two pieces on {point}")]
    TwoPiecesOnPoint { point: Point },
    #[error("the binit field must hold 64 digits")]
    BadBinit,
    #[error("the start position has an unknown piece on {point}")]
    UnknownPieceByte { point: Point },
    #[error("this is version {version} of the format, and only 1 and 2 are read")]
    UnknownCbrVersion { version: u8 },
}

/// The position of 32 points in the order that XQF and DhtmlXQ share.
fn listed_position(points: &[Option<Square>]) -> Result<Position, RuleError> {
    let kinds = "RNBAKABNRCCPPPPP".chars().filter_map(Kind::from_letter);
    let mut position = Position::empty();
    for ((color, kind), square) in itertools::iproduct!(Color::BOTH, kinds).zip(points) {
        match square {
            Some(square) if position.piece(*square).is_some() => {
                return Err(RuleError::record(Damage::TwoPiecesOnPoint { point: square.point() }));
            }
            Some(square) => position.put(*square, Piece { color, kind }),
            None => {}
        }
    }
    Ok(position)
}

/// The first move's piece shows who starts, whatever the file says.
fn start_from(mut position: Position, draft: &mut Draft) {
    let first = draft.steps(0).first().and_then(|step| notation::read(&position, &step.text).ok());
    if first.and_then(|mv| position.piece(mv.from)).is_some_and(|piece| piece.color != position.turn()) {
        position.pass();
    }
    draft.setup.position = Some(Fen { position, quiet: 0, move_number: 1 }.to_string());
}

fn play(draft: &mut Draft, cursor: Cursor, from: Option<Square>, to: Option<Square>) -> Cursor {
    match from.zip(to) {
        Some((from, to)) => draft.play(cursor, &Move { from, to }.to_string(), None),
        None => draft.spoil(cursor, Fault::PointsOffBoard),
    }
}

/// A move as XQF and CCBridge store it: its continuation comes next, and then its sibling.
struct Node {
    from: Option<Square>,
    to: Option<Square>,
    comment: String,
    continues: bool,
    has_sibling: bool,
}

/// The first node is the root, and no move. `next_node` gives `None` where the file breaks off.
fn read_nodes(draft: &mut Draft, mut next_node: impl FnMut() -> Option<Node>) {
    let (mut cursor, mut forks, mut is_root) = (Some(Cursor::START), Vec::new(), true);
    while let Some(mut place) = cursor {
        let Some(node) = next_node() else {
            draft.spoil(place, Fault::BreaksOff);
            return;
        };
        if !std::mem::take(&mut is_root) {
            forks.extend(node.has_sibling.then_some(place));
            place = play(draft, place, node.from, node.to);
        }
        draft.comment(place, &node.comment);
        cursor = if node.continues { Some(place) } else { forks.pop() };
    }
}
