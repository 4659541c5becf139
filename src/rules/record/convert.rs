//! From a file in one format to a file in another.

use super::{Content, Entry, Fault, Hints, Record, Sheet, Style, read_each};
use crate::rules::{Referee, RuleError, Spec};

/// Four times the largest file that is read.
const MAX_WRITTEN_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Converted {
    pub bytes: Vec<u8>,
    pub warnings: usize,
    games: usize,
}

/// A file cannot say that a game is missing from it, so one that is broken refuses them all.
pub fn convert(
    spec: &'static Spec,
    bytes: &[u8],
    style: &Style,
    is_wanted: impl Fn() -> bool,
) -> Result<Converted, RuleError> {
    let (mut converted, mut outcome) = (Converted::default(), Ok(()));
    read_each(spec, bytes, Hints::default(), |entry| {
        outcome = converted.add(spec, entry, style);
        outcome.is_ok() && is_wanted()
    })?;
    outcome?;
    if style.is_json() && converted.games > 1 {
        converted.bytes.insert(0, b'[');
        converted.bytes.extend(b"]\n");
    }
    Ok(converted)
}

impl Converted {
    fn add(&mut self, spec: &'static Spec, entry: Entry, style: &Style) -> Result<(), RuleError> {
        let Content::Game(record) = entry? else { return Err(Fault::LayoutIsNoGame.into()) };
        let Record { setup, result, tags, tree, warnings } = *record;
        let referee = Referee::new(spec, &setup)?;
        self.bytes.extend((self.games > 0).then_some(if style.is_json() { b',' } else { b'\n' }));
        self.bytes.extend(style.write(&Sheet { tree: &tree, ..Sheet::new(&referee, result.as_ref(), tags) })?);
        self.games += 1;
        self.warnings += warnings.len();
        match self.bytes.len() {
            ..=MAX_WRITTEN_BYTES => Ok(()),
            _ => Err(Fault::WrittenTooLong { limit: MAX_WRITTEN_BYTES }.into()),
        }
    }
}
