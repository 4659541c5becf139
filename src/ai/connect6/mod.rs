//! The Connect6 engine, which searches whole turns.

mod double_threats;
mod evaluation;
mod heat;
mod inputs;
mod shapes;
#[cfg(test)]
mod tests;
mod themes;
mod threats;
#[cfg(feature = "train")]
mod training;
mod turns;
mod vcdt;
mod vcst;
mod windows;

use rand::seq::IteratorRandom;

use self::threats::Threats;
use self::windows::Windows;
use super::Analysis;
use super::Generator;
use super::engine::{Engine, Theme};
use super::levels::{Ladder, level};
use super::nnue::EvaluationCache;
use super::nnue::spatial::Tracker;
use super::profile::{Bench, Profile};
use super::search::threat_space::Memory;
use super::search::{
    self, Context, Coverage, End, MultiStoneTurns, Scored, SearchParameters, Searchable, TranspositionTable, Tunables,
    Without, score,
};
use super::weights::{POLICY_UNIT, Weights};
use crate::rules::connect6::{Connect6, Rule, SPEC};
use crate::rules::grid::{CELLS, Cell, Stone};
use crate::rules::{Game, Options, Reason, zobrist};

/// Its games go to whoever first sees a chain of double threats, so sight sets the levels apart more than work does.
const LADDER: Ladder = [
    level(1).choosing_among(1, 1.0).lapsing(0.4),
    level(1).choosing_among(2, 1.7).seeing(0),
    level(1).choosing_among(2, 1.25).seeing(0),
    level(1).choosing_among(3, 1.3).seeing(6),
    level(1).choosing_among(3, 1.15).seeing(14),
    level(225),
    level(450),
    level(750),
    level(1_000_000),
];

/// An opening, a middle game and a later position.
const BENCH: Bench =
    Bench::new(7, &[(None, "j10"), (None, "j10 i9k9 j8h9"), (None, "j10 j9k10 i9k11 l12h8 i10i11 i12h10")]);

impl Engine for Connect6 {
    type Situation = Self;

    const PROFILE: Profile =
        Profile { calibration: 0.5, ..Profile::open(2.5, 16.0, &LADDER, BENCH, State::PARAMETERS.tunables) };

    const WEIGHTS: &[Weights] = &[evaluation::WEIGHTS];

    const BOOK: &str = include_str!("weights/connect6-book.txt");

    fn warm_up() {
        let start = SPEC.configure(None, &Options::new()).and_then(|config| Self::start(&config, None));
        start.iter().for_each(|game| _ = State::new(game).evaluate());
    }

    fn search(game: &Self, context: Context, table: &mut TranspositionTable) -> Analysis {
        search::run(State::new(game), context, table, State::score_turns)
    }

    const THEMES: &[Theme] = themes::ALL;

    fn themes(line: &[&Self]) -> Vec<Theme> {
        themes::of(line)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        trainer.spatial_network::<State>()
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

    /// In either order.
    fn has_stones_of(self, other: Self) -> bool {
        self == other || other.second.is_some_and(|second| self == Self::of([second, other.first]))
    }

    fn lone(first: Cell) -> Self {
        Self { first, second: None }
    }

    fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        std::iter::once(self.first).chain(self.second)
    }

    /// Whether its second stone is left out, as only a proof does. It names its one point twice.
    fn is_null(self) -> bool {
        self.second == Some(self.first)
    }

    fn placed(self) -> impl DoubleEndedIterator<Item = Cell> {
        std::iter::once(self.first).chain(self.second.filter(|_| !self.is_null()))
    }
}

#[derive(Clone)]
pub struct State {
    rule: Rule,
    windows: Windows,
    turn: Stone,
    stones_left: u8,
    /// That of the side that is not to move.
    threat_number: u8,
    /// The two above, before each turn that was played.
    earlier: Vec<(u8, u8)>,
    key: u64,
    ending: Option<Reason>,
    played: Vec<Cell>,
    tracker: Tracker,
    cache: EvaluationCache,
    memory: Memory<Turn>,
}

impl State {
    pub fn new(game: &Connect6) -> Self {
        let turn_key = if game.turn == Stone::Black { 0 } else { zobrist::SECOND_TO_MOVE };
        let mut state = Self {
            rule: game.rule,
            windows: Windows::new(&game.grid),
            turn: game.turn,
            stones_left: 0,
            threat_number: 0,
            earlier: Vec::new(),
            key: game.grid.stones().fold(turn_key, |key, (cell, stone)| key ^ zobrist::stone(cell, stone)),
            ending: None,
            played: Vec::new(),
            tracker: Tracker::default(),
            cache: EvaluationCache::default(),
            memory: Memory::new(),
        };
        state.begin_turn(game.stones_left);
        state
    }

