//! The Gomoku engine.

mod arms;
mod evaluation;
mod inputs;
mod opening;
mod pass;
mod policy;
mod prospect;
mod score_table;
mod shapes;
mod tactics;
#[cfg(test)]
mod tests;
mod themes;
mod threats;
#[cfg(feature = "train")]
mod training;
mod vcf;
mod vct;

use std::ops::ControlFlow;

use self::policy::PolicyContext;
use self::prospect::Threat;
use self::threats::Threats;
use super::Analysis;
use super::engine::{Engine, Theme};
use super::levels::{Ladder, level};
use super::nnue::EvaluationCache;
use super::nnue::spatial::Tracker;
use super::profile::{Bench, Profile};
use super::search::threat_space::{self, Memory};
use super::search::{
    self, Context, Coverage, End, Scored, SearchParameters, Searchable, Solvable, ThreatSearch, TranspositionTable,
    Tunables, Without,
};
use super::weights::{POLICY_UNIT, Weights};
use crate::rules::gomoku::{Gomoku, Rule, SPEC};
use crate::rules::grid::{CELLS, Cell, Stone};
use crate::rules::{Game, Options, zobrist};

const LADDER: Ladder = [
    level(1).choosing_among(1, 1.0).lapsing(0.3),
    level(1).choosing_among(2, 1.3).seeing(0),
    level(1).choosing_among(5, 1.0).seeing(0),
    level(140),
    level(460),
    level(1_200),
    level(4_300),
    level(16_000),
    level(900_000),
];

/// An opening, a middle game and a later position.
const BENCH: Bench =
    Bench::new(14, &[(None, "h8 h9 j10"), (None, "g3 h5 d4 f4 e2 g6"), (None, "c3 d4 e3 d3 d2 e4 f4 c5 b6")]);

impl Engine for Gomoku {
    type Situation = Self;

    const PROFILE: Profile =
        Profile { calibration: 0.95, ..Profile::open(2.0, 12.0, &LADDER, BENCH, State::PARAMETERS.tunables) };

    const WEIGHTS: &[Weights] = &[evaluation::WEIGHTS, policy::WEIGHTS];

    const BOOK: &str = include_str!("weights/gomoku-book.txt");

    fn warm_up() {
        for variant in SPEC.variants {
            let start = SPEC.configure(Some(variant.id), &Options::new()).and_then(|config| Self::start(&config, None));
            start.iter().for_each(|game| _ = State::new(game).evaluate());
        }
    }

    fn search(game: &Self, context: Context, table: &mut TranspositionTable) -> Analysis {
        match game.step() {
            Some(_) => opening::search(game, context, table),
            None if game.may_pass() => pass::search(game, context, table),
            None => search_stones(game, context, table),
        }
    }

    const THEMES: &[Theme] = themes::ALL;

    fn themes(line: &[&Self]) -> Vec<Theme> {
        themes::of(line)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        trainer.spatial_network_and_policy::<State>()
    }
}

/// For the colour of the next stone, whatever an opening rule says.
fn search_stones(game: &Gomoku, context: Context, table: &mut TranspositionTable) -> Analysis {
    search::run(State::new(game), context, table, |state| score_table::score_points(state))
}

/// A point whose score is this far below the best is not among the likeliest.
const LONG_ODDS: i32 = 6 * POLICY_UNIT as i32;
/// From this depth, a node's own search costs far more than a look for a VCT.
const VCT_DEPTH: i32 = 8;

#[derive(Clone)]
pub struct State {
    rule: Rule,
    threats: Threats,
    turn: Stone,
    key: u64,
    has_five: bool,
    has_passes: bool,
    played: Vec<Cell>,
    tracker: Tracker,
    cache: EvaluationCache,
    memory: Memory<Cell>,
}

