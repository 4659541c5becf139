//! The one thread that writes. It commits whatever is waiting as a group, so that many moves share one fsync.

use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior, params};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use super::space;
use crate::session::{Status, Timestamp};
use crate::store::{Commit, Head, Listing, StoreError, StoreResult, codec};

pub const GROUP_SIZE: usize = 512;
/// Events deleted by one commit, when the disk has no room for more.
const PIECE: u32 = 200;

pub enum Write {
    Append(Box<Commit>),
    Delete(Uuid),
    Beat(Timestamp),
    /// Answered once everything before it is durable and the file is closed.
    Close,
}

pub type Request = (Write, oneshot::Sender<StoreResult<()>>);

pub fn run(mut connection: Connection, mut requests: mpsc::Receiver<Request>) {
    let mut group = Vec::new();
    while requests.blocking_recv_many(&mut group, GROUP_SIZE) > 0 {
        let closer =
            group.iter().position(|(write, _)| matches!(write, Write::Close)).map(|index| group.remove(index).1);
        let results = commit_group(&mut connection, &group);
        for ((_, answer), result) in group.drain(..).zip(results) {
            _ = answer.send(result);
        }
        if let Some(closer) = closer {
            _ = closer.send(connection.close().map_err(|(_, error)| error.into()));
            return;
        }
    }
}

fn commit_group(connection: &mut Connection, group: &[Request]) -> Vec<StoreResult<()>> {
    match commit(connection, group) {
        Ok(results) => results,
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            vec![Err(error.into()); group.len()]
        }
        // One write that meets a damaged page, or needs more room, must not fail the others.
        Err(_) => group.iter().map(|request| commit_alone(connection, request)).collect(),
    }
}

fn commit_alone(connection: &mut Connection, request: &Request) -> StoreResult<()> {
    let is_short = |result: &rusqlite::Result<_>| result.as_ref().is_err_and(space::may_be_short);
    let mut result = commit(connection, std::slice::from_ref(request));
    if is_short(&result) {
        space::reclaim(connection)?;
        result = commit(connection, std::slice::from_ref(request));
    }
    match request.0 {
        Write::Delete(id) if is_short(&result) => Ok(delete_in_pieces(connection, id)?),
        _ => result?.remove(0),
    }
}

/// The session's row goes first, so an interruption leaves only events that nothing refers to.
fn delete_in_pieces(connection: &Connection, id: Uuid) -> rusqlite::Result<()> {
    let number: i64 = connection.query_one("SELECT number FROM sessions WHERE id = ?1", [id], |row| row.get(0))?;
    space::reclaim(connection)?;
    connection.execute("DELETE FROM sessions WHERE number = ?1", [number])?;
    let piece = "DELETE FROM events WHERE session = ?1 AND seq > (SELECT max(seq) FROM events WHERE session = ?1) - ?2";
    while connection.execute(piece, params![number, PIECE])? > 0 {
        space::reclaim(connection)?;
    }
    Ok(())
}

fn commit(connection: &mut Connection, group: &[Request]) -> rusqlite::Result<Vec<StoreResult<()>>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let perform = |(write, _): &Request| {
        match write {
            Write::Append(commit) => return append(&transaction, commit),
            Write::Delete(id) => {
                transaction
                    .execute("DELETE FROM events WHERE session = (SELECT number FROM sessions WHERE id = ?1)", [id])?;
                transaction.execute("DELETE FROM sessions WHERE id = ?1", [id])?;
            }
            Write::Beat(now) => _ = transaction.execute("REPLACE INTO heartbeat VALUES (1, ?1)", [now.0])?,
            Write::Close => {}
        }
        Ok(Ok(()))
    };
    let results = group.iter().map(perform).collect::<rusqlite::Result<_>>()?;
    space::allocate(&transaction)?;
    transaction.commit()?;
    Ok(results)
}

/// A conflict is found before anything is written, so it leaves the rest of the group alone.
fn append(transaction: &Transaction, commit: &Commit) -> rusqlite::Result<StoreResult<()>> {
    let Head { seq, at: Timestamp(updated_at) } = commit.head();
    let row: Option<(i64, u32, i64, bool)> = transaction
        .prepare_cached("SELECT number, seq, updated_at, has_work FROM sessions WHERE id = ?1")?
        .query_row([commit.id], |row| row.try_into())
        .optional()?;
    let (number, had_work) = match (row, &commit.listing) {
        (Some((number, seq, at, had_work)), _) if commit.after == (Head { seq, at: Timestamp(at) }) => {
            (number, had_work)
        }
        (None, Some(Listing { public, summary })) if commit.after == Head::EMPTY => {
            let mut insert = transaction.prepare_cached(
                "INSERT INTO sessions (id, seq, updated_at, has_work, game, public, status, summary) VALUES (?1, 0, 0, 0, ?2, ?3, '', '')",
            )?;
            (insert.insert(params![commit.id, summary.game, public])?, false)
        }
        _ => return Ok(Err(StoreError::Conflict)),
    };
    // Naming a column rewrites its indexes, so a plain move names only those that have none.
    transaction
        .prepare_cached("UPDATE sessions SET seq = ?2, updated_at = ?3 WHERE number = ?1")?
        .execute(params![number, seq, updated_at])?;
    if commit.due_at.is_some() != had_work {
        transaction
            .prepare_cached("UPDATE sessions SET has_work = ?2 WHERE number = ?1")?
            .execute(params![number, !had_work])?;
    }
    if let Some(Listing { summary, .. }) = &commit.listing {
        let ended_at = (summary.status == Status::Finished).then_some(updated_at);
        transaction
            .prepare_cached("UPDATE sessions SET status = ?2, ended_at = ?3, summary = ?4 WHERE number = ?1")?
            .execute(params![number, <&str>::from(summary.status), ended_at, codec::encode(summary)])?;
    }
    let mut insert = transaction.prepare_cached("INSERT INTO events VALUES (?1, ?2, ?3)")?;
    for (seq, event) in (commit.after.seq + 1..).zip(&commit.events) {
        insert.execute(params![number, seq, codec::encode(event)])?;
    }
    Ok(Ok(()))
}
