//! Adding events to logs, inside the writer's transaction.

use rusqlite::{CachedStatement, Connection, OptionalExtension, Result, params};

use super::follow;
use crate::session::{Status, Timestamp};
use crate::store::{Commit, Following, Head, Listing, StoreError, StoreResult, codec};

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
            advance: connection.prepare_cached("UPDATE sessions SET seq = ?2, updated_at = ?3, ply = ?4, awaited = ?5, deadline = ?6 WHERE number = ?1")?,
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
            (None, Some(listing)) if commit.after == Head::EMPTY => (self.create_row(commit, listing)?, 0),
            _ => return Ok(Err(StoreError::Conflict)),
        };
        self.update_row(number, commit)?;
        let due_hour = commit.due_at.map_or(0, hour_of);
        if due_hour != old_due_hour {
            self.connection
                .prepare_cached("UPDATE sessions SET due_hour = ?2 WHERE number = ?1")?
                .execute(params![number, due_hour])?;
        }
        for (seq, event) in (commit.after.seq + 1..).zip(&commit.events) {
            self.insert.execute(params![number, seq, codec::encode(event)])?;
        }
        Ok(Ok(()))
    }

    /// Stores all but the events of a commit that another store has taken.
    pub fn mirror(&mut self, commit: &Commit) -> Result<()> {
        let number = match (self.find.query_row([commit.id], |row| row.get(0)).optional()?, &commit.listing) {
            (Some(number), _) => number,
            (None, Some(listing)) => self.create_row(commit, listing)?,
            (None, None) => return Ok(()),
        };
        self.update_row(number, commit)
    }

    fn create_row(&self, commit: &Commit, Listing { public, summary }: &Listing) -> Result<i64> {
        let sql = "INSERT INTO sessions (id, seq, updated_at, due_hour, app, game, public, status, summary)
                   VALUES (?1, 0, 0, 0, ?2, ?3, ?4, '', '')";
        self.connection.prepare_cached(sql)?.insert(params![commit.id, commit.app, summary.game, public])
    }

    fn update_row(&mut self, number: i64, commit: &Commit) -> Result<()> {
        let (Head { seq, at }, [ply, awaited, deadline]) = (commit.head(), Following::progress(&commit.following));
        self.advance.execute(params![number, seq, at, ply, awaited, deadline])?;
        if let Some(Listing { public, summary }) = &commit.listing {
            let (status, ended_at) = (<&str>::from(summary.status), (summary.status == Status::Finished).then_some(at));
            let sql = "UPDATE sessions SET status = ?2, ended_at = ?3, summary = ?4, public = ?5 WHERE number = ?1";
            self.connection.prepare_cached(sql)?.execute(params![
                number,
                status,
                ended_at,
                codec::encode(summary),
                public
            ])?;
        }
        commit.following.iter().try_for_each(|following| follow::record(self.connection, number, commit, following))
    }
}
