//! Record files: what all games' readers and writers share.

mod encoding;
pub mod json;
pub mod pgn;
mod replay;
pub mod sgf;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::replay::{Replay, Stated};
use super::{Notation, Outcome, Place, Referee, RuleError, Seat, Setup, Spec, Viewer, find_named};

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

const MAX_GAMES: usize = 20_000;

/// A file's entries. Collecting stops at the limit, and says so in a last one.
#[derive(Default)]
pub struct Entries(Vec<Entry>);

impl FromIterator<Entry> for Entries {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().take(MAX_GAMES + 1).collect();
        if let Some(excess) = entries.get_mut(MAX_GAMES) {
            *excess =
                Err(invalid(format!("a file holds at most {MAX_GAMES} games, so this one and the rest were not read")));
        }
        Self(entries)
    }
}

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
    pub read: fn(&File) -> Entries,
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
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
struct Damage(String);

pub fn invalid(why: impl Into<String>) -> RuleError {
    RuleError::record(Damage(why.into()))
}

/// The tag that names a seat's player.
pub fn player_tag(seat: Seat) -> String {
    let (initial, rest) = seat.name().split_at(1);
    initial.to_ascii_uppercase() + rest
}

pub fn find_format(spec: &Spec, id: Option<&str>) -> Result<&'static WriteFormat, RuleError> {
    id.map_or(Ok(&spec.writes[0]), |id| {
        find_named(&format!("{} record format", spec.id), id, spec.writes, |format| format.id)
    })
}

/// Reads every game in a file, telling its format and encoding from the bytes. Fails only if nothing reads.
pub fn read(spec: &'static Spec, bytes: &[u8], variant: Option<&str>) -> Result<Vec<Entry>, RuleError> {
    let variant = variant.map(|text| spec.variant(text)).transpose()?;
    // Chinese text decodes cleanly under the wrong encoding too, so the reading that makes most sense wins.
    let sense = |entries: &[Entry]| -> usize {
        entries
            .iter()
            .flatten()
            .map(|content| if matches!(content, Content::Game(game) if game.result.is_some()) { 3 } else { 2 })
            .sum()
    };
    let readings = encoding::decodings(bytes).into_iter().map(|text| {
        let file = File { spec, bytes, text: &text, variant };
        spec.reads.iter().map(|format| (format.read)(&file).0).find(|entries| !entries.is_empty()).unwrap_or_default()
    });
    let best = readings.reduce(|best, next| if best.is_empty() || sense(&next) > sense(&best) { next } else { best });
    let number = |(number, entry): (usize, Entry)| {
        entry.map_err(|error| match error.unplaced() {
            RuleError::InvalidLayout(_) => error,
            _ => RuleError::record(error).at(Place::Game(number)),
        })
    };
    let entries: Vec<_> = (1..).zip(best.unwrap_or_default()).map(number).collect();
    match entries.first() {
        None => {
            let formats = itertools::join(spec.reads.iter().map(|format| format.id), ", ");
            Err(invalid(format!("no {} game was found in the file; the formats read are {formats}", spec.id)))
        }
        Some(Err(error)) if entries.iter().all(Result::is_err) => Err(RuleError::record(error.clone())),
        Some(_) => Ok(entries),
    }
}
