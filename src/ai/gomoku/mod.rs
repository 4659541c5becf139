//! The Gomoku engine.

mod attack;
mod evaluation;
mod priors;
mod prospect;
mod score_table;
mod shapes;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "train")]
mod training;

use std::ops::ControlFlow;

#[cfg(feature = "train")]
pub use self::evaluation::WIDTH;
use self::evaluation::{NETWORK, feature};
use self::priors::Survey;
use self::prospect::Threat;
use self::threats::Threats;
use super::fitted::{Accumulator, PRIOR_UNIT};
use super::search::threat_space::{self, Memory};
use super::search::{Breadth, Coverage, End, Scored, Searchable, Style};
use crate::rules::gomoku::{Gomoku, Rule};
use crate::rules::grid::{CELLS, Cell, Stone};
use crate::rules::zobrist;

/// A point whose score is this far below the best is not among the likeliest.
const LONG_ODDS: i32 = 6 * PRIOR_UNIT as i32;
/// From this depth, a node's own search costs far more than a look for a win by threes and fours.
const THREATS_DEPTH: i32 = 8;

#[derive(Clone)]
pub struct State {
    rule: Rule,
    threats: Threats,
    turn: Stone,
    key: u64,
    has_five: bool,
    played: Vec<Cell>,
    accumulator: Accumulator<{ evaluation::WIDTH }>,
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
            played: Vec::new(),
            accumulator: Accumulator::new(&NETWORK, evaluation::features(&threats, game.rule)),
            threats,
            memory: Memory::new(),
        }
    }

    #[inline(always)]
    fn scored(&self, survey: &Survey, cell: Cell) -> Scored<Cell> {
        let is_sharp = self.threats.verdict(cell, self.turn).threat >= Threat::FourThree;
        Scored { mv: cell, score: survey.score(cell), gain: is_sharp.into() }
    }

    /// Adds the forced moves, or else every point that works with some stone. Returns whether they are forced.
    fn candidates(&self, list: &mut Vec<Scored<Cell>>) -> bool {
        let survey = Survey::new(self);
        let is_forced = self.forced_moves(|cell| list.push(self.scored(&survey, cell)));
        if !is_forced {
            let [own, enemy] = [self.turn, !self.turn].map(|stone| self.threats.at_least(stone, Threat::Link));
            list.extend(own.union(enemy).cells().map(|cell| self.scored(&survey, cell)));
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

    const STYLE: Style = Style {
        scale: 500.0,
        futility_margin: 40,
        late_moves: 3,
        forced_replies: 1,
        breadth: Breadth::NARROW,
        digging_share: 16,
        prior_temperature: PRIOR_UNIT,
        rollout_depth: 2,
        poll_interval: 128,
    };

    fn code(cell: Cell) -> u32 {
        cell.0.into()
    }

    fn recall(&self, code: u32) -> Option<Scored<Cell>> {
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
        let (accumulator, offsets) = (&mut self.accumulator, evaluation::offsets(self.rule));
        accumulator.begin_move();
        self.threats.place(cell, self.turn, |side, old, new| {
            accumulator.replace(feature(offsets, side, old), feature(offsets, side, new));
        });
        self.played.push(cell);
        self.switch_turn(cell, self.turn);
    }

    fn undo(&mut self, cell: Cell) {
        self.has_five = false;
        self.switch_turn(cell, !self.turn);
        self.played.pop();
        self.threats.remove(cell, self.turn);
        self.accumulator.undo_move();
    }

    fn end(&self) -> Option<End> {
        let grid = &self.threats.grid;
        if self.has_five {
            Some(End::Lost)
        } else if grid.is_full() {
            Some(End::Drawn)
        } else {
            (self.rule.restricts(self.turn) && !grid.cells().any(|cell| self.is_legal(cell))).then_some(End::Lost)
        }
    }

    fn foresee(&self) -> Option<i32> {
        self.certainty()
    }

    fn evaluate(&mut self) -> i32 {
        self.accumulator.evaluate(self.turn as usize, evaluation::head(self.rule, self.turn), Self::STYLE.scale)
    }

    fn is_threatened(&self) -> bool {
        self.threats.count(!self.turn, Threat::Five) > 0
    }

    fn is_pressed(&self) -> bool {
        let enemy_has = |threat| self.threats.count(!self.turn, threat) > 0;
        (enemy_has(Threat::Winning) || enemy_has(Threat::FourThree)) && !enemy_has(Threat::Five)
    }

    fn moves(&mut self, list: &mut Vec<Scored<Cell>>) -> Coverage {
        let is_forced = self.candidates(list);
        if let Some(best) = list.iter().map(|entry| entry.score).max().filter(|_| !is_forced) {
            list.retain(|entry| entry.score > best - LONG_ODDS || entry.gain > 0);
        } else if list.is_empty() {
            // Nothing helps, or nothing is in play yet.
            let (grid, survey) = (&self.threats.grid, Survey::new(self));
            let legal = grid.cells().filter(|cell| self.is_legal(*cell));
            let urgency = |cell: &Cell| (self.threats.verdict(*cell, !self.turn).threat, *cell == grid.centre());
            list.extend(legal.max_by_key(urgency).map(|cell| self.scored(&survey, cell)));
        }
        if is_forced { Coverage::Complete } else { Coverage::Likeliest }
    }

    fn forced_win(&mut self, depth: i32, nodes: &mut u64) -> Option<(Cell, i32)> {
        let limit = 8 + 8 * depth.max(0) as u64;
        let by_fours =
            self.threats.has_at_least(self.turn, Threat::Four).then(|| self.win_by_fours(None, limit, nodes));
        let limit = *nodes + depth.pow(2) as u64;
        by_fours.flatten().or_else(|| (depth >= THREATS_DEPTH).then(|| self.dig(limit, nodes))?.break_value()?)
    }

    fn dig(&mut self, limit: u64, nodes: &mut u64) -> ControlFlow<Option<(Cell, i32)>> {
        threat_space::search(self, limit, nodes)
    }

    /// None: [`Searchable::forced_win`] follows the fours.
    fn forcing_moves(&mut self, _list: &mut Vec<Scored<Cell>>) {}

    fn all_moves(&mut self, list: &mut Vec<Scored<Cell>>) {
        let survey = Survey::new(self);
        list.extend(
            self.threats.grid.cells().filter(|cell| self.is_legal(*cell)).map(|cell| self.scored(&survey, cell)),
        );
    }

    fn appraise(&mut self) -> Vec<Scored<Cell>> {
        score_table::appraise(self)
    }
}
