//! Pictures of a game, drawn from its geometry. `art` says what things look like, and each format writes that its way.

mod art;
mod gif;
mod glyphs;
mod painter;
mod png;
mod raster;
mod shape;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use self::gif::gif;
pub use self::png::png;
pub use self::svg::svg;
pub use self::text::text;
use crate::rules::geometry::Geometry;
use crate::rules::{Config, Moment, Notation, Piece, PieceSpec, Point, Reason, Seat, Spec};
use crate::session::{State, Status};

/// Built from one viewer's state alone, so that it can show nothing that the view does not.
pub struct Picture {
    spec: &'static Spec,
    geometry: Geometry,
    moment: Moment,
    pub ply: usize,
    caption: String,
    quarter_turns: u8,
    width: Option<u16>,
    coordinates: Coordinates,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    /// The seat at the bottom.
    pub side: Option<Seat>,
    /// In pixels. There must be room for a few to each point.
    pub width: Option<u16>,
    pub coordinates: Coordinates,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, utoipa::ToSchema, strum::EnumIter, strum::IntoStaticStr)]
#[schema(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Coordinates {
    #[default]
    Letters,
    Chinese,
    None,
}

impl Coordinates {
    pub fn suit(self, spec: &Spec) -> bool {
        self != Self::Chinese || spec.notations.contains(&Notation::Chinese)
    }
}

type Place = (f32, f32);
/// The labels along an edge, each with its `x` or `y`.
type Edge = Vec<(f32, String)>;

impl Picture {
    pub fn new(config: &Config, state: State, status: Status, Style { side, width, coordinates }: Style) -> Self {
        let (spec, geometry) = (config.spec, config.geometry());
        let quarter_turns = side.and_then(|seat| geometry.quarter_turns.get(&seat).copied()).unwrap_or(0);
        let caption = caption(spec, &state, status);
        let moment = Moment { board: state.board, last_move_points: state.last_move_points };
        Self { spec, geometry, moment, ply: state.ply, caption, quarter_turns, width, coordinates }
    }

    /// The largest `x` and `y` once the board is turned.
    fn extent(&self) -> Place {
        let (width, height) = (self.geometry.width.into(), self.geometry.height.into());
        if self.quarter_turns.is_multiple_of(2) { (width, height) } else { (height, width) }
    }

    fn turned(&self, (x, y): Place) -> Place {
        let (width, height) = (f32::from(self.geometry.width), f32::from(self.geometry.height));
        [(x, y), (height - y, x), (width - x, height - y), (y, width - x)][usize::from(self.quarter_turns % 4)]
    }

    fn place(&self, point: Point) -> Place {
        self.geometry.spot(point).map_or((0.0, 0.0), |spot| self.turned((spot.x.into(), spot.y.into())))
    }

    /// The points' names, along the bottom and down the left.
    fn letters(&self) -> [Edge; 2] {
        let mut edges = [Vec::new(), Vec::new()];
        for spot in &self.geometry.points {
            let mut names = [spot.id.letter().to_string(), spot.id.row.to_string()];
            names.rotate_left(usize::from(self.quarter_turns % 2));
            let (x, y) = self.place(spot.id);
            for (edge, label) in edges.iter_mut().zip([x, y].into_iter().zip(names)) {
                edge.extend((!edge.contains(&label)).then_some(label));
            }
        }
        edges
    }

    /// The files as Chinese notation counts them, along the bottom and the top: each side from its own right.
    fn files(&self) -> [Edge; 2] {
        let mut numerals = ["一二三四五六七八九", "123456789"];
        numerals.rotate_left(usize::from(self.quarter_turns == 2));
        let [near, far] = numerals.map(|numerals| numerals.chars().map(String::from));
        [near.rev().collect::<Vec<_>>(), far.collect()].map(|names| (0_u8..).map(f32::from).zip(names).collect())
    }

    fn kind(&self, piece: Piece) -> Option<&'static PieceSpec> {
        self.spec.pieces.iter().find(|kind| Some(kind.id) == piece.piece)
    }

    /// What is written on a piece; nothing if it is plain or hidden.
    fn face(&self, piece: Piece) -> &'static str {
        let seat = self.spec.seats.iter().position(|seat| *seat == piece.seat).unwrap_or(0);
        self.kind(piece).and_then(|kind| kind.faces.get(seat).or(kind.faces.first())).unwrap_or(&"")
    }
}

/// One line on how the game stands. It holds no text of a player's own.
fn caption(spec: &Spec, state: &State, status: Status) -> String {
    let standing = match (&state.result, state.to_move.first()) {
        (Some(result), _) if result.reason == Reason::Aborted => "aborted".into(),
        (Some(result), _) if result.winners.is_empty() => format!("drawn ({})", result.reason),
        (Some(result), _) => format!("won by {} ({})", itertools::join(&result.winners, " and "), result.reason),
        (None, Some(mover)) => format!("{mover} to move"),
        (None, None) => status.to_string(),
    };
    let last = state.moves.last().map(|text| format!(", last move {text}")).unwrap_or_default();
    format!("{}, ply {}{last}: {standing}", spec.names.en, state.ply)
}
