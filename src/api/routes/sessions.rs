//! Creating, finding, joining and deleting sessions.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared, notation, paging};
use crate::api::auth::{Anyone, AtSession};
use crate::api::body::{Body, NoFields};
use crate::api::extract::{Query, flag};
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::{JoinRequest, SessionRequest, within};
use crate::community::{Need, Principal};
use crate::rules::{Notation, Seat, find_game, find_named};
use crate::service::{Access, Created, ListQuery, Mint};
use crate::session::{Command, Status, Summary, Token, View};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(create_session, list_sessions))
        .routes(routes!(get_session, delete_session))
        .routes(routes!(join_session))
        .routes(routes!(reissue_token))
        .routes(routes!(unlist_session))
}

/// Other fields are ignored, since programs may rely on that here.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SeatingQuery {
    /// Adds `notated_moves` in this notation, for games that have any.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

/// Create a session
///
/// A player's token seats that player in the first `human` seat.
#[utoipa::path(post, path = "/v1/sessions", tag = "sessions", params(SeatingQuery, IdempotencyKey), request_body = SessionRequest,
    security((), ("api_key" = []), ("token" = [])),
    responses((status = 201, description = "The view of the only `human` seat, or else a spectator's, with the tokens", body = Created)))]
async fn create_session(
    State(api): State<Shared>,
    principal: Principal,
    headers: HeaderMap,
    Query(query): Query<SeatingQuery>,
    Creation { body, retry }: Creation,
) -> Result<impl IntoResponse, Problem> {
    principal.sponsor()?;
    let check = move |request: SessionRequest| request.check(query.notation.as_deref());
    let new = body.read_with(&api, check).await?;
    let created = api.service.once(retry, |mint| api.service.create(&principal, new, mint)).await?;
    let location = format!("{}/v1/sessions/{}", mount_point(&headers), created.view.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)))
}

/// The path that a proxy serves us under. Only a plain path is taken, so that it can never name another host.
pub fn mount_point(headers: &HeaderMap) -> &str {
    let is_plain = |path: &&str| {
        path.starts_with('/')
            && !path.starts_with("//")
            && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte))
    };
    let given = headers.get("x-forwarded-prefix").and_then(|value| value.to_str().ok());
    given.filter(is_plain).unwrap_or_default().trim_end_matches('/')
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Filter {
    game: Option<String>,
    #[param(value_type = Option<Status>)]
    status: Option<String>,
    /// Private ones too. Needs a key with the `admin` scope.
    #[serde(default, deserialize_with = "flag")]
    #[param(required = false)]
    all: bool,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SessionPage {
    sessions: Vec<Summary>,
    /// Null on the last page.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List public sessions
///
/// Those of the caller's app; with no key and no player's token, those of the default one.
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", params(Filter), security((), ("api_key" = []), ("token" = [])),
    responses((status = 200, description = "Newest first", body = SessionPage)))]
async fn list_sessions(
    State(api): State<Shared>,
    Anyone(principal): Anyone,
    Query(filter): Query<Filter>,
) -> Reply<SessionPage> {
    if filter.all {
        principal.may(Need::Admin)?;
    }
    let limit = paging::limit(filter.limit)?;
    let query = ListQuery {
        app: principal.app(),
        is_complete: filter.all,
        game: filter.game.map(|id| find_game(&id).map(|spec| spec.id)).transpose()?,
        status: filter
            .status
            .map(|name| find_named("status", &name, Status::ALL, |status| status.into()))
            .transpose()?,
        before: paging::cursor(filter.cursor)?,
        limit: limit + 1,
    };
    let (sessions, next_cursor) = paging::page(api.service.list(query).await?, limit);
    Ok(Json(SessionPage { sessions, next_cursor }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ViewQuery {
    /// Shows the game as it stood after this many moves.
    #[param(minimum = 0)]
    ply: Option<i64>,
    /// Adds `notated_moves` in this notation, for games that have any.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

/// View a session
///
/// Anyone who knows the id may watch. A wrong token is refused, never taken for a spectator.
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", params(ViewQuery), security((), ("token" = [])),
    responses((status = 200, description = "The caller's view", body = View)))]
async fn get_session(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<ViewQuery>,
) -> Result<Response, Problem> {
    let ply = within("ply", query.ply, 0..=u32::MAX as usize)?;
    let reply =
        api.service.inspect(access, ply.is_some() || query.notation.is_some(), move |session, caller, presence| {
            let notation = notation(session.referee().config().spec, query.notation.as_deref())?;
            Ok(Json(View { presence, ..session.review(caller.viewer(), ply, notation)? }).into_response())
        });
    Ok(reply.await?)
}

/// Delete a session
///
/// Needs the owner's token, or a key with the `admin` scope. Its sockets close with 4404.
#[utoipa::path(delete, path = "/v1/sessions/{id}", tag = "sessions", security(("token" = []), ("api_key" = [])),
    responses((status = 204, description = "Deleted")))]
