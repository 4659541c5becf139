//! Request bodies, and the checks that turn them into the service's own types.

mod actions;
mod clock;
mod matchmaking;
mod new_session;
mod players;
mod setup;
mod study;
mod tournaments;

use std::ops::RangeInclusive;

pub use self::actions::{ActionRequest, ActionType, JoinRequest, MoveRequest, Order, StatedResult};
pub use self::matchmaking::{ChallengeRequest, SeekRequest};
pub use self::new_session::SessionRequest;
pub use self::players::{LoginRequest, PlayerChanges, PlayerRequest, SignInRequest};
pub use self::setup::{AnalysisRequest, HintRequest, Moves, SetupRequest, options_of_query};
pub use self::study::{AttemptRequest, ReviewRequest};
pub use self::tournaments::{EntrantRequest, OverruleRequest, TournamentRequest};
use super::limits::{MAX_NAME_CHARS, MAX_WORD_BYTES};
use super::refusal::BadField;
use super::{Code, Problem};
use crate::rules::InvalidOption;

/// Numbers are read wide and then checked, so that a value out of range is told apart from a malformed one.
pub fn within<T: TryFrom<i64> + PartialOrd + Into<serde_json::Value>>(
    field: &'static str,
    value: Option<i64>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Problem> {
    let check = |value: i64| {
        let checked = T::try_from(value).ok().filter(|value| range.contains(value));
        checked.ok_or_else(|| Problem::out_of_range(InvalidOption::out_of_range(field, range, value)))
    };
    value.map(check).transpose()
}

/// For text that is read under a session's lock, and may be stored.
fn checked_word(field: &'static str, code: Code, text: &str) -> Result<String, Problem> {
    match text.trim() {
        text if text.len() > MAX_WORD_BYTES => {
            Err(Problem::new(code, BadField::TextTooLong { field, length: text.len(), limit: MAX_WORD_BYTES }))
        }
        text => Ok(text.into()),
    }
}

fn checked_name(name: Option<String>) -> Result<Option<String>, Problem> {
    match name.as_ref().map(|name| name.chars().count()) {
        Some(length) if length > MAX_NAME_CHARS => {
            Err(Problem::out_of_range(BadField::NameTooLong { length, limit: MAX_NAME_CHARS }))
        }
        _ => Ok(name),
    }
}
