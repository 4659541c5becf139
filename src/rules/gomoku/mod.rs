//! Gomoku: five in a row, as freestyle, standard or Renju.

mod records;
mod refusal;
pub mod renju;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use serde_json::json;

use self::refusal::{IllegalMove, InvalidOption, InvalidPosition};
use super::grid::{self, Cell, DIRECTIONS, Grid, Stone};
use super::{
    Config, Game, Names, OptionKind, OptionSpec, Outcome, Point, Reason, RuleError, Scene, Seat, Situation, Spec,
    Variant, Viewer, table,
};

const RENJU_SIZE: usize = 15;

const SIZE: OptionSpec = OptionSpec {
    id: "size",
    names: Names { en: "Board size", zh: "棋盘大小" },
    kind: OptionKind::Range { default: 15, min: 5, max: grid::MAX_SIZE as u16 },
};

pub static SPEC: Spec = Spec {
    id: "gomoku",
    names: Names { en: "Gomoku", zh: "五子棋" },
    variants: &[
        Variant::new("freestyle", "Freestyle", "无禁手"),
        Variant::new("standard", "Exactly five", "标准（长连不胜）"),
        Variant::new("renju", "Renju", "连珠（有禁手）"),
    ],
    options: &[SIZE],
    seats: grid::SEATS,
    pieces: grid::PIECES,
    notations: &[],
    private_moves: false,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |config| grid::geometry(size(config).into()),
    start: table::start::<Gomoku>,
};

pub fn size(config: &Config) -> u8 {
    config.number(&SIZE) as u8
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
}

impl Rule {
    pub fn needs_exactly_five(self, stone: Stone) -> bool {
        self == Self::Standard || self.restricts(stone)
    }

    /// Whether some points are forbidden to `stone`.
    pub fn restricts(self, stone: Stone) -> bool {
        self == Self::Renju && stone == Stone::Black
    }

    fn wins_with(self, stone: Stone, run: usize) -> bool {
        run == 5 || (run > 5 && !self.needs_exactly_five(stone))
    }
}

#[derive(Debug, Clone)]
pub struct Gomoku {
    pub rule: Rule,
    pub grid: Grid,
    pub turn: Stone,
    /// A stone of the winning line.
    five: Option<Cell>,
    /// Found once for each position, since a tangle of threes can take a millisecond to judge.
    forbidden: OnceLock<Vec<(Cell, Reason)>>,
}

impl Gomoku {
    /// Why the mover may not play on this empty point.
    pub fn foul(&self, cell: Cell) -> Option<Reason> {
        match self.forbidden.get() {
            Some(known) => known.iter().find(|(other, _)| *other == cell).map(|(_, reason)| *reason),
            None => self.rule.restricts(self.turn).then(|| renju::foul(&self.grid, cell)).flatten(),
        }
    }

    /// The points forbidden to the mover.
    fn forbidden(&self) -> &[(Cell, Reason)] {
        let find = || self.grid.empty_cells().filter_map(|cell| Some((cell, self.foul(cell)?))).collect();
        if self.rule.restricts(self.turn) { self.forbidden.get_or_init(find) } else { &[] }
    }

    fn makes_five(&self, cell: Cell, stone: Stone) -> bool {
        DIRECTIONS.iter().any(|direction| self.rule.wins_with(stone, self.grid.run(cell, *direction, stone)))
    }

    fn read_position(&mut self, text: &str) -> Result<(), RuleError> {
        if !text.contains('/') {
            for point in grid::split_points(text) {
                let cell = self.read_move(point).and_then(|cell| self.grid.check_empty(cell).map(|()| cell));
                self.play(cell.map_err(RuleError::position)?);
            }
        } else if let [rows, side] = text.split_whitespace().collect::<Vec<_>>()[..] {
            self.grid = Grid::from_rows(self.grid.size(), rows)?;
            self.turn = Stone::from_letter(side)?;
        } else {
            return Err(RuleError::position(InvalidPosition::FieldCount));
        }
        let fives: Vec<_> = self.grid.stones().filter(|(cell, stone)| self.makes_five(*cell, *stone)).collect();
        if let Some((cell, stone)) = fives.iter().find(|(_, stone)| *stone == self.turn) {
            return Err(RuleError::position(InvalidPosition::MoverHasFive { seat: stone.seat(), point: cell.point() }));
        }
        self.five = fives.first().map(|(cell, _)| *cell);
        Ok(())
    }
}

