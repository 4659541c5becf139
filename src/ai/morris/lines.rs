//! A set of points laid out line by line, so that one operation looks at all 16 lines.

use crate::rules::morris::board::{LINES, Points};

/// Each line has four bits: its first, middle and last point, and a spare.
#[derive(Clone, Copy)]
pub struct Lines(pub u64);

const FIRSTS: u64 = 0x1111_1111_1111_1111;

/// By each byte of a set of points.
static SPREAD: [[u64; 256]; 3] = {
    let (mut spread, mut entry) = ([[0; 256]; 3], 0);
    while entry < 48 * 256 {
        let (line, place, byte) = (entry % 48 / 3, entry % 3, entry / 48);
        let point = LINES[line][place] as usize;
        spread[point / 8][byte] |= (byte as u64 >> (point % 8) & 1) << (4 * line + place);
        entry += 1;
    }
    spread
};

impl Lines {
    pub fn of(points: Points) -> Self {
        let [low, middle, high, _] = points.to_le_bytes().map(usize::from);
        Self(SPREAD[0][low] | SPREAD[1][middle] | SPREAD[2][high])
    }

    /// The lines whose first point is in the set, then those whose middle is, and those whose last is.
    fn places(self) -> [u64; 3] {
        [0, 1, 2].map(|place| self.0 >> place & FIRSTS)
    }

    /// A bit for each full line.
    pub fn mills(self) -> u64 {
        self.0 & self.0 >> 1 & self.0 >> 2 & FIRSTS
    }

    /// A bit for each line with two of these men and an empty point.
    pub fn open_twos(self, empty: Self) -> u64 {
        let ([first, middle, last], gaps) = (self.places(), empty.places());
        gaps[0] & middle & last | first & gaps[1] & last | first & middle & gaps[2]
    }

    /// A bit for each slide of these men, which [`slide`] names.
    pub fn slides(self, empty: Self) -> u64 {
        let ([first, middle, last], gaps) = (self.places(), empty.places());
        first & gaps[1] | (middle & gaps[0]) << 1 | (middle & gaps[2]) << 2 | (last & gaps[1]) << 3
    }
}

/// From where to where.
pub fn slide(bit: u32) -> (u8, u8) {
    let (line, (from, to)) = (LINES[bit as usize / 4], [(0, 1), (1, 0), (1, 2), (2, 1)][bit as usize % 4]);
    (line[from], line[to])
}
