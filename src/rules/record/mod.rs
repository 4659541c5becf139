//! Record files: what all games' readers and writers share.

mod encoding;
mod entries;
pub mod json;
pub mod pgn;
mod replay;
pub mod sgf;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::entries::{Entries, MAX_GAMES};
pub use self::replay::{MAX_WORDS, Replay, Stated};
use super::{Notation, Outcome, Place, Referee, RuleError, Seat, Setup, Spec, Viewer};

/// Named as in PGN, whatever the file's format: `Event`, `Date`, `Red`, `Black`…
pub type Tags = IndexMap<String, String>;

/// One game of a record file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Record {
    pub setup: Setup,
    /// What the file states, or else what the board shows.
    #[serde(default)]
    #[schema(required)]
    pub result: Option<Outcome>,
    #[serde(default)]
    #[schema(value_type = HashMap<String, String>)]
    pub tags: Tags,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Game(Box<Record>),
    Layout(String),
}

pub type Entry = Result<Content, RuleError>;

/// A file to read, under one guess at its encoding.
pub struct File<'a> {
    pub spec: &'static Spec,
    pub bytes: &'a [u8],
    pub text: &'a str,
    /// For files that do not name theirs.
    pub variant: Option<&'static str>,
}

pub struct ReadFormat {
    pub id: &'static str,
    /// Finds nothing in a file of another format.
    pub read: fn(&File, &mut Entries),
}

/// A game to write, with all that is said about it.
pub struct Sheet<'a> {
    pub referee: &'a Referee,
    pub viewer: Viewer,
    pub result: Option<&'a Outcome>,
    pub tags: Tags,
    pub notation: Option<Notation>,
}

pub struct WriteFormat {
    pub id: &'static str,
    pub extension: &'static str,
    pub media_type: &'static str,
    pub write: fn(&Sheet) -> String,
}

/// A fault in a file's own text, as its reader words it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("{fault}")]
    DamagedRecord { fault: String },
}

pub fn invalid(why: impl Into<String>) -> RuleError {
    RuleError::record(Damage::DamagedRecord { fault: why.into() })
}

/// The tag that names a seat's player.
pub fn player_tag(seat: Seat) -> String {
    let (initial, rest) = seat.name().split_at(1);
    initial.to_ascii_uppercase() + rest
}

pub fn find_format(spec: &Spec, id: Option<&str>) -> Result<&'static WriteFormat, RuleError> {
    id.map_or(Ok(&spec.writes[0]), |id| spec.find("record format", id, spec.writes, |format| format.id))
}

/// Reads the games in a file, telling its format and encoding from the bytes, for as long as `hear` asks for more.
/// Fails only if nothing reads.
pub fn read_each(
    spec: &'static Spec,
    bytes: &[u8],
    variant: Option<&str>,
    mut hear: impl FnMut(Entry) -> bool,
) -> Result<(), RuleError> {
    let variant = variant.map(|text| spec.variant(text)).transpose()?;
    let read_as = |bytes: &[u8], encoding, hear: &mut dyn FnMut(Entry) -> bool| {
        let (text, mut entries) = (encoding::decode(bytes, encoding), Entries::new(bytes.len(), hear));
        spec.reads.iter().any(|format| {
            (format.read)(&File { spec, bytes, text: &text, variant }, &mut entries);
            !entries.is_empty()
        })
    };
    // Chinese text decodes cleanly under the wrong encoding too, so the one that makes most sense of its start wins.
    let sense = |encoding| {
        let mut sense = 0;
        let is_found =
            read_as(&bytes[..bytes.len().min(encoding::SAMPLE_BYTES)], encoding, &mut |entry| {
                sense += entry.map_or(0, |content| {
                    if matches!(content, Content::Game(game) if game.result.is_some()) { 3 } else { 2 }
                });
                true
            });
        is_found.then_some(sense)
    };
    let encoding = match encoding::candidates(bytes).as_slice() {
        [only] => *only,
        several => {
            several.iter().copied().min_by_key(|encoding| Reverse(sense(*encoding))).unwrap_or(encoding_rs::UTF_8)
        }
    };
    let (mut number, mut first_error, mut has_read) = (0, None, false);
    read_as(bytes, encoding, &mut |entry| {
        number += 1;
        let entry = entry.map_err(|error| match error.unplaced() {
            RuleError::InvalidLayout(_) => error,
            _ => RuleError::record(error).at(Place::Game { number }),
        });
        has_read |= entry.is_ok();
        first_error = first_error.take().or_else(|| entry.as_ref().err().cloned());
        hear(entry)
    });
    match first_error {
        _ if has_read => Ok(()),
        Some(error) => Err(RuleError::record(error)),
        None => {
            let formats = itertools::join(spec.reads.iter().map(|format| format.id), ", ");
            Err(invalid(format!("no {} game was found in the file; the formats read are {formats}", spec.id)))
        }
    }
}

#[cfg(test)]
pub fn read(spec: &'static Spec, bytes: &[u8], variant: Option<&str>) -> Result<Vec<Entry>, RuleError> {
    let mut entries = Vec::new();
    read_each(spec, bytes, variant, |entry| (entries.push(entry), true).1).map(|()| entries)
}
