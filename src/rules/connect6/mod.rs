//! Connect6: two stones a turn on 19×19, and its one-stone `mini` form on 9×9.

mod records;
mod refusal;
#[cfg(test)]
mod tests;

use serde_json::json;

use self::refusal::InvalidPosition;
use super::grid::{self, Cell, DIRECTIONS, Grid, Stone};
use super::{
    Config, Game, Names, Outcome, Point, Reason, RuleError, Scene, Seat, Situation, Spec, Variant, Viewer, table,
};

pub static SPEC: Spec = Spec {
    id: "connect6",
    names: Names { en: "Connect6", zh: "六子棋" },
    variants: &[Variant::new("standard", "Standard 19×19", "标准 19×19"), Variant::new("mini", "Mini 9×9", "迷你 9×9")],
    options: &[],
    seats: grid::SEATS,
    pieces: grid::PIECES,
    notations: &[],
    private_moves: false,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |config| grid::geometry(Rule::of(config).size()),
    symmetries: |config| grid::symmetries(Rule::of(config).size()),
    start: table::start::<Connect6>,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Standard,
    /// One stone a turn, and seven in a row loses.
    Mini,
}

impl Rule {
    fn of(config: &Config) -> Self {
        if config.variant == "mini" { Self::Mini } else { Self::Standard }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Standard => 19,
            Self::Mini => 9,
        }
    }

    pub fn stones_a_turn(self) -> u8 {
        match self {
            Self::Standard => 2,
            Self::Mini => 1,
        }
    }

    /// What a `stone` on `cell` makes: `Six`, which wins, or `Overline`, which loses.
    pub fn ending(self, grid: &Grid, cell: Cell, stone: Stone) -> Option<Reason> {
        match DIRECTIONS.iter().map(|direction| grid.run(cell, *direction, stone)).max() {
            Some(7..) if self == Self::Mini => Some(Reason::Overline),
            Some(6..) => Some(Reason::Six),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Connect6 {
    pub rule: Rule,
    pub grid: Grid,
    pub turn: Stone,
    pub stones_left: u8,
    ending: Option<Ending>,
}

#[derive(Debug, Clone, Copy)]
struct Ending {
    cell: Cell,
    stone: Stone,
    reason: Reason,
}

impl Connect6 {
    fn ending_at(&self, cell: Cell, stone: Stone) -> Option<Ending> {
        self.rule.ending(&self.grid, cell, stone).map(|reason| Ending { cell, stone, reason })
    }

    fn read_position(&mut self, text: &str) -> Result<(), RuleError> {
        let invalid = |why: InvalidPosition| Err(RuleError::position(why));
        let [rows, side, stones_left] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return invalid(InvalidPosition::FieldCount);
        };
        self.grid = Grid::from_rows(self.rule.size(), rows)?;
        self.turn = Stone::from_letter(side)?;
        self.stones_left = match (stones_left, self.rule) {
            ("1", _) => 1,
            ("2", Rule::Standard) => 2,
            (_, Rule::Standard) => return invalid(InvalidPosition::BadStonesLeft),
            (_, Rule::Mini) => return invalid(InvalidPosition::BadStonesLeftInMini),
        };
        let endings: Vec<_> = self.grid.stones().filter_map(|(cell, stone)| self.ending_at(cell, stone)).collect();
        if endings.iter().any(|ending| ending.stone != endings[0].stone) {
            return invalid(InvalidPosition::BothHaveSix);
        }
        self.ending = endings.iter().find(|ending| ending.reason == Reason::Overline).or(endings.first()).copied();
        Ok(())
    }
}

impl Game for Connect6 {
    type Move = Cell;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let rule = Rule::of(config);
        let mut game = Self { rule, grid: Grid::new(rule.size()), turn: Stone::Black, stones_left: 1, ending: None };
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
        self.grid.check_empty(cell)
    }

    fn play(&mut self, cell: Cell) {
        self.ending = self.ending_at(cell, self.turn);
        self.grid.place(cell, self.turn);
        self.stones_left -= 1;
        if self.stones_left == 0 {
            self.turn = !self.turn;
            self.stones_left = self.rule.stones_a_turn();
        }
    }

    fn legal_moves(&self) -> Vec<Cell> {
        self.grid.empty_cells().collect()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        match self.ending {
            Some(Ending { stone, reason: Reason::Overline, .. }) => {
                Some(Outcome::win((!stone).seat(), Reason::Overline))
            }
            Some(Ending { stone, reason, .. }) => Some(Outcome::win(stone.seat(), reason)),
            None => self.grid.is_full().then(|| Outcome::draw(Reason::FullBoard)),
        }
    }

    fn scene(&self, _viewer: Viewer) -> Scene {
        let line = |reason: Reason, shortest: usize| {
            let ending = self.ending.filter(|ending| ending.reason == reason)?;
            let counts = |direction| self.grid.run(ending.cell, direction, ending.stone) >= shortest;
            self.grid.line_through(ending.cell, ending.stone, counts)
        };
        Scene {
            position: format!("{} {} {}", self.grid.rows(), self.turn.letter(), self.stones_left),
            board: self.grid.board(),
            details: json!({
                "stones_left": self.stones_left,
                "winning_line": line(Reason::Six, 6),
                "overline": line(Reason::Overline, 7),
            }),
        }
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

    fn is_mid_turn(&self) -> bool {
        self.stones_left < self.rule.stones_a_turn()
    }
}
