//! The Gomoku engine.

mod score_table;
mod shapes;
mod threats;

use self::shapes::Shape;
use self::threats::{Threat, Threats};
use super::search::{Coverage, End, Scored, Searchable, Style, score};
use crate::rules::gomoku::{Gomoku, Rule, renju};
use crate::rules::grid::{Cell, DIRECTIONS, Stone};
use crate::rules::zobrist;

/// How many quiet points a node tries.
const WIDTH: usize = 22;
const TEMPO: i32 = 20;

#[derive(Clone)]
pub struct State {
    rule: Rule,
    threats: Threats,
    turn: Stone,
    key: u64,
    has_five: bool,
}

impl State {
    pub fn new(game: &Gomoku) -> Self {
        Self { rule: game.rule, threats: Threats::new(&game.grid, game.rule), turn: game.turn, key: 0, has_five: false }
    }

    fn is_allowed(&self, cell: Cell, stone: Stone) -> bool {
        if !self.rule.restricts(stone) {
            return true;
        }
        // An overline has no shape, so the table alone cannot clear a point.
        let is_suspect = self.threats.prospect(cell, stone).threat >= Threat::DoubleThree
            || DIRECTIONS.iter().any(|direction| self.threats.grid.run(cell, *direction, stone) > 5);
        !is_suspect || renju::foul(&self.threats.grid, cell).is_none()
    }

    fn is_legal(&self, cell: Cell) -> bool {
        self.threats.grid.is_empty(cell) && self.is_allowed(cell, self.turn)
    }

    /// The points where `stone` may play and would make `threat`.
    fn playable(&self, stone: Stone, threat: Threat) -> impl Iterator<Item = Cell> + '_ {
        self.threats.points(stone, threat).filter(move |cell| self.is_allowed(*cell, stone))
    }

    fn scored(&self, cell: Cell) -> Scored<Cell> {
        let (own, enemy) = (self.threats.prospect(cell, self.turn), self.threats.prospect(cell, !self.turn));
        let is_sharp =
            own.threat >= Threat::FourThree || own.threat == Threat::DoubleThree || enemy.threat >= Threat::FourThree;
        Scored { mv: cell, score: i32::from(5 * own.worth + 4 * enemy.worth), gain: is_sharp.into() }
    }

    /// Whether a stone on `cell` could stop the enemy from making a winning four on `point`.
    fn could_spoil(&self, cell: Cell, point: Cell) -> bool {
        let shapes = self.threats.prospect(point, !self.turn).shapes;
        let (columns, rows) =
            (cell.column() as isize - point.column() as isize, cell.row() as isize - point.row() as isize);
        let on_line = [rows == 0, columns == 0, columns == rows, columns == -rows];
        columns.abs().max(rows.abs()) <= 4
            && (0..4).any(|direction| on_line[direction] && shapes[direction] >= Shape::Four)
    }

    /// The only moves that do not lose by force, if the position is that sharp.
    fn forced_moves(&self, list: &mut Vec<Scored<Cell>>) -> bool {
        let (own, enemy) = (self.turn, !self.turn);
        let urgent = [(own, Threat::Five), (enemy, Threat::Five), (own, Threat::Winning)];
        for (stone, threat) in urgent {
            list.extend(
                self.threats.points(stone, threat).filter(|cell| self.is_legal(*cell)).map(|cell| self.scored(cell)),
            );
            if !list.is_empty() || (threat == Threat::Five && self.threats.count(stone, threat) > 0) {
                return true;
            }
        }
        let dangers: arrayvec::ArrayVec<Cell, 8> = self.playable(enemy, Threat::Winning).take(8).collect();
        let answers = |cell: &Cell| {
            self.threats.prospect(*cell, own).threat >= Threat::Four
                || dangers.iter().all(|point| self.could_spoil(*cell, *point))
        };
        if !dangers.is_empty() {
            list.extend(
                self.threats
                    .grid
                    .empty_cells()
                    .filter(answers)
                    .filter(|cell| self.is_legal(*cell))
                    .map(|cell| self.scored(cell)),
            );
        }
        !dangers.is_empty()
    }

    fn switch_turn(&mut self, cell: Cell, stone: Stone) {
        self.key ^= zobrist::key(2 * cell.index() + stone as usize);
        self.turn = !self.turn;
    }
}

impl Searchable for State {
    type Move = Cell;

    const STYLE: Style =
        Style { scale: 500.0, futility_margin: 110, prior_temperature: 60.0, rollout_depth: 2, poll_interval: 128 };

    fn code(cell: Cell) -> u32 {
        cell.0.into()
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
        self.has_five = self.threats.prospect(cell, self.turn).threat == Threat::Five;
        self.threats.place(cell, self.turn);
        self.switch_turn(cell, self.turn);
    }

    fn undo(&mut self, cell: Cell) {
        self.has_five = false;
        self.switch_turn(cell, !self.turn);
        self.threats.remove(cell, self.turn);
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
        let cannot_block = || {
            self.rule.restricts(self.turn)
                && !self.threats.points(!self.turn, Threat::Five).any(|cell| self.is_legal(cell))
        };
        match self.threats.count(!self.turn, Threat::Five) {
            _ if self.threats.count(self.turn, Threat::Five) > 0 => Some(score::win_in(1)),
            0 => self.playable(self.turn, Threat::Winning).next().map(|_| score::win_in(3)),
            1 if !cannot_block() => None,
            _ => Some(score::loss_in(2)),
        }
    }

    fn evaluate(&self) -> i32 {
        TEMPO + self.threats.total_worth(self.turn) * 5 / 4 - self.threats.total_worth(!self.turn)
    }

    fn is_threatened(&self) -> bool {
        self.threats.count(!self.turn, Threat::Five) > 0
    }

    fn moves(&mut self, list: &mut Vec<Scored<Cell>>) -> Coverage {
        let grid = &self.threats.grid;
        let is_forced = self.forced_moves(list);
        if !is_forced {
            list.extend(grid.empty_cells().map(|cell| self.scored(cell)).filter(|entry| entry.score > 0));
            if list.len() > WIDTH {
                list.select_nth_unstable_by_key(WIDTH, |entry| (-entry.score, entry.mv));
                list.truncate(WIDTH);
            }
            list.retain(|entry| self.is_allowed(entry.mv, self.turn));
        }
        if list.is_empty() {
            // Nothing helps, or nothing is in play yet.
            let legal = grid.cells().filter(|cell| self.is_legal(*cell)).map(|cell| self.scored(cell));
            list.extend(legal.max_by_key(|entry| (entry.score, entry.mv == grid.centre())));
        }
        if is_forced { Coverage::Complete } else { Coverage::Likeliest }
    }

    fn forcing_moves(&mut self, list: &mut Vec<Scored<Cell>>) {
        let fours =
            [Threat::FourThree, Threat::FourAndMore].into_iter().flat_map(|threat| self.playable(self.turn, threat));
        list.extend(fours.map(|cell| self.scored(cell)));
    }

    fn all_moves(&mut self, list: &mut Vec<Scored<Cell>>) {
        list.extend(self.threats.grid.cells().filter(|cell| self.is_legal(*cell)).map(|cell| self.scored(cell)));
    }

    fn appraise(&mut self) -> Vec<Scored<Cell>> {
        score_table::appraise(self)
    }
}
