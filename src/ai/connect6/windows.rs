//! Every six-point window of the board, with each colour's stones counted move by move.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use itertools::Itertools;

use crate::rules::connect6::Rule;
use crate::rules::grid::{CELLS, Cell, DIRECTIONS, Grid, Stone};

pub const LENGTH: usize = 6;
/// By stones in a live window: how much one more there matters.
const HEAT: [i32; LENGTH + 1] = [1, 7, 16, 32, 40, 40, 0];

/// Enough for a bit for each of the large board's 924 windows.
const WORDS: usize = 15;

/// A window's empty points.
pub type Gap = ArrayVec<Cell, LENGTH>;

/// A window's stones: Black's count, plus this many times White's.
const WHITE: usize = LENGTH + 1;
/// Windows fall into classes: empty, live with each count of Black's stones, the same for White, and dead.
const CLASSES: usize = 2 * LENGTH + 2;
const DEAD: usize = CLASSES - 1;

fn class(stone: Stone, stones: usize) -> usize {
    if stones == 0 { 0 } else { stone as usize * LENGTH + stones }
}

/// The windows through one point in one direction. Each starts a step after the last.
#[derive(Clone)]
struct Run {
    windows: ArrayVec<u16, LENGTH>,
    cells: ArrayVec<Cell, { 2 * LENGTH - 1 }>,
}

struct Layout {
    windows: Vec<[Cell; LENGTH]>,
    /// By cell.
    runs: Vec<ArrayVec<Run, 4>>,
    /// By a window's stones: its class, and its heat for Black in the low 16 bits and for White in the high.
    meanings: [(usize, i32); WHITE * WHITE],
}

impl Layout {
    fn new(rule: Rule) -> Self {
        let (grid, mut windows, mut runs) = (Grid::new(rule.size()), Vec::new(), vec![ArrayVec::new(); CELLS]);
        for (start, direction) in itertools::iproduct!(grid.cells().collect_vec(), DIRECTIONS) {
            if grid.is_on_board(start.step(-direction)) {
                continue;
            }
            let line = std::iter::successors(Some(start), |cell| Some(cell.step(direction)));
            let (line, first) = (line.take_while(|cell| grid.is_on_board(*cell)).collect_vec(), windows.len());
            windows.extend(line.windows(LENGTH).filter_map(|cells| <[Cell; LENGTH]>::try_from(cells).ok()));
            for (place, cell) in line.iter().enumerate().filter(|_| line.len() >= LENGTH) {
                let (earliest, latest) = (place.saturating_sub(LENGTH - 1), place.min(line.len() - LENGTH));
                runs[cell.index()].push(Run {
                    windows: (earliest..=latest).map(|place| (first + place) as u16).collect(),
                    cells: line[earliest..latest + LENGTH].iter().copied().collect(),
                });
            }
        }
        let meaning = |stones: usize| match (stones % WHITE, stones / WHITE) {
            (0, 0) => (0, HEAT[0] | HEAT[0] << 16),
            (black, 0) => (class(Stone::Black, black), HEAT[black]),
            (0, white) => (class(Stone::White, white), HEAT[white] << 16),
            _ => (DEAD, 0),
        };
        Self { windows, runs, meanings: std::array::from_fn(meaning) }
    }
}

/// A window is live for a colour while it holds no enemy stone.
#[derive(Clone)]
pub struct Windows {
    pub grid: Grid,
    layout: &'static Layout,
    stones: Vec<u8>,
    /// By class.
    counts: [i32; CLASSES],
    /// The same windows, as sets. Meaningless for the empty ones.
    members: [[u64; WORDS]; CLASSES],
    /// By cell: the heat of the windows through it, for both colours.
    heat: [i32; CELLS],
}

