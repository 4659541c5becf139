//! Connect6's own reasons to refuse a position, in a player's words.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum InvalidPosition {
    #[error("a position is the rows joined by /, then b or w for the side to move, then its stones left this turn")]
    #[serde(rename = "connect6_field_count")]
    FieldCount,
    #[error("the stones left this turn must be 1 or 2")]
    BadStonesLeft,
    #[error("the stones left this turn must be 1 in mini")]
    BadStonesLeftInMini,
    #[error("both sides have six in a row")]
    BothHaveSix,
}
