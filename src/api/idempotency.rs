//! The `Idempotency-Key` header of a request that creates something.

use axum::extract::{FromRequest, Request};
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::auth::{API_KEY, Visitor, bearer};
use super::body::JsonUpload;
use super::{Problem, Shared};
use crate::community::Denial;
use crate::service::Retry;
use crate::session::Token;

const MAX_KEY_BYTES: usize = 255;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "only its description is used")]
pub struct IdempotencyKey {
    /// A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 255)]
    key: Option<String>,
}

pub struct Creation {
    pub body: JsonUpload,
    pub retry: Option<Retry>,
}

impl FromRequest<Shared> for Creation {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        let (secret, path) = (secret(&request)?, Sha256::digest(request.uri().path()));
        let body = JsonUpload::from_request(request, api).await?;
        let digest = || Sha256::new().chain_update(path).chain_update(&body.bytes).finalize().into();
        Ok(Self { retry: secret.map(|secret| Retry { secret, digest: digest() }), body })
    }
}

/// A repeat gets the first request's tokens, so it must come from the same caller: the same player's token or server's
/// key, or failing those the same address.
fn secret(request: &Request) -> Result<Option<[u8; 32]>, Denial> {
    let (headers, visitor) = (request.headers(), request.extensions().get::<Visitor>().cloned().unwrap_or_default());
    let Some(key) = headers.get("idempotency-key") else { return Ok(None) };
    if !(1..=MAX_KEY_BYTES).contains(&key.len()) {
        return Err(Denial::BadIdempotencyKey { limit: MAX_KEY_BYTES });
    }
    let token = bearer(headers).unwrap_or(None).filter(|token| Token::is_of_kind(Token::PLAYER, token));
    let is_known = token.is_some() || visitor.key.is_some_and(|key| key.is_backend());
    let api_key = headers.get(API_KEY).map(|value| value.as_bytes());
    let caller = serde_json::json!([token, api_key, (!is_known).then_some(visitor.address)]);
    Ok(Some(Sha256::new().chain_update(caller.to_string()).chain_update(key).finalize().into()))
}
