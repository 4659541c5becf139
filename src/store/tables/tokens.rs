//! Players' tokens, as hashes.

use uuid::Uuid;

use super::{StoreResult, Tables};
use crate::community::Pass;
use crate::session::{PlayerId, Timestamp, TokenHash};

impl Tables<'_> {
    pub fn add_token(self, hash: TokenHash, pass: Pass, now: Timestamp) -> StoreResult<()> {
        let sql = "INSERT INTO tokens VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        self.execute(sql, &[&hash, &pass.id, &pass.player, &pass.key, &now])
    }

    /// With whether its player is banned.
    pub fn pass(self, hash: TokenHash) -> StoreResult<Option<(Pass, bool)>> {
        let sql = "SELECT tokens.id, player, app, issuer, is_banned FROM tokens JOIN players ON players.id = player
                   WHERE hash = $1";
        self.first(sql, &[&hash], |row| {
            Ok((Pass { id: row.take()?, player: row.take()?, app: row.take()?, key: row.take()? }, row.take()?))
        })
    }

    /// Each one's id and when it was issued, newest first.
    pub fn tokens(self, player: PlayerId) -> StoreResult<Vec<(Uuid, Timestamp)>> {
        let sql = "SELECT id, created_at FROM tokens WHERE player = $1 ORDER BY created_at DESC";
        self.all(sql, &[&player], |row| Ok((row.take()?, row.take()?)))
    }

    pub fn delete_token(self, player: PlayerId, id: Uuid) -> StoreResult<()> {
        self.execute("DELETE FROM tokens WHERE player = $1 AND id = $2", &[&player, &id])
    }
}
