//! The pool of connections.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use deadpool::Runtime;
use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Row, SimpleQueryMessage};
use tokio_util::sync::CancellationToken;

use super::hosts::Hosts;
use super::parameters::Parameters;
use crate::store::{StoreError, StoreResult};

const POOL_SIZE: usize = 16;
/// A server that takes longer than this over a statement counts as unavailable. It is also the wait for a free connection.
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Connections {
    pool: Pool<Hosts>,
    writer: Arc<Mutex<()>>,
}

pub struct Pooled {
    pub client: ClientWrapper,
    generation: CancellationToken,
}

impl Manager for Hosts {
    type Type = Pooled;
    type Error = anyhow::Error;

    async fn create(&self) -> Result<Pooled> {
        // Boxed, so that every query does not carry room for a TLS handshake.
        let (client, connection) = Box::pin(self.connect()).await?;
        let driver = tokio::spawn(async { _ = connection.await });
        Ok(Pooled { client: ClientWrapper::new(client, driver), generation: self.generation() })
    }

    async fn recycle(&self, pooled: &mut Pooled, _: &Metrics) -> RecycleResult<anyhow::Error> {
        let is_usable = !pooled.client.is_closed() && !pooled.generation.is_cancelled();
        is_usable.then_some(()).ok_or(RecycleError::message("closed or retired"))
    }
}

pub fn unavailable(error: impl Into<anyhow::Error>) -> StoreError {
    StoreError::Unavailable(error.into().root_cause().to_string())
}

impl Connections {
    pub fn new(url: &str) -> Result<Self> {
        let hosts = Hosts::new(Parameters::read(url, |name| std::env::var(name).ok())?)?;
        // Connecting has no limit here, since each host has its own.
        let pool = Pool::builder(hosts).max_size(POOL_SIZE).wait_timeout(Some(TIMEOUT)).runtime(Runtime::Tokio1);
        Ok(Self { pool: pool.build()?, writer: Arc::default() })
    }

    pub fn hosts(&self) -> &Hosts {
        self.pool.manager()
    }

    pub async fn get(&self) -> StoreResult<Object<Hosts>> {
        self.pool.get().await.map_err(|error| match error {
            PoolError::Backend(error) => StoreError::Unavailable(error.to_string()),
            _ => StoreError::Unavailable(format!("no connection was free within {TIMEOUT:?}")),
        })
    }

    pub async fn await_turn_to_write(&self) -> StoreResult<OwnedMutexGuard<()>> {
        let turn = tokio::time::timeout(TIMEOUT, Arc::clone(&self.writer).lock_owned()).await;
        turn.map_err(|_| StoreError::Unavailable(format!("no turn to write came within {TIMEOUT:?}")))
    }

    /// Runs one statement, which is a transaction of its own.
    pub async fn query(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> StoreResult<Vec<Row>> {
        let pooled = self.get().await?;
        let result = pooled.query(sql, params).await;
        if pooled.generation.is_cancelled() {
            drop(Object::take(pooled));
        }
        result
    }
}

impl Pooled {
    pub async fn query(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> StoreResult<Vec<Row>> {
        self.watch(async { self.client.query(&self.client.prepare_cached(sql).await?, params).await }).await
    }

    /// Runs several statements in one round trip.
    pub async fn script(&self, sql: &str) -> StoreResult<Vec<SimpleQueryMessage>> {
        self.watch(self.client.simple_query(sql)).await
    }

    async fn watch<T>(&self, request: impl Future<Output = Result<T, tokio_postgres::Error>>) -> StoreResult<T> {
        let Ok(result) = tokio::time::timeout(TIMEOUT, request).await else {
            // Each of the other connections to a silent host would take as long to find out.
            self.generation.cancel();
            return Err(StoreError::Unavailable(format!("the server did not answer within {TIMEOUT:?}")));
        };
        result.map_err(|error| match error.code() {
            Some(&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED) => StoreError::damaged(unavailable(error)),
            Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => {
                // A connection can stay read-only after its server has recovered, or another has taken over.
                self.generation.cancel();
                unavailable(error)
            }
            _ => unavailable(error),
        })
    }
}
