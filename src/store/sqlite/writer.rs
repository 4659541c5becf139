//! The one thread that writes. It commits whatever is waiting as a group, so that many moves share one fsync.

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use crate::session::{Status, Timestamp};
use crate::store::{Commit, Listing, StoreError, StoreResult, codec};

pub const GROUP_SIZE: usize = 512;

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
        let results = commit(&mut connection, &group).unwrap_or_else(|error| vec![Err(error.into()); group.len()]);
        for ((_, answer), result) in group.drain(..).zip(results) {
            _ = answer.send(result);
        }
        if let Some(closer) = closer {
            _ = closer.send(connection.close().map_err(|(_, error)| error.into()));
            return;
        }
    }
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
    transaction.commit()?;
    Ok(results)
}

/// A conflict is found before anything is written, so it leaves the rest of the group alone.
fn append(transaction: &Transaction, commit: &Commit) -> rusqlite::Result<StoreResult<()>> {
    let updated_at = commit.updated_at().0;
    let head = transaction
        .prepare_cached("SELECT number, seq, has_work FROM sessions WHERE id = ?1")?
        .query_row([commit.id], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, u32>(1)?, row.get::<_, bool>(2)?)))
        .optional()?;
    let (number, had_work) = match (head, &commit.listing) {
        (Some((number, seq, had_work)), _) if seq == commit.after => (number, had_work),
        (None, Some(Listing { public, summary })) if commit.after == 0 => {
            let mut insert = transaction.prepare_cached(
                "INSERT INTO sessions (id, seq, updated_at, has_work, game, public, status, summary) VALUES (?1, 0, 0, 0, ?2, ?3, '', '')",
            )?;
            (insert.insert(params![commit.id, summary.game, public])?, false)
        }
        _ => return Ok(Err(StoreError::Conflict)),
    };
    // Naming a column rewrites its indexes, so a plain move names only those that have none.
    transaction.prepare_cached("UPDATE sessions SET seq = ?2, updated_at = ?3 WHERE number = ?1")?.execute(params![
        number,
        commit.seq(),
        updated_at
    ])?;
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
    for (seq, event) in (commit.after + 1..).zip(&commit.events) {
        insert.execute(params![number, seq, codec::encode(event)])?;
    }
    Ok(Ok(()))
}
