//! Renju's forbidden points.

use crate::rules::Reason;
use crate::rules::grid::{Cell, DIRECTIONS, Grid, Stone::Black};

/// Why Black may not play on the empty `cell`: `Overline`, `DoubleFour` or `DoubleThree`.
pub fn foul(grid: &Grid, cell: Cell) -> Option<Reason> {
    if !has_enough_neighbours(grid, cell) {
        return None;
    }
    match judge(&mut grid.clone(), cell) {
        Verdict::Foul(reason) => Some(reason),
        Verdict::Five | Verdict::Ordinary => None,
    }
}

/// Every foul takes four other black stones within reach along the lines.
fn has_enough_neighbours(grid: &Grid, cell: Cell) -> bool {
    let along = |direction: isize| {
        std::iter::successors(Some(cell.step(direction)), move |at| Some(at.step(direction)))
            .take_while(|at| grid.is_empty(*at) || grid.stone(*at) == Some(Black))
            .take(4)
            .filter(|at| !grid.is_empty(*at))
            .count()
    };
    DIRECTIONS.iter().map(|direction| along(*direction) + along(-direction)).sum::<usize>() >= 4
}

#[derive(PartialEq)]
enum Verdict {
    Five,
    Foul(Reason),
    Ordinary,
}

/// What lies on one side of a point: black stones, and then perhaps a gap and more of them.
#[derive(Clone, Copy)]
struct Arm {
    stones: usize,
    gap: Option<Gap>,
}

#[derive(Clone, Copy)]
struct Gap {
    cell: Cell,
    stones_beyond: usize,
    /// Whether the point after those stones is empty, and would not join still more.
    is_open_beyond: bool,
}

impl Arm {
    fn scan(grid: &Grid, cell: Cell, way: isize) -> Self {
        let (end, stones) = grid.reach(cell, way, Black);
        let gap = grid.is_empty(end).then(|| {
            let (after, stones_beyond) = grid.reach(end, way, Black);
            let is_open_beyond = grid.is_empty(after) && grid.stone(after.step(way)) != Some(Black);
            Gap { cell: end, stones_beyond, is_open_beyond }
        });
        Self { stones, gap }
    }
}

/// One line through a point, as it would be with a black stone there.
struct Line([Arm; 2]);

impl Line {
    fn run(&self) -> usize {
        1 + self.0[0].stones + self.0[1].stones
    }

    /// The gap on `side`, if a stone there would make a run of `length`.
    fn gap_making(&self, length: usize, side: usize) -> Option<Gap> {
        self.0[side].gap.filter(|gap| self.run() + 1 + gap.stones_beyond == length)
    }

    fn fours(&self) -> usize {
        let completions = (0..2).filter_map(|side| self.gap_making(5, side)).count();
        // Both ends of a straight four complete the same four stones.
        if self.run() == 4 { completions.min(1) } else { completions }
    }

    /// The points that would make a straight four of it.
    fn extensions(&self) -> [Option<Cell>; 2] {
        [0, 1].map(|side| {
            let is_open_behind = self.0[1 - side].gap.is_some_and(|gap| gap.stones_beyond == 0);
            self.gap_making(4, side).filter(|gap| gap.is_open_beyond && is_open_behind).map(|gap| gap.cell)
        })
    }
}

fn judge(grid: &mut Grid, cell: Cell) -> Verdict {
    let lines = DIRECTIONS.map(|direction| Line([Arm::scan(grid, cell, direction), Arm::scan(grid, cell, -direction)]));
    if lines.iter().any(|line| line.run() == 5) {
        Verdict::Five
    } else if lines.iter().any(|line| line.run() > 5) {
        Verdict::Foul(Reason::Overline)
    } else if lines.iter().map(Line::fours).sum::<usize>() >= 2 {
        Verdict::Foul(Reason::DoubleFour)
    } else if has_two_true_threes(grid, cell, &lines) {
        Verdict::Foul(Reason::DoubleThree)
    } else {
        Verdict::Ordinary
    }
}

/// A three is true if Black may play a point that makes a straight four of it.
fn has_two_true_threes(grid: &mut Grid, cell: Cell, lines: &[Line; 4]) -> bool {
    let extensions = lines.each_ref().map(Line::extensions);
    let threes = || extensions.iter().filter(|ends| **ends != [None; 2]);
    // The recursion is costly, so it stops as soon as the lines left cannot make up two.
    let (mut left, mut needed) = (threes().count(), 2);
    grid.place(cell, Black);
    for ends in threes() {
        if needed == 0 || needed > left {
            break;
        }
        needed -= usize::from(ends.iter().flatten().any(|end| judge(grid, *end) == Verdict::Ordinary));
        left -= 1;
    }
    grid.remove(cell);
    needed == 0
}
