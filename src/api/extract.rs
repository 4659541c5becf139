//! Reading requests. Every failure is a [`Problem`] that names its cause.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::limits::{MAX_JSON_BYTES, MAX_RECORD_BYTES};
use super::{Code, Problem, Shared};
use crate::rules::{Spec, find_game};
use crate::service::{Access, ServiceError};
use crate::session::TokenHash;

/// A JSON object, whatever the `Content-Type` says. No body at all is an empty object.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Shared> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        parse_object(&read_body(request, api, MAX_JSON_BYTES).await?).map(Self)
    }
}

pub fn parse_object<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let json = match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii() {
        [] => b"{}",
        json @ [b'{', ..] => json,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            return Err(Problem::malformed("the body is UTF-16, but JSON must be sent as UTF-8"));
        }
        _ => return Err(Problem::malformed("the body must be a JSON object")),
    };
    // Tracking the path costs time, so it is only done to explain a failure.
    serde_json::from_slice(json).map_err(|error| {
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(json));
        match tracked {
            Err(tracked) if error.is_data() => Problem::malformed(tracked.to_string()),
            _ => Problem::malformed(format!("the body is not valid JSON: {error}")),
        }
    })
}

/// A file's bytes, as they are.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct FileBody(pub Bytes);

impl FromRequest<Shared> for FileBody {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        read_body(request, api, MAX_RECORD_BYTES).await.map(Self)
    }
}

async fn read_body(request: Request, api: &Shared, limit: usize) -> Result<Bytes, Problem> {
    let too_large = || Problem::new(Code::TooLarge, format!("the body is over this route's limit of {limit} bytes"));
    let timeout = api.settings.request_timeout;
    let mut body = request.into_body();
    match tokio::time::timeout(timeout, Limited::new(&mut body, limit).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            // Closing with data unread resets the connection, and most clients would then never see the reply.
            let mut rest = Limited::new(body, 16 * MAX_RECORD_BYTES);
            _ = tokio::time::timeout(std::time::Duration::from_secs(1), async {
                while let Some(Ok(_)) = rest.frame().await {}
            })
            .await;
            Err(too_large())
        }
        Ok(Err(error)) => Err(Problem::malformed(format!("the body could not be read: {error}"))),
        Err(_) => Err(Problem::new(
            Code::RequestTimeout,
            format!("the body did not arrive within the limit of {} ms", timeout.as_millis()),
        )),
    }
}

/// The query string. An empty value is an absent one.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let query =
            itertools::join(pairs.filter(|pair| pair.split_once('=').is_none_or(|(_, value)| !value.is_empty())), "&");
        let deserializer = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        serde_path_to_error::deserialize(deserializer)
            .map(Self)
            .map_err(|error| Problem::malformed(format!("in the query: {error}")))
    }
}

async fn path_segment(parts: &mut Parts) -> String {
    Path::<String>::from_request_parts(parts, &()).await.map(|Path(segment)| segment).unwrap_or_default()
}

/// The game that the path names.
pub struct GameInPath(pub &'static Spec);

impl FromRequestParts<Shared> for GameInPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        find_game(&path_segment(parts).await).map(Self).map_err(|error| Problem::new(Code::NotFound, error.to_string()))
    }
}

impl FromRequestParts<Shared> for Access {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self, Problem> {
        let id = Uuid::parse_str(path_segment(parts).await.trim()).map_err(|_| ServiceError::NotFound)?;
        Ok(Self { id, token: bearer(&parts.headers)?.map(TokenHash::of) })
    }
}

/// Credentials in another scheme are a proxy's, which passes them on, so they count as no token.
pub fn bearer(headers: &HeaderMap) -> Result<Option<&str>, Problem> {
    let Some(value) = headers.get(AUTHORIZATION) else { return Ok(None) };
    match value.to_str().ok().and_then(|text| text.trim().split_once(' ')) {
        Some((scheme, token)) => Ok(scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())),
        None => Err(Problem::new(Code::Unauthorized, "the Authorization header must be: Bearer TOKEN")),
    }
}

/// Proof that the request has the API key, if the server has one.
pub struct ApiKey;

impl FromRequestParts<Shared> for ApiKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        let given =
            parts.headers.get("x-api-key").map(|value| TokenHash::of(&String::from_utf8_lossy(value.as_bytes())));
        match api.settings.api_key {
            Some(key) if given != Some(key) => {
                Err(Problem::new(Code::Unauthorized, "this route needs the server's API key in X-Api-Key"))
            }
            _ => Ok(Self),
        }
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
