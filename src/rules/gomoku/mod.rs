//! Gomoku: five in a row, as freestyle, standard, Renju or Caro.

pub mod fifth_moves;
mod moves;
pub mod opening;
mod records;
mod refusal;
pub mod renju;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use itertools::Itertools;
use serde_json::json;

pub use self::moves::Move;
use self::opening::{Opening, Protocol, Step};
use self::refusal::{IllegalMove, InvalidOption, InvalidPosition};
use super::grid::{self, Cell, DIRECTIONS, Grid, Stone};
use super::{
    Config, Game, Names, OptionKind, OptionSpec, Outcome, Point, Reason, RuleError, Scene, Seat, Situation, Spec,
    Variant, Viewer, table,
};

const RENJU_SIZE: usize = 15;
/// By then every opening rule is done.
const STONES_BEFORE_A_PASS: usize = 6;

const SIZE: OptionSpec = OptionSpec {
    id: "size",
    names: Names { en: "Board size", zh: "棋盘大小" },
    kind: OptionKind::Range { default: 15, min: 5, max: grid::MAX_SIZE as u16 },
};

const PASS: OptionSpec = OptionSpec {
    id: "pass",
    names: Names { en: "A turn may be passed", zh: "允许停一手" },
    kind: OptionKind::Switch(&["renju"]),
};

pub static SPEC: Spec = Spec {
    id: "gomoku",
    names: Names { en: "Gomoku", zh: "五子棋" },
    variants: &[
        Variant::new("freestyle", "Freestyle", "无禁手"),
        Variant::new("standard", "Exactly five", "标准（长连不胜）"),
        Variant::new("renju", "Renju", "连珠（有禁手）"),
        Variant::new("caro", "Caro", "Caro（两端被堵不胜）"),
        Variant::new("caro_exact", "Caro, exactly five", "Caro（两端被堵或长连不胜）"),
    ],
    options: &[SIZE, opening::OPTION, PASS],
    seats: grid::SEATS,
    pieces: grid::PIECES,
    notations: &[],
    private_moves: false,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |config| grid::geometry(size(config).into()),
    symmetries: |config| grid::symmetries(size(config).into()),
    start: table::start::<Gomoku>,
};

pub fn size(config: &Config) -> u8 {
    config.number(&SIZE) as u8
}

pub fn protocol(config: &Config) -> Option<Protocol> {
    config.word(&opening::OPTION).parse().ok()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::EnumCount)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
    Caro,
    CaroExact,
}

impl Rule {
    pub fn needs_exactly_five(self, stone: Stone) -> bool {
        matches!(self, Self::Standard | Self::CaroExact) || self.restricts(stone)
    }

    /// Whether a five with an enemy stone at each end is nothing.
    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    /// Whether some points are forbidden to `stone`.
    pub fn restricts(self, stone: Stone) -> bool {
        self == Self::Renju && stone == Stone::Black
    }

