//! Points of the board, sets of them, and moves between them.

use std::fmt;

use super::Color;
use crate::rules::Point;

/// A set of squares: bit `9 * rank + file`.
pub type Squares = u128;

// A look-up is quicker than a wide shift or a division, and needs no bounds check if every byte has an entry.
static BITS: [Squares; 256] = TABLES.0;
static COORDINATES: [[i8; 2]; 256] = TABLES.1;
const TABLES: ([Squares; 256], [[i8; 2]; 256]) = {
    let (mut bits, mut coordinates, mut index) = ([0; 256], [[0; 2]; 256], 0);
    while index < Square::COUNT {
        (bits[index], coordinates[index]) = (1 << index, [(index % 9) as i8, (index / 9) as i8]);
        index += 1;
    }
    (bits, coordinates)
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    pub const COUNT: usize = 90;

    pub fn new(file: i8, rank: i8) -> Option<Self> {
        ((0..9).contains(&file) && (0..10).contains(&rank)).then(|| Self((rank * 9 + file) as u8))
    }

    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn each(mut squares: Squares) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let square = (squares != 0).then(|| Self(squares.trailing_zeros() as u8))?;
            squares &= squares - 1;
            Some(square)
        })
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn bit(self) -> Squares {
        BITS[self.index()]
    }

    pub fn file(self) -> i8 {
        COORDINATES[self.index()][0]
    }

    pub fn rank(self) -> i8 {
        COORDINATES[self.index()][1]
    }

    /// From 0 on an edge file to 4 on the centre file.
    pub fn centrality(self) -> usize {
        4 - usize::from(self.file().abs_diff(4))
    }

    pub fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file() + files, self.rank() + ranks)
    }

    /// The rank counted from `color`'s own back rank.
    pub fn rank_for(self, color: Color) -> i8 {
        if color == Color::Red { self.rank() } else { 9 - self.rank() }
    }

    /// The square as `color` sees it, with its own back rank first.
    pub fn seen_by(self, color: Color) -> Self {
        Self((self.rank_for(color) * 9 + self.file()) as u8)
    }

    pub fn is_over_river(self, color: Color) -> bool {
        self.rank_for(color) > 4
    }

    pub fn is_in_palace(self, color: Color) -> bool {
        (3..=5).contains(&self.file()) && self.rank_for(color) <= 2
    }

    pub fn point(self) -> Point {
        Point::new(self.file() as u8, self.rank() as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

impl Move {
    /// The point that must be empty for a horse or an elephant to make this move.
    pub fn leg(self) -> Square {
        let (files, ranks) = (self.to.file() - self.from.file(), self.to.rank() - self.from.rank());
        Square(self.from.0.wrapping_add_signed(ranks / 2 * 9 + files / 2))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}
