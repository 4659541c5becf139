//! What one seat knows: the public history and the ranks that it may see.

use super::{Action, Field, Fight, Kind, PieceId, Side};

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
    /// By side: whether it was still in afterwards.
    pub remaining: [bool; 4],
}

impl Step {
    /// Moves the pieces as this step did. The turn and the counters stay as they are.
    pub fn replay(&self, field: &mut Field) {
        if let (Some(piece), Some((_, to))) = (self.piece, self.action.stations()) {
            field.lift(piece);
            self.fight.iter().filter(|fight| fight.battle.defender_dies()).for_each(|fight| field.lift(fight.defender));
            if self.fight.is_none_or(|fight| !fight.battle.attacker_dies()) {
                field.put(piece, to);
            }
        }
        for side in Side::ALL {
            if field.is_in[side.index()] && !self.remaining[side.index()] {
                field.withdraw(side);
            }
        }
    }
}
