//! Why a store could not do what was asked.

use std::fmt::Display;
use std::sync::LazyLock;

use prometheus_client::metrics::counter::Counter;

pub type StoreResult<T> = Result<T, StoreError>;

/// How often this process has met stored data that cannot be read.
pub static DAMAGE_FOUND: LazyLock<Counter> = LazyLock::new(Counter::default);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The log does not end where the writer thought, or is gone.
    #[error("another writer changed the session first")]
    Conflict,
    /// After this, a write may or may not have happened.
    #[error("{0}")]
    Unavailable(String),
    /// Trying again will not help. Made by [`Self::damaged`].
    #[error("{0}")]
    Damaged(String),
}

impl StoreError {
    /// Logs and counts the damage, so that none goes unnoticed where a caller carries on without the data.
    pub fn damaged(cause: impl Display) -> Self {
        tracing::error!(%cause, "the store is damaged; `qiyuan check` lists what is lost");
        DAMAGE_FOUND.inc();
        Self::Damaged(cause.to_string())
    }
}

/// `None` in place of damaged data.
pub fn unless_damaged<T>(result: StoreResult<T>) -> StoreResult<Option<T>> {
    match result {
        Err(StoreError::Damaged(_)) => Ok(None),
        result => result.map(Some),
    }
}
