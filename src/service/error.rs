//! Why the service could not do what was asked.

use serde::Serialize;

use crate::community::Denial;
use crate::community::tournament::TournamentRefusal;
use crate::rules::{Objection, RuleError, Why};
use crate::session::Refusal;
use crate::store::StoreError;

pub type ServiceResult<T> = Result<T, ServiceError>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("{}", Unserved::NoSuchSession)]
    NotFound,
    #[error("{0}")]
    Overloaded(Why),
    /// One client has used up its own share.
    #[error("{0}")]
    OverQuota(Why),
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

impl From<TournamentRefusal> for ServiceError {
    fn from(refusal: TournamentRefusal) -> Self {
        Self::Denied(refusal.into())
    }
}

impl From<tokio::task::JoinError> for ServiceError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.to_string())
    }
}

impl ServiceError {
    pub(super) fn overloaded(why: impl Objection) -> Self {
        Self::Overloaded(Why::new(why))
    }

    pub(super) fn over_quota(why: impl Objection) -> Self {
        Self::OverQuota(Why::new(why))
    }

    pub(super) fn damaged_log(error: RuleError) -> Self {
        StoreError::damaged(format_args!("a session's log cannot be replayed: {error}")).into()
    }
}

/// What a client is told when the service itself, and no rule, stands in its way.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Unserved {
    #[error("there is no such session; it may have been deleted or have expired")]
    NoSuchSession,
    #[error("one client may have at most {limit} {cause}")]
    ClientLimit { limit: usize, cause: Held },
    #[error("the server has reached its limit of {limit} {cause}")]
    ServerLimit { limit: usize, cause: Held },
    #[error("the limit of {limit} {cause} is reached")]
    SessionLimit { limit: usize, cause: Held },
    #[error("there is no such puzzle")]
    NoSuchPuzzle,
    #[error("{game} has hidden pieces, and so no puzzles and no explorer")]
    HiddenPieces { game: &'static str },
    #[error("this server has no AI workers")]
    NoAiWorkers,
    #[error("no AI worker was free within the limit of {seconds} s")]
    AiBusy { seconds: u64 },
    #[error("this socket is too far behind")]
    SocketBehind,
    #[error("the server is shutting down")]
    ShuttingDown,
    #[error("the database is unavailable, and the outcome is unknown: retry with the same revision")]
    StorageUnavailable,
    #[error("the server failed to carry out this request; its log has the cause")]
    Internal,
}

/// What a limit counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason")]
pub enum Held {
    #[error("sockets")]
    #[serde(rename = "too_many_sockets")]
    Sockets,
    #[error("connections")]
    #[serde(rename = "too_many_connections")]
    Connections,
    #[error("live sessions")]
    #[serde(rename = "too_many_live_sessions")]
    LiveSessions,
    #[error("searches waiting or running")]
    #[serde(rename = "too_many_searches")]
    Searches,
    #[error("games between AIs under way")]
    #[serde(rename = "too_many_ai_games")]
    AiGames,
    #[error("bytes of large requests and replies under way")]
    #[serde(rename = "too_many_bytes_under_way")]
    BytesUnderWay,
    #[error("heavy requests waiting")]
    #[serde(rename = "too_many_heavy_requests")]
    HeavyRequests,
    #[error("sockets a seat")]
    #[serde(rename = "too_many_seat_sockets")]
    SeatSockets,
    #[error("spectators in a session")]
    #[serde(rename = "too_many_spectators")]
    Spectators,
    #[error("sockets and long polls for one player")]
    #[serde(rename = "too_many_inboxes")]
    Inboxes,
}
