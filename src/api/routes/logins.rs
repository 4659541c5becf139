//! Passwords, signing in and signing out.

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared};
use crate::api::auth::{AtPlayer, PlayersKey};
use crate::api::body::Body;
use crate::api::requests::{LoginRequest, SignInRequest};
use crate::community::{Denial, Profile, TokenInfo};
use crate::service::SignedIn;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(set_login))
        .routes(routes!(sign_in))
        .routes(routes!(list_tokens, revoke_tokens))
        .routes(routes!(revoke_token))
}

/// Set a user name and a password
///
/// Changing them revokes the player's other tokens.
#[utoipa::path(post, path = "/v1/players/{id}/login", tag = "players", request_body = LoginRequest,
    security(("token" = []), ("api_key" = [])), responses((status = 200, description = "The player", body = Profile)))]
async fn set_login(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    Body(request): Body<LoginRequest>,
) -> Reply<Profile> {
    Ok(Json(api.service.set_login(&principal, id, request.check()?).await?))
}

/// Sign in
#[utoipa::path(post, path = "/v1/tokens", tag = "players", request_body = SignInRequest, security((), ("api_key" = [])),
    responses((status = 201, description = "The player, with a new token", body = SignedIn)))]
async fn sign_in(
    State(api): State<Shared>,
    PlayersKey(principal): PlayersKey,
    Body(request): Body<SignInRequest>,
) -> Result<(StatusCode, Json<SignedIn>), Problem> {
    Ok((StatusCode::CREATED, Json(api.service.sign_in(&principal, &request.username, request.password).await?)))
}

#[derive(Serialize, ToSchema)]
struct TokenList {
    tokens: Vec<TokenInfo>,
}

/// List a player's tokens
#[utoipa::path(get, path = "/v1/players/{id}/tokens", tag = "players", security(("token" = []), ("api_key" = [])),
    responses((status = 200, description = "Newest first", body = TokenList)))]
async fn list_tokens(State(api): State<Shared>, AtPlayer(id, principal): AtPlayer) -> Reply<TokenList> {
    Ok(Json(TokenList { tokens: api.service.tokens(&principal, id).await? }))
}

/// Sign a player out everywhere
///
/// The sockets that its tokens opened close with 4401.
#[utoipa::path(delete, path = "/v1/players/{id}/tokens", tag = "players", security(("token" = []), ("api_key" = [])),
    responses((status = 204, description = "Revoked")))]
async fn revoke_tokens(State(api): State<Shared>, AtPlayer(id, principal): AtPlayer) -> Result<StatusCode, Problem> {
    api.service.sign_out(&principal, id, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Revoke one token
///
/// `token` is its `id`, or `current` for this request's.
#[utoipa::path(delete, path = "/v1/players/{id}/tokens/{token}", tag = "players", security(("token" = []), ("api_key" = [])),
    responses((status = 204, description = "Revoked")))]
async fn revoke_token(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<StatusCode, Problem> {
    let Path((_, token)) = path.map_err(|_| Denial::NoSuchToken)?;
    let token = if token == "current" { principal.pass.map(|pass| pass.id) } else { token.parse().ok() };
    api.service.sign_out(&principal, id, Some(token.ok_or(Denial::NoSuchToken)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}
