//! Seats and stations as one seat sees them, so that all four share their weights.

use crate::ai::junqi::belief::layouts::mirrored;
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::board::{HEADQUARTERS_SLOTS, SLOTS};
use crate::rules::junqi::{Field, Side, Station};

/// What a seat, or its home, is to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Own,
    /// The enemy that moves next, or the only one in a game for two.
    Next,
    Partner,
    Previous,
    /// It is out, or never played.
    Gone,
    /// Of a station in no home.
    Centre,
}

impl Relation {
    pub const COUNT: usize = 6;

    pub fn of(field: &Field, viewer: Side, side: Side) -> Self {
        match (side.index() + 4 - viewer.index()) % 4 {
            _ if !field.is_in[side.index()] => Self::Gone,
            0 => Self::Own,
            2 if field.has_teams => Self::Partner,
            3 => Self::Previous,
            _ => Self::Next,
        }
    }

    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Next | Self::Previous)
    }
}

/// One's own home, a partner's, a deserted one, and an enemy's before and after its flag is known.
const HOMES: usize = 5;
/// The centre is three deep, and folded down the middle.
pub const ZONES: usize = HOMES * SLOTS + 6;

pub struct Ground {
    viewer: Side,
    /// By home, and then for the centre.
    relations: [Relation; 5],
    /// By home: the first of its zones.
    firsts: [usize; 4],
    /// By home: whether it is seen in a mirror, to put its flag on the left.
    flips: [bool; 4],
}

impl Ground {
    /// `flags` are by side, where the viewer takes them to be.
    pub fn new(state: &Determinization, viewer: Side, flags: &[Station; 4]) -> Self {
        let mut ground = Self { viewer, relations: [Relation::Centre; 5], firsts: [0; 4], flips: [false; 4] };
        for (home, side) in Side::ALL.into_iter().enumerate() {
            ground.relations[home] = Relation::of(&state.world.field, viewer, side);
            ground.flips[home] = flags[home] != Station::home(side, HEADQUARTERS_SLOTS[0]);
            ground.firsts[home] = SLOTS
                * match ground.relations[home] {
                    Relation::Own => 0,
                    Relation::Partner => 1,
                    Relation::Gone | Relation::Centre => 2,
                    Relation::Next | Relation::Previous => 3 + usize::from(state.is_known_flag(flags[home])),
                };
        }
        ground
    }

    pub fn seat(&self, side: Side) -> Relation {
        self.relations[side.index()]
    }

    pub fn home(&self, station: Station) -> Relation {
        self.relations[station.index() / SLOTS]
    }

    /// A slot of `side`'s home, with its flag on the left.
    pub fn slot(&self, side: Side, slot: usize) -> usize {
        if self.flips[side.index()] { mirrored(slot) } else { slot }
    }

    /// Below [`ZONES`].
    pub fn zone(&self, station: Station) -> usize {
        if let Some((home, slot)) = station.slot() {
            return self.firsts[home.index()] + self.slot(home, slot);
        }
        let (column, row) = (station.index() % SLOTS % 3, station.index() % SLOTS / 3);
        let (depth, across) = [(row, column), (2 - column, row), (2 - row, column), (column, row)][self.viewer.index()];
        HOMES * SLOTS + 2 * depth + across % 2
    }
}
