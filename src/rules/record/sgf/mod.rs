//! SGF for the games of stones, after the FF[4] specification.

mod read;
mod syntax;
mod write;

pub use self::read::{Game, games};
pub use self::write::write;
use super::mark::Mark;
use crate::rules::Point;

pub const MEDIA_TYPE: &str = "application/x-go-sgf";

const TAG_NAMES: [(&str, &str); 15] = [
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackRank"),
    ("WR", "WhiteRank"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("EV", "Event"),
    ("GN", "Title"),
    ("DT", "Date"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("ON", "Opening"),
    ("AN", "Annotator"),
    ("SO", "Source"),
    ("RE", "Result"),
];

/// Our own properties, for the tags (as `name:value`) and the marks that SGF has none for.
const OTHER_TAGS: &str = "TAG";
const OTHER_MARKS: &str = "NAG";

const MARKS: [(Mark, &str, &str); 12] = [
    (Mark(1), "TE", "1"),
    (Mark(2), "BM", "1"),
    (Mark(3), "TE", "2"),
    (Mark(4), "BM", "2"),
    (Mark(5), "IT", ""),
    (Mark(6), "DO", ""),
    (Mark(10), "DM", "1"),
    (Mark(13), "UC", "1"),
    (Mark(16), "GB", "1"),
    (Mark(17), "GW", "1"),
    (Mark(18), "GB", "2"),
    (Mark(19), "GW", "2"),
];

/// Turns two letters, counted from the top left, into a point's name. Other text is left as it is.
pub fn point(text: &str, size: usize) -> String {
    match text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] if usize::from(row - b'a') < size => {
            Point::new(column - b'a', size as u8 - (row - b'a')).to_string()
        }
        _ => text.into(),
    }
}
