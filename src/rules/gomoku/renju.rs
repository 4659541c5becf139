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

fn judge(grid: &mut Grid, cell: Cell) -> Verdict {
    let runs = DIRECTIONS.map(|direction| grid.run(cell, direction, Black));
    if runs.contains(&5) {
        return Verdict::Five;
    }
    if runs.iter().any(|run| *run > 5) {
        return Verdict::Foul(Reason::Overline);
    }
    grid.place(cell, Black);
    let verdict = if DIRECTIONS.iter().map(|direction| fours(grid, cell, *direction)).sum::<usize>() >= 2 {
        Verdict::Foul(Reason::DoubleFour)
    } else if has_two_true_threes(grid, cell) {
        Verdict::Foul(Reason::DoubleThree)
    } else {
        Verdict::Ordinary
    };
    grid.remove(cell);
    verdict
}

/// The empty points at the ends of the run through `cell`: only a stone there can lengthen it.
fn open_ends(grid: &Grid, cell: Cell, direction: isize) -> impl Iterator<Item = Cell> {
    [direction, -direction].into_iter().map(move |way| grid.reach(cell, way, Black).0).filter(|end| grid.is_empty(*end))
}

fn fours(grid: &Grid, cell: Cell, direction: isize) -> usize {
    let completions = open_ends(grid, cell, direction).filter(|end| grid.run(*end, direction, Black) == 5).count();
    // Both ends of a straight four complete the same four stones.
    if grid.run(cell, direction, Black) == 4 { completions.min(1) } else { completions }
}

fn has_two_true_threes(grid: &mut Grid, cell: Cell) -> bool {
    let extensions = DIRECTIONS.map(|direction| {
        let mut ends = open_ends(grid, cell, direction).filter(|end| makes_straight_four(grid, *end, direction));
        [ends.next(), ends.next()]
    });
    // The recursion is costly, so it stops as soon as the directions left cannot make up two.
    let threes = || extensions.iter().filter(|ends| ends[0].is_some());
    let (mut left, mut needed) = (threes().count(), 2);
    for ends in threes() {
        if needed == 0 || needed > left {
            break;
        }
        needed -= usize::from(ends.iter().flatten().any(|end| judge(grid, *end) == Verdict::Ordinary));
        left -= 1;
    }
    needed == 0
}

fn makes_straight_four(grid: &Grid, cell: Cell, direction: isize) -> bool {
    grid.run(cell, direction, Black) == 4
        && [direction, -direction].into_iter().all(|way| {
            let end = grid.reach(cell, way, Black).0;
            grid.is_empty(end) && grid.stone(end.step(way)) != Some(Black)
        })
}
