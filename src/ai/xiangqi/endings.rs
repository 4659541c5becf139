//! Endgame scaling: the material that the books call drawn, however large its lead looks.

use crate::rules::xiangqi::{Color, Kind, Position, Square};

/// No book draw has more [force](super::evaluation::force) on the board than rook and cannon against a rook.
pub const MOST_FORCE: u8 = 5;
/// A little of the lead is kept, since a defender can still go wrong.
const DRAWN_DIVISOR: i32 = 8;

struct Material {
    rooks: u32,
    horses: u32,
    cannons: u32,
    /// A pawn on the last rank attacks nothing that matters.
    pawns: u32,
    advisors: u32,
    elephants: u32,
}

impl Material {
    fn of(position: &Position, color: Color) -> Self {
        let count = |kind| position.squares(color, kind).count_ones();
        let pawns = Square::each(position.squares(color, Kind::Pawn)).filter(|pawn| pawn.rank_for(color) < 9);
        Self {
            rooks: count(Kind::Rook),
            horses: count(Kind::Horse),
            cannons: count(Kind::Cannon),
            pawns: pawns.count() as u32,
            advisors: count(Kind::Advisor),
            elephants: count(Kind::Elephant),
        }
    }

    fn is_held_by(&self, defender: &Self) -> bool {
        let (guards, minors) = (defender.advisors + defender.elephants, defender.horses + defender.cannons);
        let has_piece = defender.rooks + minors > 0;
        match (self.rooks, self.horses, self.cannons, self.pawns) {
            (0, 0, 0, 0) => true,
            (0, 0, 0, 1) => has_piece || guards >= 1,
            (0, 0, 0, 2) => guards >= 3 || (has_piece && guards >= 1),
            (0, 1, 0, 0) => has_piece || guards >= 2,
            // A cannon needs an advisor for a screen.
            (0, 0, 1, 0) => has_piece || self.advisors == 0 || (defender.elephants >= 1 && guards >= 2),
            (0, 1, 0, 1) => guards == 4 || (has_piece && guards >= 2),
            (0, 0, 1, 1) => (guards == 4 && self.advisors + self.elephants < 2) || (has_piece && guards >= 2),
            (1, 0, 0, 0) => {
                let is_fortress = defender.elephants == 2 || (defender.cannons > 0 && defender.advisors == 2);
                guards == 4 || defender.rooks > 0 || minors >= 2 || (minors == 1 && is_fortress)
            }
            (1, 1, 0, 0) | (1, 0, 1, 0) | (1, 0, 0, 1) => defender.rooks > 0 && guards == 4,
            _ => false,
        }
    }
}

/// `evaluation` is for the side to move.
pub fn scaled(position: &Position, evaluation: i32) -> i32 {
    let leader = if evaluation > 0 { position.turn() } else { !position.turn() };
    let is_drawn = Material::of(position, leader).is_held_by(&Material::of(position, !leader));
    if is_drawn { evaluation / DRAWN_DIVISOR } else { evaluation }
}
