//! Why the service could not do what was asked.

use crate::rules::RuleError;
use crate::session::Refusal;
use crate::store::StoreError;

pub type ServiceResult<T> = Result<T, ServiceError>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("there is no such session; it may have been deleted or have expired")]
    NotFound,
    #[error("{0}")]
    Overloaded(String),
    /// One client has used up its own share.
    #[error("{0}")]
    OverQuota(String),
    #[error(transparent)]
    Storage(StoreError),
    #[error("{0}")]
    Internal(String),
}

impl From<StoreError> for ServiceError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Damaged(cause) => Self::Internal(cause),
            error => Self::Storage(error),
        }
    }
}

impl From<RuleError> for ServiceError {
    fn from(error: RuleError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<tokio::task::JoinError> for ServiceError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.to_string())
    }
}

impl ServiceError {
    pub(super) fn damaged_log(error: RuleError) -> Self {
        StoreError::damaged(format_args!("a session's log cannot be replayed: {error}")).into()
    }
}
