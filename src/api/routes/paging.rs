//! What listings and long polls share.

use std::time::Duration;

use serde::Deserialize;
use utoipa::IntoParams;

use super::Problem;
use crate::api::refusal::BadField;
use crate::api::requests::within;

const LONGEST_POLL_MS: u64 = 60_000;

pub fn limit(given: Option<i64>) -> Result<u32, Problem> {
    Ok(within("limit", given, 1..=200)?.unwrap_or(50))
}

pub fn cursor<T: std::str::FromStr>(given: Option<String>) -> Result<Option<T>, Problem> {
    given.map(|text| text.parse().map_err(|_| Problem::malformed(BadField::BadCursor))).transpose()
}

/// `rows` were read with one to spare, which tells whether there is a next page. Returns them with its cursor.
pub fn page<C: ToString, T>(mut rows: Vec<(C, T)>, limit: u32) -> (Vec<T>, Option<String>) {
    let has_more = rows.len() > limit as usize;
    rows.truncate(limit as usize);
    let next_cursor = rows.last().filter(|_| has_more).map(|(cursor, _)| cursor.to_string());
    (rows.into_iter().map(|(_, row)| row).collect(), next_cursor)
}

pub fn longest_wait(wait_ms: Option<i64>) -> Result<Duration, Problem> {
    Ok(Duration::from_millis(within("wait_ms", wait_ms, 0..=i64::MAX as u64)?.unwrap_or(0).min(LONGEST_POLL_MS)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AnswerQuery {
    /// How long to wait while it is still `open`; cut to 60 s.
    #[param(minimum = 0, default = 0)]
    pub wait_ms: Option<i64>,
}
