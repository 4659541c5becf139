//! Pictures of a view, drawn from the game's geometry with the viewer's side at the bottom.

mod svg;
mod text;

pub use self::svg::svg;
pub use self::text::text;
use crate::rules::geometry::Geometry;
use crate::rules::{Config, Piece, PieceSpec, Point, Reason, Spec};
use crate::session::View;

/// Built from a view alone, so that it can show nothing that the view does not.
pub struct Picture {
    spec: &'static Spec,
    geometry: Geometry,
    view: View,
    quarter_turns: u8,
}

type Place = (f32, f32);

impl Picture {
    pub fn new(config: &Config, view: View) -> Self {
        let geometry = config.geometry();
        let quarter_turns = view.you.and_then(|seat| geometry.quarter_turns.get(&seat).copied()).unwrap_or(0);
        Self { spec: config.spec, geometry, view, quarter_turns }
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

    /// The labels along the bottom and down the left, each with its `x` or `y`.
    fn coordinates(&self) -> [Vec<(f32, String)>; 2] {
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

    fn kind(&self, piece: Piece) -> Option<&'static PieceSpec> {
        self.spec.pieces.iter().find(|kind| Some(kind.id) == piece.piece)
    }

    /// What is written on a piece; nothing if it is plain or hidden.
    fn face(&self, piece: Piece) -> &'static str {
        let seat = self.spec.seats.iter().position(|seat| *seat == piece.seat).unwrap_or(0);
        self.kind(piece).and_then(|kind| kind.faces.get(seat).or(kind.faces.first())).unwrap_or(&"")
    }

    /// One line on how the game stands. It holds no text of a player's own.
    fn caption(&self) -> String {
        let state = &self.view.state;
        let standing = match (&state.result, state.to_move.first()) {
            (Some(result), _) if result.reason == Reason::Aborted => "aborted".into(),
            (Some(result), _) if result.winners.is_empty() => format!("drawn ({})", result.reason),
            (Some(result), _) => format!("won by {} ({})", itertools::join(&result.winners, " and "), result.reason),
            (None, Some(mover)) => format!("{mover} to move"),
            (None, None) => self.view.status.to_string(),
        };
        let last = state.moves.last().map(|text| format!(", last move {text}")).unwrap_or_default();
        format!("{}, ply {}{last}: {standing}", self.spec.names.en, state.ply)
    }
}
