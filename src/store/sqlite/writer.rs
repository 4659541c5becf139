//! The one thread that writes. It commits whatever is waiting as a group, so that many moves share one fsync.

use rusqlite::{Connection, ErrorCode, Result, TransactionBehavior, params};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use super::append::Appender;
use super::{file, follow, space, sql};
use crate::session::Timestamp;
use crate::store::tables::Job;
use crate::store::{Commit, StoreError, StoreResult};

pub const GROUP_SIZE: usize = 512;
/// Events deleted by one commit, when the disk has no room for more.
const PIECE: u32 = 200;

pub enum Write {
    Append(Box<Commit>),
    Delete(Uuid, Timestamp),
    Beat(Timestamp),
    Tables(Job),
    /// Empties the log, after the rest of its group is committed.
    Scrub,
    /// Answered once everything before it is durable and the file is closed.
    Close,
}

pub type Request = (Write, oneshot::Sender<StoreResult<()>>);

pub struct Writer {
    connection: Connection,
    page_size: i64,
}

impl Writer {
    pub fn new(connection: Connection) -> Result<Self> {
        Ok(Self { page_size: connection.pragma_query_value(None, "page_size", |row| row.get(0))?, connection })
    }

    pub fn run(mut self, mut requests: mpsc::Receiver<Request>) {
        let mut group = Vec::new();
        while requests.blocking_recv_many(&mut group, GROUP_SIZE) > 0 {
            let closer =
                group.iter().position(|(write, _)| matches!(write, Write::Close)).map(|index| group.remove(index).1);
            let scrubs: Vec<_> = group.extract_if(.., |(write, _)| matches!(write, Write::Scrub)).collect();
            let results = self.commit_group(&group);
            for ((_, answer), result) in group.drain(..).zip(results) {
                _ = answer.send(result);
            }
            let scrubbed = std::cell::LazyCell::new(|| self.scrub());
            scrubs.into_iter().for_each(|(_, answer)| _ = answer.send((*scrubbed).clone()));
            if let Some(closer) = closer {
                _ = closer.send(self.connection.close().map_err(|(_, error)| error.into()));
                return;
            }
        }
    }

    fn scrub(&self) -> StoreResult<()> {
        file::empty_log(&self.connection)?.then_some(()).ok_or(StoreError::Unavailable("the log is being read".into()))
    }

    fn commit_group(&mut self, group: &[Request]) -> Vec<StoreResult<()>> {
        match self.commit(group) {
            Ok(results) => results,
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                vec![Err(error.into()); group.len()]
            }
            // One write that meets a damaged page, or needs more room, must not fail the others.
            Err(_) => group.iter().map(|request| self.commit_alone(request)).collect(),
        }
    }

    fn commit_alone(&mut self, request: &Request) -> StoreResult<()> {
        let is_short = |result: &Result<_>| result.as_ref().is_err_and(space::may_be_short);
        let mut result = self.commit(std::slice::from_ref(request));
        if is_short(&result) {
            space::reclaim(&self.connection)?;
            result = self.commit(std::slice::from_ref(request));
        }
        match request.0 {
            Write::Delete(id, now) if is_short(&result) => Ok(delete_in_pieces(&self.connection, id, now)?),
            _ => result?.remove(0),
        }
    }

    fn commit(&mut self, group: &[Request]) -> Result<Vec<StoreResult<()>>> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let results = perform(&transaction, group)?;
        space::allocate(&transaction, self.page_size)?;
        transaction.commit()?;
        Ok(results)
    }
}

fn perform(connection: &Connection, group: &[Request]) -> Result<Vec<StoreResult<()>>> {
    let mut appender = Appender::new(connection)?;
    let perform = |(write, _): &Request| {
        match write {
            Write::Append(commit) => return appender.append(commit),
            Write::Delete(id, now) => {
                connection
                    .execute("DELETE FROM events WHERE session = (SELECT number FROM sessions WHERE id = ?1)", [id])?;
                follow::delete_row(connection, *id, *now)?;
            }
            Write::Beat(now) => _ = connection.execute("REPLACE INTO heartbeat VALUES (1, ?1)", [now.0])?,
            Write::Tables(job) => sql::transact(connection, job)?,
            Write::Scrub | Write::Close => {}
        }
        Ok(Ok(()))
    };
    group.iter().map(perform).collect()
}

/// The session's row goes first, so an interruption leaves only events that nothing refers to.
fn delete_in_pieces(connection: &Connection, id: Uuid, now: Timestamp) -> Result<()> {
    let number: i64 = connection.query_one("SELECT number FROM sessions WHERE id = ?1", [id], |row| row.get(0))?;
    space::reclaim(connection)?;
    let transaction = connection.unchecked_transaction()?;
    follow::delete_row(&transaction, id, now)?;
    transaction.commit()?;
    let piece = "DELETE FROM events WHERE session = ?1 AND seq > (SELECT max(seq) FROM events WHERE session = ?1) - ?2";
    while connection.execute(piece, params![number, PIECE])? > 0 {
        space::reclaim(connection)?;
    }
    Ok(())
}
