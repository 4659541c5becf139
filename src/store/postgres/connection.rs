//! The pool of connections.

use std::time::Duration;

use anyhow::Result;
use deadpool::Runtime;
use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use tokio_postgres::Row;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_util::sync::CancellationToken;

use super::hosts::Hosts;
use super::parameters::Parameters;
use crate::store::{StoreError, StoreResult};

const POOL_SIZE: usize = 16;
/// A server that takes longer than this over a statement counts as unavailable. It is also the wait for a free connection.
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Connections(Pool<Hosts>);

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
        Ok(Self(Pool::builder(hosts).max_size(POOL_SIZE).wait_timeout(Some(TIMEOUT)).runtime(Runtime::Tokio1).build()?))
    }

    pub fn hosts(&self) -> &Hosts {
        self.0.manager()
    }

    pub async fn get(&self) -> StoreResult<Object<Hosts>> {
        self.0.get().await.map_err(|error| match error {
            PoolError::Backend(error) => StoreError::Unavailable(error.to_string()),
            _ => StoreError::Unavailable(format!("no connection was free within {TIMEOUT:?}")),
        })
    }

    /// Runs one statement, which is a transaction of its own.
    pub async fn query(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> StoreResult<Vec<Row>> {
        let pooled = self.get().await?;
        let query = async { pooled.client.query(&pooled.client.prepare_cached(sql).await?, params).await };
        let Ok(result) = tokio::time::timeout(TIMEOUT, query).await else {
            // Each of the other connections to a silent host would take as long to find out.
            pooled.generation.cancel();
            drop(Object::take(pooled));
            return Err(StoreError::Unavailable(format!("the server did not answer within {TIMEOUT:?}")));
        };
        result.map_err(|error| match error.code() {
            Some(&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED) => StoreError::damaged(unavailable(error)),
            Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => {
                // A connection can stay read-only after its server has recovered, or another has taken over.
                pooled.generation.cancel();
                unavailable(error)
            }
            _ => unavailable(error),
        })
    }
}
