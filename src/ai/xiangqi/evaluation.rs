//! The NNUE's inputs: each piece on its square, as its owner sees the board.

use std::sync::LazyLock;

use crate::ai::nnue::{Feature, Network};
use crate::ai::weights::{Weights, weights};
use crate::rules::xiangqi::{Color, Kind, Piece, Position, Square};

pub const WIDTH: usize = 192;
pub const FEATURES: usize = super::inputs::layout::END;
pub const HEADS: usize = 4;

pub const WEIGHTS: Weights = weights!("xiangqi", "network", [FEATURES, WIDTH, HEADS]);

pub static NETWORK: LazyLock<Network<WIDTH>> = LazyLock::new(|| Network::new(WEIGHTS.read(), FEATURES, HEADS));

pub fn feature(square: Square, Piece { color, kind }: Piece) -> Feature {
    Feature::new(1 + kind as usize * Square::COUNT + square.seen_by(color).index(), color as usize)
}

pub fn features(position: &Position) -> impl Iterator<Item = Feature> {
    position.pieces().map(|(square, piece)| feature(square, piece))
}

/// What a piece adds to its side's attacking force, which is 8 at the start.
pub fn force(kind: Kind) -> u8 {
    match kind {
        Kind::Rook => 2,
        Kind::Horse | Kind::Cannon => 1,
        _ => 0,
    }
}

pub fn forces(position: &Position) -> [u8; 2] {
    Color::BOTH.map(|color| {
        position.pieces().filter(|(_, piece)| piece.color == color).map(|(_, piece)| force(piece.kind)).sum()
    })
}

/// The stage of the game, from the endgame up.
pub fn head([red, black]: [u8; 2]) -> usize {
    (usize::from(red + black).saturating_sub(1) / 4).min(HEADS - 1)
}
