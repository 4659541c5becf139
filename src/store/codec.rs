//! Events and summaries as the databases hold them: JSON under a version's name.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{StoreError, StoreResult};

/// A change that old readers would misread gets a new variant here, beside the old one.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<'a, T: Clone> {
    V1(Cow<'a, T>),
}

pub fn encode<T: Serialize + Clone>(value: &T) -> String {
    serde_json::to_string(&Versioned::V1(Cow::Borrowed(value))).expect("stored types have only string keys")
}

pub fn decode<T: serde::de::DeserializeOwned + Clone>(text: &str) -> StoreResult<T> {
    match serde_json::from_str::<Versioned<T>>(text) {
        Ok(Versioned::V1(value)) => Ok(value.into_owned()),
        Err(error) => Err(StoreError::Unavailable(format!("a stored row cannot be read: {error}"))),
    }
}