impl State {
    pub fn new(game: &Gomoku) -> Self {
        let threats = Threats::new(&game.grid, game.rule);
        let turn_key = if game.turn == Stone::Black { 0 } else { zobrist::SECOND_TO_MOVE };
        Self {
            rule: game.rule,
            turn: game.turn,
            key: game.grid.stones().fold(turn_key, |key, (cell, stone)| key ^ zobrist::stone(cell, stone)),
            has_five: false,
            has_passes: game.has_passes,
            played: Vec::new(),
            tracker: Tracker::default(),
            cache: EvaluationCache::default(),
            threats,
            memory: Memory::new(),
        }
    }

    #[inline(always)]
    fn scored(&self, context: &PolicyContext, cell: Cell) -> Scored<Cell> {
        let is_sharp = self.threats.verdict(cell, self.turn).threat >= Threat::FourThree;
        Scored { mv: cell, score: context.score(cell), gain: is_sharp.into() }
    }

    /// Adds the forced moves, or else every point that works with some stone. Returns whether they are forced.
    fn candidates(&self, list: &mut Vec<Scored<Cell>>) -> bool {
        let context = PolicyContext::new(self);
        let is_forced = self.forced_moves(|cell| list.push(self.scored(&context, cell)));
        if !is_forced {
            let [own, enemy] = [self.turn, !self.turn].map(|stone| self.threats.at_least(stone, Threat::Link));
            list.extend(own.union(enemy).cells().map(|cell| self.scored(&context, cell)));
            if self.rule.restricts(self.turn) {
                list.retain(|entry| self.is_allowed(entry.mv, self.turn));
            }
        }
        is_forced
    }

    fn switch_turn(&mut self, cell: Cell, stone: Stone) {
        self.key ^= zobrist::stone(cell, stone) ^ zobrist::SECOND_TO_MOVE;
        self.turn = !self.turn;
    }
}

impl Searchable for State {
    type Move = Cell;
    type NullMove = Without;
    type ThreatSearch = Self;
    type Solver = Self;
    type MultiStoneTurns = Without;
    type QuickRollouts = Without;

    const PARAMETERS: SearchParameters = SearchParameters {
        scale: 500.0,
        forced_replies: 1,
        is_thorough: false,
        threat_search_share: 16,
        policy_temperature: POLICY_UNIT,
        rollout_depth: 2,
        leaf_quiescence: 0,
        poll_interval: 128,
        tunables: Tunables { policy_depth: 1, ..Tunables::narrow(40, 3) },
    };

    fn code(cell: Cell) -> u32 {
        cell.0.into()
    }

    fn decode(&self, code: u32) -> Option<Scored<Cell>> {
        let cell = Some(Cell(code as u16)).filter(|cell| (code as usize) < CELLS && self.is_legal(*cell))?;
        Some(Scored {
            mv: cell,
            score: 0,
            gain: (self.threats.verdict(cell, self.turn).threat >= Threat::FourThree).into(),
        })
    }

