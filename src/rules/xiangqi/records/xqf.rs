//! XQF, the scrambled binary format of XQStudio.

use encoding_rs::{Encoding, GB18030};

use super::{Node, SPEC, Square, listed_position, read_nodes, start_from};
use crate::rules::RuleError;
use crate::rules::record::{Draft, Entries, Fault, File, Record, Stated};

const HEADER_SIZE: usize = 1024;
const LAST_PLAIN_VERSION: u8 = 10;
/// The format's fixed key stream.
const KEY_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
/// Each string's offset and the size of its field.
const STRINGS: [(&str, usize, usize); 8] = [
    ("Title", 80, 64),
    ("Event", 208, 64),
    ("Date", 272, 16),
    ("Site", 288, 16),
    ("Red", 304, 16),
    ("Black", 320, 16),
    ("Annotator", 464, 16),
    ("Author", 480, 16),
];

pub fn read(file: &File, entries: &mut Entries) {
    let is_xqf = matches!(file.bytes, [b'X', b'Q', version, ..] if *version < b' ') && file.bytes.contains(&0);
    entries.take_from(is_xqf.then(|| read_game(file.bytes, file.hints.charset.unwrap_or(GB18030))));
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

fn read_game(bytes: &[u8], encoding: &'static Encoding) -> Result<Record, RuleError> {
    let (header, body) = bytes.split_at_checked(HEADER_SIZE).ok_or(Fault::BreaksOff)?;
    let (keys, mut draft) = (Keys::of(header), Draft::default());
    let body: Vec<u8> =
        body.iter().zip(keys.stream.iter().cycle()).map(|(byte, key)| byte.wrapping_sub(*key)).collect();
    let mut body = &body[..];
    read_nodes(&mut draft, || next_node(&mut body, &keys, header[2], encoding));
    let mut points: Vec<_> = header[16..48].iter().map(|byte| square(byte.wrapping_sub(keys.piece))).collect();
    if header[2] >= 12 {
        points.rotate_right((usize::from(keys.piece) + 1) % 32);
    }
    start_from(listed_position(&points)?, &mut draft);
    draft.results.extend(Stated::of_byte(header[51]));
    for (tag, offset, size) in STRINGS {
        draft.add_tag(tag, &encoding.decode(&header[offset + 1..][..usize::from(header[offset]).min(size - 1)]).0);
    }
    draft.replay(&SPEC, &())
}

fn next_node(body: &mut &[u8], keys: &Keys, version: u8, encoding: &'static Encoding) -> Option<Node> {
    let (&[from, to, flags, _], mut rest) = body.split_first_chunk()?;
    let (continues, has_sibling, has_comment) = if version <= LAST_PLAIN_VERSION {
        (flags & 0xf0 != 0, flags & 0x0f != 0, true)
    } else {
        (flags & 0x80 != 0, flags & 0x40 != 0, flags & 0x20 != 0)
    };
    let mut comment: &[u8] = &[];
    if has_comment {
        let (length, after) = rest.split_first_chunk()?;
        (comment, rest) = after.split_at_checked(u32::from_le_bytes(*length).wrapping_sub(keys.comment) as usize)?;
    }
    *body = rest;
    Some(Node {
        from: square(from.wrapping_sub(24).wrapping_sub(keys.from)),
        to: square(to.wrapping_sub(32).wrapping_sub(keys.to)),
        comment: encoding.decode(comment).0.into(),
        continues,
        has_sibling,
    })
}
