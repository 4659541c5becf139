//! The Connect6 engine, which searches whole turns.

mod double_threats;
mod evaluation;
#[cfg(test)]
mod tests;
mod themes;
mod threats;
#[cfg(feature = "train")]
mod training;
mod turns;
mod vcdt;
mod windows;

use rand::seq::IteratorRandom;

use self::evaluation::NETWORK;
use self::threats::Threats;
use self::windows::{LENGTH, Windows};
use super::Analysis;
use super::Generator;
use super::engine::{Engine, Theme};
use super::levels::{Ladder, level};
use super::profile::{Bench, Profile};
use super::search::threat_space::Memory;
use super::search::{
    self, Context, Coverage, End, MultiStoneTurns, Scored, SearchParameters, Searchable, TranspositionTable, Tunables,
    Without, score,
};
use super::weights::Weights;
use crate::rules::connect6::{Connect6, Rule};
use crate::rules::grid::{CELLS, Cell, Stone};
use crate::rules::{Reason, zobrist};

/// Its games go to whoever first sees a chain of double threats, so sight sets the levels apart more than work does.
const LADDER: Ladder = [
    level(1).choosing_among(1, 1.0).lapsing(0.32),
    level(1).choosing_among(9, 1.0).seeing(0),
    level(1).choosing_among(14, 1.0).seeing(6),
    level(1).choosing_among(16, 1.0).seeing(14),
    level(2_700),
    level(16_000),
    level(60_000),
    level(250_000),
    level(1_000_000),
];

/// An opening, a middle game and a later position.
const BENCH: Bench =
    Bench::new(7, &[(None, "j10"), (None, "j10 i9k9 j8h9"), (None, "j10 j9k10 i9k11 l12h8 i10i11 i12h10")]);

impl Engine for Connect6 {
    type Situation = Self;

    const PROFILE: Profile =
        Profile { calibration: 1.9, ..Profile::open(5.0, 10.0, &LADDER, BENCH, State::PARAMETERS.tunables) };

    const WEIGHTS: &[Weights] = &[evaluation::WEIGHTS];

    const BOOK: &str = include_str!("weights/connect6-book.txt");

    fn search(game: &Self, context: Context, table: &mut TranspositionTable) -> Analysis {
        search::run(State::new(game), context, table, State::score_turns)
    }

    const THEMES: &[Theme] = themes::ALL;

    fn themes(line: &[&Self]) -> Vec<Theme> {
        themes::of(line)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        trainer.network::<State, { evaluation::WIDTH }>()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    first: Cell,
    second: Option<Cell>,
}

impl Turn {
    fn of([first, second]: [Cell; 2]) -> Self {
        Self { first, second: Some(second) }
    }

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
    memory: Memory<Turn>,
}

impl State {
    pub fn new(game: &Connect6) -> Self {
        let root = (game.grid.stone_count(), game.stones_left);
        Self {
            rule: game.rule,
            windows: Windows::new(&game.grid, game.rule),
            turn: game.turn,
            key: game.grid.stones().fold(0, |key, (cell, stone)| key ^ zobrist::stone(cell, stone)),
            root,
            ending: None,
            memory: Memory::new(),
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

    fn faces_threat(&self) -> bool {
        (LENGTH - 2..LENGTH).any(|stones| self.windows.live(!self.turn, stones) > 0)
    }

    /// For the `heuristic` player: every turn's heat, with those that win by force on top.
    fn score_turns(&mut self) -> Vec<Scored<Turn>> {
        let mut turns = Vec::new();
        self.all_moves(&mut turns);
        for entry in &mut turns {
            self.play(entry.mv);
            entry.score += if self.static_verdict().is_some_and(|score| score < 0) { score::MAX_EVALUATION } else { 0 };
            self.undo(entry.mv);
        }
        turns
    }

    fn toggle_key(&mut self, turn: Turn) {
        self.key ^= turn.cells().fold(0, |key, cell| key ^ zobrist::stone(cell, self.turn));
    }
}

impl Searchable for State {
    type Move = Turn;
    type NullMove = Without;
    type ThreatSearch = Self;
    type MultiStoneTurns = Self;
    type QuickRollouts = Without;

    const PARAMETERS: SearchParameters = SearchParameters {
        scale: 400.0,
        forced_replies: 4,
        is_thorough: false,
        threat_search_share: 6,
        policy_temperature: 70.0,
        rollout_depth: 0,
        poll_interval: 32,
        tunables: Tunables::narrow(90, 6),
    };

    fn code(turn: Turn) -> u32 {
        u32::from(turn.second.unwrap_or_default().0) * CELLS as u32 + u32::from(turn.first.0)
    }

    fn decode(&self, code: u32) -> Option<Scored<Turn>> {
        let [first, second] = [code % CELLS as u32, code / CELLS as u32].map(|number| Cell(number as u16));
        let turn = Turn { first, second: (self.stones_left() == 2).then_some(second) };
        let is_free = |cell: Cell| cell.index() < CELLS && self.windows.grid.is_empty(cell);
        (first != second && turn.cells().all(is_free)).then_some(Scored::quiet(turn, 0))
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

    fn static_verdict(&self) -> Option<i32> {
        if self.windows.are_all_dead() {
            return Some(0);
        } else if let stones @ 1.. = self.own_wins().quickest().len() {
            return Some(score::win_in(stones as i32));
        }
        let plies = self.stones_left() + self.rule.stones_a_turn();
        (!self.enemy_threats().can_be_stopped_by(self.stones_left())).then(|| score::loss_in(plies.into()))
    }

    fn evaluate(&mut self) -> i32 {
        if self.rule == Rule::Mini {
            return evaluation::count_windows(&self.windows, self.turn);
        }
        let features = evaluation::features(&self.windows, self.turn, self.faces_threat());
        NETWORK.evaluate(&features, self.faces_threat().into(), Self::PARAMETERS.scale)
    }

    /// Only when the whole turn must go on blocking; with a stone to spare there are too many answers.
    fn is_threatened(&self) -> bool {
        !self.enemy_threats().can_be_stopped_by(self.stones_left().saturating_sub(1))
    }

    fn may_win_at_once(&self) -> bool {
        !self.own_wins().quickest().is_empty()
    }

    fn moves(&mut self, list: &mut Vec<Scored<Turn>>) -> Coverage {
        self.likeliest_turns(list)
    }

    /// The network's opinion of each turn joins its heat.
    fn apply_policy(&mut self, turns: &mut [Scored<Turn>]) {
        if self.rule == Rule::Mini {
            return;
        }
        let before = self.evaluate();
        for entry in turns.iter_mut().filter(|entry| entry.gain == 0) {
            self.play(entry.mv);
            let progress = if self.is_threatened() { 0 } else { -self.evaluate() - before };
            entry.score = entry.score / 2 + progress;
            self.undo(entry.mv);
        }
    }

    fn impulses(&mut self, list: &mut Vec<Scored<Turn>>) {
        self.building_turns(list);
    }

    fn all_moves(&mut self, list: &mut Vec<Scored<Turn>>) {
        self.turns_from_every_point(list);
    }
}

impl MultiStoneTurns for State {
    fn start_alike(one: Turn, other: Turn) -> bool {
        one.first == other.first
    }

    fn finish_at_random(state: &Self, turn: Turn, rng: &mut Generator) -> Turn {
        Turn {
            second: turn
                .second
                .and_then(|_| state.windows.grid.empty_cells().filter(|cell| *cell != turn.first).choose(rng)),
            ..turn
        }
    }
}
