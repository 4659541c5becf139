//! Events and summaries as the databases hold them: JSON under a version's name.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{StoreError, StoreResult};
use crate::session::{Event, Summary};

/// A change that old readers would misread gets a new variant here, beside the old one.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<'a, T: Clone> {
    V1(Cow<'a, T>),
}

pub fn encode<T: Serialize + Clone>(value: &T) -> String {
    serde_json::to_string(&Versioned::V1(Cow::Borrowed(value))).expect("stored types have only string keys")
}

pub fn decode<T: serde::de::DeserializeOwned + Clone>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str::<Versioned<T>>(text).map(|Versioned::V1(value)| value.into_owned())
}

pub fn decode_summary(id: Uuid, text: &str) -> StoreResult<Summary> {
    decode(text).map_err(|error| StoreError::damaged(format_args!("the summary of {id} cannot be read: {error}")))
}

/// `expected` is how many events the session's row says there are.
pub fn decode_events<'a>(id: Uuid, expected: i64, texts: impl Iterator<Item = &'a str>) -> StoreResult<Vec<Event>> {
    let events: Vec<_> = texts
        .map(decode)
        .collect::<Result<_, _>>()
        .map_err(|error| StoreError::damaged(format_args!("an event of {id} cannot be read: {error}")))?;
    match events.len() as i64 {
        found if found == expected.max(0) => Ok(events),
        found => Err(StoreError::damaged(format_args!("the log of {id} has {found} events in place of {expected}"))),
    }
}
