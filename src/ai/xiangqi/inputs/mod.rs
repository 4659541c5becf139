//! The NNUE's threat inputs: mobility, attacks, king safety and structure, which a small network is slow to learn from
//! squares alone.
//!
//! Any move may change them, so they are found afresh for each evaluation. A mirror image has the same ones.

mod control;
mod king_safety;
pub mod layout;
mod structure;
mod tactics;

use multiversion::multiversion;

use self::control::Control;
use crate::ai::nnue::Feature;
use crate::rules::xiangqi::{Color, Kind, Position, Square, Squares};

const MAJORS: [Kind; 3] = [Kind::Horse, Kind::Rook, Kind::Cannon];
const INVADERS: [Kind; 4] = Kind::ATTACKERS;
// The inputs count kinds by their order: the king, the guards, and then the invaders, with the majors first.
const _: () = assert!(matches!(Kind::ALL, [Kind::King, _, _, Kind::Horse, Kind::Rook, Kind::Cannon, Kind::Pawn]));

const HALVES: [Squares; 2] = [(1 << 45) - 1, ((1 << 45) - 1) << 45];
const FILE_A: Squares = 0o001_001_001_001_001_001_001_001_001_001;
/// Files d to f of three ranks.
const PALACES: [Squares; 2] = [0o070_070_070, 0o070_070_070 << 63];

/// Well over what a position of a real game has. Any more take the places of the first.
const MOST_INPUTS: usize = 256;

pub struct Inputs {
    features: [Feature; MOST_INPUTS],
    len: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut inputs = Self { features: [Feature::NONE; MOST_INPUTS], len: 0 };
        inputs.len = add_all(position, &mut inputs.features);
        inputs
    }

    pub fn features(&self) -> &[Feature] {
        &self.features[..self.len.min(MOST_INPUTS)]
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn add_all(position: &Position, features: &mut [Feature; MOST_INPUTS]) -> usize {
    let mut out = Out { features, len: 0, color: Color::Red };
    let controls = [Control::of(position, Color::Red), Control::of(position, Color::Black)];
    for color in Color::BOTH {
        let (own, enemy) = (&controls[color as usize], &controls[!color as usize]);
        let view = View { position, color, own, enemy };
        out.color = color;
        view.tactics(&mut out);
        view.king_safety(&mut out);
        view.structure(&mut out);
    }
    out.len
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct View<'a> {
    position: &'a Position,
    color: Color,
    own: &'a Control,
    enemy: &'a Control,
}

impl View<'_> {
    /// A piece's kind and whether it is this side's, or the last value for none.
    #[inline(always)]
    fn occupant(self, square: Option<Square>) -> usize {
        let piece = square.and_then(|square| self.position.piece(square));
        piece.map_or(layout::OCCUPANTS - 1, |piece| 2 * piece.kind as usize + usize::from(piece.color == self.color))
    }

    /// Of the piece on an occupied square.
    #[inline(always)]
    fn kind(self, square: Square) -> usize {
        self.position.piece(square).map_or(0, |piece| piece.kind as usize)
    }
}

/// Takes one side's inputs.
struct Out<'a> {
    features: &'a mut [Feature; MOST_INPUTS],
    len: usize,
    color: Color,
}

impl Out<'_> {
    #[inline(always)]
    fn add(&mut self, number: usize) {
        self.add_if(true, number);
    }

    /// With no branch, which the processor would often mispredict.
    #[inline(always)]
    fn add_if(&mut self, is_present: bool, number: usize) {
        self.features[self.len % MOST_INPUTS] = Feature::new(number, self.color as usize);
        self.len += usize::from(is_present);
    }
}

#[inline(always)]
fn count(squares: Squares) -> usize {
    squares.count_ones() as usize
}

#[inline(always)]
fn holds(squares: Squares, square: Square) -> usize {
    usize::from(squares & square.bit() != 0)
}

/// The nearest to `from` of some squares that lie in one direction from it.
#[inline(always)]
fn nearest(squares: Squares, from: Square) -> Option<Square> {
    let index =
        if squares > from.bit() { squares.trailing_zeros() } else { 127u32.wrapping_sub(squares.leading_zeros()) };
    Square::from_index(index as usize)
}

/// The squares of a file that lie ahead of `from` for `color`.
#[inline(always)]
fn ahead(from: Square, color: Color) -> Squares {
    let below = from.bit() - 1;
    FILE_A << from.file() & if color == Color::Red { !below << 1 } else { below }
}
