//! What each empty point would make for each colour, kept up to date move by move.

use strum::EnumCount;

use super::arms::{WALL, Window};
use super::prospect::{Prospect, Threat, VERDICTS, Verdict, Verdicts};
use super::shapes::{BothShapes, REACH, both_shapes};
use crate::ai::nnue::spatial::Bitboard;
use crate::rules::gomoku::Rule;
use crate::rules::grid::{CELLS, Cell, DIRECTIONS, Grid, MAX_SIZE, Stone};

/// Room for any cell's number, so that masking it makes bounds checks needless.
const SLOTS: usize = CELLS.next_power_of_two();
/// A stone changes its own point and those within reach in each direction.
const MOST_POINTS: usize = 1 + 4 * 2 * REACH;
/// The lower bit of each point of a window.
const WINDOW: u64 = (1 << (2 * (2 * REACH + 1))) / WALL;

#[derive(Clone, Copy, Default)]
pub struct Points([u64; SLOTS / 64]);

impl Points {
    fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() % SLOTS / 64] ^= 1 << (cell.index() % 64);
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = Cell(64 * word as u16 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(cell)
        })
    }
}

/// By colour. An occupied point has the default.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Outlook {
    prospects: [Prospect; 2],
    threats: [Threat; 2],
    /// Kept so that a copy says where to restore it.
    cell: Cell,
}

/// A point's move from one of a colour's sets to another.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Shift {
    cell: Cell,
    side: u8,
    old: Threat,
    new: Threat,
}

/// What it takes to remove a stone.
#[derive(Clone)]
struct Undo {
    outlooks: [Outlook; MOST_POINTS],
    shifts: [Shift; 2 * MOST_POINTS],
    /// How many of each are in use.
    counts: (usize, usize),
}

#[derive(Clone, Default)]
struct Sets {
    /// By colour and threat: the empty points that make it, and how many they are. Meaningless for no threat.
    points: [[Points; Threat::COUNT]; 2],
    counts: [[i32; Threat::COUNT]; 2],
}

impl Sets {
    #[inline(always)]
    fn shift(&mut self, Shift { cell, side, old, new }: Shift) {
        let side = usize::from(side & 1);
        self.points[side][old as usize].toggle(cell);
        self.points[side][new as usize].toggle(cell);
        self.counts[side][old as usize] -= 1;
        self.counts[side][new as usize] += 1;
    }
}

#[derive(Clone)]
pub struct Threats {
    pub grid: Grid,
    pub empty: Bitboard,
    shapes: &'static BothShapes,
    verdicts: &'static Verdicts,
    /// By direction and line: its points, after [`REACH`] walls.
    lines: [[u64; 2 * MAX_SIZE]; 4],
    outlooks: [Outlook; SLOTS],
    sets: Sets,
    /// The first `placed` are in use, and the rest save making new ones.
    undos: Vec<Undo>,
    placed: usize,
}

impl Threats {
    pub fn new(grid: &Grid, rule: Rule) -> Self {
        let mut threats = Self {
            grid: grid.clone(),
            empty: Bitboard::default(),
            shapes: both_shapes(rule),
            verdicts: &VERDICTS,
            lines: [[u64::MAX; 2 * MAX_SIZE]; 4],
            outlooks: std::array::from_fn(|index| Outlook { cell: Cell(index as u16), ..Outlook::default() }),
            sets: Sets::default(),
            undos: Vec::new(),
            placed: 0,
        };
        grid.cells().for_each(|cell| threats.toggle(cell, WALL));
        grid.stones().for_each(|(cell, stone)| threats.toggle(cell, 1 << stone as u8));
        for cell in grid.empty_cells() {
            let shapes = threats.windows(cell).map(|window| threats.shapes.get(window));
            let outlook = &mut threats.outlooks[cell.index()];
            for (direction, shapes) in shapes.into_iter().enumerate() {
                outlook.prospects = with_shapes(outlook.prospects, direction, shapes);
            }
            outlook.threats = outlook.prospects.map(|prospect| prospect.verdict().threat);
            for (side, new) in (0..).zip(outlook.threats) {
                threats.sets.shift(Shift { cell, side, old: Threat::None, new });
            }
        }
        threats
    }

    /// By direction.
    #[inline(always)]
    pub fn windows(&self, cell: Cell) -> [Window; 4] {
        let places = cell.lines();
        let window = |direction: usize| Window(self.lines[direction][places[direction].0] >> (2 * places[direction].1));
        [window(0), window(1), window(2), window(3)]
    }

