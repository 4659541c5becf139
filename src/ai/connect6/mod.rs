//! The Connect6 engine, which searches whole turns.

mod threats;
mod windows;

use arrayvec::ArrayVec;
use rand::seq::IteratorRandom;

use self::threats::Threats;
use self::windows::{LENGTH, Windows};
use super::Generator;
use super::search::{Coverage, End, Scored, Searchable, Style, score};
use crate::rules::connect6::{Connect6, Rule};
use crate::rules::grid::{Cell, Stone};
use crate::rules::{Reason, zobrist};

/// How many points are tried for a turn's first stone, its second, and a stone that is a whole turn.
const FIRST_WIDTH: usize = 8;
const SECOND_WIDTH: usize = 5;
const SINGLE_WIDTH: usize = 16;
/// By stones in a live window. Fours and fives are judged by the threat number instead.
const WINDOW_WORTH: [i32; LENGTH] = [0, 1, 6, 20, 24, 24];
const THREAT_WORTH: i32 = 25;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    first: Cell,
    second: Option<Cell>,
}

impl Turn {
    fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        std::iter::once(self.first).chain(self.second)
    }
}

#[derive(Clone)]
pub struct State {
    rule: Rule,
    windows: Windows,
    turn: Stone,
    key: u64,
    /// The search may start in the middle of a turn: the stone count then, and the stones left.
    root: (usize, u8),
    ending: Option<Reason>,
}

impl State {
    pub fn new(game: &Connect6) -> Self {
        let root = (game.grid.stone_count(), game.stones_left);
        Self {
            rule: game.rule,
            windows: Windows::new(&game.grid, game.rule),
            turn: game.turn,
            key: 0,
            root,
            ending: None,
        }
    }

    fn stones_left(&self) -> u8 {
        let grid = &self.windows.grid;
        let room = (grid.size() * grid.size() - grid.stone_count()).min(2) as u8;
        room.min(if grid.stone_count() == self.root.0 { self.root.1 } else { self.rule.stones_a_turn() })
    }

    fn own_wins(&self) -> Threats {
        Threats::of(&self.windows, self.rule, self.turn, self.stones_left())
    }

    fn enemy_threats(&self) -> Threats {
        Threats::of(&self.windows, self.rule, !self.turn, self.rule.stones_a_turn())
    }

    #[cfg(test)]
    pub fn threat_number(&self, stone: Stone) -> u8 {
        Threats::of(&self.windows, self.rule, stone, self.rule.stones_a_turn()).number()
    }

    fn heat(&self, cell: Cell) -> i32 {
        self.windows.heat(cell, self.turn) * 5 / 4 + self.windows.heat(cell, !self.turn)
    }

    fn is_overline(&self, cell: Cell) -> bool {
        self.rule == Rule::Mini && self.rule.ending(&self.windows.grid, cell, self.turn) == Some(Reason::Overline)
    }

    /// The most promising empty points, best first. Overlines come last.
    fn hottest(&self, count: usize) -> ArrayVec<Cell, SINGLE_WIDTH> {
        let centre = self.windows.grid.centre();
        let mut best = ArrayVec::<(i32, Cell), SINGLE_WIDTH>::new();
        for cell in self.windows.grid.empty_cells() {
            let heat = if self.is_overline(cell) { -1 } else { self.heat(cell) + i32::from(cell == centre) };
            if best.len() < count || heat > best[count - 1].0 {
                best.truncate(count - 1);
                best.insert(best.partition_point(|(other, _)| *other >= heat), (heat, cell));
            }
        }
        best.into_iter().map(|(_, cell)| cell).collect()
    }

    /// Adds the turns that begin on `first`, with up to `width` choices for a free second stone.
    fn add_turns(&mut self, first: Cell, threats: &Threats, width: usize, list: &mut Vec<Scored<Turn>>) {
        let heat = self.heat(first);
        if self.stones_left() < 2 || self.rule.ending(&self.windows.grid, first, self.turn).is_some() {
            return list.push(Scored::quiet(Turn { first, second: None }, heat));
        }
        self.windows.place(first, self.turn);
        let remaining = threats.after_block(first);
        let mut seconds: ArrayVec<Cell, SINGLE_WIDTH> = remaining.first_blocks().into_iter().collect();
        seconds.retain(|cell| remaining.after_block(*cell).can_be_stopped_by(0));
        if seconds.is_empty() {
            seconds = self.hottest(width);
        }
        for second in seconds.into_iter().take(width) {
            let is_new =
                width == 1 || !list.iter().any(|entry| entry.mv == Turn { first: second, second: Some(first) });
            list.extend(is_new.then(|| Scored::quiet(Turn { first, second: Some(second) }, heat + self.heat(second))));
        }
        self.windows.remove(first, self.turn);
    }

    fn winning_turn(&self) -> Option<Scored<Turn>> {
        let gap = self.own_wins().first_blocks();
        Some(Scored { mv: Turn { first: *gap.first()?, second: gap.get(1).copied() }, score: score::DECISIVE, gain: 1 })
    }

