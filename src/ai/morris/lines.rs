//! A set of points laid out line by line, so that one operation looks at all 16 lines.

use crate::rules::bits;
use crate::rules::morris::board::{DIAGONALS, LINES, MILLS, Points};

/// Each line has four bits: its first, middle and last point, and a spare.
#[derive(Clone, Copy)]
pub struct Lines(pub u64);

const FIRSTS: u64 = 0x1111_1111_1111_1111;

/// By each byte of a set of points.
type Spread = [[u64; 256]; 3];

static SPREAD: Spread = spread(&LINES);
static DIAGONAL_SPREAD: Spread = spread(&DIAGONALS);

const fn spread(lines: &[[u8; 3]]) -> Spread {
    let (mut spread, mut entry, places) = ([[0; 256]; 3], 0, 3 * lines.len());
    while entry < places * 256 {
        let (line, place, byte) = (entry % places / 3, entry % 3, entry / places);
        let point = lines[line][place] as usize;
        spread[point / 8][byte] |= (byte as u64 >> (point % 8) & 1) << (4 * line + place);
        entry += 1;
    }
    spread
}

impl Lines {
    pub fn of(points: Points) -> Self {
        Self::by(&SPREAD, points)
    }

    /// The four diagonals, in place of the 16 lines.
    pub fn diagonals_of(points: Points) -> Self {
        Self::by(&DIAGONAL_SPREAD, points)
    }

    fn by(spread: &Spread, points: Points) -> Self {
        let [low, middle, high, _] = points.to_le_bytes().map(usize::from);
        Self(spread[0][low] | spread[1][middle] | spread[2][high])
    }

    /// The lines whose first point is in the set, then those whose middle is, and those whose last is.
    fn places(self) -> [u64; 3] {
        [0, 1, 2].map(|place| self.0 >> place & FIRSTS)
    }

    /// The numbers of the lines that hold any of the set.
    pub fn occupied(self) -> impl Iterator<Item = usize> {
        bits::places((self.0 | self.0 >> 1 | self.0 >> 2) & FIRSTS).map(|place| place / 4)
    }

    /// The three bits of one line.
    pub fn on(self, line: usize) -> usize {
        (self.0 >> (4 * line) & 7) as usize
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

    /// A bit for each slide of these men, which [`SLIDES`] names.
    pub fn slides(self, empty: Self) -> u64 {
        self.0 & empty.0 >> 1 & (3 * FIRSTS) | (self.0 & empty.0 << 1 & (6 * FIRSTS)) << 1
    }

    /// A bit for each point, which [`POINTS`] names. The first eight lines hold every point once.
    pub fn once(self) -> u64 {
        self.0 & u64::from(u32::MAX)
    }

    pub fn points(self) -> Points {
        (0..8).map(|row| (self.on(row) as Points) << (3 * row)).sum()
    }
}

const fn point(line: usize, place: usize) -> u64 {
    let point = LINES[line][place] as usize;
    SPREAD[point / 8][1 << (point % 8)]
}

/// By each bit of a line: its point, in both of that point's lines.
pub static POINTS: [u64; 64] = {
    let (mut points, mut entry) = ([0; 64], 0);
    while entry < 48 {
        points[entry / 3 * 4 + entry % 3] = point(entry / 3, entry % 3);
        entry += 1;
    }
    points
};

/// By each bit of [`Lines::slides`]: both of its ends.
pub static SLIDES: [u64; 64] = {
    let (mut slides, mut bit) = ([0; 64], 0);
    while bit < 64 {
        slides[bit] = point(bit / 4, bit % 2) | point(bit / 4, bit % 2 + 1);
        bit += 1;
    }
    slides
};

/// The same, as points of the board.
pub static SLIDE_ENDS: [Points; 64] = {
    let (mut ends, mut bit) = ([0; 64], 0);
    while bit < 64 {
        ends[bit] = 1 << LINES[bit / 4][bit % 2] | 1 << LINES[bit / 4][bit % 2 + 1];
        bit += 1;
    }
    ends
};

/// The men that stand in mills. It agrees with [`Layout::in_mills`](crate::rules::morris::board::Layout), in five
/// look-ups.
#[inline(always)]
pub fn in_mills(men: Points) -> Points {
    /// By each byte of a set: a bit for each line that lacks none of its points there.
    static UNBROKEN: [[u16; 256]; 3] = {
        let (mut unbroken, mut entry) = ([[0; 256]; 3], 0);
        while entry < 3 * 256 * 16 {
            let (place, byte, line) = (entry / (256 * 16), entry / 16 % 256, entry % 16);
            unbroken[place][byte] |= ((MILLS[line] as usize >> (8 * place) & 255 & !byte == 0) as u16) << line;
            entry += 1;
        }
        unbroken
    };
    /// By each byte of a set of lines.
    static COVERED: [[Points; 256]; 2] = {
        let (mut covered, mut entry) = ([[0; 256]; 2], 0);
        while entry < 256 * 16 {
            let (byte, line) = (entry / 16, entry % 16);
            covered[line / 8][byte] |= (byte as Points >> (line % 8) & 1) * MILLS[line];
            entry += 1;
        }
        covered
    };
    let unbroken = |place: usize| UNBROKEN[place][men as usize >> (8 * place) & 255];
    let [rows, columns] = (unbroken(0) & unbroken(1) & unbroken(2)).to_le_bytes();
    COVERED[0][usize::from(rows)] | COVERED[1][usize::from(columns)]
}
