//! From a file in one format to a file in another.

use super::{Collection, Content, Entry, Fault, Hints, Record, Sheet, Style, read_each};
use crate::rules::{Referee, RuleError, Spec};

pub struct Converted {
    pub bytes: Vec<u8>,
    pub warnings: usize,
}

/// A file cannot say that a game is missing from it, so one that is broken refuses them all.
pub fn convert(
    spec: &'static Spec,
    bytes: &[u8],
    style: &Style,
    is_wanted: impl Fn() -> bool,
) -> Result<Converted, RuleError> {
    let (mut games, mut warnings, mut outcome) = (Collection::new(*style), 0, Ok(()));
    read_each(spec, bytes, Hints::default(), |entry| {
        outcome = rewrite(spec, entry, style).and_then(|game| {
            warnings += game.warnings;
            games.add(&game.bytes)
        });
        outcome.is_ok() && is_wanted()
    })?;
    outcome.map(|()| Converted { bytes: games.finish(), warnings })
}

fn rewrite(spec: &'static Spec, entry: Entry, style: &Style) -> Result<Converted, RuleError> {
    let Content::Game(record) = entry? else { return Err(Fault::LayoutIsNoGame.into()) };
    let Record { setup, result, tags, tree, warnings } = *record;
    let referee = Referee::new(spec, &setup)?;
    let bytes = style.write(&Sheet { tree: &tree, ..Sheet::new(&referee, result.as_ref(), tags) })?;
    Ok(Converted { bytes, warnings: warnings.len() })
}
