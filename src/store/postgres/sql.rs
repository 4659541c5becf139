//! Running the shared queries on PostgreSQL.

use std::error::Error;

use bytes::BytesMut;
use deadpool::managed::Object;
use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use tokio::runtime::Handle;
use tokio_postgres::SimpleQueryMessage;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use uuid::Uuid;

use super::connection::unavailable;
use super::hosts::Hosts;
use super::{Cluster, Notice};
use crate::store::StoreResult;
use crate::store::tables::{Job, Params, Sql, Tables};

/// One writer at a time, as on SQLite. A node that stalls while it has the lock is cut off.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '3s';
                     SELECT pg_advisory_xact_lock(x'51495955'::int, 1)";
/// The update begins after the lock is taken, so it sees every number given so far. They then commit in order.
const NUMBER_FEED: &str = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(x'51495955'::int, 2);
    UPDATE feed SET number = (SELECT coalesce(max(number), 0) FROM feed) + place
    FROM (SELECT id, row_number() OVER (ORDER BY id) AS place FROM feed WHERE number IS NULL ORDER BY id LIMIT 10000) AS new
    WHERE feed.id = new.id";

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

/// A value in one of SQLite's types, which takes the type that PostgreSQL expects in its place.
#[derive(Debug)]
struct Cell(Value);

impl ToSql for Cell {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match (&self.0, kind) {
            (Value::Null, _) => Ok(IsNull::Yes),
            (Value::Integer(number), &Type::BOOL) => (*number != 0).to_sql(kind, out),
            (Value::Integer(number), _) => number.to_sql_checked(kind, out),
            (Value::Real(number), _) => number.to_sql_checked(kind, out),
            (Value::Text(text), _) => text.to_sql_checked(kind, out),
            (Value::Blob(bytes), &Type::UUID) => Uuid::from_slice(bytes)?.to_sql(kind, out),
            (Value::Blob(bytes), _) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Cell {
    fn from_sql(kind: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(Self(match *kind {
            Type::BOOL => bool::from_sql(kind, raw)?.into(),
            Type::INT4 => i32::from_sql(kind, raw)?.into(),
            Type::INT8 => i64::from_sql(kind, raw)?.into(),
            Type::FLOAT8 => f64::from_sql(kind, raw)?.into(),
            Type::TEXT => String::from_sql(kind, raw)?.into(),
            Type::UUID | Type::BYTEA => raw.to_vec().into(),
            _ => return Err(format!("no shared query gives a {kind}").into()),
        }))
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self(Value::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

fn cell(param: &dyn rusqlite::ToSql) -> StoreResult<Cell> {
    match param.to_sql()? {
        ToSqlOutput::Owned(value) => Ok(Cell(value)),
        ToSqlOutput::Borrowed(value) => ValueRef::try_into(value).map(Cell).map_err(unavailable),
        _ => Err(unavailable(anyhow::anyhow!("a parameter is not a plain value"))),
    }
}

/// A connection, for a thread that may block.
struct Blocking(Object<Hosts>, Handle);

impl Sql for Blocking {
    fn run(&self, sql: &str, params: Params) -> StoreResult<Vec<Vec<Value>>> {
        let cells = params.iter().map(|param| cell(*param)).collect::<StoreResult<Vec<_>>>()?;
        let rows = self.1.block_on(self.0.query(sql, &cells.iter().map(|cell| cell as _).collect::<Vec<_>>()))?;
        let values = |row: &tokio_postgres::Row| {
            (0..row.len()).map(|column| row.try_get(column).map(|Cell(value)| value).map_err(unavailable)).collect()
        };
        rows.iter().map(values).collect()
    }
}

impl Blocking {
    fn transact(&self, job: &Job) -> StoreResult<()> {
        let Self(pooled, runtime) = self;
        let is_kept = runtime.block_on(pooled.script(BEGIN)).map(|_| job(Tables(self)));
        // If a statement failed and the job went on, the `SELECT` fails too, where a bare `COMMIT` would not.
        if is_kept == Ok(true) && runtime.block_on(pooled.script("SELECT 1; COMMIT")).is_ok() {
            return Ok(());
        }
        runtime.block_on(pooled.script("ROLLBACK"))?;
        if is_kept? { Err(unavailable(anyhow::anyhow!("the transaction could not be committed"))) } else { Ok(()) }
    }
}

impl Cluster {
    pub(super) async fn query_tables(&self, job: Job) -> StoreResult<()> {
        let connection = Blocking(self.connections.get().await?, Handle::current());
        tokio::task::spawn_blocking(move || _ = job(Tables(&connection))).await.map_err(unavailable)
    }

    /// A node's writers wait their turn here, so that they leave the pool to moves.
    pub(super) async fn change_tables(&self, job: Job) -> StoreResult<()> {
        let turn = self.connections.await_turn_to_write().await?;
        let connection = Blocking(self.connections.get().await?, Handle::current());
        let transact = move || {
            let _turn = turn;
            connection.transact(&job)
        };
        tokio::task::spawn_blocking(transact).await.map_err(unavailable)?
    }

    pub(super) async fn number_feed(&self) -> StoreResult<()> {
        if let Some(SimpleQueryMessage::CommandComplete(1..)) =
            self.connections.get().await?.script(NUMBER_FEED).await?.last()
        {
            self.notices.announce(Notice::FeedGrew);
        }
        Ok(())
    }
}
