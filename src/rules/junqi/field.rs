//! What everyone can see: which piece stands where, whose turn it is, and the counters.

use arrayvec::ArrayVec;

use super::board::NETWORK;
use super::{Action, PieceId, Side, Station};

/// The quiet moves in a row that may be played; the next one draws.
pub const NO_BATTLE_LIMIT: u16 = 70;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    occupants: [Option<PieceId>; Station::COUNT],
    stations: [Option<Station>; PieceId::COUNT],
    pub is_in: [bool; 4],
    pub flag_revealed: [bool; 4],
    pub passes: [u8; 4],
    /// Moves since the last battle.
    pub quiet: u16,
    pub turn: Side,
    /// Opposite seats are partners, except in the two-player game.
    pub has_teams: bool,
}

impl Field {
    pub fn new(has_teams: bool, turn: Side) -> Self {
        Self {
            occupants: [None; Station::COUNT],
            stations: [None; PieceId::COUNT],
            is_in: [false; 4],
            flag_revealed: [false; 4],
            passes: [0; 4],
            quiet: 0,
            turn,
            has_teams,
        }
    }

    /// The sides that started the game.
    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        Side::ALL.into_iter().step_by(if self.has_teams { 1 } else { 2 })
    }

    pub fn occupant(&self, station: Station) -> Option<PieceId> {
        self.occupants[station.index()]
    }

    /// The piece that an action attacks.
    pub fn target(&self, action: Action) -> Option<PieceId> {
        action.stations().and_then(|(_, to)| self.occupant(to))
    }

    pub fn station(&self, piece: PieceId) -> Option<Station> {
        self.stations[piece.index()]
    }

    pub fn pieces(&self, side: Side) -> impl Iterator<Item = (PieceId, Station)> + '_ {
        PieceId::army(side).filter_map(|piece| Some((piece, self.station(piece)?)))
    }

    pub fn put(&mut self, piece: PieceId, station: Station) {
        self.occupants[station.index()] = Some(piece);
        self.stations[piece.index()] = Some(station);
    }

    pub fn lift(&mut self, piece: PieceId) {
        if let Some(station) = self.stations[piece.index()].take() {
            self.occupants[station.index()] = None;
        }
    }

    /// Puts a side out, with all its pieces.
    pub fn withdraw(&mut self, side: Side) {
        self.is_in[side.index()] = false;
        PieceId::army(side).for_each(|piece| self.lift(piece));
    }

    pub fn are_allies(&self, one: Side, other: Side) -> bool {
        one == other || (self.has_teams && one.opposite() == other)
    }

    /// A side of the winning team, once the other is out.
    pub fn winner(&self) -> Option<Side> {
        let mut remaining = Side::ALL.into_iter().filter(|side| self.is_in[side.index()]);
        let first = remaining.next()?;
        remaining.all(|side| self.are_allies(first, side)).then_some(first)
    }

    pub fn is_drawn(&self) -> bool {
        self.quiet > NO_BATTLE_LIMIT
    }

    pub fn can_enter(&self, side: Side, station: Station) -> bool {
        self.occupant(station).is_none_or(|other| !self.are_allies(side, other.side()) && !station.is_camp())
    }

    /// Any move starts with a step that would be a move by itself, so the rank does not matter here.
    pub fn can_leave(&self, side: Side, from: Station) -> bool {
        !from.is_headquarters() && NETWORK.neighbours(from).any(|to| self.can_enter(side, to))
    }

    /// Where a movable piece of `side` can go from `from`.
    #[inline(always)]
    pub fn destinations(&self, side: Side, from: Station, is_engineer: bool) -> ArrayVec<Station, 80> {
        let mut reached = ArrayVec::new();
        if from.is_headquarters() {
            return reached;
        }
        let network = &*NETWORK;
        let mut seen = [false; Station::COUNT];
        seen[from.index()] = true;
        let mut reach = |reached: &mut ArrayVec<Station, 80>, to: Station| {
            if !std::mem::replace(&mut seen[to.index()], true) && self.can_enter(side, to) {
                reached.push(to);
            }
        };
        if is_engineer {
            network.rails[from.index()].iter().for_each(|to| reach(&mut reached, *to));
            let mut next = 0;
            while let Some(&via) = reached.get(next) {
                next += 1;
                if self.occupant(via).is_none() {
                    network.rails[via.index()].iter().for_each(|to| reach(&mut reached, *to));
                }
            }
        } else {
            for ray in &network.rays[from.index()] {
                for to in ray {
                    reach(&mut reached, *to);
                    if self.occupant(*to).is_some() {
                        break;
                    }
                }
            }
        }
        network.roads[from.index()].iter().for_each(|to| reach(&mut reached, *to));
        reached
    }
}
