//! Which fifth moves are the same move: those that a symmetry of the stones maps to each other, wherever the edges lie.

use itertools::Itertools;

use crate::rules::geometry::TURNS_AND_FLIPS;
use crate::rules::grid::{Cell, Grid};

/// The rotations and reflections about the stones' mean that leave each colour's stones where they are.
pub struct Symmetries {
    count: i32,
    sum: [i32; 2],
    maps: Vec<fn([i32; 2]) -> [i32; 2]>,
}

impl Symmetries {
    pub fn of(grid: &Grid) -> Self {
        let stones = grid.stones().collect_vec();
        let total = |line: fn(Cell) -> usize| stones.iter().map(|(cell, _)| line(*cell) as i32).sum();
        let mut found =
            Self { count: stones.len() as i32, sum: [Cell::column, Cell::row].map(total), maps: Vec::new() };
        let placed = stones.iter().map(|(cell, stone)| (found.offset(*cell), *stone)).collect_vec();
        let keeps = |map: &fn(_) -> _| placed.iter().all(|(at, stone)| placed.contains(&(map(*at), *stone)));
        found.maps = TURNS_AND_FLIPS.into_iter().filter(keeps).collect();
        found
    }

    /// From the mean, and times the number of stones, to stay in whole numbers.
    fn offset(&self, cell: Cell) -> [i32; 2] {
        [self.count * cell.column() as i32 - self.sum[0], self.count * cell.row() as i32 - self.sum[1]]
    }

    pub fn are_equivalent(&self, one: Cell, other: Cell) -> bool {
        self.maps.iter().any(|map| map(self.offset(one)) == self.offset(other))
    }
}
