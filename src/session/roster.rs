//! The names of the players at a table. No log or listing holds them, so renaming or deleting a player changes one row.

use std::sync::Arc;

use super::view::Seats;
use super::{PlayerId, Session};

/// What a table knows of a player.
#[derive(Debug, Clone, PartialEq)]
pub struct Card {
    pub id: PlayerId,
    pub name: String,
    pub is_banned: bool,
}

/// A player who is missing from it has been deleted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster(Arc<[Card]>);

impl FromIterator<Card> for Roster {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().collect())
    }
}

impl Roster {
    pub fn card(&self, id: PlayerId) -> Option<&Card> {
        self.0.iter().find(|card| card.id == id)
    }

    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.0.iter()
    }

    /// Gives each player's seat its name. A deleted player's is left with no name and no id.
    pub fn name(&self, seats: &mut Seats) {
        for seat in seats.values_mut() {
            let Some(id) = seat.player else { continue };
            (seat.player, seat.name) = self.card(id).map(|card| (id, card.name.clone())).unzip();
        }
    }
}

impl Session {
    /// By place.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> {
        self.players.iter().filter_map(|player| player.id)
    }

    pub fn set_roster(&mut self, roster: Roster) {
        self.roster = roster;
    }
}
