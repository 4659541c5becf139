//! What each empty point would make for each colour, kept up to date move by move.

use std::sync::LazyLock;

use super::shapes::{REACH, Shape, Shapes, WINDOW};
use crate::rules::gomoku::Rule;
use crate::rules::grid::{CELLS, Cell, DIRECTIONS, Grid, MAX_SIZE, Stone};

/// The four directions' shapes taken together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    OpenThree,
    DoubleThree,
    Four,
    /// A four that leaves a three to go on with.
    FourAndMore,
    FourThree,
    /// An open four or two fours.
    Winning,
    Five,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    pub shapes: [Shape; 4],
    pub threat: Threat,
    pub worth: i16,
}

/// By the four shapes, three bits each.
static VERDICTS: LazyLock<Vec<(Threat, i16)>> = LazyLock::new(|| {
    use Shape::{Five, Four, Nothing, OpenFour, OpenThree, OpenTwo, Three, Two};
    let all = [Nothing, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five];
    (0..1 << 12).map(|bits: usize| verdict([9, 6, 3, 0].map(|shift| all[bits >> shift & 7]))).collect()
});

fn verdict(mut shapes: [Shape; 4]) -> (Threat, i16) {
    shapes.sort_unstable_by(|one, other| other.cmp(one));
    let (threat, bonus) = match (shapes[0], shapes[1]) {
        (Shape::Five, _) => (Threat::Five, 200),
        (Shape::OpenFour, _) | (Shape::Four, Shape::Four) => (Threat::Winning, 70),
        (Shape::Four, Shape::OpenThree) => (Threat::FourThree, 90),
        (Shape::Four, Shape::Three) => (Threat::FourAndMore, 20),
        (Shape::Four, Shape::OpenTwo) => (Threat::Four, 14),
        (Shape::Four, _) => (Threat::Four, 0),
        (Shape::OpenThree, Shape::OpenThree) => (Threat::DoubleThree, 60),
        (Shape::OpenThree, Shape::OpenTwo | Shape::Three) => (Threat::OpenThree, 10),
        (Shape::OpenThree, _) => (Threat::OpenThree, 0),
        (Shape::OpenTwo | Shape::Three, Shape::OpenTwo | Shape::Three) => (Threat::None, 3),
        _ => (Threat::None, 0),
    };
    (threat, bonus + shapes.iter().map(|shape| [0, 1, 3, 4, 14, 14, 30, 30][*shape as usize]).sum::<i16>())
}

#[derive(Clone)]
pub struct Threats {
    pub grid: Grid,
    tables: [&'static Shapes; 2],
    /// By direction and line: each colour's stones and the walls, as bits offset by [`REACH`].
    lines: [[[u32; 3]; 2 * MAX_SIZE]; 4],
    prospects: [[Prospect; 2]; CELLS],
    /// By colour and threat: how many empty points make it.
    counts: [[i16; 8]; 2],
    totals: [i32; 2],
}

const WALLS: usize = 2;

/// Which line through `cell` runs in a direction, and the cell's place on it.
fn locate(cell: Cell, direction: usize) -> (usize, usize) {
    let (column, row) = (cell.column(), cell.row());
    [(row, column), (column, row), (column + MAX_SIZE - row, row), (column + row, row)][direction]
}

impl Threats {
    pub fn new(source: &Grid, rule: Rule) -> Self {
        let mut threats = Self {
            grid: Grid::new(source.size()),
            tables: Stone::BOTH.map(|stone| Shapes::for_rule(rule.needs_exactly_five(stone))),
            lines: [[[0, 0, u32::MAX]; 2 * MAX_SIZE]; 4],
            prospects: [Default::default(); CELLS],
            counts: [[0; 8]; 2],
            totals: [0; 2],
        };
        source.cells().for_each(|cell| threats.toggle(cell, WALLS));
        source.stones().for_each(|(cell, stone)| threats.place(cell, stone));
        threats
    }

    /// Meaningful for empty points only.
    pub fn prospect(&self, cell: Cell, stone: Stone) -> &Prospect {
        &self.prospects[cell.index()][stone as usize]
    }

    pub fn count(&self, stone: Stone, threat: Threat) -> i16 {
        self.counts[stone as usize][threat as usize]
    }

    pub fn total_worth(&self, stone: Stone) -> i32 {
        self.totals[stone as usize]
    }

    pub fn points(&self, stone: Stone, threat: Threat) -> impl Iterator<Item = Cell> + '_ {
        let makes_it = move |cell: &Cell| self.prospect(*cell, stone).threat == threat && self.grid.is_empty(*cell);
        (0..CELLS as u16).map(Cell).filter(makes_it).take(self.count(stone, threat) as usize)
    }

    pub fn place(&mut self, cell: Cell, stone: Stone) {
        self.tally(cell, -1);
        self.grid.place(cell, stone);
        self.toggle(cell, stone as usize);
        self.refresh_around(cell);
    }

    /// Stones must be removed in the reverse of the order that they were placed in.
    pub fn remove(&mut self, cell: Cell, stone: Stone) {
        self.grid.remove(cell);
        self.toggle(cell, stone as usize);
        self.refresh_around(cell);
        self.tally(cell, 1);
    }

    fn toggle(&mut self, cell: Cell, layer: usize) {
        for direction in 0..4 {
            let (line, place) = locate(cell, direction);
            self.lines[direction][line][layer] ^= 1 << (place + REACH);
        }
    }

    fn tally(&mut self, cell: Cell, sign: i16) {
        for (side, prospect) in self.prospects[cell.index()].iter().enumerate() {
            self.counts[side][prospect.threat as usize] += sign;
            self.totals[side] += i32::from(sign * prospect.worth);
        }
    }

    fn refresh_around(&mut self, centre: Cell) {
        let verdicts = &VERDICTS[..];
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let (line, place) = locate(centre, direction);
            let [black, white, walls] = self.lines[direction][line];
            let mut open = !(black | white | walls) & (WINDOW ^ 1 << REACH) << place;
            while open != 0 {
                let start = open.trailing_zeros() as usize - REACH;
                open &= open - 1;
                let cell = centre.step(step * (start as isize - place as isize));
                for (side, (own, enemy)) in [(black, white), (white, black)].into_iter().enumerate() {
                    let shape = self.tables[side].get(own >> start & WINDOW, (enemy | walls) >> start & WINDOW);
                    let prospect = &mut self.prospects[cell.index()][side];
                    if std::mem::replace(&mut prospect.shapes[direction], shape) != shape {
                        let (threat, worth) =
                            verdicts[prospect.shapes.iter().fold(0, |bits, shape| bits << 3 | *shape as usize)];
                        self.counts[side][std::mem::replace(&mut prospect.threat, threat) as usize] -= 1;
                        self.counts[side][threat as usize] += 1;
                        self.totals[side] += i32::from(worth - std::mem::replace(&mut prospect.worth, worth));
                    }
                }
            }
        }
    }
}
