//! The tables above the sessions. Each query is written once, in the SQL that SQLite and PostgreSQL share.

mod challenges;
mod feed;
mod games;
mod keys;
mod maintenance;
mod pairings;
mod players;
mod ratings;
mod requests;
mod seeks;
mod study;
mod tokens;
mod tournament_games;
mod tournaments;
mod values;
mod webhooks;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::types::{FromSql, ToSql, Value};

pub use self::feed::{FeedRow, Stretch};
pub use self::games::GameQuery;
pub use self::keys::KeyRow;
pub use self::maintenance::copy_tables;
pub use self::ratings::{Standing, StandingQuery};
pub use self::tournaments::TournamentQuery;
pub use self::webhooks::{Delivery, Endpoint};
use super::{Store, StoreError, StoreResult, unless_damaged};

/// Values take SQLite's five types on their way to and from either database.
pub type Params<'a> = &'a [&'a dyn ToSql];

pub trait Sql {
    /// Runs one statement, whose parameters are `$1`, `$2` and so on.
    fn run(&self, sql: &str, params: Params) -> StoreResult<Vec<Vec<Value>>>;
}

/// Returns whether what it wrote should be kept.
pub type Job = Box<dyn Fn(Tables) -> bool + Send>;

#[derive(Clone, Copy)]
pub struct Tables<'a>(pub(super) &'a dyn Sql);

/// Gives up its columns in order.
struct Row(std::vec::IntoIter<Value>);

impl Row {
    fn take<T: FromSql>(&mut self) -> StoreResult<T> {
        T::column_result((&self.0.next().unwrap_or(Value::Null)).into())
            .map_err(|error| StoreError::damaged(format_args!("a row cannot be read: {error}")))
    }
}

impl Tables<'_> {
    fn execute(self, sql: &str, params: Params) -> StoreResult<()> {
        self.0.run(sql, params).map(drop)
    }

    fn exists(self, sql: &str, params: Params) -> StoreResult<bool> {
        Ok(!self.0.run(sql, params)?.is_empty())
    }

    fn first<T>(self, sql: &str, params: Params, read: impl Fn(&mut Row) -> StoreResult<T>) -> StoreResult<Option<T>> {
        self.0.run(sql, params)?.into_iter().next().map(|row| read(&mut Row(row.into_iter()))).transpose()
    }

    /// A damaged row is left out, and costs only itself.
    fn all<T>(self, sql: &str, params: Params, read: impl Fn(&mut Row) -> StoreResult<T>) -> StoreResult<Vec<T>> {
        let rows = self.0.run(sql, params)?.into_iter().map(|row| unless_damaged(read(&mut Row(row.into_iter()))));
        rows.filter_map(Result::transpose).collect()
    }
}

impl dyn Store {
    /// Each statement sees what was committed before it began.
    pub async fn read<T: Send + 'static, E: From<StoreError> + Send + 'static>(
        &self,
        work: impl Fn(Tables) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E> {
        let (job, result) = job_of(work);
        self.query(job).await?;
        result()
    }

    /// All or nothing, and one at a time across every node. `work` may be run more than once, and is undone if it fails.
    pub async fn write<T: Send + 'static, E: From<StoreError> + Send + 'static>(
        &self,
        work: impl Fn(Tables) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E> {
        let (job, result) = job_of(work);
        self.transact(job).await?;
        result()
    }
}

/// The job, and what gives the result of its last run. A panic in it must not take a store's thread down.
fn job_of<T: Send + 'static, E: From<StoreError> + Send + 'static>(
    work: impl Fn(Tables) -> Result<T, E> + Send + 'static,
) -> (Job, impl FnOnce() -> Result<T, E>) {
    let slot = Arc::new(Mutex::new(None));
    let filled = Arc::clone(&slot);
    let job = move |tables: Tables| {
        let mut result = filled.lock();
        *result = catch_unwind(AssertUnwindSafe(|| work(tables))).ok();
        matches!(*result, Some(Ok(_)))
    };
    let panicked = || Err(StoreError::Unavailable("a query panicked".into()).into());
    (Box::new(job), move || slot.lock().take().unwrap_or_else(panicked))
}
