//! A board point by its printed name.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

/// Every game names a point by a column letter and a row number: `e2`, `j10`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// 0 is `a`.
    pub column: u8,
    /// The number as printed.
    pub row: u8,
}

impl Point {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// Reads a letter of either case and one or two digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = text.as_bytes().split_first()?;
        let well_formed = letter.is_ascii_alphabetic() && matches!(digits, [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
        well_formed.then(|| Self {
            column: letter.to_ascii_lowercase() - b'a',
            row: digits.iter().fold(0, |row, digit| row * 10 + (digit - b'0')),
        })
    }

    pub fn letter(self) -> char {
        char::from(b'a' + self.column)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every move writes several points, and formatting a number costs far more than this.
        f.write_char(self.letter())?;
        let digits = [100, 10, 1].into_iter().filter(|unit| self.row >= *unit || *unit == 1);
        digits.map(|unit| char::from(b'0' + self.row / unit % 10)).try_for_each(|digit| f.write_char(digit))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
