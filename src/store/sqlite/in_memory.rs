//! The tables above the sessions, for the memory store: SQLite with no file.

use parking_lot::Mutex;
use rusqlite::{Connection, Result};
use uuid::Uuid;

use super::append::Appender;
use super::{file, follow, sql};
use crate::session::Timestamp;
use crate::store::Commit;
use crate::store::tables::Job;

pub struct InMemory {
    connection: Mutex<Connection>,
    /// Written before the next query, so that no move waits for one.
    backlog: Mutex<Vec<Change>>,
}

/// What happened to a session that the feed follows.
pub enum Change {
    Commit(Box<Commit>),
    Deletion(Uuid, Timestamp),
}

impl InMemory {
    pub fn open() -> anyhow::Result<Self> {
        Ok(Self { connection: file::open_in_memory()?.into(), backlog: Mutex::default() })
    }

    pub fn note(&self, change: Change) {
        self.backlog.lock().push(change);
    }

    pub fn run(&self, job: &Job) -> Result<()> {
        let mut connection = self.connection.lock();
        let (transaction, backlog) = (connection.transaction()?, std::mem::take(&mut *self.backlog.lock()));
        let mut appender = Appender::new(&transaction)?;
        for change in backlog {
            match change {
                Change::Commit(commit) => appender.mirror(&commit)?,
                Change::Deletion(id, at) => follow::delete_row(&transaction, id, at)?,
            }
        }
        drop(appender);
        sql::transact(&transaction, job)?;
        transaction.commit()
    }
}
