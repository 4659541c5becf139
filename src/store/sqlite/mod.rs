//! The SQLite store: one writer thread, and a few readers that never wait for it.

mod append;
mod file;
mod follow;
mod in_memory;
mod space;
mod sql;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use async_trait::async_trait;
use itertools::Itertools;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use tokio::sync::{Semaphore, mpsc, oneshot};
use uuid::Uuid;

pub use self::file::backup;
#[cfg(test)]
pub use self::file::open_in_memory;
pub use self::in_memory::{Change, InMemory};
use self::writer::{Request, Write, Writer};
use super::error::unless_damaged;
use super::tables::{Job, Tables};
use super::{Commit, Expiry, ListQuery, Store, StoreError, StoreResult, codec};
use crate::session::{Event, Summary, Timestamp};

const READERS: usize = 4;

pub struct SqliteStore {
    path: PathBuf,
    writes: mpsc::Sender<Request>,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    reader_permits: Arc<Semaphore>,
    _claim: Option<std::fs::File>,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        let is_bad_page =
            matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase));
        let is_bad_value = matches!(
            error,
            FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)
        );
        if is_bad_page || is_bad_value { Self::damaged(error) } else { Self::Unavailable(error.to_string()) }
    }
}

fn closed<E>(_: E) -> StoreError {
    StoreError::Unavailable("the database is closed".into())
}

impl SqliteStore {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::open_to_write(path, true)
    }

    /// Only creating or migrating the file needs it to be free.
    pub fn open_shared(path: &Path) -> anyhow::Result<Self> {
        Self::open_to_write(
            path,
            !file::open_reader(path).and_then(|reader| file::is_current(&reader)).unwrap_or(false),
        )
    }

    fn open_to_write(path: &Path, is_exclusive: bool) -> anyhow::Result<Self> {
        let open = || {
            let claim = is_exclusive.then(|| file::claim(path)).transpose()?;
            let writer = Writer::new(file::open_writer(path)?)?;
            let (writes, requests) = mpsc::channel(4 * writer::GROUP_SIZE);
            std::thread::Builder::new().name("sqlite-writer".into()).spawn(|| writer.run(requests))?;
            anyhow::Ok(Self::new(path, writes, claim))
        };
        open().with_context(|| format!("cannot open the database {}", path.display()))
    }

    /// With no writer, so that every write is refused.
    pub fn open_to_read(path: &Path) -> anyhow::Result<Self> {
        let check = || file::check_ownership(&file::open_reader(path)?);
        check().with_context(|| format!("cannot open the database {}", path.display()))?;
        Ok(Self::new(path, mpsc::channel(1).0, None))
    }

    fn new(path: &Path, writes: mpsc::Sender<Request>, claim: Option<std::fs::File>) -> Self {
        let reader_permits = Arc::new(Semaphore::new(READERS));
        Self { path: path.into(), writes, idle_readers: Arc::default(), reader_permits, _claim: claim }
    }

    async fn write(&self, write: Write) -> StoreResult<()> {
        let (answer, answered) = oneshot::channel();
        self.writes.send((write, answer)).await.map_err(closed)?;
        answered.await.map_err(closed)?
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> StoreResult<T> + Send + 'static,
    ) -> StoreResult<T> {
        let permit = Arc::clone(&self.reader_permits).acquire_owned().await.map_err(closed)?;
        let (idle, path) = (Arc::clone(&self.idle_readers), self.path.clone());
        let read = move || {
            let reused = idle.lock().pop();
            let connection = reused.map_or_else(|| file::open_reader(&path), Ok)?;
            let result = query(&connection)?;
            idle.lock().push(connection);
            drop(permit);
            Ok(result)
        };
        let result = tokio::task::spawn_blocking(read).await.map_err(closed)?;
        if let Err(StoreError::Unavailable(error)) = &result {
            tracing::error!(error, "the store failed a read");
        }
        result
    }
}

