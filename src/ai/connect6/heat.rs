//! Heat: a written measure of the windows that a stone would improve or spoil. It serves where the policy is too slow,
//! and for players that should not have it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::threats::Threats;
use super::windows::LENGTH;
use super::{State, Turn, shapes};
use crate::ai::search::{Scored, Searchable, score};
use crate::rules::grid::{Cell, DIRECTIONS};

const POOL: usize = 20;

impl State {
    /// Of an empty point, for the mover and for the other side.
    #[inline(always)]
    pub(super) fn heats(&self, cell: Cell) -> [i32; 2] {
        let (shapes, around) = (&*shapes::ALL, self.windows.around(cell));
        let heat = |side: usize| around.iter().map(|line| i32::from(shapes.get(line[side]).heat)).sum();
        [heat(self.turn as usize), heat(!self.turn as usize)]
    }

    /// Building counts for more than spoiling.
    pub(super) fn heat(&self, cell: Cell) -> i32 {
        let [own, enemy] = self.heats(cell);
        (5 * own + 3 * enemy) / 4
    }

    pub(super) fn turn_heat(&self, turn: Turn) -> i32 {
        turn.cells().map(|cell| self.heat(cell)).sum()
    }

    /// The best points of the whole board. Overlines come last.
    fn pool(&self) -> Vec<Cell> {
        let mut cells = self.windows.grid.empty_cells().collect_vec();
        let centre = self.windows.grid.centre();
        cells.sort_by_cached_key(|cell| (self.is_overline(*cell), Reverse(self.heat(*cell)), cell.distance(centre)));
        cells.truncate(POOL);
        cells
    }

    /// The points that share a window with `cell`.
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        DIRECTIONS.into_iter().flat_map(|direction| [direction, -direction]).flat_map(move |way| {
            let line = std::iter::successors(Some(cell.step(way)), move |cell| Some(cell.step(way)));
            line.take_while(|cell| self.windows.grid.is_on_board(*cell)).take(LENGTH - 1)
        })
    }

    /// Turns near the fight, scored only by what they build.
    pub(super) fn building_turns(&self, list: &mut Vec<Scored<Turn>>) {
        list.extend(self.winning_turn());
        let stones = self.pool().into_iter().map(|cell| (cell, self.heats(cell)[0]));
        list.extend(stones.combinations(self.stones_left.into()).map(|stones| {
            let turn = Turn { first: stones[0].0, second: stones.get(1).map(|(cell, _)| *cell) };
            Scored::quiet(turn, stones.iter().map(|(_, heat)| heat).sum())
        }));
    }

    /// A turn for each empty point, finished in the hottest way.
    pub(super) fn turns_from_every_point(&mut self, list: &mut Vec<Scored<Turn>>) {
        let (threats, win) = (self.enemy_threats(), self.winning_turn());
        let pool = if self.stones_left == 2 { self.pool() } else { Vec::new() };
        list.extend(win);
        for first in self.windows.grid.cells().filter(|cell| win.is_none_or(|win| win.mv.first != *cell)) {
            if self.windows.grid.is_empty(first) {
                let is_whole = self.stones_left < 2 || self.rule.ending(&self.windows.grid, first, self.turn).is_some();
                let finish = |state: &mut Self| state.hottest_second(first, &threats.after_block(first), &pool);
                let second = (!is_whole).then(|| self.after_stone(first, finish)).flatten();
                let heat = self.heat(first) + second.map_or(0, |(_, heat)| heat);
                list.push(Scored::quiet(Turn { first, second: second.map(|(cell, _)| cell) }, heat));
            }
        }
    }

    /// With its heat.
    fn hottest_second(&self, first: Cell, threats: &Threats, pool: &[Cell]) -> Option<(Cell, i32)> {
        let with_heat = |cell: Cell| self.windows.grid.is_empty(cell).then(|| (cell, self.heat(cell)));
        let block = threats.blocks().filter_map(with_heat).max_by_key(|(_, heat)| *heat);
        let others = pool.iter().copied().take(3).chain(self.neighbours(first));
        block.or_else(|| others.filter_map(with_heat).min_by_key(|(_, heat)| -heat))
    }

    /// For the `heuristic` player: every turn's heat, with those that win by force on top.
    pub(super) fn score_turns(&mut self) -> Vec<Scored<Turn>> {
        let mut turns = Vec::new();
        self.turns_from_every_point(&mut turns);
        for entry in &mut turns {
            self.play(entry.mv);
            entry.score += if self.static_verdict().is_some_and(|score| score < 0) { score::MAX_EVALUATION } else { 0 };
            self.undo(entry.mv);
        }
        turns
    }
}
