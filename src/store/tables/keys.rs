//! Apps' keys, and the AI time that each has used.

use super::values::Json;
use super::{StoreResult, Tables};
use crate::community::Key;
use crate::session::{KeyId, Timestamp, TokenHash};

pub struct KeyRow {
    pub key: Key,
    pub hash: TokenHash,
    pub created_at: Timestamp,
    /// On the day asked about.
    pub ai_ms: u64,
}

impl Tables<'_> {
    pub fn add_key(self, key: &Key, hash: TokenHash, now: Timestamp) -> StoreResult<()> {
        self.execute("INSERT INTO keys VALUES ($1, $2, $3, NULL, 0, 0, $4)", &[&key.id, &hash, &now, &Json(key)])
    }

    pub fn revoke_key(self, id: KeyId, now: Timestamp) -> StoreResult<()> {
        self.execute("UPDATE keys SET revoked_at = $2 WHERE id = $1", &[&id, &now])
    }

    /// Those that are not revoked, oldest first.
    pub fn keys(self, day: i64) -> StoreResult<Vec<KeyRow>> {
        let sql = "SELECT body, hash, created_at, CASE WHEN day = $1 THEN ai_ms ELSE 0 END FROM keys
                   WHERE revoked_at IS NULL ORDER BY created_at";
        self.all(sql, &[&day], |row| {
            let (key, hash, created_at) = (row.json()?, row.take()?, row.take()?);
            Ok(KeyRow { key, hash, created_at, ai_ms: row.take::<i64>()? as u64 })
        })
    }

    pub fn charge_key(self, id: KeyId, day: i64, ai_ms: u64) -> StoreResult<()> {
        let sql = "UPDATE keys SET ai_ms = CASE WHEN day = $2 THEN ai_ms ELSE 0 END + $3, day = $2
                   WHERE id = $1 AND day <= $2";
        self.execute(sql, &[&id, &day, &(ai_ms as i64)])
    }
}
