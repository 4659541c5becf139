//! Request bodies, and the checks that turn them into the service's own types.

mod actions;
mod new_session;
mod setup;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use self::actions::{ActionRequest, ActionType, JoinRequest, MoveRequest, Order, StatedResult};
pub use self::new_session::SessionRequest;
pub use self::setup::{AnalysisRequest, HintRequest, SetupRequest};
use super::limits::{MAX_NAME_CHARS, MAX_WORD_BYTES};
use super::{Code, Problem};

/// Numbers are read wide and then checked, so that a value out of range is told apart from a malformed one.
pub fn within<T: TryFrom<i64> + PartialOrd + Display>(
    name: &str,
    value: Option<i64>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Problem> {
    let check = |value: i64| {
        let checked = T::try_from(value).ok().filter(|value| range.contains(value));
        checked.ok_or_else(|| {
            Problem::out_of_range(format!("{name} must be from {} to {}, not {value}", range.start(), range.end()))
        })
    };
    value.map(check).transpose()
}

/// For text that is read under a session's lock, and may be stored.
fn checked_word(what: &str, code: Code, text: &str) -> Result<String, Problem> {
    match text.trim() {
        text if text.len() > MAX_WORD_BYTES => {
            Err(Problem::new(code, format!("{what} is at most {MAX_WORD_BYTES} bytes long, not {}", text.len())))
        }
        text => Ok(text.into()),
    }
}

fn checked_name(name: Option<String>) -> Result<Option<String>, Problem> {
    match name.as_ref().map(|name| name.chars().count()) {
        Some(length) if length > MAX_NAME_CHARS => {
            Err(Problem::out_of_range(format!("a name is at most {MAX_NAME_CHARS} characters long, not {length}")))
        }
        _ => Ok(name),
    }
}
