//! Move generation and the written policy: the few turns worth searching, out of tens of thousands.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::threats::Threats;
use super::windows::LENGTH;
use super::{State, Turn};
use crate::ai::search::{Coverage, Scored, score};
use crate::rules::Reason;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, DIRECTIONS};

const POOL: usize = 20;
type Hottest = ArrayVec<Cell, POOL>;

/// How many are tried.
#[derive(Clone, Copy)]
struct Widths {
    first_stones: usize,
    second_stones: usize,
    /// For a stone that is a whole turn, or the free one beside a block.
    lone_stones: usize,
    double_threats: usize,
}

const AT_THE_ROOT: Widths = Widths { first_stones: 14, second_stones: 10, lone_stones: POOL, double_threats: 10 };
const IN_THE_TREE: Widths = Widths { first_stones: 7, second_stones: 5, lone_stones: 12, double_threats: 3 };

impl State {
    /// Building counts for more than spoiling.
    pub(super) fn heat(&self, cell: Cell) -> i32 {
        (5 * self.windows.heat(cell, self.turn) + 3 * self.windows.heat(cell, !self.turn)) / 4
    }

    fn is_overline(&self, cell: Cell) -> bool {
        self.rule == Rule::Mini && self.rule.ending(&self.windows.grid, cell, self.turn) == Some(Reason::Overline)
    }

    /// The most promising empty points among `cells`, best first. Overlines come last.
    fn hottest(&self, cells: impl Iterator<Item = Cell>, count: usize) -> Hottest {
        let (grid, mut best, mut bar) = (&self.windows.grid, ArrayVec::<(i32, Cell), POOL>::new(), i32::MIN);
        let centre = grid.centre();
        for cell in cells {
            let heat = self.heat(cell) + i32::from(cell == centre);
            if heat > bar && grid.is_empty(cell) && best.iter().all(|(_, known)| *known != cell) {
                let heat = if self.is_overline(cell) { -1 } else { heat };
                if heat > bar {
                    best.truncate(count - 1);
                    best.insert(best.partition_point(|(other, _)| *other >= heat), (heat, cell));
                    bar = best.get(count - 1).map_or(bar, |(heat, _)| *heat);
                }
            }
        }
        best.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The best points of the whole board. Those beside the middle come first, to raise the bar early.
    fn pool(&self) -> Hottest {
        let (centre, last) = (self.windows.grid.centre().0, self.windows.grid.size() - 1);
        self.hottest((centre..=Cell::new(last, last).0).chain((Cell::new(0, 0).0..centre).rev()).map(Cell), POOL)
    }

    /// The points that share a window with `cell`.
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        DIRECTIONS.into_iter().flat_map(|direction| [direction, -direction]).flat_map(move |way| {
            let line = std::iter::successors(Some(cell.step(way)), move |cell| Some(cell.step(way)));
            line.take_while(|cell| self.windows.grid.is_on_board(*cell)).take(LENGTH - 1)
        })
    }

    /// Adds the turns that begin on `first`, with up to `width` choices for a free second stone.
    fn add_turns(
        &mut self,
        first: Cell,
        threats: &Threats,
        pool: &Hottest,
        width: usize,
        list: &mut Vec<Scored<Turn>>,
    ) {
        let heat = self.heat(first);
        if self.stones_left() < 2 || self.rule.ending(&self.windows.grid, first, self.turn).is_some() {
            return list.push(Scored::quiet(Turn { first, second: None }, heat));
        }
        self.windows.place(first, self.turn);
        let remaining = threats.after_block(first);
        let mut seconds: Hottest =
            remaining.quickest().iter().copied().filter(|cell| remaining.are_stopped_at([*cell; 2])).collect();
        if seconds.is_empty() {
            seconds = self.hottest(pool.iter().copied().chain(self.neighbours(first)), width);
        }
        for second in seconds.into_iter().take(width) {
            let is_new = width == 1 || list.iter().all(|entry| entry.mv != Turn::of([second, first]));
            list.extend(is_new.then(|| Scored::quiet(Turn::of([first, second]), heat + self.heat(second))));
        }
        self.windows.remove(first, self.turn);
    }

    fn winning_turn(&self) -> Option<Scored<Turn>> {
        let wins = self.own_wins();
        let mv = Turn { first: *wins.quickest().first()?, second: wins.quickest().get(1).copied() };
        Some(Scored { mv, score: score::DECISIVE, gain: 1 })
    }

    pub(super) fn likeliest_turns(&mut self, list: &mut Vec<Scored<Turn>>) -> Coverage {
        if let Some(win) = self.winning_turn() {
            list.push(win);
            return Coverage::Complete;
        }
        // The evaluation cannot tell one lone stone from another.
        if self.windows.grid.stone_count() == 0 && self.stones_left() == 1 {
            list.push(Scored::quiet(Turn { first: self.windows.grid.centre(), second: None }, 0));
            return Coverage::Likeliest;
        }
        let (threats, stones) = (self.enemy_threats(), self.stones_left());
        let number = threats.number();
        if (stones, number) == (2, 2) {
            let scored = |pair: [Cell; 2]| Scored::quiet(Turn::of(pair), self.heat(pair[0]) + self.heat(pair[1]));
            list.extend(threats.double_blocks().into_iter().map(scored));
            return Coverage::Complete;
        }
        let widths = if self.windows.grid.stone_count() == self.root.0 { AT_THE_ROOT } else { IN_THE_TREE };
        let mut firsts: Hottest = threats.quickest().iter().copied().filter(|cell| !self.is_overline(*cell)).collect();
        if number == 1 {
            firsts.retain(|cell| threats.are_stopped_at([*cell; 2]));
        }
        let pool = self.pool();
        if firsts.is_empty() {
            firsts.extend(pool.iter().copied().take(if stones == 2 {
                widths.first_stones
            } else {
                widths.lone_stones
            }));
        }
        let width = if number == 1 { widths.lone_stones } else { widths.second_stones };
        firsts.into_iter().for_each(|first| self.add_turns(first, &threats, &pool, width, list));
        for turn in self.double_threats(None, true).iter().take(widths.double_threats).map(|threat| threat.turn) {
            let is_new = list.iter().all(|entry| !entry.mv.cells().all(|cell| turn.cells().any(|other| other == cell)));
            list.extend(is_new.then(|| Scored::quiet(turn, turn.cells().map(|cell| self.heat(cell)).sum())));
        }
        match stones {
            _ if number >= stones => Coverage::Complete,
            1 => Coverage::Likeliest,
            _ => Coverage::Sample,
        }
    }

    /// Turns near the fight, scored only by what they build.
    pub(super) fn building_turns(&self, list: &mut Vec<Scored<Turn>>) {
        list.extend(self.winning_turn());
        let scored =
            |turn: Turn| Scored::quiet(turn, turn.cells().map(|cell| self.windows.heat(cell, self.turn)).sum());
        let turns = self.pool().into_iter().combinations(self.stones_left().into());
        list.extend(turns.map(|cells| scored(Turn { first: cells[0], second: cells.get(1).copied() })));
    }

    /// A turn for each empty point, finished in the likeliest way.
    pub(super) fn turns_from_every_point(&mut self, list: &mut Vec<Scored<Turn>>) {
        let (threats, win, pool) = (self.enemy_threats(), self.winning_turn(), self.pool());
        list.extend(win);
        for first in self.windows.grid.cells().filter(|cell| win.is_none_or(|win| win.mv.first != *cell)) {
            if self.windows.grid.is_empty(first) {
                self.add_turns(first, &threats, &pool, 1, list);
            }
        }
    }
}
