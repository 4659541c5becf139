//! Games that are agreed, and whose sessions may not exist yet.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables};
use crate::community::Pairing;

impl Tables<'_> {
    pub fn add_pairing(self, pairing: &Pairing) -> StoreResult<()> {
        self.execute("INSERT INTO pairings VALUES ($1, $2)", &[&pairing.session, &Json(pairing)])
    }

    pub fn pairing(self, session: Uuid) -> StoreResult<Option<Pairing>> {
        self.first("SELECT body FROM pairings WHERE session = $1", &[&session], Row::json)
    }

    pub fn pairings(self, limit: u32) -> StoreResult<Vec<Pairing>> {
        self.all("SELECT body FROM pairings LIMIT $1", &[&limit], Row::json)
    }

    /// Returns whether it was still there.
    pub fn delete_pairing(self, session: Uuid) -> StoreResult<bool> {
        self.exists("DELETE FROM pairings WHERE session = $1 RETURNING session", &[&session])
    }
}
