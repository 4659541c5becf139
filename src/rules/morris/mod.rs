//! Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba.

pub mod board;
mod moves;
mod position;
mod records;
mod refusal;
#[cfg(test)]
mod tests;
mod variant;

use serde_json::json;

pub use self::moves::Move;
pub use self::position::{Phase, Position};
pub use self::variant::Rule;
use super::{
    Config, Extra, Game, Names, OptionKind, OptionSpec, Outcome, Piece, PieceSpec, Point, Reason, RuleError, Scene,
    Seat, Situation, Spec, Variant, Viewer, table,
};

const SEATS: &[Seat] = &[Seat::White, Seat::Black];
const MAN: PieceSpec = PieceSpec { id: "man", symbol: "", faces: &[] };

const FLYING: OptionSpec = OptionSpec {
    id: "flying",
    names: Names { en: "Three men may fly", zh: "三子可飞" },
    kind: OptionKind::Flag { default: true },
};

const NO_MILL_LIMIT: OptionSpec = OptionSpec {
    id: "no_mill_limit",
    names: Names { en: "Plies without a mill that draw", zh: "无成三判和步数" },
    kind: OptionKind::Range { default: 100, min: 1, max: 1000 },
};

const FULL_BOARD: OptionSpec = OptionSpec {
    id: "full_board",
    names: Names { en: "A full board", zh: "棋盘摆满时" },
    kind: OptionKind::Extra(&[
        Extra::new("draw", "Draws", "和棋"),
        Extra::new("white_loses", "Loses for White", "白方负").only_in(&["twelve"]),
    ]),
};

pub static SPEC: Spec = Spec {
    id: "morris",
    names: Names { en: "Nine Men's Morris", zh: "九子棋" },
    variants: &[
        Variant::new("standard", "Standard", "标准"),
        Variant::new("lasker", "Lasker Morris", "拉斯克直棋"),
        Variant::new("twelve", "Twelve Men's Morris", "十二子棋"),
        Variant::new("morabaraba", "Morabaraba", "莫拉巴拉巴"),
    ],
    options: &[FLYING, NO_MILL_LIMIT, FULL_BOARD],
    seats: SEATS,
    pieces: &[MAN],
    notations: &[],
    private_moves: false,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |config| rule(config).layout().geometry(),
    symmetries: |_| board::symmetries(),
    start: table::start::<Morris>,
};

fn rule(config: &Config) -> Rule {
    config.variant.parse().expect("each variant is a rule")
}

#[derive(Debug, Clone)]
pub struct Morris {
    pub position: Position,
    pub no_mill_limit: u16,
    /// Otherwise White loses, who is the one to move on it.
    pub full_board_draws: bool,
    /// The identities of the positions since the last placement or removal, this one left out.
    pub earlier: Vec<u64>,
}

impl Game for Morris {
    type Move = Move;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let start = Position::start(rule(config), config.flag(&FLYING));
        Ok(Self {
            position: position.map_or(Ok(start), |text| start.parse(text))?,
            no_mill_limit: config.number(&NO_MILL_LIMIT),
            full_board_draws: config.word(&FULL_BOARD) == "draw",
            earlier: Vec::new(),
        })
    }

    fn seats(&self) -> &'static [Seat] {
        SEATS
    }

    fn mover(&self) -> Seat {
        SEATS[self.position.turn]
    }

    fn read_move(&self, text: &str) -> Result<Move, RuleError> {
        Move::parse(text)
    }

    fn check(&self, mv: Move) -> Result<(), RuleError> {
        self.position.objection(mv).map_or(Ok(()), |why| Err(RuleError::illegal(mv, why)))
    }

    fn play(&mut self, mv: Move) {
        self.earlier.push(self.position.identity());
        self.position = self.position.after(mv);
        if self.position.quiet == 0 {
            self.earlier.clear();
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.position.for_each_move(|mv| moves.push(mv));
        moves
    }

    fn board_outcome(&self) -> Option<Outcome> {
        self.position.dead_end().map(|reason| match reason {
            Reason::FullBoard if self.full_board_draws => Outcome::draw(reason),
            Reason::FullBoard => Outcome::win(Seat::Black, reason),
            _ => Outcome::win(SEATS[1 - self.position.turn], reason),
        })
    }

    fn ruling(&self) -> Option<Outcome> {
        if self.earlier.iter().filter(|earlier| **earlier == self.position.identity()).count() >= 2 {
            Some(Outcome::draw(Reason::Repetition))
        } else {
            (self.position.quiet >= self.position.quiet_limit(self.no_mill_limit))
                .then(|| Outcome::draw(Reason::NoMillLimit))
        }
    }

    fn scene(&self, _viewer: Viewer) -> Scene {
        let position = &self.position;
        let men = SEATS.iter().zip(position.men).flat_map(|(seat, men)| {
            board::each(men).map(|index| (board::point(index), Piece { seat: *seat, piece: Some(MAN.id) }))
        });
        let mut details = json!({
                "in_hand": { "white": position.in_hand[0], "black": position.in_hand[1] },
                "phase": { "white": position.phase(0), "black": position.phase(1) },
                "plies_without_mill": position.quiet,
        });
        if position.rule == Rule::Morabaraba {
            details["barred"] = json!(position.barred[position.turn].map(|step| step.to_string()));
        }
        Scene { position: position.to_string(), board: men.collect(), details }
    }

    fn situation(&self, _seat: Seat) -> Situation {
        Situation::new(self.clone())
    }

    fn in_hand(&self) -> [u8; 2] {
        self.position.in_hand
    }

    fn touched(&self, mv: Move) -> Vec<Point> {
        [mv.removes, mv.from, Some(mv.to)].into_iter().flatten().map(board::point).collect()
    }
}
