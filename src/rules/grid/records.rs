//! What the text records of Gomoku and Connect6 share.

use itertools::Itertools;

use super::MAX_SIZE;
use crate::rules::record::text::{Kind, Pattern};
use crate::rules::record::{Draft, Fault, Score, Side};
use crate::rules::text::narrowed;
use crate::rules::{Excerpt, Seat};

pub const SIDES: [(Seat, &str); 2] = [(Seat::Black, "黑|black"), (Seat::White, "白|white")];

pub const PATTERNS: &[Pattern] = &[
    (Kind::Position, r"(?:[0-9xo]{1,20}/){4,19}[0-9xo]{1,20} +[bw]\b(?: [12](?: |(?m:$)))?"),
    // h8, and B(H,8) as the contests write it
    (Kind::Move, r"[a-t][0-9]{1,2}|[bw]?\([a-t], ?[0-9]{1,2}\)"),
    (Kind::Result(Score::Win(Side::First)), r"(?:black|b|黑)\+[0-9a-z_.]*"),
    (Kind::Result(Score::Win(Side::Second)), r"(?:white|w|白)\+[0-9a-z_.]*"),
    (Kind::Label(Seat::Black), r"b:|●"),
    (Kind::Label(Seat::White), r"w:|○"),
];

pub fn spell(text: &str) -> String {
    text.split_once('(').map_or(text.into(), |(_, inside)| inside.replace([',', ')'], ""))
}

/// The size that a game's start position shows, or that its tags give as `19`, `19x19` or PlayOK's `61,15`.
pub fn size(draft: &Draft) -> Result<Option<usize>, Fault> {
    if let Some(rows) = draft.setup.position.as_ref().filter(|position| position.contains('/')) {
        return Ok(Some(rows.split('/').count()));
    }
    let tagged = ["Size", "BoardSize", "SZ"].into_iter().find_map(|name| draft.tag(name));
    let Some(text) = tagged.or_else(|| draft.tag("GameType")?.strip_prefix("61,")) else { return Ok(None) };
    let plain = narrowed(text);
    let mut sides = plain.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    let size = sides.all_equal_value().ok().filter(|size| *size <= MAX_SIZE);
    size.map(Some).ok_or_else(|| Fault::BadBoardSize { text: Excerpt::of(text), limit: MAX_SIZE })
}
