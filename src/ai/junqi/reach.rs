//! Who is within reach of each station: one road away, or the first piece along a line.

use std::ops::{BitAnd, BitOr, Sub};

use super::terrain::TERRAIN;
use crate::rules::junqi::{ARMY, Field, PieceId, Side, Station};

/// A set of pieces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pieces(u128);

impl Pieces {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << PieceId::COUNT) - 1);

    pub fn only(piece: PieceId) -> Self {
        Self(1 << piece.index())
    }

    pub fn army(side: Side) -> Self {
        Self(((1 << ARMY) - 1) << (side.index() * ARMY))
    }

    pub fn team(field: &Field, side: Side) -> Self {
        Self::army(side) | Self::army(if field.has_teams { side.opposite() } else { side })
    }

    pub fn has(self, piece: PieceId) -> bool {
        self.0 >> piece.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, piece: PieceId) {
        *self = *self | Self::only(piece);
    }
}

impl Iterator for Pieces {
    type Item = PieceId;

    fn next(&mut self) -> Option<PieceId> {
        let piece = (self.0 != 0).then(|| PieceId::at(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(piece)
    }

    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl BitOr for Pieces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Pieces {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Pieces {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// It knows nothing of ranks, so it counts mines and flags too, and no engineer's turns.
pub struct Reach<'a> {
    field: &'a Field,
    /// By station.
    pieces: [Pieces; Station::COUNT],
}

impl<'a> Reach<'a> {
    /// Sweeps every line both ways, which is quicker than a walk from each piece since no branch depends on the field.
    pub fn new(field: &'a Field) -> Self {
        let (mut occupants, mut pieces) = ([Pieces::NONE; Station::COUNT], [Pieces::NONE; Station::COUNT]);
        for station in Station::all() {
            occupants[station.index()] = field.occupant(station).map_or(Pieces::NONE, Pieces::only);
        }
        let mut see = |station: &Station, seen: Pieces| pieces[station.index()] = pieces[station.index()] | seen;
        for (one, other) in &TERRAIN.roads {
            see(one, occupants[other.index()]);
            see(other, occupants[one.index()]);
        }
        let mut pass = |behind: Pieces, station: &Station| {
            see(station, behind);
            let here = occupants[station.index()];
            std::hint::select_unpredictable(here.is_empty(), behind, here)
        };
        for line in &TERRAIN.lines {
            line.iter().fold(Pieces::NONE, &mut pass);
            line.iter().rfold(Pieces::NONE, &mut pass);
        }
        Self { field, pieces }
    }

    pub fn of(&self, station: Station) -> Pieces {
        self.pieces[station.index()]
    }

    /// Those of `wanted` within reach of `to` once a piece has come to it `from` another station, and so no longer blocks
    /// the line. It may include that piece.
    pub fn after(&self, from: Station, to: Station, wanted: Pieces) -> Pieces {
        let (terrain, mut found) = (&*TERRAIN, self.of(to) & wanted);
        let lines = terrain.lines_through(from) & terrain.lines_through(to);
        if lines != 0 {
            for (piece, station) in self.placed(self.of(from) & wanted) {
                if terrain.lines_through(station) & lines != 0 && station != to {
                    found.insert(piece);
                }
            }
        }
        found
    }

    /// Each with its station.
    pub fn placed(&self, pieces: Pieces) -> impl Iterator<Item = (PieceId, Station)> + use<'a> {
        let field = self.field;
        pieces.filter_map(move |piece| Some((piece, field.station(piece)?)))
    }
}
