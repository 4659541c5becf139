//! Request bodies, and the checks that turn them into the service's own types.

mod actions;
mod new_session;
mod setup;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use self::actions::{ActionRequest, ActionType, JoinRequest, MoveRequest};
pub use self::new_session::SessionRequest;
pub use self::setup::{AnalysisRequest, HintRequest, SetupRequest};
use super::Problem;
use super::limits::MAX_NAME_CHARS;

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

fn checked_name(name: Option<String>) -> Result<Option<String>, Problem> {
    match name.as_ref().map(|name| name.chars().count()) {
        Some(length) if length > MAX_NAME_CHARS => {
            Err(Problem::out_of_range(format!("a name is at most {MAX_NAME_CHARS} characters long, not {length}")))
        }
        _ => Ok(name),
    }
}
