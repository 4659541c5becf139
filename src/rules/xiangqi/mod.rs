//! Xiangqi under the WXF repetition rules.

mod attacks;
mod fen;
mod geometry;
mod handicap;
mod moves;
mod notation;
mod objection;
mod piece;
mod position;
mod records;
mod refusal;
pub mod repetition;
mod square;
#[cfg(test)]
mod tests;

use serde_json::json;

use self::fen::Fen;
pub use self::moves::Restraints;
pub use self::piece::{Color, Kind, Piece};
pub use self::position::{Occupancy, Position};
pub use self::square::{Move, Square, Squares};
use super::{
    Config, Game, Names, Notation, Outcome, PieceSpec, Point, Reason, RuleError, Scene, Seat, Situation, Spec, Variant,
    Viewer, table,
};

/// Plies without a capture that draw the game.
pub const NO_CAPTURE_LIMIT: u32 = 120;

const SEATS: &[Seat] = &[Seat::Red, Seat::Black];

/// In the order of [`Kind`].
const PIECES: &[PieceSpec] = &[
    PieceSpec { id: "king", symbol: "K", faces: &["帅", "将"] },
    PieceSpec { id: "advisor", symbol: "A", faces: &["仕", "士"] },
    PieceSpec { id: "elephant", symbol: "B", faces: &["相", "象"] },
    PieceSpec { id: "horse", symbol: "N", faces: &["马", "马"] },
    PieceSpec { id: "rook", symbol: "R", faces: &["车", "车"] },
    PieceSpec { id: "cannon", symbol: "C", faces: &["炮", "炮"] },
    PieceSpec { id: "pawn", symbol: "P", faces: &["兵", "卒"] },
];

pub static SPEC: Spec = Spec {
    id: "xiangqi",
    names: Names { en: "Xiangqi", zh: "象棋" },
    variants: &[Variant::new("standard", "Standard", "标准")],
    options: &[handicap::OPTION],
    seats: SEATS,
    pieces: PIECES,
    notations: &[Notation::Iccs, Notation::Wxf, Notation::Chinese],
    private_moves: false,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |_| geometry::geometry(),
    symmetries: |_| geometry::symmetries(),
    start: table::start::<Xiangqi>,
};

#[derive(Debug, Clone)]
pub struct Xiangqi {
    fen: Fen,
    /// The moves since the last capture, each with the key of the position that it was played in.
    pub history: Vec<(u64, Move)>,
}

impl Xiangqi {
    pub fn position(&self) -> &Position {
        &self.fen.position
    }

    /// Plies since the last capture.
    pub fn quiet(&self) -> u32 {
        self.fen.quiet
    }

    fn repetition(&self) -> Option<Outcome> {
        let mut occurrences =
            (0..self.history.len()).rev().filter(|index| self.history[*index].0 == self.position().key());
        let cycle: Vec<_> = self.history[occurrences.nth(1)?..].iter().map(|(_, mv)| *mv).collect();
        let (loser, reason) = repetition::judge(self.position(), &cycle);
        Some(loser.map_or(Outcome::draw(reason), |loser| Outcome::win((!loser).seat(), reason)))
    }
}

impl Game for Xiangqi {
    type Move = Move;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let handicap = handicap::start(config);
        Ok(Self { fen: Fen::parse(position.or(handicap.as_deref()).unwrap_or(fen::START))?, history: Vec::new() })
    }

    fn seats(&self) -> &'static [Seat] {
        SEATS
    }

    fn mover(&self) -> Seat {
        self.position().turn().seat()
    }

    fn read_move(&self, text: &str) -> Result<Move, RuleError> {
        notation::read(self.position(), text)
    }

    fn check(&self, mv: Move) -> Result<(), RuleError> {
        objection::objection(self.position(), mv).map_or(Ok(()), |why| Err(RuleError::illegal(mv, why)))
    }

    fn play(&mut self, mv: Move) {
        self.history.push((self.position().key(), mv));
        self.fen.move_number += u32::from(self.position().turn() == Color::Black);
        self.fen.quiet += 1;
        if self.fen.position.play(mv).is_some() {
            self.fen.quiet = 0;
            self.history.clear();
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let reason = if position.is_check() { Reason::Checkmate } else { Reason::Stalemate };
        (!position.has_legal_move(&position.restraints())).then(|| Outcome::win((!position.turn()).seat(), reason))
    }

    fn ruling(&self) -> Option<Outcome> {
        self.repetition()
            .or_else(|| (self.quiet() >= NO_CAPTURE_LIMIT).then(|| Outcome::draw(Reason::NoCaptureLimit)))
            .or_else(|| (!self.position().has_attackers()).then(|| Outcome::draw(Reason::InsufficientMaterial)))
    }

    fn scene(&self, _viewer: Viewer) -> Scene {
        let shown = |(square, piece): (Square, Piece)| {
            (square.point(), super::Piece { seat: piece.color.seat(), piece: Some(piece.kind.into()) })
        };
        Scene {
            position: self.fen.to_string(),
            board: self.position().pieces().map(shown).collect(),
            details: json!({ "check": self.position().is_check() }),
        }
    }

    fn situation(&self, _seat: Seat) -> Situation {
        Situation::new(self.clone())
    }

    fn touched(&self, mv: Move) -> Vec<Point> {
        vec![mv.from.point(), mv.to.point()]
    }

    fn split_moves(text: &str) -> Vec<&str> {
        notation::split(text)
    }

    fn notate(&self, mv: Move, notation: Notation) -> String {
        match notation {
            Notation::Iccs => mv.to_string(),
            Notation::Wxf => notation::wxf(self.position(), mv),
            Notation::Chinese => notation::chinese(self.position(), mv),
        }
    }
}
