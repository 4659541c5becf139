//! Who is at the table. The service knows who has a socket; the session says what follows from that.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Session, Timestamp};
use crate::rules::Seat;

/// Ordered so that the greater of two reports is the one to believe.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whereabouts {
    #[default]
    Unseen,
    /// When its last socket closed.
    Left(Timestamp),
    Connected,
}

/// By place.
pub type Attendance = [Whereabouts; 4];

/// How a person last acted: by a move, or by taking the seat.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub at: Timestamp,
    pub was_connected: bool,
}

/// The part of a view that no event carries.
#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
pub struct Presence {
    /// The seats that have a socket open.
    pub connected: Vec<Seat>,
    /// The person to move has left a clocked game, which can be claimed from this time on.
    #[schema(required)]
    pub claimable_at: Option<Timestamp>,
}

impl Session {
    pub fn presence(&self, attendance: Attendance) -> Presence {
        let connected = self.players.iter().zip(attendance).filter(|(_, found)| *found == Whereabouts::Connected);
        Presence {
            connected: connected.map(|(player, _)| player.seat).collect(),
            claimable_at: self.claimable_at(attendance),
        }
    }

    /// Only someone who used a socket can be seen to leave: a program that plays by requests alone never does.
    pub(super) fn claimable_at(&self, attendance: Attendance) -> Option<Timestamp> {
        let absence_ms = self.grace.absence_ms(self.control?)?;
        let place = self.place(self.mover()?);
        let (last, turn_began) = (self.sightings[place], self.waiting_since.max(self.resumed_at));
        let absent_since = match attendance[place] {
            Whereabouts::Left(at) if at >= last.at => at.max(turn_began),
            Whereabouts::Left(_) | Whereabouts::Unseen if last.was_connected => turn_began,
            _ => return None,
        };
        Some(absent_since.plus(absence_ms))
    }
}
