//! Keys that are equal for mirror images and for transpositions. Files hold them, so they must never change.

use crate::rules::geometry::Symmetry;
use crate::rules::{Board, Config, Point, Referee, Viewer, zobrist};

pub struct Folding {
    symmetries: Vec<Symmetry>,
    /// Keeps variants and sizes apart.
    rules: u64,
}

/// A position's hash under each symmetry.
pub struct Images(Vec<u64>);

fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0, |hash, byte| zobrist::mix(hash ^ u64::from(byte)))
}

fn with_point(hash: u64, point: Point) -> u64 {
    zobrist::mix(hash ^ u64::from(point.column) << 8 ^ u64::from(point.row))
}

impl Folding {
    pub fn new(config: &Config) -> Self {
        let rules = hash(config.variant.bytes().chain([config.geometry().width]));
        Self { symmetries: (config.spec.symmetries)(config), rules }
    }

    fn images(&self, board: &Board, start: u64) -> Images {
        let mut images = vec![start; self.symmetries.len()];
        for (point, piece) in board.iter() {
            let kind = hash(piece.seat.name().bytes().take(1).chain(piece.piece.unwrap_or_default().bytes().take(2)));
            for (image, Symmetry(map)) in images.iter_mut().zip(&self.symmetries) {
                *image ^= with_point(kind, map(point));
            }
        }
        Images(images)
    }

    /// Of the pieces alone.
    pub fn board(&self, board: &Board) -> u64 {
        self.images(board, self.rules).0.into_iter().min().unwrap_or_default()
    }

    pub fn position(&self, game: &Referee) -> Images {
        let state = hash(game.mover().name().bytes().chain(game.in_hand()));
        self.images(&game.board(Viewer::Omniscient), self.rules ^ state)
    }

    /// Of a move from `position`, which is `game`'s.
    pub fn key(&self, position: &Images, game: &Referee, text: &str) -> u64 {
        let points = game.touched(text);
        let word = if points.is_empty() { hash(text.bytes()) } else { 0 };
        let key = |(image, Symmetry(map)): (&u64, &Symmetry)| {
            points.iter().fold(image ^ word, |key, point| with_point(key, map(*point)))
        };
        // The least of several is small, so it is mixed once more to spread the keys evenly.
        zobrist::mix(position.0.iter().zip(&self.symmetries).map(key).min().unwrap_or_default())
    }
}
