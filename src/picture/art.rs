//! What boards and pieces look like. The first point of the board is at (0, 0), and points are `UNIT` apart.

use super::shape::{Colour, Fill, Lettering, Outline, Pen, Shape, Sheen, Step, Words};
use super::{Coordinates, Picture, Place};
use crate::rules::geometry::{Line, LineKind, PieceShape, Spot, SpotKind};
use crate::rules::{Moment, Piece, Point, Seat};

pub const UNIT: f32 = 56.0;
/// No figure reaches further from its point.
pub const REACH: f32 = 30.0;
pub const GRID: Pen = Pen::solid(INK, 1.6);

const INK: Colour = 0x4a2f14ff;
const SHADOW: Fill = Fill::Flat(0x00000047);
const HIGHLIGHT: Pen = Pen::solid(0x0a93f5ff, 3.6);
const HERE: Place = (0.0, 0.0);
const BELOW: Place = (1.5, 2.5);

const BLACK: Sheen = Sheen {
    name: "black",
    centre: (0.35, 0.3),
    radius: 0.75,
    stops: &[(0.0, 0x666666ff), (0.45, 0x222222ff), (1.0, 0x050505ff)],
};
const WHITE: Sheen = Sheen {
    name: "white",
    centre: (0.35, 0.3),
    radius: 0.8,
    stops: &[(0.0, 0xffffffff), (0.6, 0xf0eee8ff), (1.0, 0xbdb9aeff)],
};
const IVORY: Sheen =
    Sheen { name: "ivory", centre: (0.4, 0.3), radius: 0.8, stops: &[(0.0, 0xfff9e8ff), (1.0, 0xf0d8a8ff)] };
pub const SHEENS: [&Sheen; 3] = [&BLACK, &WHITE, &IVORY];

/// What stands on a point, and looks the same on any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Spot { kind: SpotKind, has_left: bool, has_right: bool },
    Piece(Piece),
    LastMove { is_occupied: bool },
}

pub fn scaled((x, y): Place) -> Place {
    (x * UNIT, y * UNIT)
}

/// The pieces and the marks on them, lowest first.
pub fn figures(moment: &Moment) -> impl Iterator<Item = (Point, Figure)> {
    let mark = |point: &Point| (*point, Figure::LastMove { is_occupied: moment.board.get(*point).is_some() });
    let pieces = moment.board.iter().map(|(point, piece)| (point, Figure::Piece(piece)));
    pieces.chain(moment.last_move_points.iter().map(mark))
}

impl Picture {
    pub(super) fn ground_colour(&self) -> Colour {
        if self.geometry.piece_shape == PieceShape::Tile { 0xf1e8cfff } else { 0xe8c184ff }
    }

    /// From the outer points to the picture's edge.
    pub(super) fn margin(&self) -> f32 {
        if self.coordinates == Coordinates::None { 40.0 } else { 62.0 }
    }

    /// The lines and words under everything else.
    pub(super) fn ground(&self) -> Vec<Shape> {
        let mut shapes: Vec<_> = self.geometry.lines.iter().flat_map(|line| self.line(line)).collect();
        shapes.extend(
            self.geometry
                .labels
                .iter()
                .map(|label| words(label.text, scaled(self.turned((label.x, label.y))), 30.0, INK, Lettering::Board)),
        );
        const GAP: f32 = 44.0;
        let bottom = scaled(self.extent()).1 + GAP;
        let edges: [(_, &dyn Fn(f32) -> Place); 2] = match self.coordinates {
            Coordinates::None => return shapes,
            Coordinates::Letters => {
                let [columns, rows] = self.letters();
                [(columns, &move |x| (x, bottom)), (rows, &|y| (-GAP, y))]
            }
            Coordinates::Chinese => {
                let [near, far] = self.files();
                [(near, &move |x| (x, bottom)), (far, &|x| (x, -GAP))]
            }
        };
        for (names, place) in edges {
            let label =
                |(at, name): (f32, String)| words(&name, place(at * UNIT), 21.0, 0x63451fff, Lettering::Coordinate);
            shapes.extend(names.into_iter().map(label));
        }
        shapes
    }

    fn line(&self, line: &Line) -> impl Iterator<Item = Shape> + use<> {
        const RAIL: [Pen; 2] = [Pen::solid(0x3d3a33ff, 6.0), Pen { colour: 0xffffffff, width: 3.0, dash: Some(7.0) }];
        const ROAD: Pen = Pen::solid(0x8d7b58ff, 1.5);
        let [from, to] = [line.from, line.to].map(|point| scaled(self.place(point)));
        let bend = line.bend.map(|[x, y]| scaled(self.turned((x.into(), y.into()))));
        let pens: &[Pen] = match line.kind {
            LineKind::Plain => &[GRID],
            LineKind::Road => &[ROAD],
            LineKind::Rail => &RAIL,
        };
        pens.iter().map(move |pen| Shape::Stroked(Outline::Runs(vec![vec![Step::to(from), Step { bend, to }]]), *pen))
    }

    /// The markings of the empty board's points.
    pub(super) fn spots(&self) -> impl Iterator<Item = (Point, Figure)> {
        let figure = |spot: &Spot| {
            let (x, _) = self.place(spot.id);
            (spot.id, Figure::Spot { kind: spot.kind, has_left: x > 0.0, has_right: x < self.extent().0 })
        };
        self.geometry.points.iter().filter(|spot| spot.kind != SpotKind::Plain).map(figure)
    }

