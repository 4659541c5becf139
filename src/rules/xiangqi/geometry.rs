//! The board as it is drawn: the river, the palaces and the starting marks.

use super::{Color, Square};
use crate::rules::geometry::{Geometry, Label, Line, PieceShape, SpotKind, Symmetry};
use crate::rules::{Point, Seat};

pub fn geometry() -> Geometry {
    let kind = |square: Square| {
        let is_marked = |color| matches!((square.file(), square.rank_for(color)), (1 | 7, 2) | (0 | 2 | 4 | 6 | 8, 3));
        if Color::BOTH.into_iter().any(is_marked) { SpotKind::Cross } else { SpotKind::Plain }
    };
    let mut geometry = Geometry::new(PieceShape::Disc, Square::all().map(|square| (square.point(), kind(square))));
    let ranks = (0..10).map(|rank| [0, rank, 8, rank]);
    let files = (1..8).flat_map(|file| [[file, 0, file, 4], [file, 5, file, 9]]);
    let edges_and_palaces = [[0, 0, 0, 9], [8, 0, 8, 9], [3, 0, 5, 2], [5, 0, 3, 2], [3, 7, 5, 9], [5, 7, 3, 9]];
    geometry.lines = ranks
        .chain(files)
        .chain(edges_and_palaces)
        .map(|[a, b, c, d]| Line::plain(Point::new(a, b), Point::new(c, d)))
        .collect();
    geometry.labels = vec![Label { text: "楚 河", x: 2.0, y: 4.5 }, Label { text: "汉 界", x: 6.0, y: 4.5 }];
    geometry.quarter_turns.insert(Seat::Black, 2);
    geometry
}

pub fn symmetries() -> Vec<Symmetry> {
    vec![Symmetry(Box::new(|point| point)), Symmetry(Box::new(|point| Point::new(8 - point.column, point.row)))]
}
