//! What one side has, and the squares that it bears on.

use arrayvec::ArrayVec;

use super::{MAJORS, count};
use crate::rules::xiangqi::{Color, Kind, Piece, Position, Square, Squares};

#[derive(Clone, Copy)]
pub struct Major {
    /// Its place in [`MAJORS`].
    pub index: usize,
    pub from: Square,
    pub sway: Squares,
    /// Where it could move.
    pub reach: Squares,
    /// The squares of its rank and file that lie behind a piece.
    pub hidden: Squares,
}

#[derive(Default)]
pub struct Control {
    pub majors: ArrayVec<Major, 6>,
    /// The squares that each kind bears on.
    pub by_kind: [Squares; Kind::ALL.len()],
    pub all: Squares,
    counts: [usize; Kind::ALL.len()],
}

impl Control {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Self {
        let mut control = Self::default();
        // Written out, so that each is compiled for its own kind.
        control.add(position, Piece { color, kind: Kind::King });
        control.add(position, Piece { color, kind: Kind::Advisor });
        control.add(position, Piece { color, kind: Kind::Elephant });
        control.add(position, Piece { color, kind: Kind::Horse });
        control.add(position, Piece { color, kind: Kind::Rook });
        control.add(position, Piece { color, kind: Kind::Cannon });
        control.add(position, Piece { color, kind: Kind::Pawn });
        control
    }

    #[inline(always)]
    fn add(&mut self, position: &Position, piece: Piece) {
        let squares = position.squares(piece.color, piece.kind);
        for from in Square::each(squares) {
            let sway = position.sway(from, piece);
            self.by_kind[piece.kind as usize] |= sway;
            if let Some(index) = MAJORS.iter().position(|major| *major == piece.kind) {
                let reach = position.reach(from, piece) & !position.side(piece.color);
                let open = position.sway(from, Piece { kind: Kind::Rook, ..piece });
                let hidden = if piece.kind == Kind::Horse { 0 } else { position.attacks.cross(from) & !open };
                self.majors.push(Major { index, from, sway, reach, hidden });
            }
        }
        self.all |= self.by_kind[piece.kind as usize];
        self.counts[piece.kind as usize] = count(squares);
    }

    #[inline(always)]
    pub fn count(&self, kind: Kind) -> usize {
        self.counts[kind as usize]
    }

    /// Horses and cannons.
    #[inline(always)]
    pub fn minors(&self) -> usize {
        self.count(Kind::Horse) + self.count(Kind::Cannon)
    }
}
