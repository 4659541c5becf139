//! XQF, the scrambled binary format of XQStudio.

use super::{Move, Square, listed_position, replay};
use crate::rules::record::{Entries, Entry, File, Stated, Tags, invalid};
use crate::rules::{RuleError, Seat};

const HEADER_SIZE: usize = 1024;
const LAST_PLAIN_VERSION: u8 = 10;
/// The format's fixed key stream.
const KEY_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
/// Each string's offset and the size of its field.
const STRINGS: [(&str, usize, usize); 5] =
    [("Title", 80, 64), ("Event", 208, 64), ("Date", 272, 16), ("Red", 304, 16), ("Black", 320, 16)];

pub fn read(file: &File, entries: &mut Entries) {
    let is_xqf = matches!(file.bytes, [b'X', b'Q', version, ..] if *version < b' ') && file.bytes.contains(&0);
    entries.take_from(is_xqf.then(|| read_game(file.bytes)));
}

#[derive(Default)]
struct Keys {
    piece: u8,
    from: u8,
    to: u8,
    comment: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8]) -> Self {
        if header[2] <= LAST_PLAIN_VERSION {
            return Self::default();
        }
        let mix = |x: u8, factor: u8| x.wrapping_mul(x).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor);
        let piece = mix(header[13], header[13]);
        let from = mix(header[14], piece);
        Self {
            piece,
            from,
            to: mix(header[15], from),
            comment: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32_000 + 767,
            stream: std::array::from_fn(|i| KEY_TEXT[i] & (header[12 + i % 4] & header[3] | header[8 + i % 4])),
        }
    }
}

fn square(byte: u8) -> Option<Square> {
    Square::new((byte / 10) as i8, (byte % 10) as i8)
}

fn read_game(bytes: &[u8]) -> Entry {
    let (header, body) = bytes.split_at_checked(HEADER_SIZE).ok_or_else(|| invalid("the XQF header breaks off"))?;
    let keys = Keys::of(header);
    let body: Vec<u8> =
        body.iter().zip(keys.stream.iter().cycle()).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let moves = main_line(&body, &keys, header[2])?;
    let mut points: Vec<_> = header[16..48].iter().map(|byte| square(byte.wrapping_sub(keys.piece))).collect();
    if header[2] >= 12 {
        points.rotate_right((usize::from(keys.piece) + 1) % 32);
    }
    let position = listed_position(&points, moves.first().copied().flatten())?;
    let stated = match header[51] {
        1 => Some(Stated::win(Seat::Red)),
        2 => Some(Stated::win(Seat::Black)),
        3 => Some(Stated::draw()),
        _ => None,
    };
    Ok(replay(Some(position), &moves)?.finish(stated, tags(header)))
}

fn main_line(mut body: &[u8], keys: &Keys, version: u8) -> Result<Vec<Option<Move>>, RuleError> {
    let mut moves = Vec::new();
    loop {
        let cut_short = || invalid(format!("the file breaks off at move {}", moves.len().max(1)));
        let (&[from, to, flags, _], mut rest) = body.split_first_chunk().ok_or_else(cut_short)?;
        let (continues, has_comment) = if version <= LAST_PLAIN_VERSION {
            (flags & 0xf0 != 0, true)
        } else {
            (flags & 0x80 != 0, flags & 0x20 != 0)
        };
        if has_comment {
            let (length, comment) = rest.split_first_chunk().ok_or_else(cut_short)?;
            rest =
                comment.get(u32::from_le_bytes(*length).wrapping_sub(keys.comment) as usize..).ok_or_else(cut_short)?;
        }
        let from = square(from.wrapping_sub(24).wrapping_sub(keys.from));
        let to = square(to.wrapping_sub(32).wrapping_sub(keys.to));
        moves.push(from.zip(to).map(|(from, to)| Move { from, to }));
        body = rest;
        if !continues {
            // The first record is the tree's root, not a move.
            return Ok(moves.split_off(1));
        }
    }
}

fn tags(header: &[u8]) -> Tags {
    let text = |offset: usize, size: usize| {
        encoding_rs::GB18030.decode(&header[offset + 1..][..usize::from(header[offset]).min(size - 1)]).0
    };
    STRINGS
        .iter()
        .map(|(tag, offset, size)| (tag.to_string(), text(*offset, *size).into_owned()))
        .filter(|(_, value)| !value.is_empty())
        .collect()
}
