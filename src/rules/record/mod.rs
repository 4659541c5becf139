//! Record files: what all games' readers and writers share.
//!
//! A reader turns a file into [`Draft`]s, which say what is written there. Replaying a draft makes it a [`Record`].

mod collection;
pub mod contest;
mod convert;
mod draft;
mod encoding;
mod entries;
pub mod json;
mod mark;
mod refusal;
mod replay;
mod result;
pub mod sgf;
mod sheet;
mod tags;
#[cfg(test)]
mod tests;
pub mod text;
mod tree;

use encoding_rs::Encoding;
use serde::Serialize;
use utoipa::ToSchema;

pub use self::collection::Collection;
pub use self::convert::convert;
pub use self::draft::{Cursor, Draft};
pub use self::encoding::find_charset;
pub use self::entries::{Entries, MAX_GAMES};
pub use self::mark::Mark;
pub use self::refusal::{Fault, Warning};
pub use self::replay::{Reading, Replay};
pub use self::result::{Score, Side, Stated};
pub use self::sheet::{Sheet, Style, WriteFormat, Written};
pub use self::tags::{Tags, check_tag_names, find_tag, player_tag};
pub use self::tree::{Line, Note};
use super::{Outcome, Place, RuleError, Setup, Spec};

/// One game of a record file.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Record {
    /// The start and the main line.
    pub setup: Setup,
    /// What the file states, or else what the board shows.
    #[schema(required)]
    pub result: Option<Outcome>,
    #[schema(value_type = HashMap<String, String>)]
    pub tags: Tags,
    /// The main line and then each variation. Absent when there is no variation, comment or mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tree: Vec<Line>,
    /// The API words them in its client's language.
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Game(Box<Record>),
    Layout(String),
}

impl From<Record> for Content {
    fn from(record: Record) -> Self {
        Self::Game(Box::new(record))
    }
}

pub type Entry = Result<Content, RuleError>;

/// What the sender of a file says about it.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// For files that do not name theirs.
    pub variant: Option<&'static str>,
    pub charset: Option<&'static Encoding>,
    /// An operator's own file may hold any number of games.
    pub is_trusted: bool,
}

impl Hints {
    pub fn most_games(self) -> usize {
        if self.is_trusted { u32::MAX as usize } else { MAX_GAMES }
    }
}

pub struct File<'a> {
    pub spec: &'static Spec,
    pub bytes: &'a [u8],
    pub text: &'a str,
    pub hints: Hints,
}

pub struct ReadFormat {
    pub id: &'static str,
    /// A binary format has its own encoding, and reads the bytes.
    pub is_binary: bool,
    /// Finds nothing in a file of another format.
    pub read: fn(&File, &mut Entries),
}

impl ReadFormat {
    pub const fn text(id: &'static str, read: fn(&File, &mut Entries)) -> Self {
        Self { id, is_binary: false, read }
    }

    pub const fn binary(id: &'static str, read: fn(&File, &mut Entries)) -> Self {
        Self { id, is_binary: true, read }
    }
}

/// Reads the games in a file, telling its format from the bytes, for as long as `hear` asks for more.
/// Fails only if nothing reads.
pub fn read_each(
    spec: &'static Spec,
    bytes: &[u8],
    hints: Hints,
    mut hear: impl FnMut(Entry) -> bool,
) -> Result<(), RuleError> {
    let (text, encoding) = encoding::decode(bytes, hints.charset);
    let file = File { spec, bytes, text: &text, hints };
    let in_encoding = |cause| RuleError::record(Fault::InEncoding { encoding: encoding.name(), cause });
    let (is_ascii, mut number, mut first_error, mut has_read) = (bytes.is_ascii(), 0, None, false);
    for format in spec.reads {
        let place = |error: RuleError, number| match error.unplaced() {
            RuleError::InvalidLayout(_) => error,
            _ if format.is_binary || is_ascii => RuleError::record(error).at(Place::Game { number }),
            _ => in_encoding(error).at(Place::Game { number }),
        };
        let mut hear = |entry: Entry| {
            number += 1;
            let entry = entry.map_err(|error| place(error, number));
            has_read |= entry.is_ok();
            first_error = first_error.take().or_else(|| entry.as_ref().err().cloned());
            hear(entry)
        };
        (format.read)(&file, &mut Entries::new(bytes.len(), hints.most_games(), &mut hear));
        if number > 0 {
            return first_error.filter(|_| !has_read).map_or(Ok(()), |error| Err(RuleError::record(error)));
        }
    }
    let formats = spec.reads.iter().map(|format| format.id).collect();
    Err(in_encoding(Fault::NoGameFound { game: spec.id, formats }.into()))
}

#[cfg(test)]
pub fn read(spec: &'static Spec, bytes: &[u8], hints: Hints) -> Result<Vec<Entry>, RuleError> {
    let mut entries = Vec::new();
    read_each(spec, bytes, hints, |entry| (entries.push(entry), true).1).map(|()| entries)
}
