//! Reading a request's key and token into the one value that handlers ask about.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use uuid::Uuid;

use super::extract::path_segment;
use super::{BadRequest, Code, Problem, Shared};
use crate::community::{Denial, Key, Need, Principal, Scope};
use crate::service::{Access, Client, ServiceError, Visit};
use crate::session::{PlayerId, Token, TokenHash};

pub const API_KEY: &str = "x-api-key";

/// What the gate finds out about every request.
#[derive(Clone, Default)]
pub struct Visitor {
    pub address: Client,
    pub key: Option<Arc<Key>>,
    /// Routes that need no key put up with a wrong one, unless it looks like one of ours.
    is_key_wrong: bool,
}

impl Visitor {
    pub async fn identify(api: &Shared, address: Client, headers: &HeaderMap) -> Result<Self, Problem> {
        let Some(text) = headers.get(API_KEY).map(|value| String::from_utf8_lossy(value.as_bytes())) else {
            return Ok(Self { address, ..Self::default() });
        };
        match api.service.find_key(TokenHash::of(&text)).await {
            Ok(None) | Err(ServiceError::Denied(_)) if Token::is_of_kind(Token::KEY, &text) => {
                Err(Denial::UnknownKey.into())
            }
            Err(ServiceError::Denied(_)) => Ok(Self { address, key: None, is_key_wrong: true }),
            found => Ok(Self { address, key: found?, is_key_wrong: false }),
        }
    }

    /// Whom its limits are counted against.
    pub fn client(&self) -> Client {
        self.key.as_ref().filter(|key| !key.is_server_wide()).map_or(self.address, |key| key.id.0.into())
    }

    pub fn of(parts: &Parts) -> Self {
        parts.extensions.get().cloned().unwrap_or_default()
    }

    /// `token` counts only if it is a player's.
    pub async fn principal(self, api: &Shared, token: Option<&str>) -> Result<Principal, Problem> {
        let (client, is_key_required) = (self.client(), api.settings.is_key_required);
        let principal = Principal { client, key: self.key, pass: None, is_key_required };
        match token.filter(|token| Token::is_of_kind(Token::PLAYER, token)) {
            Some(token) => Ok(principal.with_pass(Box::pin(api.service.find_pass(TokenHash::of(token))).await?)?),
            None => Ok(principal),
        }
    }

    pub fn check_key(self) -> Result<Self, Denial> {
        if self.is_key_wrong { Err(Denial::UnknownKey) } else { Ok(self) }
    }
}

/// Credentials in another scheme are a proxy's, which passes them on, so they count as no token.
pub fn bearer(headers: &HeaderMap) -> Result<Option<&str>, Problem> {
    let Some(value) = headers.get(AUTHORIZATION) else { return Ok(None) };
    match value.to_str().ok().and_then(|text| text.trim().split_once(' ')) {
        Some((scheme, token)) => Ok(scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())),
        None => Err(Problem::new(Code::Unauthorized, BadRequest::BadAuthorization)),
    }
}

/// The bearer token, or the query's on a socket's route, since a browser cannot give a socket headers.
fn token(parts: &Parts) -> Result<Option<String>, Problem> {
    let query = parts.uri.query().filter(|_| parts.uri.path().ends_with("/ws")).unwrap_or_default();
    let given = form_urlencoded::parse(query.as_bytes()).find(|(name, value)| name == "token" && !value.is_empty());
    let bearer = bearer(&parts.headers)?;
    Ok(given.map(|(_, token)| token.into()).or(bearer.map(String::from)))
}

impl FromRequestParts<Shared> for Principal {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        Visitor::of(parts).check_key()?.principal(api, token(parts).unwrap_or(None).as_deref()).await
    }
}

/// For a route that anyone may call, but whose reply depends on the app.
pub struct Anyone(pub Principal);

impl FromRequestParts<Shared> for Anyone {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        Visitor::of(parts).principal(api, token(parts).unwrap_or(None).as_deref()).await.map(Self)
    }
}

/// A caller known by its key alone, which has the scope. It is checked before a large body is read.
macro_rules! scoped {
    ($($name:ident: $scope:ident),*) => {$(
        #[allow(dead_code, reason = "some routes only need the check")]
        pub struct $name(pub Principal);

        impl FromRequestParts<Shared> for $name {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
                let principal = Visitor::of(parts).check_key()?.principal(api, None).await?;
                Ok(principal.may(Need::Scope(Scope::$scope)).map(|()| Self(principal))?)
            }
        }
    )*};
}

scoped!(PlayersKey: Players, PositionKey: Position, AnalysisKey: Analysis);

/// The session that the path names, and the caller as a whole.
pub struct AtSession(pub Access, pub Principal);

impl FromRequestParts<Shared> for AtSession {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        let id = Uuid::parse_str(&path_segment(parts, "id").await).map_err(|_| ServiceError::NotFound)?;
        let token = token(parts)?;
        let principal = Visitor::of(parts).principal(api, token.as_deref()).await?;
        let token = token.filter(|_| principal.pass.is_none()).map(|token| TokenHash::of(&token));
        Ok(Self(Access::new(id, &principal, token), principal))
    }
}

impl FromRequestParts<Shared> for Access {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        AtSession::from_request_parts(parts, api).await.map(|AtSession(access, _)| access)
    }
}

/// The player that the path names, by its id or as `me`, and the caller.
pub struct AtPlayer(pub PlayerId, pub Principal);

impl FromRequestParts<Shared> for AtPlayer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        let principal = Principal::from_request_parts(parts, api).await?;
        let id = match path_segment(parts, "id").await.as_str() {
            "me" => principal.player()?,
            text => PlayerId(text.parse().map_err(|_| Denial::NoSuchPlayer)?),
        };
        Ok(Self(id, principal))
    }
}

impl FromRequestParts<Shared> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Result<Self, Problem> {
        let (id, token) = (path_segment(parts, "id").await.parse().unwrap_or_default(), token(parts)?);
        let principal = Visitor::of(parts).principal(api, token.as_deref()).await?;
        let token = token.filter(|_| principal.pass.is_none()).map(|token| TokenHash::of(&token));
        Ok(Self { id, credentials: principal.credentials(token), principal })
    }
}
