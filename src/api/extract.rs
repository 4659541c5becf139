//! Reading a request's head. Every failure is a [`Problem`] that names its cause.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::Uri;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use strum::IntoEnumIterator;
use uuid::Uuid;

use super::limits::MAX_QUERY_FIELDS;
use super::mismatch::Mismatch;
use super::{BadRequest, Code, Problem, Shared};
use crate::rules::{Notation, RuleError, Spec, find_game, find_named};
use crate::service::{Access, Unserved};

/// The query string. An empty value is an absent one.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        read_query(&parts.uri, |_| true).map(Self)
    }
}

/// Reads those fields of the query whose names are `wanted`.
pub fn read_query<T: DeserializeOwned>(uri: &Uri, wanted: impl Fn(&str) -> bool) -> Result<T, Problem> {
    let pairs = uri.query().unwrap_or_default().split('&');
    if pairs.clone().nth(MAX_QUERY_FIELDS).is_some() {
        return Err(Problem::malformed(BadRequest::TooManyQueryFields { limit: MAX_QUERY_FIELDS }));
    }
    let is_given = |pair: &&str| {
        pair.split_once('=').map_or_else(|| wanted(pair), |(name, value)| wanted(name) && !value.is_empty())
    };
    let query = itertools::join(pairs.filter(is_given), "&");
    let deserializer = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(deserializer).map_err(|error| Problem::malformed(Mismatch::in_query(&error)))
}

pub async fn path_segment(parts: &mut Parts, name: &str) -> String {
    let segments = RawPathParams::from_request_parts(parts, &()).await;
    segments.iter().flatten().find(|(found, _)| *found == name).map(|(_, text)| text.trim().into()).unwrap_or_default()
}

/// The game that the path names.
pub struct GameInPath(pub &'static Spec);

impl FromRequestParts<Shared> for GameInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        find_game(&path_segment(parts, "game").await).map(Self).map_err(|error| Problem::new(Code::NotFound, error))
    }
}

/// The same, if it has no hidden pieces.
pub struct OpenGameInPath(pub &'static Spec);

impl FromRequestParts<Shared> for OpenGameInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        let GameInPath(spec) = GameInPath::from_request_parts(parts, api).await?;
        let refusal = || Problem::new(Code::NotFound, Unserved::HiddenPieces { game: spec.id });
        (!spec.private_moves).then_some(Self(spec)).ok_or_else(refusal)
    }
}

/// The id that the path names, as it is written.
pub struct WordInPath(pub String);

impl FromRequestParts<Shared> for WordInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(path_segment(parts, "id").await))
    }
}

/// The id that the path names. One that is malformed becomes nil, which nothing has.
pub struct IdInPath(pub Uuid);

impl FromRequestParts<Shared> for IdInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(path_segment(parts, "id").await.parse().unwrap_or_default()))
    }
}

/// The number that the path names. One that is malformed becomes 0, which nothing has.
pub struct NumberInPath(pub usize);

impl FromRequestParts<Shared> for NumberInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        Ok(Self(path_segment(parts, "number").await.parse::<u16>().unwrap_or_default().into()))
    }
}

impl Access {
    /// With the reply's moves in the notation that the query names, if any.
    pub(super) fn in_notation(self, name: Option<&str>) -> Result<Self, RuleError> {
        let find = |name| find_named("notation", name, Notation::iter(), |notation| notation.into());
        Ok(Self { notation: name.map(find).transpose()?, ..self })
    }
}

/// Reads a yes or no as query strings spell it.
pub fn flag<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    match <String as serde::Deserialize>::deserialize(deserializer)?.to_ascii_lowercase().as_str() {
        "true" | "1" | "" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(serde::de::Error::custom("expected true or false")),
    }
}
