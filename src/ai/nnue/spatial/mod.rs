//! A network for boards of stones, which knows what lies near what. One trunk gives the value and the policy.
//!
//! Each point sums a learned vector for the pattern on each of its lines. A depthwise convolution mixes it with its
//! neighbours, the results are pooled by region, and a few dense layers sum up the regions. A point far from any stone
//! adds nothing, so any size of board will do. Where the regions divide it evenly, all its turns and reflections are
//! judged alike.

pub mod dense;
mod tracker;
mod trunk;

pub use self::tracker::{Board, Tracker};
pub use self::trunk::Trunk;
use super::Lanes;
use crate::rules::grid::{Cell, MAX_SIZE};

/// The channels of a point in each colour's view.
pub const WIDTH: usize = 32;

/// What 1.0 is in the rows, the channels and the dense layers.
pub const UNIT: i16 = 1 << 12;
/// The same in the kernel.
#[cfg(feature = "train")]
pub const KERNEL_UNIT: i16 = 1 << 14;

/// A point's inputs: for each colour's view, the numbers of the rows to add up. Row 0 is zero.
pub type Inputs = [[u16; 6]; 2];

/// A set of points, with a word for each row of the board.
pub type Bitboard = [u32; MAX_SIZE];

/// Points are numbered with an empty margin, as wide as the kernel reaches.
pub const MARGIN: usize = 2;
const STRIDE: usize = MAX_SIZE + MARGIN;
pub const SITES: usize = STRIDE * (MAX_SIZE + 2 * MARGIN) + 2 * MARGIN;

/// Neighbours that share a weight, as steps either way: one or two points along the lines, or along the diagonals.
pub const RINGS: [[usize; 2]; 4] =
    [[1, STRIDE], [STRIDE - 1, STRIDE + 1], [2, 2 * STRIDE], [2 * STRIDE - 2, 2 * STRIDE + 2]];
/// The point's own weights, then each ring's.
pub const KERNEL: usize = 1 + RINGS.len();

const REGION_SIDE: usize = 5;
const REGIONS_ACROSS: usize = MAX_SIZE.div_ceil(REGION_SIDE);
pub const REGIONS: usize = REGIONS_ACROSS * REGIONS_ACROSS;

#[derive(Clone, Copy)]
pub struct Point {
    pub column: u8,
    pub row: u8,
}

impl From<Cell> for Point {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self { column: cell.column() as u8, row: cell.row() as u8 }
    }
}

impl From<Point> for Cell {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self::new(point.column.into(), point.row.into())
    }
}

impl Point {
    #[inline(always)]
    pub fn site(self) -> usize {
        (usize::from(self.row) + MARGIN) * STRIDE + usize::from(self.column) + MARGIN
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn region(self) -> usize {
        usize::from(self.row) / REGION_SIDE * REGIONS_ACROSS + usize::from(self.column) / REGION_SIDE
    }
}

#[inline(always)]
pub fn points(board: Bitboard) -> impl Iterator<Item = Point> {
    let (mut row, mut bits) = (0, board[0]);
    std::iter::from_fn(move || {
        while bits == 0 {
            row += 1;
            bits = *board.get(row)?;
        }
        let column = bits.trailing_zeros() as u8;
        bits &= bits - 1;
        Some(Point { column, row: row as u8 })
    })
}

pub fn whole_board(size: usize) -> Bitboard {
    std::array::from_fn(|row| if row < size { (1 << size) - 1 } else { 0 })
}

pub struct SpatialNetwork {
    rows: Vec<Lanes<WIDTH>>,
    kernel: [Lanes<WIDTH>; KERNEL],
    dense: Vec<f32>,
}

impl SpatialNetwork {
    /// The weights are the rows, the kernel, and the dense layers.
    pub fn new(mut weights: impl Iterator<Item = i16>, rows: usize) -> Self {
        Self {
            rows: (0..rows).map(|_| Lanes::read(&mut weights)).collect(),
            kernel: std::array::from_fn(|_| Lanes::read(&mut weights)),
            dense: weights.take(dense::WEIGHTS).map(|weight| f32::from(weight) / f32::from(UNIT)).collect(),
        }
    }
}
