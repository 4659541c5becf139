//! The 24 points, their mills and their neighbours. A set of points is a bit mask.

use crate::rules::geometry::{Geometry, Line, PieceShape, SpotKind, Symmetry};
use crate::rules::{Point, bits};

pub type Points = u32;

pub const ALL: Points = (1 << 24) - 1;

/// Row by row from the top.
#[rustfmt::skip]
const COORDINATES: [(u8, u8); 24] = [
    (0, 7), (3, 7), (6, 7), (1, 6), (3, 6), (5, 6), (2, 5), (3, 5), (4, 5), (0, 4), (1, 4), (2, 4),
    (4, 4), (5, 4), (6, 4), (2, 3), (3, 3), (4, 3), (1, 2), (3, 2), (5, 2), (0, 1), (3, 1), (6, 1),
];

/// The middle point of each line is joined to both ends.
#[rustfmt::skip]
pub const LINES: [[u8; 3]; 16] = [
    [0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11], [12, 13, 14], [15, 16, 17], [18, 19, 20], [21, 22, 23],
    [0, 9, 21], [3, 10, 18], [6, 11, 15], [1, 4, 7], [16, 19, 22], [8, 12, 17], [5, 13, 20], [2, 14, 23],
];

pub const MILLS: [Points; 16] = {
    let mut mills = [0; 16];
    let mut line = 0;
    while line < 16 {
        let [first, middle, last] = LINES[line];
        mills[line] = 1 << first | 1 << middle | 1 << last;
        line += 1;
    }
    mills
};

/// Each point's row and column.
pub const MILLS_THROUGH: [[Points; 2]; 24] = {
    let mut through = [[0; 2]; 24];
    let mut entry = 0;
    while entry < 48 {
        let line = entry / 3;
        through[LINES[line][entry % 3] as usize][line / 8] = MILLS[line];
        entry += 1;
    }
    through
};

pub const NEIGHBOURS: [Points; 24] = {
    let mut neighbours = [0; 24];
    let mut line = 0;
    while line < 16 {
        let [first, middle, last] = LINES[line];
        neighbours[first as usize] |= 1 << middle;
        neighbours[last as usize] |= 1 << middle;
        neighbours[middle as usize] |= 1 << first | 1 << last;
        line += 1;
    }
    neighbours
};

/// They join the corners of the three squares, on the boards that have them.
pub const DIAGONALS: [[u8; 3]; 4] = [[0, 3, 6], [2, 5, 8], [21, 18, 15], [23, 20, 17]];

/// Each point's diagonal, or none, and its neighbours on it.
const ON_DIAGONAL: [(Points, Points); 24] = {
    let (mut points, mut line) = ([(0, 0); 24], 0);
    while line < 4 {
        let [first, middle, last] = DIAGONALS[line];
        let ends = 1 << first | 1 << last;
        points[first as usize] = (ends | 1 << middle, 1 << middle);
        points[last as usize] = (ends | 1 << middle, 1 << middle);
        points[middle as usize] = (ends | 1 << middle, ends);
        line += 1;
    }
    points
};

/// Which lines a board has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Plain,
    Diagonals,
}

impl Layout {
    /// Empty for a point on none.
    #[inline(always)]
    pub fn diagonal_through(self, index: u8) -> Points {
        if self == Self::Plain { 0 } else { ON_DIAGONAL[usize::from(index)].0 }
    }

    #[inline(always)]
    pub fn neighbours(self, index: u8) -> Points {
        NEIGHBOURS[usize::from(index)] | if self == Self::Plain { 0 } else { ON_DIAGONAL[usize::from(index)].1 }
    }

    /// Whether `men` hold a whole mill through `index`.
    #[inline(always)]
    pub fn has_mill_through(self, men: Points, index: u8) -> bool {
        let diagonal = self.diagonal_through(index);
        MILLS_THROUGH[usize::from(index)].iter().any(|mill| men & mill == *mill)
            || (diagonal != 0 && men & diagonal == diagonal)
    }

    #[inline(always)]
    pub fn in_mills(self, men: Points) -> Points {
        let diagonals = DIAGONALS.map(|[first, ..]| self.diagonal_through(first));
        let standing = |mills: &[Points]| mills.iter().filter(|mill| men & *mill == **mill).fold(0, |all, it| all | it);
        standing(&MILLS) | standing(&diagonals)
    }

    /// The men that the other side's mill may take.
    #[inline(always)]
    pub fn removable(self, men: Points) -> Points {
        let exposed = men & !self.in_mills(men);
        if exposed == 0 { men } else { exposed }
    }

    pub fn geometry(self) -> Geometry {
        let mut geometry = Geometry::new(PieceShape::Stone, each(ALL).map(|index| (point(index), SpotKind::Star)));
        let diagonals = DIAGONALS.iter().filter(|_| self == Self::Diagonals);
        let links = LINES.iter().chain(diagonals).flat_map(|line| line.windows(2));
        geometry.lines = links.map(|link| Line::plain(point(link[0]), point(link[1]))).collect();
        geometry
    }
}

/// The square's, and each again with the inner and the outer ring exchanged.
pub fn symmetries() -> Vec<Symmetry> {
    let across = |line: u8| [2, 1, 0, 3, 6, 5, 4][usize::from(line)];
    let inside_out = Symmetry::of_square(7).map(|Symmetry(map)| {
        Symmetry(Box::new(move |point: Point| map(Point::new(across(point.column), across(point.row - 1) + 1))))
    });
    Symmetry::of_square(7).chain(inside_out).collect()
}

pub fn each(points: Points) -> impl Iterator<Item = u8> {
    bits::places(points.into()).map(|index| index as u8)
}

pub fn point(index: u8) -> Point {
    let (column, row) = COORDINATES[usize::from(index)];
    Point::new(column, row)
}

pub fn index_of(wanted: Point) -> Option<u8> {
    each(ALL).find(|index| point(*index) == wanted)
}
