//! Challenges, each with whoever pays for its game.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables};
use crate::community::{Challenge, ChallengeStatus, Sponsor};
use crate::session::{PlayerId, Timestamp};

const MOST_READ: u32 = 200;

fn challenge(row: &mut Row) -> StoreResult<(Challenge, Sponsor)> {
    Ok((row.json()?, row.json()?))
}

impl Tables<'_> {
    pub fn put_challenge(self, challenge: &Challenge, sponsor: &Sponsor) -> StoreResult<()> {
        let sql = "INSERT INTO challenges VALUES ($1, $2, $3, $4, $5, $6, $7)
                   ON CONFLICT (id) DO UPDATE SET is_open = $4, body = $7";
        let (Challenge { id, from, to, expires_at, .. }, is_open) =
            (challenge, challenge.status == ChallengeStatus::Open);
        self.execute(sql, &[id, from, to, &is_open, expires_at, &Json(sponsor), &Json(challenge)])
    }

    /// Only if it is from or to `player`.
    pub fn challenge(self, player: PlayerId, id: Uuid) -> StoreResult<Option<(Challenge, Sponsor)>> {
        let sql = "SELECT body, sponsor FROM challenges WHERE id = $2 AND $1 IN (challenger, challenged)";
        self.first(sql, &[&player, &id], challenge)
    }

    pub fn challenges_from(self, player: PlayerId) -> StoreResult<Vec<(Challenge, Sponsor)>> {
        self.all("SELECT body, sponsor FROM challenges WHERE challenger = $1 AND is_open", &[&player], challenge)
    }

    pub fn challenges_to(self, player: PlayerId) -> StoreResult<Vec<(Challenge, Sponsor)>> {
        let sql = "SELECT body, sponsor FROM challenges WHERE challenged = $1 AND is_open LIMIT $2";
        self.all(sql, &[&player, &MOST_READ], challenge)
    }

    /// Some of those that are stored as open, but have expired.
    pub fn lapsed_challenges(self, now: Timestamp) -> StoreResult<Vec<(Challenge, Sponsor)>> {
        let sql = "SELECT body, sponsor FROM challenges WHERE is_open = TRUE AND expires_at <= $1 LIMIT $2";
        self.all(sql, &[&now, &MOST_READ], challenge)
    }

    pub fn forget_challenges(self, expired_before: Timestamp) -> StoreResult<()> {
        self.execute("DELETE FROM challenges WHERE is_open = FALSE AND expires_at < $1", &[&expired_before])
    }
}
