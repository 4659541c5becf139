//! Every six-point window of the board, with each colour's stones counted move by move. A line's windows are the bits
//! of a word, so they are counted all at once.

use std::ops::RangeInclusive;

use crate::ai::nnue::spatial::{Bitboard, whole_board};
use crate::rules::grid::{Cell, DIRECTIONS, Grid, MAX_SIZE, Stone};

pub const LENGTH: usize = 6;
/// The windows through a point, or the points of a window.
const SIX: u32 = (1 << LENGTH) - 1;
/// In each direction.
const LINES: usize = 2 * MAX_SIZE;
/// Each colour's lines are listed if they have a window with this many stones: enough to build on, or to win with.
const LISTED: [usize; 2] = [2, 4];

/// One colour's part of a line. A point, or the window that starts on it, is the bit five above its place.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tally {
    /// By a number of stones: the live windows that hold at least as many.
    at_least: [u32; LENGTH + 1],
    stones: u32,
}

/// By colour, entry of [`LISTED`] and direction: a set of lines.
type Lists = [[[u64; 4]; LISTED.len()]; 2];

#[derive(Clone, Copy)]
pub struct Window {
    first: Cell,
    step: u16,
    /// Its empty points.
    gap: u32,
}

impl Window {
    #[inline(always)]
    pub fn gap(self) -> impl Iterator<Item = Cell> {
        bits(self.gap.into()).map(move |steps| self.cell(steps))
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        (0..LENGTH).fold(false, |found, steps| found | (self.cell(steps) == cell))
    }

    #[inline(always)]
    fn cell(self, steps: usize) -> Cell {
        Cell(self.first.0 + steps as u16 * self.step)
    }
}

/// What one colour has along one line through a point.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// The live ones among the six windows through it.
    pub windows: u32,
    /// On the eleven points that they cover.
    pub stones: u32,
}

/// A window is live for a colour while it holds no enemy stone.
#[derive(Clone)]
pub struct Windows {
    pub grid: Grid,
    pub empty: Bitboard,
    /// By direction, line and colour.
    tallies: [[[Tally; 2]; LINES]; 4],
    lists: Lists,
    /// What each stone replaced.
    undos: Vec<([[Tally; 2]; 4], Lists)>,
}

/// The numbers of a word's set bits.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

impl Windows {
    pub fn new(source: &Grid) -> Self {
        let (grid, empty) = (Grid::new(source.size()), whole_board(source.size()));
        let mut tallies = [[[Tally::default(); 2]; LINES]; 4];
        for (direction, lines) in tallies.iter_mut().enumerate() {
            let mut points = [0u32; LINES];
            for (line, place) in grid.cells().map(|cell| cell.lines()[direction]) {
                points[line] |= 1 << (place + LENGTH - 1);
            }
            for (both, points) in lines.iter_mut().zip(points) {
                both.iter_mut().for_each(|tally| tally.at_least[0] = points & points >> (LENGTH - 1));
            }
        }
        let mut windows = Self { grid, empty, tallies, lists: Lists::default(), undos: Vec::new() };
        source.stones().for_each(|(cell, stone)| _ = windows.place(cell, stone));
        windows.undos.clear();
        windows
    }

    /// Whether `stone` has a live window with four or more.
    #[inline(always)]
    pub fn has_four(&self, stone: Stone) -> bool {
        self.lists[stone as usize][1] != [0; 4]
    }

    /// Whether neither colour has room for six.
    pub fn are_all_dead(&self) -> bool {
        self.lists == Lists::default() && self.tallies.iter().flatten().flatten().all(|tally| tally.at_least[0] == 0)
    }

    /// By direction and colour.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> [[Surroundings; 2]; 4] {
        let lines = cell.lines();
        let look = |direction: usize, stone: Stone| {
            let (line, place) = lines[direction];
            let tally = &self.tallies[direction][line][stone as usize];
            let stones = tally.stones >> place & (SIX | SIX << (LENGTH - 1));
            Surroundings { windows: tally.at_least[0] >> place & SIX, stones }
        };
        let both = |direction: usize| [look(direction, Stone::Black), look(direction, Stone::White)];
        [both(0), both(1), both(2), both(3)]
    }

    /// Visits the live windows that hold so many `stones`, which must be from two to five.
    #[inline(always)]
    pub fn visit(&self, stone: Stone, stones: RangeInclusive<usize>, mut visit: impl FnMut(Window)) {
        let (fewest, most) = stones.into_inner();
        for (direction, lines) in self.lists[stone as usize][usize::from(fewest >= LISTED[1])].iter().enumerate() {
            for line in bits(*lines) {
                let tally = &self.tallies[direction][line][stone as usize];
                for bit in bits((tally.at_least[fewest] & !tally.at_least[most + 1]).into()) {
                    let first = Cell::on_line(direction, line, bit + 1 - LENGTH);
                    visit(Window { first, step: DIRECTIONS[direction] as u16, gap: !tally.stones >> bit & SIX });
                }
            }
        }
    }

    /// Returns whether the stone fills a window.
    pub fn place(&mut self, cell: Cell, stone: Stone) -> bool {
        self.grid.place(cell, stone);
        self.empty[cell.row()] ^= 1 << cell.column();
        let (lines, mut filled) = (cell.lines(), 0);
        self.undos.push((std::array::from_fn(|direction| self.tallies[direction][lines[direction].0]), self.lists));
        for (direction, (line, place)) in lines.into_iter().enumerate() {
            let (both, through) = (&mut self.tallies[direction][line], SIX << place);
            let (mut own, mut enemy) = (both[stone as usize], both[!stone as usize]);
            own.stones |= 1 << (place + LENGTH - 1);
            enemy.at_least[0] &= !through;
            for stones in 0..LENGTH {
                own.at_least[stones + 1] |= both[stone as usize].at_least[stones] & through;
                enemy.at_least[stones + 1] &= !through;
            }
            (both[stone as usize], both[!stone as usize]) = (own, enemy);
            for (list, stones) in LISTED.into_iter().enumerate() {
                self.lists[stone as usize][list][direction] |= u64::from(own.at_least[stones] != 0) << line;
                self.lists[!stone as usize][list][direction] &= !(u64::from(enemy.at_least[stones] == 0) << line);
            }
            filled |= own.at_least[LENGTH];
        }
        filled != 0
    }

    /// Takes back the last stone placed.
    pub fn remove(&mut self, cell: Cell) {
        self.grid.remove(cell);
        self.empty[cell.row()] ^= 1 << cell.column();
        if let Some((tallies, lists)) = self.undos.pop() {
            self.lists = lists;
            for (direction, (line, _)) in cell.lines().into_iter().enumerate() {
                self.tallies[direction][line] = tallies[direction];
            }
        }
    }
}
