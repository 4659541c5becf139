//! The binary files of CCBridge (象棋桥): a `.cbr` record, and a `.cbl` library of them.

use encoding_rs::UTF_16LE;
use itertools::Itertools;
use memchr::memmem;

use super::{Color, Damage, Kind, Node, Piece, Position, SPEC, Square, read_nodes, start_from};
use crate::rules::RuleError;
use crate::rules::record::{Draft, Entries, Fault, File, Record, Stated, Warning};

const RECORD_SIGNATURE: &[u8] = b"CCBridge Record\0";
const LIBRARY_SIGNATURE: &[u8] = b"CCBridgeLibrary\0";

const VERSION: usize = 19;
/// Each string's offset in versions 1 and 2, and the size of its field.
const STRINGS: [(&str, [usize; 2], usize); 17] = [
    ("Title", [52, 180], 128),
    ("Event", [564, 692], 64),
    ("Round", [628, 756], 64),
    ("Group", [692, 820], 32),
    ("Table", [724, 852], 32),
    ("Date", [756, 884], 64),
    ("Site", [820, 948], 64),
    ("Red", [948, 1076], 64),
    ("RedTeam", [1012, 1140], 64),
    ("RedTime", [1076, 1204], 64),
    ("RedRating", [1140, 1268], 32),
    ("Black", [1172, 1300], 64),
    ("BlackTeam", [1236, 1364], 64),
    ("BlackTime", [1300, 1428], 64),
    ("BlackRating", [1364, 1492], 32),
    ("Annotator", [1396, 1652], 64),
    ("Author", [1524, 1780], 64),
];
const RESULT: [usize; 2] = [1820, 2076];
const FIRST_MOVER: [usize; 2] = [1856, 2112];
const BOARD: [usize; 2] = [1864, 2120];
const NODES: [usize; 2] = [1958, 2214];
/// A piece's byte is its colour and then its place here, each from 1.
const KINDS: [Kind; 7] = [Kind::Rook, Kind::Horse, Kind::Elephant, Kind::Advisor, Kind::King, Kind::Cannon, Kind::Pawn];

/// A library lists its records here, in order. An entry's first byte is 7, or 5 once the record is deleted.
const INDEX: usize = 66_624;
const INDEX_ENTRY_SIZE: usize = 276;
const DELETED: u8 = 5;

pub fn read_record(file: &File, entries: &mut Entries) {
    entries.take_from(file.bytes.starts_with(RECORD_SIGNATURE).then(|| read_game(file.bytes)));
}

pub fn read_library(file: &File, entries: &mut Entries) {
    if !file.bytes.starts_with(LIBRARY_SIGNATURE) {
        return;
    }
    let starts = memmem::find_iter(file.bytes, RECORD_SIGNATURE).chain([file.bytes.len()]).collect_vec();
    let index = file.bytes.get(INDEX..starts[0]).unwrap_or_default();
    entries.take_from(starts.iter().tuple_windows().enumerate().map(|(number, (start, end))| {
        let mut record = read_game(&file.bytes[*start..*end])?;
        record
            .warnings
            .extend((index.get(number * INDEX_ENTRY_SIZE) == Some(&DELETED)).then_some(Warning::DeletedGame));
        Ok(record)
    }));
}

fn read_game(bytes: &[u8]) -> Result<Record, RuleError> {
    let layout = match *bytes.get(VERSION).ok_or(Fault::BreaksOff)? {
        version @ (1 | 2) => usize::from(version) - 1,
        version => return Err(RuleError::record(Damage::UnknownCbrVersion { version })),
    };
    let (header, mut body) = bytes.split_at_checked(NODES[layout]).ok_or(Fault::BreaksOff)?;
    let mut draft = Draft::default();
    STRINGS.iter().for_each(|(tag, offsets, size)| draft.add_tag(tag, &text(&header[offsets[layout]..][..*size])));
    draft.results.extend(Stated::of_byte(header[RESULT[layout]]));
    read_nodes(&mut draft, || next_node(&mut body));
    let mut position = read_board(&header[BOARD[layout]..][..Square::COUNT])?;
    if header[FIRST_MOVER[layout]] == 2 {
        position.pass();
    }
    start_from(position, &mut draft);
    draft.replay(&SPEC, &())
}

/// A field is filled out with whatever was in memory after its zero.
fn text(bytes: &[u8]) -> String {
    let length = 2 * bytes.chunks(2).take_while(|unit| *unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&bytes[..length.min(bytes.len())]).0.into()
}

/// Points are numbered row by row from Black's side.
fn square(byte: u8) -> Option<Square> {
    Square::new((byte % 9) as i8, 9 - (byte / 9) as i8)
}

fn read_board(bytes: &[u8]) -> Result<Position, RuleError> {
    let mut position = Position::empty();
    for (square, byte) in (0..).map_while(square).zip(bytes).filter(|(_, byte)| **byte != 0) {
        let place = |nibble: u8| usize::from(nibble).wrapping_sub(1);
        let (color, kind) = Option::zip(Color::BOTH.get(place(byte >> 4)), KINDS.get(place(byte & 15)))
            .ok_or_else(|| RuleError::record(Damage::UnknownPieceByte { point: square.point() }))?;
        position.put(square, Piece { color: *color, kind: *kind });
    }
    Ok(position)
}

fn next_node(body: &mut &[u8]) -> Option<Node> {
    let (&[flags, _, from, to], mut rest) = body.split_first_chunk()?;
    let mut comment = String::new();
    if flags & 4 != 0 {
        let (length, after) = rest.split_first_chunk()?;
        let bytes;
        (bytes, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        comment = text(bytes);
    }
    *body = rest;
    // Some writers leave the root of a game with no moves unmarked.
    let is_bare_root = from == to && rest.iter().take(4).all(|byte| *byte == 0);
    let continues = flags & 1 == 0 && !is_bare_root;
    Some(Node { from: square(from), to: square(to), comment, continues, has_sibling: flags & 2 != 0 })
}