    #[inline(always)]
    pub fn prospect(&self, cell: Cell, stone: Stone) -> Prospect {
        self.outlooks[cell.index() % SLOTS].prospects[stone as usize]
    }

    #[inline(always)]
    pub fn verdict(&self, cell: Cell, stone: Stone) -> Verdict {
        self.verdicts[self.prospect(cell, stone).index()]
    }

    pub fn count(&self, stone: Stone, threat: Threat) -> i32 {
        self.sets.counts[stone as usize][threat as usize]
    }

    /// Whether `stone` has a point that makes `threat` or more.
    pub fn has_at_least(&self, stone: Stone, threat: Threat) -> bool {
        self.sets.counts[stone as usize][threat as usize..].iter().any(|count| *count > 0)
    }

    pub fn points(&self, stone: Stone, threat: Threat) -> impl Iterator<Item = Cell> + use<> {
        self.sets.points[stone as usize][threat as usize].cells().take(self.count(stone, threat) as usize)
    }

    pub fn at_least(&self, stone: Stone, threat: Threat) -> Points {
        self.sets.points[stone as usize][threat as usize..].iter().copied().fold(Points::default(), Points::union)
    }

    /// Every change is written down and only real ones are counted, since a branch would often be mispredicted.
    pub fn place(&mut self, centre: Cell, stone: Stone) {
        self.grid.place(centre, stone);
        self.toggle(centre, 1 << stone as u8);
        if self.undos.len() == self.placed {
            self.undos.push(Undo { outlooks: [Outlook::default(); _], shifts: [Shift::default(); _], counts: (0, 0) });
        }
        let (undo, mut changed, mut shifted) = (&mut self.undos[self.placed], 0, 0);
        self.placed += 1;
        let mut change = |outlook: &mut Outlook, prospects: [Prospect; 2]| {
            undo.outlooks[changed] = *outlook;
            changed += usize::from(outlook.prospects != prospects);
            outlook.prospects = prospects;
        };
        change(&mut self.outlooks[centre.index() % SLOTS], Default::default());
        for (direction, (line, place)) in centre.lines().into_iter().enumerate() {
            let line = self.lines[direction][line];
            let mut open = !(line | line >> 1) & WINDOW << (2 * place);
            while open != 0 {
                let start = open.trailing_zeros() as usize / 2 - REACH;
                open &= open - 1;
                let cell = centre.step(DIRECTIONS[direction] * (start as isize - place as isize));
                let outlook = &mut self.outlooks[cell.index() % SLOTS];
                change(
                    outlook,
                    with_shapes(outlook.prospects, direction, self.shapes.get(Window(line >> (2 * start)))),
                );
            }
        }
        for &Outlook { cell, threats, .. } in &undo.outlooks[..changed] {
            let outlook = &mut self.outlooks[cell.index() % SLOTS];
            for (side, old) in threats.into_iter().enumerate() {
                let new = self.verdicts[outlook.prospects[side].index()].threat;
                outlook.threats[side] = new;
                undo.shifts[shifted] = Shift { cell, side: side as u8, old, new };
                shifted += usize::from(old != new);
            }
        }
        undo.shifts[..shifted].iter().for_each(|shift| self.sets.shift(*shift));
        undo.counts = (changed, shifted);
    }

    /// Takes back the last stone placed.
    pub fn remove(&mut self, cell: Cell, stone: Stone) {
        self.grid.remove(cell);
        self.toggle(cell, 1 << stone as u8);
        self.placed -= 1;
        let Undo { outlooks, shifts, counts: (changed, shifted) } = &self.undos[self.placed];
        for outlook in &outlooks[..*changed] {
            self.outlooks[outlook.cell.index() % SLOTS] = *outlook;
        }
        for shift in &shifts[..*shifted] {
            self.sets.shift(Shift { old: shift.new, new: shift.old, ..*shift });
        }
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell, bits: u64) {
        self.empty[cell.row()] ^= 1 << cell.column();
        for (direction, (line, place)) in cell.lines().into_iter().enumerate() {
            self.lines[direction][line] ^= bits << (2 * (place + REACH));
        }
    }
}

#[inline(always)]
fn with_shapes([black, white]: [Prospect; 2], direction: usize, shapes: u8) -> [Prospect; 2] {
    [black.with(direction, shapes & 15), white.with(direction, shapes >> 4)]
}