impl Windows {
    pub fn new(source: &Grid, rule: Rule) -> Self {
        static LAYOUTS: LazyLock<[Layout; 2]> = LazyLock::new(|| [Rule::Standard, Rule::Mini].map(Layout::new));
        let layout = &LAYOUTS[rule as usize];
        let through = |cell: usize| layout.runs[cell].iter().map(|run| run.windows.len() as i32).sum::<i32>();
        let mut windows = Self {
            grid: Grid::new(source.size()),
            layout,
            stones: vec![0; layout.windows.len()],
            counts: std::array::from_fn(|class| if class == 0 { layout.windows.len() as i32 } else { 0 }),
            members: [[0; WORDS]; CLASSES],
            heat: std::array::from_fn(|cell| layout.meanings[0].1 * through(cell)),
        };
        source.stones().for_each(|(cell, stone)| windows.place(cell, stone));
        windows
    }

    pub fn live(&self, stone: Stone, stones: usize) -> i32 {
        self.counts[class(stone, stones)]
    }

    /// Whether neither colour has room for six.
    pub fn are_all_dead(&self) -> bool {
        self.counts[DEAD] as usize == self.stones.len()
    }

    pub fn heat(&self, cell: Cell, stone: Stone) -> i32 {
        self.heat[cell.index()] >> (16 * stone as usize) & 0xffff
    }

    /// The live windows that hold exactly `stones`, which must be one or more.
    pub fn holding(&self, stone: Stone, stones: usize) -> impl Iterator<Item = &[Cell; LENGTH]> {
        let (members, mut word, mut bits) = (&self.members[class(stone, stones)], 0, 0u64);
        (0..self.live(stone, stones)).map(move |_| {
            while bits == 0 {
                (bits, word) = (members[word], word + 1);
            }
            let window = 64 * (word - 1) + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            &self.layout.windows[window]
        })
    }

    pub fn gaps(&self, stone: Stone, stones: usize) -> impl Iterator<Item = Gap> {
        self.holding(stone, stones).map(|window| self.gap(window))
    }

    pub fn gap(&self, window: &[Cell; LENGTH]) -> Gap {
        window.iter().copied().filter(|cell| self.grid.is_empty(*cell)).collect()
    }

    /// Each empty point of each such window, with the number of the window's direction.
    pub fn crossings(&self, stone: Stone, stones: usize) -> impl Iterator<Item = (usize, Cell)> {
        self.holding(stone, stones).flat_map(|cells| {
            let direction = DIRECTIONS.iter().position(|step| cells[0].step(*step) == cells[1]).unwrap_or(0);
            cells.iter().filter(|cell| self.grid.is_empty(**cell)).map(move |cell| (direction, *cell))
        })
    }

    pub fn place(&mut self, cell: Cell, stone: Stone) {
        self.grid.place(cell, stone);
        self.count(cell, stone, 1);
    }

    pub fn remove(&mut self, cell: Cell, stone: Stone) {
        self.grid.remove(cell);
        self.count(cell, stone, -1);
    }

    fn count(&mut self, cell: Cell, stone: Stone, change: i8) {
        let change = change * [1, WHITE as i8][stone as usize];
        for run in &self.layout.runs[cell.index()] {
            // How the heat changes from each point of the run to the next.
            let mut slopes = [0; 2 * LENGTH];
            for (place, window) in run.windows.iter().map(|window| usize::from(*window)).enumerate() {
                let before = self.stones[window];
                self.stones[window] = before.wrapping_add_signed(change);
                let [old, new] = [before, self.stones[window]].map(|stones| self.layout.meanings[usize::from(stones)]);
                for (class, sign) in [(old.0, -1), (new.0, 1)] {
                    self.counts[class] += sign;
                    self.members[class][window / 64] ^= 1 << (window % 64);
                }
                (slopes[place], slopes[place + LENGTH]) = (new.1 - old.1, old.1 - new.1);
            }
            let mut warming = 0;
            for (cell, slope) in run.cells.iter().zip(slopes) {
                warming += slope;
                self.heat[cell.index()] += warming;
            }
        }
    }
}