async fn delete_session(State(api): State<Shared>, access: Access) -> Result<StatusCode, Problem> {
    api.service.delete(access).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a session off the public list
///
/// Needs the owner's token, or a key with the `admin` scope.
#[utoipa::path(post, path = "/v1/sessions/{id}/unlist", tag = "sessions", security(("token" = []), ("api_key" = [])),
    responses((status = 200, description = "A spectator's view", body = View)))]
async fn unlist_session(State(api): State<Shared>, access: Access, _: Body<NoFields>) -> Reply<View> {
    Ok(Json(api.service.act(access, false, |caller| caller.require_owner().map(|()| Command::Unlist)).await?))
}

#[derive(Serialize, ToSchema)]
struct Joined {
    #[serde(flatten)]
    view: View,
    token: Token,
}

/// Take an open seat
///
/// A player's token seats that player. A request whose bearer token already holds a seat here is refused.
#[utoipa::path(post, path = "/v1/sessions/{id}/join", tag = "sessions", params(SeatingQuery, IdempotencyKey), request_body = JoinRequest,
    security((), ("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The seat's view, with its token", body = Joined)))]
async fn join_session(
    State(api): State<Shared>,
    AtSession(access, principal): AtSession,
    Query(query): Query<SeatingQuery>,
    Creation { body, retry }: Creation,
) -> Reply<Joined> {
    let access = access.in_notation(query.notation.as_deref())?;
    let (joiner, token) = body.read_with(&api, move |request: JoinRequest| request.check(&principal)).await?;
    let service = &api.service;
    let join = |mint: Mint| async move {
        let token = token.unwrap_or(mint.token("", "seat"));
        Ok(Joined { view: service.join(access, joiner, token.hash()).await?, token })
    };
    Ok(Json(service.once(retry, join).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"seat": "red"})))]
struct ReissueRequest {
    seat: String,
}

#[derive(Serialize, ToSchema)]
struct Reissued {
    seat: Seat,
    token: Token,
}

/// Reissue a seat's token
///
/// Needs a key of the session's app, with the `sessions` scope. The old token is void, and the seat's sockets close with 4403.
#[utoipa::path(post, path = "/v1/sessions/{id}/tokens", tag = "sessions", params(IdempotencyKey), request_body = ReissueRequest,
    security(("api_key" = [])), responses((status = 201, description = "The seat's new token", body = Reissued)))]
async fn reissue_token(
    State(api): State<Shared>,
    AtSession(access, principal): AtSession,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<Reissued>), Problem> {
    principal.may(Need::Backend)?;
    let ReissueRequest { seat } = body.read_with(&api, Ok).await?;
    let service = &api.service;
    let reissue = |mint: Mint| async move {
        let token = mint.token("", "seat");
        Ok(Reissued { seat: service.reissue(access, &seat, token.hash()).await?, token })
    };
    Ok((StatusCode::CREATED, Json(service.once(retry, reissue).await?)))
}
