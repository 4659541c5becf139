//! Where a reader puts what it finds. This keeps what comes out of any file in proportion to the file.

use super::{Content, Entry, Fault, Record, Warning};
use crate::rules::RuleError;

pub const MAX_GAMES: usize = 20_000;
/// Tags and start positions can be longer than their source, or shared between games. In all, they may come to this many
/// times the file's size, and `SPARE_BYTES` more. Trees may come to as much again, and so may warnings.
const MAX_GROWTH: usize = 3;
const SPARE_BYTES: usize = 256 << 10;
/// About what JSON adds to a line, a note and a warning.
const LINE_BYTES: usize = 36;
const NOTE_BYTES: usize = 24;
const WARNING_BYTES: usize = 200;

/// Stops at a limit, and says so in a last entry. Readers hand it lazy iterators, so that they stop too.
pub struct Entries<'a> {
    count: usize,
    most: usize,
    for_tags: Allowance,
    for_trees: Allowance,
    for_warnings: Allowance,
    hear: &'a mut dyn FnMut(Entry) -> bool,
}

#[derive(Clone, Copy)]
struct Allowance(usize);

impl Allowance {
    fn covers(&mut self, bytes: usize) -> bool {
        self.0.checked_sub(bytes).map(|left| self.0 = left).is_some()
    }
}

impl<'a> Entries<'a> {
    pub(super) fn new(file_bytes: usize, most: usize, hear: &'a mut dyn FnMut(Entry) -> bool) -> Self {
        let allowance = Allowance(MAX_GROWTH * file_bytes + SPARE_BYTES);
        Self { count: 0, most, for_tags: allowance, for_trees: allowance, for_warnings: allowance, hear }
    }

    pub fn take_from(&mut self, entries: impl IntoIterator<Item = Result<impl Into<Content>, RuleError>>) {
        for entry in entries {
            let mut entry = entry.map(Into::into);
            if let Err(limit) = self.admit(&mut entry) {
                (self.hear)(Err(limit.into()));
                return;
            } else if !(self.hear)(entry) {
                return;
            }
        }
    }

    fn admit(&mut self, entry: &mut Entry) -> Result<(), Fault> {
        self.count += 1;
        if self.count > self.most {
            return Err(Fault::TooManyGamesInFile { limit: self.most });
        }
        let Ok(Content::Game(record)) = entry else { return Ok(()) };
        if !self.for_tags.covers(tag_bytes(record)) {
            return Err(Fault::FileOutgrown { times: MAX_GROWTH });
        }
        if !self.for_warnings.covers(record.warnings.len() * WARNING_BYTES) {
            record.warnings = vec![Warning::MoreWarnings { count: record.warnings.len() }];
        }
        if !self.for_trees.covers(tree_bytes(record)) {
            record.tree.clear();
            record.warnings.push(Warning::TreeLeftOut { times: MAX_GROWTH });
        }
        Ok(())
    }
}

/// A control character is written as an escape of up to six bytes.
fn written_bytes(text: &str) -> usize {
    text.bytes().map(|byte| if byte < b' ' && byte != b'\n' { 6 } else { 1 }).sum()
}

fn tag_bytes(record: &Record) -> usize {
    let texts = record.tags.iter().flat_map(|(name, value)| [name, value]).chain(&record.setup.position);
    texts.map(|text| written_bytes(text)).sum()
}

fn tree_bytes(record: &Record) -> usize {
    let line_bytes = |line: &super::Line| {
        let moves = line.moves.iter().map(|text| text.len() + 3);
        let notes = line.notes.iter().map(|note| NOTE_BYTES + written_bytes(&note.comment) + 6 * note.marks.len());
        LINE_BYTES + written_bytes(&line.comment) + moves.chain(notes).sum::<usize>()
    };
    record.tree.iter().map(line_bytes).sum()
}
