//! Seeks, each with whoever pays for its game.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables};
use crate::community::{Seek, SeekStatus, Sponsor, Terms};
use crate::session::{App, PlayerId, Timestamp};

/// So that a wave of pairing takes a bounded time. The rest wait for the next.
const MOST_READ: u32 = 20_000;

fn seek(row: &mut Row) -> StoreResult<(Seek, Sponsor)> {
    Ok((row.json()?, row.json()?))
}

fn pool(app: App, terms: &Terms) -> String {
    format!("{app} {}", serde_json::json!(terms))
}

impl Tables<'_> {
    pub fn add_seek(self, seek: &Seek, sponsor: &Sponsor) -> StoreResult<()> {
        let Seek { id, player, terms, expires_at, .. } = seek;
        let sql = "INSERT INTO seeks VALUES ($1, $2, $3, TRUE, $4, $5, $6)";
        self.execute(sql, &[id, player, &pool(sponsor.app, terms), expires_at, &Json(sponsor), &Json(seek)])
    }

    /// Stores what became of a seek. Returns false, and changes nothing, if it was no longer open.
    pub fn close_seek(self, seek: &Seek) -> StoreResult<bool> {
        debug_assert_ne!(seek.status, SeekStatus::Open);
        let sql = "UPDATE seeks SET is_open = FALSE, body = $2 WHERE id = $1 AND is_open RETURNING id";
        self.exists(sql, &[&seek.id, &Json(seek)])
    }

    pub fn is_seek_open(self, id: Uuid) -> StoreResult<bool> {
        self.exists("SELECT 1 FROM seeks WHERE id = $1 AND is_open", &[&id])
    }

    pub fn seek(self, player: PlayerId, id: Uuid) -> StoreResult<Option<Seek>> {
        self.first("SELECT body FROM seeks WHERE id = $2 AND player = $1", &[&player, &id], Row::json)
    }

    pub fn open_seeks_of(self, player: PlayerId) -> StoreResult<Vec<Seek>> {
        self.all("SELECT body FROM seeks WHERE player = $1 AND is_open = TRUE", &[&player], Row::json)
    }

    pub fn pool(self, app: App, terms: &Terms, limit: u32) -> StoreResult<Vec<(Seek, Sponsor)>> {
        let sql = "SELECT body, sponsor FROM seeks WHERE pool = $1 AND is_open LIMIT $2";
        self.all(sql, &[&pool(app, terms), &limit], seek)
    }

    /// Those of every pool, the soonest to expire first.
    pub fn open_seeks(self) -> StoreResult<Vec<(Seek, Sponsor)>> {
        self.all(
            "SELECT body, sponsor FROM seeks WHERE is_open = TRUE ORDER BY expires_at LIMIT $1",
            &[&MOST_READ],
            seek,
        )
    }

    pub fn forget_seeks(self, expired_before: Timestamp) -> StoreResult<()> {
        self.execute("DELETE FROM seeks WHERE is_open = FALSE AND expires_at < $1", &[&expired_before])
    }
}
