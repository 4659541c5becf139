//! The one error type of every route and socket.

use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{RuleError, excerpt};
use crate::service::ServiceError;
use crate::session::Refusal;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Clients must tolerate new codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    InvalidRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    NotYourTurn,
    StaleRevision,
    GameOver,
    SeatTaken,
    WrongStatus,
    TooLarge,
    UnreadableMove,
    AmbiguousMove,
    IllegalMove,
    InvalidPosition,
    InvalidLayout,
    InvalidRecord,
    InvalidOption,
    RateLimited,
    Internal,
    Overloaded,
    StorageUnavailable,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::InvalidRequest => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::NotYourTurn | Self::StaleRevision | Self::GameOver | Self::SeatTaken | Self::WrongStatus => {
                StatusCode::CONFLICT
            }
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnreadableMove
            | Self::AmbiguousMove
            | Self::IllegalMove
            | Self::InvalidPosition
            | Self::InvalidLayout
            | Self::InvalidRecord
            | Self::InvalidOption => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded | Self::StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Why a request was refused. A refused request changes nothing.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(examples(json!({"status": 422, "code": "illegal_move", "title": "Illegal move", "detail": "b0d1: the horse is blocked at c0"})))]
pub struct Problem {
    status: u16,
    code: Code,
    title: String,
    /// The cause, in a player's words.
    detail: String,
    /// For `ambiguous_move`: the moves that it could mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<String>>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        const LONGEST_DETAIL: usize = 1_000;
        let (initial, rest) = <&str>::from(code).split_at(1);
        let mut detail = detail.into();
        detail.truncate(detail.floor_char_boundary(LONGEST_DETAIL));
        Self {
            status: code.status().as_u16(),
            code,
            title: initial.to_uppercase() + &rest.replace('_', " "),
            detail,
            candidates: None,
        }
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub fn out_of_range(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidOption, detail)
    }

    pub fn no_route(uri: &Uri) -> Self {
        Self::new(Code::NotFound, format!("there is no route {}; see /docs", excerpt(uri.path())))
    }

    /// The cause goes to the log, not to the client.
    pub fn internal(cause: &str) -> Self {
        tracing::error!(cause, "a request failed");
        Self::new(Code::Internal, "the server failed to carry out this request; its log has the cause")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let extra = match self.code {
            Code::Unauthorized => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            Code::RateLimited | Code::Overloaded | Code::StorageUnavailable => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.code.status(), extra, [(header::CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))], axum::Json(self))
            .into_response()
    }
}

impl From<&RuleError> for Code {
    fn from(error: &RuleError) -> Self {
        match error {
            RuleError::UnreadableMove { .. } => Self::UnreadableMove,
            RuleError::AmbiguousMove { .. } => Self::AmbiguousMove,
            RuleError::IllegalMove { .. } => Self::IllegalMove,
            RuleError::InvalidPosition(_) => Self::InvalidPosition,
            RuleError::InvalidLayout(_) => Self::InvalidLayout,
            RuleError::InvalidRecord(_) => Self::InvalidRecord,
            RuleError::InvalidOption(_) => Self::InvalidOption,
            RuleError::At { error, .. } => Self::from(&**error),
        }
    }
}

impl From<RuleError> for Problem {
    fn from(error: RuleError) -> Self {
        let candidates = match error.unplaced() {
            RuleError::AmbiguousMove { candidates, .. } => Some(candidates.clone()),
            _ => None,
        };
        Self { candidates, ..Self::new(Code::from(&error), error.to_string()) }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Rule(error) => return error.into(),
            Refusal::Unauthorized(_) => Code::Unauthorized,
            Refusal::Forbidden(_) => Code::Forbidden,
            Refusal::NotYourTurn(_) => Code::NotYourTurn,
            Refusal::StaleRevision { .. } => Code::StaleRevision,
            Refusal::GameOver => Code::GameOver,
            Refusal::SeatTaken(_) => Code::SeatTaken,
            Refusal::WrongStatus(_) => Code::WrongStatus,
            Refusal::TooManyEvents => Code::TooLarge,
        };
        Self::new(code, refusal.to_string())
    }
}

impl From<ServiceError> for Problem {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::Refused(refusal) => refusal.into(),
            ServiceError::NotFound => Self::new(Code::NotFound, error.to_string()),
            ServiceError::Overloaded(why) => Self::new(Code::Overloaded, why),
            ServiceError::OverQuota(why) => Self::new(Code::RateLimited, why),
            ServiceError::Internal(cause) => Self::internal(&cause),
            ServiceError::Storage(cause) => {
                tracing::debug!(%cause, "the store failed a request");
                Self::new(
                    Code::StorageUnavailable,
                    "the database is unavailable, and the outcome is unknown: retry with the same revision",
                )
            }
        }
    }
}
