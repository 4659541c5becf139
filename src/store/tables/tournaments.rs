//! Tournaments, and who is missing from each.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables};
use crate::community::Sponsor;
use crate::community::tournament::{Tournament, TournamentStatus};
use crate::session::{App, PlayerId, Timestamp};

#[derive(Debug, Clone, Copy, Default)]
pub struct TournamentQuery {
    /// Whether those that are not public are wanted too.
    pub is_complete: bool,
    /// Only those numbered below this.
    pub before: Option<i64>,
    pub limit: u32,
}

impl Tables<'_> {
    /// It is due at once if it is running, since any change may give it something to do.
    pub fn put_tournament(self, tournament: &Tournament, now: Timestamp) -> StoreResult<()> {
        let sql = "INSERT INTO tournaments
                   VALUES ($1, (SELECT coalesce(max(number), 0) + 1 FROM tournaments), $2, $3, $4, $5, $6, $7, $8)
                   ON CONFLICT (id) DO UPDATE SET status = $4, updated_at = $5, due_at = $6, body = $8";
        let Tournament { id, sponsor, status, regulations, .. } = tournament;
        let due_at = match status {
            TournamentStatus::Open => tournament.starts_at,
            TournamentStatus::Running => Some(now),
            TournamentStatus::Finished => None,
        };
        let (is_public, status) = (regulations.terms.public, <&str>::from(status));
        self.execute(sql, &[id, &sponsor.app, &is_public, &status, &now, &due_at, &Json(sponsor), &Json(tournament)])
    }

    pub fn set_tournament_due(self, id: Uuid, due_at: Option<Timestamp>) -> StoreResult<()> {
        self.execute("UPDATE tournaments SET due_at = $2 WHERE id = $1", &[&id, &due_at])
    }

    pub fn tournament(self, id: Uuid) -> StoreResult<Option<Tournament>> {
        self.first("SELECT body FROM tournaments WHERE id = $1", &[&id], Row::json)
    }

    /// Newest first, each with its number.
    pub fn tournament_ids(self, app: App, query: TournamentQuery) -> StoreResult<Vec<(i64, Uuid)>> {
        let sql = "SELECT number, id FROM tournaments WHERE app = $1 AND (is_public OR $2) AND number < $3
                   ORDER BY number DESC LIMIT $4";
        let before = query.before.unwrap_or(i64::MAX);
        self.all(sql, &[&app, &query.is_complete, &before, &query.limit], |row| Ok((row.take()?, row.take()?)))
    }

    pub fn count_unfinished_tournaments(self, sponsor: &Sponsor) -> StoreResult<usize> {
        let sql = "SELECT id FROM tournaments WHERE sponsor = $1 AND status <> 'finished'";
        Ok(self.all(sql, &[&Json(sponsor)], |_| Ok(()))?.len())
    }

    /// Those whose time has come, or that have a game whose end is not recorded.
    pub fn due_tournaments(self, now: Timestamp) -> StoreResult<Vec<Uuid>> {
        let ended = super::tournament_games::ENDED;
        self.all(
            &format!("SELECT id FROM tournaments WHERE due_at <= $1 UNION SELECT tournament {ended}"),
            &[&now],
            Row::take,
        )
    }

    /// Some of those that have had `status`, and no change, since before `time`.
    pub fn stale_tournaments(self, status: TournamentStatus, time: Timestamp) -> StoreResult<Vec<Uuid>> {
        let sql = "SELECT id FROM tournaments WHERE status = $1 AND updated_at < $2 AND due_at IS NULL LIMIT 1000";
        self.all(sql, &[&<&str>::from(status), &time], Row::take)
    }

    pub fn delete_tournament(self, id: Uuid) -> StoreResult<()> {
        self.forget_absentees(id)?;
        self.execute("DELETE FROM tournament_games WHERE tournament = $1", &[&id])?;
        self.execute("DELETE FROM tournaments WHERE id = $1", &[&id])
    }

    pub fn add_absentee(self, tournament: Uuid, player: PlayerId, since: Timestamp) -> StoreResult<()> {
        self.execute(
            "INSERT INTO absentees VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            &[&tournament, &player, &since],
        )
    }

    pub fn absentees_of(self, tournament: Uuid) -> StoreResult<Vec<PlayerId>> {
        self.all("SELECT player FROM absentees WHERE tournament = $1", &[&tournament], Row::take)
    }

    /// Each with its tournament, and since when.
    pub fn absentees(self) -> StoreResult<Vec<(Uuid, PlayerId, Timestamp)>> {
        self.all("SELECT * FROM absentees", &[], |row| Ok((row.take()?, row.take()?, row.take()?)))
    }

    pub fn forget_absentee(self, tournament: Uuid, player: PlayerId) -> StoreResult<()> {
        self.execute("DELETE FROM absentees WHERE tournament = $1 AND player = $2", &[&tournament, &player])
    }

    pub fn forget_absentees(self, tournament: Uuid) -> StoreResult<()> {
        self.execute("DELETE FROM absentees WHERE tournament = $1", &[&tournament])
    }
}
