//! What a record says about its game, by name.

use indexmap::IndexMap;

use super::Fault;
use crate::rules::{Excerpt, Seat};

pub const MAX_TAGS: usize = 1_000;

/// Named as in PGN, whatever the file's format: `Event`, `Date`, `Red`, `Black`…
pub type Tags = IndexMap<String, String>;

/// The tag that names a seat's player.
pub fn player_tag(seat: Seat) -> String {
    let (initial, rest) = seat.name().split_at(1);
    initial.to_ascii_uppercase() + rest
}

/// Whatever the case of its name, and unless it is blank.
pub fn find_tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    let named = tags.iter().filter(|(tag, _)| tag.eq_ignore_ascii_case(name));
    named.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
}

pub fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// PGN has no way to escape a name.
pub fn check_tag_names(tags: &Tags) -> Result<(), Fault> {
    let bad = tags.keys().find(|name| name.is_empty() || !name.chars().all(is_in_name));
    bad.map_or(Ok(()), |name| Err(Fault::BadTagName { text: Excerpt::of(name) }))
}
