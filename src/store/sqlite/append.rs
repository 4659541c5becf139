//! Adding events to logs, inside the writer's transaction.

use rusqlite::{CachedStatement, Connection, OptionalExtension, Result, params};

use crate::session::{Status, Timestamp};
use crate::store::{Commit, Head, Listing, StoreError, StoreResult, codec};

/// Never 0, which stands for no work.
pub fn hour_of(time: Timestamp) -> i64 {
    (time.0 / 3_600_000).max(1)
}

/// Holds the statements that every move needs, so that a group looks them up once.
pub struct Appender<'a> {
    connection: &'a Connection,
    find: CachedStatement<'a>,
    advance: CachedStatement<'a>,
    insert: CachedStatement<'a>,
}

impl<'a> Appender<'a> {
    pub fn new(connection: &'a Connection) -> Result<Self> {
        Ok(Self {
            connection,
            find: connection.prepare_cached("SELECT number, seq, updated_at, due_hour FROM sessions WHERE id = ?1")?,
            // Naming a column rewrites its indexes, so a plain move names only those that have none.
            advance: connection.prepare_cached("UPDATE sessions SET seq = ?2, updated_at = ?3 WHERE number = ?1")?,
            insert: connection.prepare_cached("INSERT INTO events VALUES (?1, ?2, ?3)")?,
        })
    }

    /// A conflict is found before anything is written, so it leaves the rest of the group alone.
    pub fn append(&mut self, commit: &Commit) -> Result<StoreResult<()>> {
        let row: Option<(i64, u32, i64, i64)> = self.find.query_row([commit.id], |row| row.try_into()).optional()?;
        let (number, old_due_hour) = match (row, &commit.listing) {
            (Some((number, seq, at, old_due_hour)), _) if commit.after == (Head { seq, at: Timestamp(at) }) => {
                (number, old_due_hour)
            }
            (None, Some(Listing { public, summary })) if commit.after == Head::EMPTY => {
                let mut create = self.connection.prepare_cached(
                    "INSERT INTO sessions (id, seq, updated_at, due_hour, game, public, status, summary) VALUES (?1, 0, 0, 0, ?2, ?3, '', '')",
                )?;
                (create.insert(params![commit.id, summary.game, public])?, 0)
            }
            _ => return Ok(Err(StoreError::Conflict)),
        };
        let Head { seq, at: Timestamp(updated_at) } = commit.head();
        self.advance.execute(params![number, seq, updated_at])?;
        let due_hour = commit.due_at.map_or(0, hour_of);
        if due_hour != old_due_hour {
            self.connection
                .prepare_cached("UPDATE sessions SET due_hour = ?2 WHERE number = ?1")?
                .execute(params![number, due_hour])?;
        }
        if let Some(Listing { summary, .. }) = &commit.listing {
            let ended_at = (summary.status == Status::Finished).then_some(updated_at);
            self.connection
                .prepare_cached("UPDATE sessions SET status = ?2, ended_at = ?3, summary = ?4 WHERE number = ?1")?
                .execute(params![number, <&str>::from(summary.status), ended_at, codec::encode(summary)])?;
        }
        for (seq, event) in (commit.after.seq + 1..).zip(&commit.events) {
            self.insert.execute(params![number, seq, codec::encode(event)])?;
        }
        Ok(Ok(()))
    }
}