    fn toggle_key(&mut self, turn: Turn) {
        self.key ^= turn.cells().fold(0, |key, cell| key ^ zobrist::key(2 * cell.index() + self.turn as usize));
    }
}

impl Searchable for State {
    type Move = Turn;

    const STYLE: Style =
        Style { scale: 400.0, futility_margin: 220, prior_temperature: 70.0, rollout_depth: 0, poll_interval: 32 };

    fn code(turn: Turn) -> u32 {
        u32::from(turn.second.unwrap_or_default().0) * 503 + u32::from(turn.first.0)
    }

    fn write(turn: Turn) -> Vec<String> {
        turn.cells().map(|cell| cell.to_string()).collect()
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn ply(&self) -> i32 {
        self.windows.grid.stone_count() as i32
    }

    fn play(&mut self, turn: Turn) {
        for cell in turn.cells() {
            self.windows.place(cell, self.turn);
            if self.windows.live(self.turn, LENGTH) > 0 {
                self.ending = self.ending.or(self.rule.ending(&self.windows.grid, cell, self.turn));
            }
        }
        self.toggle_key(turn);
        self.turn = !self.turn;
    }

    fn undo(&mut self, turn: Turn) {
        self.turn = !self.turn;
        self.toggle_key(turn);
        self.ending = None;
        turn.cells().rev().for_each(|cell| self.windows.remove(cell, self.turn));
    }

    fn end(&self) -> Option<End> {
        match self.ending {
            Some(Reason::Overline) => Some(End::Won),
            Some(_) => Some(End::Lost),
            None => self.windows.grid.is_full().then_some(End::Drawn),
        }
    }

    fn foresee(&self) -> Option<i32> {
        if let Some(gap) = self.own_wins().quickest() {
            return Some(score::win_in(gap.len() as i32));
        }
        let plies = self.stones_left() + self.rule.stones_a_turn();
        (!self.enemy_threats().can_be_stopped_by(self.stones_left())).then(|| score::loss_in(plies.into()))
    }

    fn evaluate(&self) -> i32 {
        let worth = |stone: Stone| {
            (1..LENGTH).map(|stones| WINDOW_WORTH[stones] * self.windows.live(stone, stones)).sum::<i32>()
        };
        worth(self.turn) * 3 / 2 - worth(!self.turn) - THREAT_WORTH * i32::from(self.enemy_threats().number())
    }

    /// Only when the whole turn must go on blocking; with a stone to spare there are too many answers.
    fn is_threatened(&self) -> bool {
        !self.enemy_threats().can_be_stopped_by(self.stones_left().saturating_sub(1))
    }

    fn moves(&mut self, list: &mut Vec<Scored<Turn>>) -> Coverage {
        if let Some(win) = self.winning_turn() {
            list.push(win);
            return Coverage::Complete;
        }
        let (threats, stones) = (self.enemy_threats(), self.stones_left());
        let mut firsts: ArrayVec<Cell, SINGLE_WIDTH> =
            threats.first_blocks().into_iter().filter(|cell| !self.is_overline(*cell)).collect();
        if threats.can_be_stopped_by(stones) {
            firsts.retain(|cell| threats.after_block(*cell).can_be_stopped_by(stones - 1));
        }
        if firsts.is_empty() {
            firsts = self.hottest(if stones == 2 { FIRST_WIDTH } else { SINGLE_WIDTH });
        }
        let width = if threats.number() == 1 { FIRST_WIDTH } else { SECOND_WIDTH };
        firsts.into_iter().for_each(|first| self.add_turns(first, &threats, width, list));
        match stones {
            _ if threats.number() >= stones => Coverage::Complete,
            1 => Coverage::Likeliest,
            _ => Coverage::Sample,
        }
    }

    fn forcing_moves(&mut self, _list: &mut Vec<Scored<Turn>>) {}

    fn all_moves(&mut self, list: &mut Vec<Scored<Turn>>) {
        let (threats, win) = (self.enemy_threats(), self.winning_turn());
        list.extend(win);
        for first in self.windows.grid.cells().filter(|cell| win.is_none_or(|win| win.mv.first != *cell)) {
            if self.windows.grid.is_empty(first) {
                self.add_turns(first, &threats, 1, list);
            }
        }
    }

    fn start_alike(one: Turn, other: Turn) -> bool {
        one.first == other.first
    }

    fn finish_at_random(&self, turn: Turn, rng: &mut Generator) -> Turn {
        Turn {
            second: turn
                .second
                .and_then(|_| self.windows.grid.empty_cells().filter(|cell| *cell != turn.first).choose(rng)),
            ..turn
        }
    }

    fn appraise(&mut self) -> Vec<Scored<Turn>> {
        let mut turns = Vec::new();
        self.all_moves(&mut turns);
        for entry in &mut turns {
            self.play(entry.mv);
            entry.score += if self.foresee().is_some_and(|score| score < 0) { score::MAX_EVALUATION } else { 0 };
            self.undo(entry.mv);
        }
        turns
    }
}
