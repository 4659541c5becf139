//! Every six-point window of the board, with each colour's stones counted move by move.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::rules::connect6::Rule;
use crate::rules::grid::{CELLS, Cell, DIRECTIONS, Grid, Stone};

pub const LENGTH: usize = 6;
/// By stones in a live window: how much one more there matters.
const HEAT: [i32; LENGTH + 1] = [1, 5, 18, 55, 70, 70, 0];

/// Enough for a bit for each of the large board's 924 windows.
const WORDS: usize = 15;

/// A window's empty points.
pub type Gap = ArrayVec<Cell, LENGTH>;

struct Layout {
    windows: Vec<[Cell; LENGTH]>,
    /// By cell.
    through: Vec<ArrayVec<u16, 24>>,
}

impl Layout {
    fn new(rule: Rule) -> Self {
        let grid = Grid::new(rule.size());
        let mut layout = Self { windows: Vec::new(), through: vec![ArrayVec::new(); CELLS] };
        for (start, direction) in grid.cells().flat_map(|start| DIRECTIONS.map(|direction| (start, direction))) {
            let cells = std::iter::successors(Some(start), |cell| Some(cell.step(direction)))
                .take_while(|cell| grid.is_on_board(*cell));
            if let Ok(window) = cells.take(LENGTH).collect::<ArrayVec<_, LENGTH>>().into_inner() {
                window.iter().for_each(|cell| layout.through[cell.index()].push(layout.windows.len() as u16));
                layout.windows.push(window);
            }
        }
        layout
    }
}

/// A window is live for a colour while it holds no enemy stone.
#[derive(Clone)]
pub struct Windows {
    pub grid: Grid,
    layout: &'static Layout,
    stones: Vec<[u8; 2]>,
    /// By colour and stone count: how many windows are live.
    live: [[i32; LENGTH + 1]; 2],
    /// The same windows, as sets. Meaningless below one stone.
    members: [[[u64; WORDS]; LENGTH + 1]; 2],
    /// By colour and cell: the heat of the live windows through it.
    heat: [[i32; CELLS]; 2],
}

impl Windows {
    pub fn new(source: &Grid, rule: Rule) -> Self {
        static LAYOUTS: LazyLock<[Layout; 2]> = LazyLock::new(|| [Rule::Standard, Rule::Mini].map(Layout::new));
        let layout = &LAYOUTS[rule as usize];
        let mut windows = Self {
            grid: Grid::new(source.size()),
            layout,
            stones: vec![[0; 2]; layout.windows.len()],
            live: [std::array::from_fn(|stones| if stones == 0 { layout.windows.len() as i32 } else { 0 }); 2],
            members: [[[0; WORDS]; LENGTH + 1]; 2],
            heat: [std::array::from_fn(|cell| HEAT[0] * layout.through[cell].len() as i32); 2],
        };
        source.stones().for_each(|(cell, stone)| windows.place(cell, stone));
        windows
    }

    pub fn live(&self, stone: Stone, stones: usize) -> i32 {
        self.live[stone as usize][stones]
    }

    /// Whether neither colour has room for six.
    pub fn are_all_dead(&self) -> bool {
        self.live.as_flattened().iter().all(|count| *count == 0)
    }

    pub fn heat(&self, cell: Cell, stone: Stone) -> i32 {
        self.heat[stone as usize][cell.index()]
    }

    /// The live windows that hold exactly `stones`, which must be one or more.
    pub fn holding(&self, stone: Stone, stones: usize) -> impl Iterator<Item = &[Cell; LENGTH]> {
        let (members, mut word, mut bits) = (&self.members[stone as usize][stones], 0, 0u64);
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
        let (own, enemy, sign) = (stone as usize, !stone as usize, i32::from(change));
        for window in self.layout.through[cell.index()].iter().map(|window| usize::from(*window)) {
            let before = self.stones[window];
            self.stones[window][own] = before[own].wrapping_add_signed(change);
            let (fewer, enemies) = (usize::from(before[own].min(self.stones[window][own])), usize::from(before[enemy]));
            let mut warm = |side: usize, by: i32| {
                self.layout.windows[window].iter().for_each(|cell| self.heat[side][cell.index()] += by)
            };
            let mut toggle = |side: usize, stones: usize| self.members[side][stones][window / 64] ^= 1 << (window % 64);
            if enemies == 0 {
                toggle(own, fewer);
                toggle(own, fewer + 1);
                self.live[own][fewer] -= sign;
                self.live[own][fewer + 1] += sign;
                warm(own, sign * (HEAT[fewer + 1] - HEAT[fewer]));
            }
            if fewer == 0 {
                toggle(enemy, enemies);
                self.live[enemy][enemies] -= sign;
                warm(enemy, -sign * HEAT[enemies]);
            }
        }
    }
}
