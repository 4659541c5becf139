//! What one seat knows: the public history and the ranks that it may see.

use super::{Action, Field, Fight, Kind, PieceId, Side, Station};

/// Holds no hidden rank, so nothing built from it can leak one.
#[derive(Debug, Clone, PartialEq)]
pub struct Observation {
    pub side: Side,
    pub start: Field,
    /// Whether `start` came from layouts, so that every piece stood where it was set up.
    pub from_layouts: bool,
    pub history: Vec<Step>,
    pub field: Field,
    /// By piece.
    pub known: [Option<Kind>; PieceId::COUNT],
}

/// One action, as everyone saw it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub side: Side,
    pub action: Action,
    pub piece: Option<PieceId>,
    /// Whether only an engineer could have made the move.
    pub turned_corner: bool,
    pub fight: Option<Fight>,
}

impl Step {
    pub fn stations(&self) -> Option<(Station, Station)> {
        match self.action {
            Action::Move { from, to } => Some((from, to)),
            _ => None,
        }
    }
}
