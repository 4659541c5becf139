//! Several games as one file.

use super::{Fault, Style};
use crate::rules::RuleError;

/// Four times the largest file that is read.
const MAX_WRITTEN_BYTES: usize = 16 << 20;

pub struct Collection {
    style: Style,
    bytes: Vec<u8>,
    games: usize,
}

impl Collection {
    pub fn new(style: Style) -> Self {
        Self { style, bytes: Vec::new(), games: 0 }
    }

    /// `game` has been written in the collection's style.
    pub fn add(&mut self, game: &[u8]) -> Result<(), RuleError> {
        self.bytes.extend((self.games > 0).then_some(if self.style.is_json() { b',' } else { b'\n' }));
        self.bytes.extend(game);
        self.games += 1;
        match self.bytes.len() {
            ..=MAX_WRITTEN_BYTES => Ok(()),
            _ => Err(Fault::WrittenTooLong { limit: MAX_WRITTEN_BYTES }.into()),
        }
    }

    /// In JSON, a lone game is an object, and any other number a list.
    pub fn finish(mut self) -> Vec<u8> {
        if self.style.is_json() && self.games != 1 {
            self.bytes.insert(0, b'[');
            self.bytes.extend(b"]\n");
        }
        self.bytes
    }
}
