//! Requests that came with an `Idempotency-Key`.

use super::{StoreResult, Tables};
use crate::session::Timestamp;

type Bytes = [u8; 32];

impl Tables<'_> {
    /// Records a request unless one has its `id`, and returns the digest and the salt of whichever came first.
    pub fn note_request(self, id: Bytes, digest: Bytes, salt: Bytes, now: Timestamp) -> StoreResult<(Bytes, Bytes)> {
        self.execute(
            "INSERT INTO requests VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            &[&id, &digest, &salt, &now],
        )?;
        let sql = "SELECT digest, salt FROM requests WHERE id = $1";
        Ok(self.first(sql, &[&id], |row| Ok((row.take()?, row.take()?)))?.unwrap_or((digest, salt)))
    }

    pub fn forget_request(self, id: Bytes) -> StoreResult<()> {
        self.execute("DELETE FROM requests WHERE id = $1", &[&id])
    }

    pub fn forget_requests(self, before: Timestamp) -> StoreResult<()> {
        self.execute("DELETE FROM requests WHERE at < $1", &[&before])
    }
}
