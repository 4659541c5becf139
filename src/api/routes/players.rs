//! Making, showing, changing and deleting players.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared};
use crate::api::auth::{AtPlayer, PlayersKey};
use crate::api::body::Body;
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::{PlayerChanges, PlayerRequest};
use crate::community::Profile;
use crate::service::SignedIn;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(create_player)).routes(routes!(get_player, change_player, delete_player))
}

/// Make a guest, or vouch for a user
///
/// With `external_id`, the user's player is made the first time, and each call gives it a new token.
#[utoipa::path(post, path = "/v1/players", tag = "players", params(IdempotencyKey), request_body = PlayerRequest,
    security((), ("api_key" = [])), responses(
        (status = 201, description = "A new player, with its token", body = SignedIn),
        (status = 200, description = "The user's player, with a new token", body = SignedIn)))]
async fn create_player(
    State(api): State<Shared>,
    PlayersKey(principal): PlayersKey,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<SignedIn>), Problem> {
    let new = body.read_with(&api, PlayerRequest::check).await?;
    let (signed_in, is_new) = api.service.once(retry, |mint| api.service.create_player(&principal, new, mint)).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(signed_in)))
}

/// Show a player, with its ratings
#[utoipa::path(get, path = "/v1/players/{id}", tag = "players", security((), ("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The player", body = Profile)))]
async fn get_player(State(api): State<Shared>, AtPlayer(id, principal): AtPlayer) -> Reply<Profile> {
    Ok(Json(api.service.player(&principal, id).await?))
}

/// Rename or ban a player
///
/// A player may rename itself; all else needs the `admin` scope. A new name shows in past games too.
#[utoipa::path(patch, path = "/v1/players/{id}", tag = "players", request_body = PlayerChanges,
    security(("token" = []), ("api_key" = [])), responses((status = 200, description = "The player", body = Profile)))]
async fn change_player(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    Body(changes): Body<PlayerChanges>,
) -> Reply<Profile> {
    let (name, is_banned) = changes.check()?;
    Ok(Json(api.service.change_player(&principal, id, name, is_banned).await?))
}

/// Delete a player
///
/// By itself, or with the `admin` scope. Its games stay, with no name and no id in its seat.
#[utoipa::path(delete, path = "/v1/players/{id}", tag = "players", security(("token" = []), ("api_key" = [])),
    responses((status = 204, description = "Deleted")))]
async fn delete_player(State(api): State<Shared>, AtPlayer(id, principal): AtPlayer) -> Result<StatusCode, Problem> {
    api.service.delete_player(&principal, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