impl Game for Gomoku {
    type Move = Cell;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let rule = match config.variant {
            "renju" => Rule::Renju,
            "standard" => Rule::Standard,
            _ => Rule::Freestyle,
        };
        let size = usize::from(size(config));
        if rule == Rule::Renju && size != RENJU_SIZE {
            return Err(RuleError::option(InvalidOption::RenjuSize { size, expected: RENJU_SIZE }));
        }
        let mut game = Self { rule, grid: Grid::new(size), turn: Stone::Black, five: None, forbidden: OnceLock::new() };
        if let Some(text) = position {
            game.read_position(text)?;
        }
        Ok(game)
    }

    fn seats(&self) -> &'static [Seat] {
        grid::SEATS
    }

    fn mover(&self) -> Seat {
        self.turn.seat()
    }

    fn read_move(&self, text: &str) -> Result<Cell, RuleError> {
        self.grid.read_cell(text)
    }

    fn check(&self, cell: Cell) -> Result<(), RuleError> {
        self.grid.check_empty(cell)?;
        let point = cell.point();
        let why = match self.foul(cell) {
            None => return Ok(()),
            Some(Reason::Overline) => IllegalMove::Overline { point },
            Some(Reason::DoubleFour) => IllegalMove::DoubleFour { point },
            Some(_) => IllegalMove::DoubleThree { point },
        };
        Err(RuleError::illegal(cell, why))
    }

    fn play(&mut self, cell: Cell) {
        self.five = self.makes_five(cell, self.turn).then_some(cell);
        self.grid.place(cell, self.turn);
        self.turn = !self.turn;
        self.forbidden.take();
    }

    fn legal_moves(&self) -> Vec<Cell> {
        let forbidden = self.forbidden();
        self.grid.empty_cells().filter(|cell| forbidden.iter().all(|(other, _)| other != cell)).collect()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        let waiting = (!self.turn).seat();
        if self.five.is_some() {
            Some(Outcome::win(waiting, Reason::Five))
        } else if self.grid.is_full() {
            Some(Outcome::draw(Reason::FullBoard))
        } else {
            let all_forbidden =
                self.rule.restricts(self.turn) && self.grid.empty_cells().all(|cell| self.foul(cell).is_some());
            all_forbidden.then(|| Outcome::win(waiting, Reason::NoMoves))
        }
    }

    fn scene(&self, _viewer: Viewer) -> Scene {
        let winner = !self.turn;
        let line =
            self.five.and_then(|cell| self.grid.line_through(cell, winner, |run| self.rule.wins_with(winner, run)));
        let mut details = json!({ "winning_line": line });
        if self.rule == Rule::Renju {
            let forbidden = if self.five.is_none() { self.forbidden() } else { &[] };
            details["forbidden"] = forbidden.iter().map(|(cell, reason)| (cell.to_string(), json!(reason))).collect();
        }
        let mut position = self.grid.rows();
        position.extend([' ', self.turn.letter()]);
        Scene { position, board: self.grid.board(), details }
    }

    fn prepare(&self) {
        self.forbidden();
    }

    fn board(&self, _viewer: Viewer) -> super::Board {
        self.grid.board()
    }

    fn situation(&self, _seat: Seat) -> Situation {
        Situation::new(self.clone())
    }

    fn touched(&self, cell: Cell) -> Vec<Point> {
        vec![cell.point()]
    }

    fn split_moves(text: &str) -> Vec<&str> {
        grid::split_points(text).collect()
    }
}
