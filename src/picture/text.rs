//! The board for a terminal, in ASCII alone so that it lines up in any font.

use super::{Picture, Place};
use crate::rules::geometry::{LineKind, PieceShape, SpotKind};
use crate::rules::{Piece, Seat};

/// Characters left of the first column, for the row labels.
const INDENT: usize = 5;

struct Canvas {
    rows: Vec<Vec<u8>>,
    /// Characters from one point to the next, across and down.
    pitch: Place,
}

impl Canvas {
    fn cell(&self, (x, y): Place) -> (usize, usize) {
        (INDENT + (x * self.pitch.0).round() as usize, (y * self.pitch.1).round() as usize)
    }

    fn write(&mut self, (column, row): (usize, usize), text: &str) {
        let line = &mut self.rows[row];
        line.resize(line.len().max(column + text.len()), b' ');
        line[column..column + text.len()].copy_from_slice(text.as_bytes());
    }

    fn link(&mut self, from: Place, to: Place, kind: LineKind) {
        let (across, down) = ((to.0 - from.0) * self.pitch.0, (to.1 - from.1) * self.pitch.1);
        let (steps, stroke) = match (across == 0.0, down == 0.0, kind == LineKind::Rail) {
            (_, true, is_rail) => (across.abs(), if is_rail { "=" } else { "-" }),
            (true, _, is_rail) => (down.abs(), if is_rail { "#" } else { "|" }),
            (.., true) => (down.abs(), "#"),
            _ => (down.abs(), if across * down > 0.0 { "\\" } else { "/" }),
        };
        for share in (1..steps as usize).map(|step| step as f32 / steps) {
            self.write(self.cell((from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)), stroke);
        }
    }
}

pub fn text(picture: &Picture) -> String {
    let geometry = &picture.geometry;
    let (columns, rows) = (usize::from(geometry.width) + 1, usize::from(geometry.height) + 1);
    // A plain grid of stones reads best without its lines.
    let is_grid = geometry.piece_shape == PieceShape::Stone && geometry.points.len() == columns * rows;
    let pitch = if is_grid {
        (3.0, 1.0)
    } else if geometry.piece_shape == PieceShape::Tile {
        (6.0, 2.0)
    } else {
        (4.0, 2.0)
    };
    let label_row = (picture.extent().1 * pitch.1) as usize + if is_grid { 1 } else { 2 };
    let mut canvas = Canvas { rows: vec![Vec::new(); label_row + 1], pitch };
    for line in geometry.lines.iter().filter(|_| !is_grid) {
        canvas.link(picture.place(line.from), picture.place(line.to), line.kind);
    }
    let moment = &picture.moment;
    for spot in &geometry.points {
        let (column, row) = canvas.cell(picture.place(spot.id));
        let symbol = moment
            .board
            .get(spot.id)
            .map_or_else(|| empty_symbol(spot.kind, is_grid).into(), |piece| symbol(picture, piece));
        canvas.write((column, row), &symbol);
        if moment.last_move_points.contains(&spot.id) {
            canvas.write((column - 1, row), &format!("[{symbol}]"));
        }
    }
    let [along_bottom, down_left] = picture.letters();
    along_bottom.iter().for_each(|(x, name)| canvas.write((canvas.cell((*x, 0.0)).0, label_row), name));
    down_left.iter().for_each(|(y, name)| canvas.write((0, canvas.cell((0.0, *y)).1), &format!("{name:>2}")));
    let board = itertools::join(canvas.rows.iter().map(|row| String::from_utf8_lossy(row)), "\n");
    format!("{board}\n\n{}\n{}\n", legend(geometry.piece_shape), picture.caption)
}

fn empty_symbol(kind: SpotKind, is_grid: bool) -> &'static str {
    match kind {
        SpotKind::Plain if is_grid => ".",
        SpotKind::Camp => "()",
        SpotKind::Headquarters => "HQ",
        _ => "+",
    }
}

fn symbol(picture: &Picture, piece: Piece) -> String {
    let letter = picture.kind(piece).map_or("?", |kind| kind.symbol);
    match (picture.geometry.piece_shape, piece.seat) {
        (PieceShape::Stone, Seat::Black) => "X".into(),
        (PieceShape::Stone, _) => "O".into(),
        (PieceShape::Disc, Seat::Black) => letter.to_lowercase(),
        (PieceShape::Disc, _) => letter.into(),
        (PieceShape::Tile, seat) => format!("{}{letter}", &seat.name()[..1]),
    }
}

fn legend(shape: PieceShape) -> &'static str {
    match shape {
        PieceShape::Stone => "X black, O white, [ ] the last move",
        PieceShape::Disc => "UPPER CASE red, lower case black, [ ] the last move",
        PieceShape::Tile => {
            "seat's initial and rank (? if hidden), () camp, HQ headquarters, = and # railway, [ ] the last move"
        }
    }
}
