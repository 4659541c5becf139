//! What each empty point would make for each colour, kept up to date move by move.

use strum::EnumCount;

use super::prospect::{Prospect, Threat, VERDICTS, Verdict, Verdicts};
use super::shapes::{Line, REACH, Shapes, WINDOW};
use crate::rules::gomoku::Rule;
use crate::rules::grid::{CELLS, Cell, DIRECTIONS, Grid, MAX_SIZE, Stone};

/// Room for any cell's number, so that masking it makes bounds checks needless.
const SLOTS: usize = CELLS.next_power_of_two();
const WALLS: usize = 2;
/// A stone changes its own point and those within reach in each direction, for each colour.
const MOST_CHANGES: usize = 2 * (1 + 4 * 2 * REACH);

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

/// An occupied point has the default prospect.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Change {
    cell: Cell,
    side: u8,
    old: Prospect,
    new: Prospect,
}

#[derive(Clone)]
pub struct Threats {
    pub grid: Grid,
    shapes: [&'static Shapes; 2],
    verdicts: &'static Verdicts,
    /// By direction and line: each colour's stones and the walls, as bits offset by [`REACH`].
    lines: [[[u32; 3]; 2 * MAX_SIZE]; 4],
    prospects: [[Prospect; 2]; SLOTS],
    /// By colour and threat: the empty points that make it, and how many they are. Meaningless for no threat.
    points: [[Points; Threat::COUNT]; 2],
    counts: [[i16; Threat::COUNT]; 2],
    changes: Vec<Change>,
    /// For each stone placed: where its changes start.
    marks: Vec<usize>,
}

/// Which line through `cell` runs in each direction, and the cell's place on it.
fn locate(cell: Cell) -> [(usize, usize); 4] {
    let (column, row) = (cell.column(), cell.row());
    [(row, column), (column, row), (column + MAX_SIZE - row, row), (column + row, row)]
}

impl Threats {
    pub fn new(grid: &Grid, rule: Rule) -> Self {
        let mut threats = Self {
            grid: grid.clone(),
            shapes: Stone::BOTH.map(|stone| Shapes::for_rule(rule, stone)),
            verdicts: &VERDICTS,
            lines: [[[0, 0, u32::MAX]; 2 * MAX_SIZE]; 4],
            prospects: [Default::default(); SLOTS],
            points: Default::default(),
            counts: Default::default(),
            changes: Vec::new(),
            marks: Vec::new(),
        };
        grid.cells().for_each(|cell| threats.toggle(cell, WALLS));
        grid.stones().for_each(|(cell, stone)| threats.toggle(cell, stone as usize));
        for (cell, side) in grid.empty_cells().flat_map(|cell| [(cell, 0), (cell, 1)]) {
            let new = locate(cell).into_iter().enumerate().fold(
                Prospect::default(),
                |prospect, (direction, (line, place))| {
                    let layers = threats.lines[direction][line].map(|bits| bits >> place);
                    let line = Line { own: layers[side], enemy: layers[1 - side], walls: layers[WALLS] };
                    prospect.with(direction, threats.shapes[side].get(line))
                },
            );
            threats.apply(Change { cell, side: side as u8, old: Prospect::default(), new });
        }
        threats
    }

    pub fn prospect(&self, cell: Cell, stone: Stone) -> Prospect {
        self.prospects[cell.index() % SLOTS][stone as usize]
    }

    pub fn verdict(&self, cell: Cell, stone: Stone) -> Verdict {
        self.verdicts[self.prospect(cell, stone).index()]
    }

    pub fn count(&self, stone: Stone, threat: Threat) -> i16 {
        self.counts[stone as usize][threat as usize]
    }

    /// Whether `stone` has a point that makes `threat` or more.
    pub fn has_at_least(&self, stone: Stone, threat: Threat) -> bool {
        self.counts[stone as usize][threat as usize..].iter().any(|count| *count > 0)
    }

    pub fn points(&self, stone: Stone, threat: Threat) -> impl Iterator<Item = Cell> + use<> {
        self.points[stone as usize][threat as usize].cells().take(self.count(stone, threat) as usize)
    }

    pub fn at_least(&self, stone: Stone, threat: Threat) -> Points {
        self.points[stone as usize][threat as usize..].iter().copied().fold(Points::default(), Points::union)
    }

    /// Tells `repattern` of each colour's change from one pattern to another.
    pub fn place(&mut self, cell: Cell, stone: Stone, mut repattern: impl FnMut(usize, u16, u16)) {
        self.grid.place(cell, stone);
        self.toggle(cell, stone as usize);
        self.marks.push(self.changes.len());
        let mut changes = [Change::default(); MOST_CHANGES];
        let count = self.changes_around(cell, &mut changes);
        for change in &changes[..count] {
            let [old, new] = self.apply(*change);
            repattern(change.side.into(), old, new);
        }
        self.changes.extend_from_slice(&changes[..count]);
    }

    /// Takes back the last stone placed.
    pub fn remove(&mut self, cell: Cell, stone: Stone) {
        self.grid.remove(cell);
        self.toggle(cell, stone as usize);
        let mark = self.marks.pop().unwrap_or(0);
        for index in mark..self.changes.len() {
            let change = self.changes[index];
            self.apply(Change { old: change.new, new: change.old, ..change });
        }
        self.changes.truncate(mark);
    }

    fn toggle(&mut self, cell: Cell, layer: usize) {
        for (direction, (line, place)) in locate(cell).into_iter().enumerate() {
            self.lines[direction][line][layer] ^= 1 << (place + REACH);
        }
    }

    /// Returns the old pattern and the new.
    #[inline(always)]
    fn apply(&mut self, Change { cell, side, old, new }: Change) -> [u16; 2] {
        let side = usize::from(side & 1);
        self.prospects[cell.index() % SLOTS][side] = new;
        let (old, new) = (self.verdicts[old.index()], self.verdicts[new.index()]);
        self.points[side][old.threat as usize].toggle(cell);
        self.points[side][new.threat as usize].toggle(cell);
        self.counts[side][old.threat as usize] -= 1;
        self.counts[side][new.threat as usize] += 1;
        [old.pattern, new.pattern]
    }

    /// Every candidate is written and only real changes are counted, since a branch here would often be mispredicted.
    fn changes_around(&self, centre: Cell, changes: &mut [Change; MOST_CHANGES]) -> usize {
        let mut count = 0;
        let mut note = |cell: Cell, side: usize, old: Prospect, new: Prospect| {
            changes[count] = Change { cell, side: side as u8, old, new };
            count += usize::from(old != new);
        };
        for (side, old) in self.prospects[centre.index() % SLOTS].into_iter().enumerate() {
            note(centre, side, old, Prospect::default());
        }
        for (direction, (line, place)) in locate(centre).into_iter().enumerate() {
            let [black, white, walls] = self.lines[direction][line];
            let mut open = !(black | white | walls) & WINDOW << place;
            while open != 0 {
                let start = open.trailing_zeros() as usize - REACH;
                open &= open - 1;
                let cell = centre.step(DIRECTIONS[direction] * (start as isize - place as isize));
                let [for_black, for_white] = self.prospects[cell.index() % SLOTS];
                let (black, white, walls) = (black >> start, white >> start, walls >> start);
                let shape = |side: usize, own, enemy| self.shapes[side].get(Line { own, enemy, walls });
                note(cell, 0, for_black, for_black.with(direction, shape(0, black, white)));
                note(cell, 1, for_white, for_white.with(direction, shape(1, white, black)));
            }
        }
        count
    }
}
