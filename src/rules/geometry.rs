//! The one description of a board, from which every picture of it is drawn.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Point, Seat};

/// A board's points and lines. `x` runs right and `y` runs down, in units of one column.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Geometry {
    /// The largest `x`.
    pub width: u8,
    /// The largest `y`.
    pub height: u8,
    pub piece_shape: PieceShape,
    pub points: Vec<Spot>,
    pub lines: Vec<Line>,
    pub labels: Vec<Label>,
    /// Clockwise quarter turns that bring a seat's own side to the bottom; 0 for seats not listed.
    #[schema(value_type = HashMap<String, u8>)]
    pub quarter_turns: indexmap::IndexMap<Seat, u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PieceShape {
    Stone,
    Disc,
    Tile,
}

/// A point of the board.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Spot {
    #[schema(value_type = String)]
    pub id: Point,
    pub x: u8,
    pub y: u8,
    pub kind: SpotKind,
    /// The seat that sets up here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<Seat>,
    /// Its place in that seat's layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpotKind {
    Plain,
    /// Marked with a dot.
    Star,
    /// Marked with corner ticks.
    Cross,
    Post,
    Camp,
    Headquarters,
    Centre,
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Line {
    #[schema(value_type = String)]
    pub from: Point,
    #[schema(value_type = String)]
    pub to: Point,
    pub kind: LineKind,
    /// The `[x, y]` control point of a curved line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bend: Option<[u8; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Plain,
    Road,
    Rail,
}

/// Text printed on the board, centred on `x`, `y`.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Label {
    pub text: &'static str,
    pub x: f32,
    pub y: f32,
}

/// The eight symmetries of a square about the origin, the identity first.
pub const TURNS_AND_FLIPS: [fn([i32; 2]) -> [i32; 2]; 8] = [
    |[x, y]| [x, y],
    |[x, y]| [-x, y],
    |[x, y]| [x, -y],
    |[x, y]| [-x, -y],
    |[x, y]| [y, x],
    |[x, y]| [-y, x],
    |[x, y]| [y, -x],
    |[x, y]| [-y, -x],
];

/// A way to map a board onto itself that changes nothing in the game.
pub struct Symmetry(pub Box<dyn Fn(Point) -> Point + Send + Sync>);

impl Symmetry {
    /// For a board that runs from `a1`.
    pub fn of_square(size: u8) -> impl Iterator<Item = Self> {
        // In half points, so that an even board has a centre too.
        let span = i32::from(size) - 1;
        TURNS_AND_FLIPS.into_iter().map(move |map| {
            Self(Box::new(move |Point { column, row }| {
                let [x, y] = map([column, row - 1].map(|line| 2 * i32::from(line) - span)).map(|it| (it + span) / 2);
                Point::new(x as u8, y as u8 + 1)
            }))
        })
    }
}

impl Line {
    pub fn plain(from: Point, to: Point) -> Self {
        Self { from, to, kind: LineKind::Plain, bend: None }
    }
}

impl Geometry {
    /// A board of these points, as yet without lines.
    pub fn new(piece_shape: PieceShape, points: impl IntoIterator<Item = (Point, SpotKind)>) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        let top_row = points.iter().map(|(point, _)| point.row).max().unwrap_or(0);
        let points: Vec<_> = points
            .into_iter()
            .map(|(id, kind)| Spot { id, x: id.column, y: top_row - id.row, kind, home: None, slot: None })
            .collect();
        Self {
            width: points.iter().map(|spot| spot.x).max().unwrap_or(0),
            height: points.iter().map(|spot| spot.y).max().unwrap_or(0),
            piece_shape,
            points,
            lines: Vec::new(),
            labels: Vec::new(),
            quarter_turns: indexmap::IndexMap::new(),
        }
    }

    pub fn spot(&self, point: Point) -> Option<&Spot> {
        self.points.iter().find(|spot| spot.id == point)
    }
}