fn ids(connection: &Connection, sql: &str, params: impl rusqlite::Params) -> StoreResult<Vec<Uuid>> {
    Ok(connection.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Reads up to `limit` of the sessions whose numbers `sql` finds in an index. Each row is read apart from the others, so
/// that a damaged one costs only itself.
fn intact_rows<T>(
    connection: &Connection,
    (sql, params): (&str, impl rusqlite::Params),
    limit: usize,
    read: impl Fn(i64) -> StoreResult<T>,
) -> StoreResult<Vec<T>> {
    let mut select = connection.prepare_cached(sql)?;
    let rows = select.query_and_then(params, |row| unless_damaged(read(row.get(0)?)))?;
    rows.filter_map(Result::transpose).take(limit).collect()
}

fn summary(connection: &Connection, number: i64) -> StoreResult<Summary> {
    let mut select = connection.prepare_cached("SELECT id, summary FROM sessions WHERE number = ?1")?;
    let (id, text): (Uuid, String) = select.query_row([number], |row| row.try_into())?;
    codec::decode_summary(id, &text)
}

#[async_trait]
impl Store for SqliteStore {
    async fn append(&self, commit: Commit) -> StoreResult<()> {
        self.write(Write::Append(Box::new(commit))).await
    }

    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>> {
        self.read(move |connection| {
            // The outer join tells a session with no new events from one that does not exist.
            let mut select = connection
                .prepare_cached("SELECT sessions.seq - ?2, body FROM sessions LEFT JOIN events ON session = number AND events.seq > ?2 WHERE id = ?1 ORDER BY events.seq")?;
            let rows = select.query_map(params![id, after], |row| row.try_into())?.collect::<Result<Vec<(i64, Option<String>)>, _>>()?;
            let bodies = rows.iter().filter_map(|(_, body)| body.as_deref());
            rows.first().map(|(expected, _)| codec::decode_events(id, *expected, bodies)).transpose()
        })
        .await
    }

    async fn delete(&self, id: Uuid, now: Timestamp) -> StoreResult<()> {
        self.write(Write::Delete(id, now)).await
    }

    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>> {
        self.read(move |connection| {
            // Each combination of filters has a statement of its own, so that it gets its own index.
            let game = if query.game.is_some() { "game = ?1" } else { "?1 IS NULL" };
            let status = if query.status.is_some() { "status = ?2" } else { "?2 IS NULL" };
            let select = |shelf: &str| {
                format!(
                    "SELECT number FROM sessions WHERE {shelf} AND app = ?4 AND {game} AND {status} AND number < ?3"
                )
            };
            let sql = format!("{} ORDER BY number DESC", query.shelves().map(select).join(" UNION ALL "));
            let before = query.before.unwrap_or(i64::MAX);
            let params = params![query.game, query.status.map(<&str>::from), before, query.app];
            intact_rows(connection, (&sql, params), query.limit as usize, |number| {
                Ok((number, summary(connection, number)?))
            })
        })
        .await
    }

    async fn all(&self) -> StoreResult<Vec<Uuid>> {
        // The plus makes it read the index of ids and not the rows, which may be damaged.
        self.read(|connection| ids(connection, "SELECT id FROM sessions ORDER BY +number", [])).await
    }

    async fn due(&self, by: Timestamp, limit: usize) -> StoreResult<Vec<Uuid>> {
        let sql = "SELECT number FROM sessions WHERE due_hour AND due_hour <= ?1";
        self.read(move |connection| {
            intact_rows(connection, (sql, [append::hour_of(by)]), limit, |number| {
                let mut select = connection.prepare_cached("SELECT id FROM sessions WHERE number = ?1")?;
                Ok(select.query_row([number], |row| row.get(0))?)
            })
        })
        .await
    }

    async fn expired(&self, expiry: Expiry) -> StoreResult<Vec<Uuid>> {
        let sql = "SELECT id FROM sessions WHERE ended_at IS NULL AND NOT due_hour AND updated_at < ?1
                   UNION ALL SELECT id FROM sessions WHERE ended_at < ?2 LIMIT ?3";
        self.read(move |connection| {
            ids(connection, sql, (expiry.abandoned_before.0, expiry.ended_before.map(|time| time.0), expiry.limit))
        })
        .await
    }

    async fn beat(&self, now: Timestamp) -> StoreResult<()> {
        self.write(Write::Beat(now)).await
    }

    async fn last_beat(&self) -> StoreResult<Option<Timestamp>> {
        self.read(|connection| {
            Ok(connection.query_row("SELECT at FROM heartbeat", [], |row| row.get(0)).optional()?.map(Timestamp))
        })
        .await
    }

    async fn query(&self, job: Job) -> StoreResult<()> {
        self.read(move |connection| Ok(job(Tables(connection)))).await.map(drop)
    }

    async fn transact(&self, job: Job) -> StoreResult<()> {
        self.write(Write::Tables(job)).await
    }

    async fn scrub(&self) -> StoreResult<()> {
        self.write(Write::Scrub).await
    }

    async fn check(&self) -> StoreResult<Vec<String>> {
        self.read(|connection| {
            let mut faults = Vec::new();
            let pages =
                connection.pragma_query(None, "integrity_check", |row| row.get(0).map(|line| faults.push(line)));
            faults.retain(|line| line != "ok");
            faults.extend(pages.err().map(|error| error.to_string()));
            let mut select = connection.prepare("SELECT number FROM sessions ORDER BY id")?;
            let summaries = select.query_and_then([], |row| summary(connection, row.get(0)?))?;
            faults.extend(summaries.filter_map(Result::err).map(|error| error.to_string()));
            if file::is_current(connection)? {
                faults.extend(Tables(connection).faults()?);
            }
            Ok(faults)
        })
        .await
    }

    async fn close(&self) {
        // The last connection to close folds the log into the file, and only the writer can.
        self.reader_permits.close();
        self.idle_readers.lock().clear();
        if let Err(error) = self.write(Write::Close).await {
            tracing::warn!(%error, "the database did not close cleanly");
        }
    }
}
