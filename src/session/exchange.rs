//! Players who exchange seats, as under Gomoku's opening rules.
//!
//! A player's *place* never changes, so its clock, its presence and its sockets need not move. Only the seat's name
//! does. Whatever outlives a move knows a player by its *origin*: the seat that it began in.

use super::Session;
use crate::rules::{Seat, Viewer};

impl Session {
    /// Whether each player has the seat that the other began in.
    pub fn is_exchanged(&self) -> bool {
        self.players[0].seat != self.referee.seats()[0]
    }

    /// The seat that the player now in `seat` began in.
    pub fn origin(&self, seat: Seat) -> Seat {
        self.referee.seats()[self.place(seat)]
    }

    /// Where the player who began in `origin` sits now.
    pub fn seat_of(&self, origin: Seat) -> Seat {
        self.referee.seats().iter().position(|seat| *seat == origin).map_or(origin, |place| self.players[place].seat)
    }

    pub fn viewer_of(&self, origin: Viewer) -> Viewer {
        origin.seat().map_or(origin, |origin| Viewer::Seat(self.seat_of(origin)))
    }

    /// After a move or an undo, before which the referee's word was `was_exchanged`.
    pub(super) fn follow_exchange(&mut self, was_exchanged: bool) {
        if let [one, other] = &mut self.players[..]
            && self.referee.is_exchanged() != was_exchanged
        {
            std::mem::swap(&mut one.seat, &mut other.seat);
        }
    }
}