    /// Centred on (0, 0).
    pub(super) fn shapes(&self, figure: Figure) -> Vec<Shape> {
        match (figure, self.geometry.piece_shape) {
            (Figure::Spot { kind, has_left, has_right }, _) => spot(kind, [has_left, has_right]),
            (Figure::Piece(piece), _) => self.piece(piece),
            (Figure::LastMove { .. }, PieceShape::Tile) => vec![Shape::Stroked(slab(HERE, (54.0, 42.0)), HIGHLIGHT)],
            (Figure::LastMove { is_occupied: true }, PieceShape::Disc) => {
                vec![Shape::Stroked(circle(HERE, 27.0), HIGHLIGHT)]
            }
            (Figure::LastMove { is_occupied: true }, PieceShape::Stone) => {
                vec![Shape::Filled(circle(HERE, 9.0), Fill::Flat(HIGHLIGHT.colour))]
            }
            (Figure::LastMove { .. }, _) => vec![Shape::Stroked(circle(HERE, 10.0), HIGHLIGHT)],
        }
    }

    fn piece(&self, piece: Piece) -> Vec<Shape> {
        let (colour, face) = (colour(piece.seat), self.face(piece));
        match self.geometry.piece_shape {
            PieceShape::Stone => {
                let radius = if self.geometry.width < 8 { 21.0 } else { 26.0 };
                let sheen = if piece.seat == Seat::Black { &BLACK } else { &WHITE };
                vec![
                    Shape::Filled(circle(BELOW, radius), SHADOW),
                    Shape::Filled(circle(HERE, radius), Fill::Lit(sheen)),
                ]
            }
            PieceShape::Disc => vec![
                Shape::Filled(circle(BELOW, 25.0), SHADOW),
                Shape::Filled(circle(HERE, 25.0), Fill::Lit(&IVORY)),
                Shape::Stroked(circle(HERE, 25.0), Pen::solid(0x9a7238ff, 1.0)),
                Shape::Stroked(circle(HERE, 21.3), Pen::solid(colour, 1.4)),
                words(face, HERE, 28.0, colour, Lettering::Piece),
            ],
            PieceShape::Tile => vec![
                Shape::Filled(slab(BELOW, (48.0, 34.0)), SHADOW),
                Shape::Filled(slab(HERE, (48.0, 34.0)), Fill::Flat(colour)),
                Shape::Stroked(slab(HERE, (48.0, 34.0)), Pen::solid(0xffffff8c, 1.0)),
                words(face, HERE, 21.0, 0xffffffff, Lettering::Piece),
            ],
        }
    }
}

fn spot(kind: SpotKind, has_sides: [bool; 2]) -> Vec<Shape> {
    let station = |outline: Outline, colour| {
        [Shape::Filled(outline.clone(), Fill::Flat(colour)), Shape::Stroked(outline, Pen::solid(0x6d5c3cff, 1.5))]
    };
    let named =
        |[fill, rim]: [Shape; 2], name, colour| vec![fill, rim, words(name, HERE, 15.0, colour, Lettering::Board)];
    match kind {
        SpotKind::Plain => Vec::new(),
        SpotKind::Star => vec![Shape::Filled(circle(HERE, 5.0), Fill::Flat(INK))],
        SpotKind::Cross => {
            let sides = std::iter::zip([-1.0, 1.0], has_sides).filter_map(|(side, is_there)| is_there.then_some(side));
            let tick = |(x, y): Place| [(13.0, 5.0), (5.0, 5.0), (5.0, 13.0)].map(|to| Step::to((to.0 * x, to.1 * y)));
            let ticks = itertools::iproduct!(sides, [-1.0, 1.0]).map(|corner| tick(corner).into());
            vec![Shape::Stroked(Outline::Runs(ticks.collect()), Pen::solid(INK, 1.4))]
        }
        SpotKind::Post => station(slab(HERE, (36.0, 26.0)), 0xfbf7eaff).into(),
        SpotKind::Centre => {
            let parts = [station(slab(HERE, (32.0, 32.0)), 0xfbf7eaff), station(circle(HERE, 8.0), 0xe9dfc2ff)];
            parts.into_iter().flatten().collect()
        }
        SpotKind::Camp => named(station(circle(HERE, 22.0), 0xdbe8c8ff), "行营", 0x56703aff),
        SpotKind::Headquarters => named(station(slab(HERE, (53.0, 48.0)), 0xe8c4a8ff), "大本营", 0x8a4424ff),
    }
}

fn colour(seat: Seat) -> Colour {
    match seat {
        Seat::Red | Seat::South => 0xb8281eff,
        Seat::Black => 0x1d1d1dff,
        Seat::White => 0xf5f5f0ff,
        Seat::East => 0x27753aff,
        Seat::North => 0xb5680aff,
        Seat::West => 0x2c5aa8ff,
    }
}

fn circle(at: Place, radius: f32) -> Outline {
    Outline::Circle { at, radius }
}

fn slab(at: Place, size: Place) -> Outline {
    Outline::Slab { at, size }
}

fn words(text: &str, at: Place, size: f32, colour: Colour, lettering: Lettering) -> Shape {
    Shape::Words(Words { text: text.into(), at, size, colour, lettering })
}
