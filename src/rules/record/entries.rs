//! Where a reader puts what it finds. This keeps what comes out of any file in proportion to the file.

use super::{Content, Entry, invalid};

pub const MAX_GAMES: usize = 20_000;
/// Tags and start positions can be longer than their source, or shared between games. In all, they may come to this many
/// times the file's size, and `SPARE_BYTES` more.
const MAX_GROWTH: usize = 3;
const SPARE_BYTES: usize = 256 << 10;

/// Stops at a limit, and says so in a last entry. Readers hand it lazy iterators, so that they stop too.
pub struct Entries<'a> {
    count: usize,
    bytes_left: usize,
    hear: &'a mut dyn FnMut(Entry) -> bool,
}

impl<'a> Entries<'a> {
    pub(super) fn new(file_bytes: usize, hear: &'a mut dyn FnMut(Entry) -> bool) -> Self {
        Self { count: 0, bytes_left: MAX_GROWTH * file_bytes + SPARE_BYTES, hear }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn take_from(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            self.count += 1;
            let limit = match self.bytes_left.checked_sub(written_bytes(&entry)) {
                _ if self.count > MAX_GAMES => format!("a file holds at most {MAX_GAMES} games"),
                None => format!("a file's tags and positions come to at most {MAX_GROWTH} times its size"),
                Some(left) => {
                    self.bytes_left = left;
                    if (self.hear)(entry) { continue } else { return }
                }
            };
            (self.hear)(Err(invalid(format!("{limit}, so this one and the rest were not read"))));
            return;
        }
    }
}

/// A control character is written as an escape of six bytes.
fn written_bytes(entry: &Entry) -> usize {
    let Ok(Content::Game(record)) = entry else { return 0 };
    let texts = record.tags.iter().flat_map(|(name, value)| [name, value]).chain(&record.setup.position);
    texts.flat_map(|text| text.bytes()).map(|byte| if byte < b' ' { 6 } else { 1 }).sum()
}