    /// Whether a `stone` on `cell` wins along `direction`.
    fn wins(self, grid: &Grid, cell: Cell, direction: isize, stone: Stone) -> bool {
        let is_shut = |way: isize| grid.stone(grid.reach(cell, way, stone).0) == Some(!stone);
        match grid.run(cell, direction, stone) {
            5 => !(self.is_caro() && is_shut(direction) && is_shut(-direction)),
            run => run > 5 && !self.needs_exactly_five(stone),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Gomoku {
    pub rule: Rule,
    pub grid: Grid,
    /// The colour of the next stone.
    pub turn: Stone,
    /// While it lasts.
    pub opening: Option<Opening>,
    pub has_passes: bool,
    /// Since the last stone.
    pub passes: u8,
    protocol: Option<Protocol>,
    is_exchanged: bool,
    is_mid_turn: bool,
    /// A stone of the winning line.
    five: Option<Cell>,
    /// Found once for each position, since a tangle of threes can take a millisecond to judge.
    forbidden: OnceLock<Vec<(Cell, Reason)>>,
}

impl Gomoku {
    /// What the opening rule asks for next.
    pub fn step(&self) -> Option<Step> {
        self.opening.as_ref()?.step()
    }

    pub fn may_pass(&self) -> bool {
        self.has_passes && self.grid.stone_count() >= STONES_BEFORE_A_PASS
    }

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
        DIRECTIONS.iter().any(|direction| self.rule.wins(&self.grid, cell, *direction, stone))
    }

    fn objection(&self, mv: Move) -> Option<IllegalMove> {
        match (mv, &self.opening) {
            (Move::Pass, _) if !self.has_passes => Some(IllegalMove::NoPasses),
            (Move::Pass, _) => (!self.may_pass()).then_some(IllegalMove::EarlyPass { stones: STONES_BEFORE_A_PASS }),
            (_, Some(opening)) => opening.objection(mv, &self.grid),
            (Move::Stone(cell), None) => self.foul(cell).map(|reason| match reason {
                Reason::Overline => IllegalMove::Overline { point: cell.point() },
                Reason::DoubleFour => IllegalMove::DoubleFour { point: cell.point() },
                _ => IllegalMove::DoubleThree { point: cell.point() },
            }),
            (_, None) => Some(IllegalMove::ChoiceNotOpen),
        }
    }

    fn position(&self) -> String {
        let mut text = self.grid.rows();
        text.extend([' ', self.turn.letter()]);
        let passes = [Move::Pass; 2];
        let state = self.opening.as_ref().map_or(&passes[..usize::from(self.passes.min(2))], |it| &it.moves);
        if !state.is_empty() {
            text.extend([" ", &state.iter().join(",")]);
        }
        text
    }

    /// A stone outside an opening needs only an empty point.
    fn set_out(&mut self, moves: &str) -> Result<(), RuleError> {
        for text in grid::split_points(moves) {
            let mv = self.read_move(text)?;
            match mv {
                Move::Stone(cell) if self.opening.is_none() => self.grid.check_empty(cell)?,
                _ => self.check(mv)?,
            }
            self.play(mv);
        }
        Ok(())
    }

    /// `state` has the passes that have just been made, or the moves of an opening in progress.
    fn read_board(&mut self, rows: &str, side: &str, state: &str) -> Result<(), RuleError> {
        let (grid, turn) = (Grid::from_rows(self.grid.size(), rows)?, Stone::from_letter(side)?);
        let is_pass = |word: &str| self.has_passes && word.eq_ignore_ascii_case("pass");
        if state.split_terminator(',').all(is_pass) {
            self.opening.take_if(|_| grid.stone_count() > 0 || turn != Stone::Black);
            (self.grid, self.turn, self.passes) = (grid, turn, state.split_terminator(',').take(2).count() as u8);
            return Ok(());
        } else if self.opening.is_none() {
            return Err(RuleError::position(InvalidPosition::FieldCount));
        }
        let fits = self.set_out(state).is_ok() && self.opening.is_some() && (self.grid == grid && self.turn == turn);
        fits.then_some(()).ok_or(RuleError::position(InvalidPosition::BadGomokuState))
    }

    fn read_position(&mut self, text: &str) -> Result<(), RuleError> {
        match text.split_whitespace().collect_vec()[..] {
            _ if !text.contains('/') => self.set_out(text).map_err(RuleError::position)?,
            [rows, side] => self.read_board(rows, side, "")?,
            [rows, side, state] => self.read_board(rows, side, state)?,
            _ => return Err(RuleError::position(InvalidPosition::FieldCount)),
        }
        let fives: Vec<_> = self.grid.stones().filter(|(cell, stone)| self.makes_five(*cell, *stone)).collect();
        if let Some((cell, stone)) = fives.iter().find(|(_, stone)| *stone == self.turn) {
            return Err(RuleError::position(InvalidPosition::MoverHasFive { seat: stone.seat(), point: cell.point() }));
        }
        (self.five, self.is_exchanged, self.is_mid_turn) = (fives.first().map(|(cell, _)| *cell), false, false);
        Ok(())
    }
}

impl Game for Gomoku {
    type Move = Move;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let rule = config.variant.parse().expect("each variant is a rule");
        let (size, protocol) = (usize::from(size(config)), protocol(config));
        if rule == Rule::Renju && size != RENJU_SIZE {
            return Err(RuleError::option(InvalidOption::RenjuSize { size, expected: RENJU_SIZE }));
        } else if protocol.is_some() && size < opening::SMALLEST_BOARD {
            return Err(RuleError::option(InvalidOption::OpeningSize { size, least: opening::SMALLEST_BOARD }));
        }
        let mut game = Self {
            rule,
            grid: Grid::new(size),
            turn: Stone::Black,
            opening: protocol.map(Opening::new),
            has_passes: config.flag(&PASS) || protocol.is_some_and(Protocol::has_offers),
            passes: 0,
            protocol,
            is_exchanged: false,
            is_mid_turn: false,
            five: None,
            forbidden: OnceLock::new(),
        };
        if let Some(text) = position {
            game.read_position(text)?;
        }
        Ok(game)
    }

    fn seats(&self) -> &'static [Seat] {
        grid::SEATS
    }