    fn begin_turn(&mut self, stones: u8) {
        let grid = &self.windows.grid;
        self.stones_left = (grid.size().pow(2) - grid.stone_count()).min(stones.into()) as u8;
        self.threat_number = self.enemy_threats().number();
    }

    fn own_wins(&self) -> Threats {
        Threats::of(&self.windows, self.rule, self.turn, self.stones_left)
    }

    fn enemy_threats(&self) -> Threats {
        Threats::of(&self.windows, self.rule, !self.turn, self.rule.stones_a_turn())
    }

    /// Looks at the board in the middle of a turn. Only the network and the windows see the stone.
    fn after_stone<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.windows.place(cell, self.turn);
        self.played.push(cell);
        self.stones_left -= 1;
        let seen = look(self);
        self.stones_left += 1;
        self.played.pop();
        self.windows.remove(cell);
        seen
    }

    fn switch_turn(&mut self) {
        self.key ^= zobrist::SECOND_TO_MOVE;
        self.turn = !self.turn;
    }
}

impl Searchable for State {
    type Move = Turn;
    type NullMove = Without;
    type ThreatSearch = Self;
    type Solver = Self;
    type MultiStoneTurns = Self;
    type QuickRollouts = Without;

    const PARAMETERS: SearchParameters = SearchParameters {
        scale: 400.0,
        forced_replies: 4,
        is_thorough: false,
        threat_search_share: 6,
        policy_temperature: POLICY_UNIT,
        rollout_depth: 0,
        leaf_quiescence: 0,
        poll_interval: 32,
        tunables: Tunables::narrow(90, 6),
    };

    fn code(turn: Turn) -> u32 {
        u32::from(turn.second.unwrap_or_default().0) * CELLS as u32 + u32::from(turn.first.0)
    }

    fn decode(&self, code: u32) -> Option<Scored<Turn>> {
        let [first, second] = [code % CELLS as u32, code / CELLS as u32].map(|number| Cell(number as u16));
        let turn = Turn { first, second: (self.stones_left == 2).then_some(second) };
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
        self.played.len() as i32
    }

    fn play(&mut self, turn: Turn) {
        for cell in turn.placed() {
            self.key ^= zobrist::stone(cell, self.turn);
            if self.windows.place(cell, self.turn) {
                self.ending = self.ending.or(self.rule.ending(&self.windows.grid, cell, self.turn));
            }
        }
        self.played.extend(turn.cells());
        self.earlier.push((self.stones_left, self.threat_number));
        self.switch_turn();
        self.begin_turn(self.rule.stones_a_turn());
    }

    fn undo(&mut self, turn: Turn) {
        self.switch_turn();
        (self.stones_left, self.threat_number) = self.earlier.pop().unwrap_or_default();
        self.played.truncate(self.played.len() - turn.cells().count());
        self.ending = None;
        for cell in turn.placed().rev() {
            self.key ^= zobrist::stone(cell, self.turn);
            self.windows.remove(cell);
        }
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
        let plies = self.stones_left + self.rule.stones_a_turn();
        (self.threat_number > self.stones_left).then(|| score::loss_in(plies.into()))
    }

    fn evaluate(&mut self) -> i32 {
        self.cache.get(self.key).unwrap_or_else(|| {
            let (mover, head) = (self.turn as usize, self.head());
            let evaluation = self.trunk().evaluate(mover, head, Self::PARAMETERS.scale);
            self.cache.put(self.key, evaluation)
        })
    }

    /// Only when the whole turn must go on blocking; with a stone to spare there are too many answers.
    fn is_threatened(&self) -> bool {
        self.threat_number >= self.stones_left
    }

    fn may_win_at_once(&self) -> bool {
        !self.own_wins().quickest().is_empty()
    }

    fn moves(&mut self, list: &mut Vec<Scored<Turn>>) -> Coverage {
        self.likeliest_turns(turns::IN_THE_TREE, list)
    }

    fn root_moves(&mut self, list: &mut Vec<Scored<Turn>>) -> Coverage {
        self.likeliest_turns(turns::AT_THE_ROOT, list)
    }

    fn impulses(&mut self, list: &mut Vec<Scored<Turn>>) {
        self.building_turns(list);
    }

    fn all_moves(&mut self, list: &mut Vec<Scored<Turn>>) {
        let start = list.len();
        self.turns_from_every_point(list);
        list[start..].iter_mut().for_each(|entry| entry.score += 2 * turns::UNLIKELY);
    }
}

impl MultiStoneTurns for State {
    fn stones(turn: Turn) -> i32 {
        turn.cells().count() as i32
    }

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