    fn write(cell: Cell) -> Vec<String> {
        vec![cell.to_string()]
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn ply(&self) -> i32 {
        self.threats.grid.stone_count() as i32
    }

    fn play(&mut self, cell: Cell) {
        self.has_five = self.threats.verdict(cell, self.turn).threat == Threat::Five;
        self.threats.place(cell, self.turn);
        self.played.push(cell);
        self.switch_turn(cell, self.turn);
    }

    fn undo(&mut self, cell: Cell) {
        self.has_five = false;
        self.switch_turn(cell, !self.turn);
        self.played.pop();
        self.threats.remove(cell, self.turn);
    }

    fn end(&self) -> Option<End> {
        let grid = &self.threats.grid;
        if self.has_five {
            Some(End::Lost)
        } else if grid.is_full() {
            Some(End::Drawn)
        } else {
            let is_stuck = self.rule.restricts(self.turn) && !grid.cells().any(|cell| self.is_legal(cell));
            is_stuck.then_some(if self.has_passes { End::Drawn } else { End::Lost })
        }
    }

    fn static_verdict(&self) -> Option<i32> {
        self.certainty()
    }

    fn evaluate(&mut self) -> i32 {
        self.cache.get(self.key).unwrap_or_else(|| {
            let (mover, head) = (self.turn as usize, self.head());
            let evaluation = self.trunk().evaluate(mover, head, Self::PARAMETERS.scale);
            self.cache.put(self.key, evaluation)
        })
    }

    fn is_threatened(&self) -> bool {
        self.threats.count(!self.turn, Threat::Five) > 0
    }

    /// In Renju, Black may be left with only forbidden points.
    fn may_win_at_once(&self) -> bool {
        let grid = &self.threats.grid;
        self.threats.count(self.turn, Threat::Five) > 0 || 2 * grid.stone_count() > grid.size().pow(2)
    }

    fn moves(&mut self, list: &mut Vec<Scored<Cell>>) -> Coverage {
        let is_forced = self.candidates(list);
        if let Some(best) = list.iter().map(|entry| entry.score).max().filter(|_| !is_forced) {
            list.retain(|entry| entry.score > best - LONG_ODDS || entry.gain > 0);
        } else if list.is_empty() {
            // Nothing helps, or nothing is in play yet.
            let (grid, context) = (&self.threats.grid, PolicyContext::new(self));
            let legal = grid.cells().filter(|cell| self.is_legal(*cell));
            let urgency = |cell: &Cell| (self.threats.verdict(*cell, !self.turn).threat, *cell == grid.centre());
            list.extend(legal.max_by_key(urgency).map(|cell| self.scored(&context, cell)));
        }
        if is_forced { Coverage::Complete } else { Coverage::Likeliest }
    }

    fn apply_policy(&mut self, moves: &mut [Scored<Cell>]) {
        if moves.len() > 1 {
            let (mover, head) = (self.turn as usize, self.head());
            self.trunk().add_policy(mover, head, moves.iter_mut().map(|entry| (entry.mv.into(), &mut entry.score)));
        }
    }

    fn impulses(&mut self, list: &mut Vec<Scored<Cell>>) {
        let cells = self.threats.at_least(self.turn, Threat::Link).cells().filter(|cell| self.is_legal(*cell));
        let promise = |cell| self.threats.verdict(cell, self.turn).threat as i32 * POLICY_UNIT as i32;
        list.extend(cells.map(|cell| Scored::quiet(cell, promise(cell))));
    }

    fn all_moves(&mut self, list: &mut Vec<Scored<Cell>>) {
        let context = PolicyContext::new(self);
        list.extend(
            self.threats.grid.cells().filter(|cell| self.is_legal(*cell)).map(|cell| self.scored(&context, cell)),
        );
    }
}

impl ThreatSearch for State {
    fn is_pressed(state: &Self) -> bool {
        let enemy_has = |threat| state.threats.count(!state.turn, threat) > 0;
        (enemy_has(Threat::Winning) || enemy_has(Threat::FourThree)) && !enemy_has(Threat::Five)
    }

    fn forced_win(state: &mut Self, depth: i32, nodes: &mut u64) -> Option<(Cell, i32)> {
        let limit = 8 + 8 * depth.max(0) as u64;
        let by_fours = state.threats.has_at_least(state.turn, Threat::Four).then(|| state.vcf(None, limit, nodes));
        let limit = *nodes + depth.pow(2) as u64;
        by_fours.flatten().or_else(|| (depth >= VCT_DEPTH).then(|| Self::resume(state, limit, nodes))?.break_value()?)
    }

    fn resume(state: &mut Self, limit: u64, nodes: &mut u64) -> ControlFlow<Option<(Cell, i32)>> {
        threat_space::search(state, limit, nodes)
    }
}

impl Solvable for State {
    /// Fours alone: the proof numbers find threes sooner than the VCT search does.
    const LOOK: i32 = 4;
}