    fn mover(&self) -> Seat {
        self.step().map_or(self.turn, |step| step.actor).seat()
    }

    fn read_move(&self, text: &str) -> Result<Move, RuleError> {
        match Move::read(text, &self.grid) {
            Ok(Move::Pass) if self.rule == Rule::Renju => Ok(Move::Pass),
            read if self.protocol.is_some() => read,
            _ => self.grid.read_cell(text).map(Move::Stone),
        }
    }

    fn check(&self, mv: Move) -> Result<(), RuleError> {
        if let Move::Stone(cell) | Move::Offer(cell) = mv {
            self.grid.check_empty(cell)?;
        }
        self.objection(mv).map_or(Ok(()), |why| Err(RuleError::illegal(mv, why)))
    }

    fn play(&mut self, mv: Move) {
        let actor = self.mover();
        match mv {
            Move::Stone(cell) => {
                self.five = self.makes_five(cell, self.turn).then_some(cell);
                self.grid.place(cell, self.turn);
                (self.turn, self.passes) = (!self.turn, 0);
            }
            Move::Pass => (self.turn, self.passes) = (!self.turn, self.passes.saturating_add(1)),
            Move::Swap => self.is_exchanged ^= true,
            Move::Keep | Move::PlaceTwo | Move::Declare(_) | Move::Offer(_) => {}
        }
        self.opening.take_if(|opening| {
            opening.moves.push(mv);
            opening.step().is_none()
        });
        self.is_mid_turn = mv != Move::Swap && self.mover() == actor;
        self.forbidden.take();
    }

    fn legal_moves(&self) -> Vec<Move> {
        if let Some(opening) = &self.opening {
            return opening.legal_moves(&self.grid);
        }
        let forbidden = self.forbidden();
        let cells = self.grid.empty_cells().filter(|cell| forbidden.iter().all(|(other, _)| other != cell));
        cells.map(Move::Stone).chain(self.may_pass().then_some(Move::Pass)).collect()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        let waiting = (!self.turn).seat();
        if self.five.is_some() {
            Some(Outcome::win(waiting, Reason::Five))
        } else if self.grid.is_full() {
            Some(Outcome::draw(Reason::FullBoard))
        } else if self.has_passes {
            (self.passes >= 2).then(|| Outcome::draw(Reason::DoublePass))
        } else {
            let all_forbidden =
                self.rule.restricts(self.turn) && self.grid.empty_cells().all(|cell| self.foul(cell).is_some());
            all_forbidden.then(|| Outcome::win(waiting, Reason::NoMoves))
        }
    }

    fn scene(&self, _viewer: Viewer) -> Scene {
        let winner = !self.turn;
        let line = self.five.and_then(|cell| {
            self.grid.line_through(cell, winner, |direction| self.rule.wins(&self.grid, cell, direction, winner))
        });
        let mut details = json!({ "winning_line": line });
        if self.rule == Rule::Renju {
            let forbidden = if self.five.is_none() { self.forbidden() } else { &[] };
            details["forbidden"] = forbidden.iter().map(|(cell, reason)| (cell.to_string(), json!(reason))).collect();
        }
        if self.protocol.is_some() {
            details["opening"] = json!(self.opening.as_ref().and_then(|opening| opening.details(self.turn)));
        }
        Scene { position: self.position(), board: self.grid.board(), details }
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

    /// An offer marks all those made so far.
    fn touched(&self, mv: Move) -> Vec<Point> {
        match (mv, &self.opening) {
            (Move::Stone(cell), _) => vec![cell.point()],
            (Move::Offer(_), Some(opening)) => opening.offers().map(Cell::point).collect(),
            _ => Vec::new(),
        }
    }

    fn split_moves(text: &str) -> Vec<&str> {
        grid::split_points(text).collect()
    }

    fn is_mid_turn(&self) -> bool {
        self.is_mid_turn
    }

    fn is_in_opening(&self) -> bool {
        self.opening.is_some()
    }

    fn may_exchange(&self) -> bool {
        self.protocol.is_some_and(Protocol::has_swaps)
    }

    fn is_exchanged(&self) -> bool {
        self.is_exchanged
    }
}
