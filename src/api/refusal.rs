//! Reasons to refuse a request before it reaches a session or the rules, and to close a socket.

use serde::Serialize;

use crate::rules::{Excerpt, Seat};

/// What is wrong with a request as HTTP.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum BadRequest {
    #[error("there is no route {path}; see /docs")]
    NoRoute { path: Excerpt },
    #[error("this route does not take {method}")]
    MethodNotAllowed { method: Excerpt },
    #[error("this route is a WebSocket: {fault}")]
    NotAnUpgrade { fault: String },
    #[error("the Authorization header must be: Bearer TOKEN")]
    BadAuthorization,
    #[error("a spectator cannot play: connect with a seat's token")]
    SpectatorCannotPlay,
    #[error("a player's own socket takes only ping and sync: play on the session's")]
    NotASessionSocket,

    #[error("the rate limit is {limit} requests and socket commands a second")]
    RateLimited { limit: u32 },
    #[error("too many large replies lie unread")]
    RepliesUnread,
    #[error("a query has at most {limit} fields")]
    TooManyQueryFields { limit: usize },
    #[error("the body did not arrive within the limit of {limit_ms} ms")]
    BodyTooSlow { limit_ms: u64 },
    #[error("the body is over this route's limit of {limit} bytes")]
    BodyTooLarge { limit: usize },
    #[error("a body holds at most {limit} objects and lists")]
    TooManyBrackets { limit: usize },
    #[error("the body could not be read: {fault}")]
    BodyUnreadable { fault: String },
    #[error("the body is UTF-16, but JSON must be sent as UTF-8")]
    BodyIsUtf16,
    #[error("the body must be a JSON object")]
    NotAnObject,
    #[error("the body is not valid JSON: {fault}")]
    BrokenJson {
        #[serde(skip)]
        fault: String,
        line: usize,
        column: usize,
    },
}

/// What is wrong with a field that has the right type.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum BadField {
    #[error("unknown field `{field}`, which only {taker} takes")]
    FieldOfOtherType { field: &'static str, taker: &'static str },
    #[error("unknown field: only an action takes `seq` or `result`")]
    FieldOfAction,
    #[error("missing field `{field}`")]
    MissingField { field: &'static str },
    #[error("seats.{seat}: unknown field `{field}`, which only an ai seat takes")]
    FieldOfAiSeat { seat: Seat, field: String },
    #[error("seat {seat} is given twice")]
    SeatGivenTwice { seat: Seat },
    #[error("a name is at most {limit} characters long, not {length}")]
    NameTooLong { length: usize, limit: usize },
    #[error("a {field} is at most {limit} bytes long, not {length}")]
    TextTooLong { field: &'static str, length: usize, limit: usize },
    #[error("token must be {min} to {max} printable ASCII characters, with no spaces")]
    BadToken { min: usize, max: usize },
    #[error("result.winners names at most 4 seats, not {count}")]
    TooManyWinners { count: usize },
    #[error("clock.first_move_miss needs clock.first_move_ms")]
    MissWithoutDeadline,
    #[error(
        "a clock has move_ms; or initial_ms, with increment_ms, move_ms or both; or byoyomi_ms, with initial_ms and periods"
    )]
    BadClock,
    #[error("only a session can give its seats different clocks")]
    SeatClocksWithoutSession,
    #[error("give either a puzzle's id, or a setup from a review")]
    PuzzleOrSetup,
    #[error("an attempt has at most {limit} turns")]
    AttemptTooLong { limit: usize },
    #[error("progress comes with the review as JSON, and not with a format")]
    ProgressWithFormat,
    #[error("cursor is not one that a listing gave")]
    BadCursor,
    #[error("seats.{seat}: unknown field `player`, which only a human seat takes")]
    FieldOfHumanSeat { seat: Seat },
    #[error("metadata is at most {limit} bytes of JSON, not {length}")]
    MetadataTooLarge { length: usize, limit: usize },
    #[error("expires_ms must be at least 2000 more than ai_after_ms")]
    ExpiryBeforeAi,
}

/// A close frame has room for 123 bytes of these words, in any language.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Farewell {
    #[error("{count} pings went unanswered")]
    PingsUnanswered { count: u8 },
    #[error("a text message must be UTF-8")]
    MessageNotUtf8,
    #[error("a frame breaks RFC 6455")]
    BadFrame,
    #[error("a message is at most {limit} bytes")]
    MessageTooLarge { limit: usize },
    #[error("too slow: resume with after")]
    ReadsTooSlowly,
    #[error("the seat was given up, or has a new token")]
    SeatGivenUp,
    #[error("the session was deleted or has expired")]
    SessionGone,
    #[error("the player's token was revoked, or the player is banned")]
    SignedOut,
}
