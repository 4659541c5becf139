//! Creating, finding, joining and deleting sessions.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared, notation};
use crate::api::body::{Body, JsonUpload};
use crate::api::extract::{ApiKey, Query};
use crate::api::refusal::BadField;
use crate::api::requests::{JoinRequest, SessionRequest, within};
use crate::rules::{Notation, find_game, find_named};
use crate::service::{Access, Created, ListQuery};
use crate::session::{Status, Summary, Token, View};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(create_session, list_sessions))
        .routes(routes!(get_session, delete_session))
        .routes(routes!(join_session))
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
#[utoipa::path(post, path = "/v1/sessions", tag = "sessions", params(SeatingQuery), request_body = SessionRequest,
    security((), ("api_key" = [])),
    responses((status = 201, description = "The view of the only `human` seat, or else a spectator's, with the tokens", body = Created)))]
async fn create_session(
    State(api): State<Shared>,
    _: ApiKey,
    headers: HeaderMap,
    Query(query): Query<SeatingQuery>,
    body: JsonUpload,
) -> Result<impl IntoResponse, Problem> {
    let check = move |request: SessionRequest| request.check(query.notation.as_deref());
    let created = api.service.create(body.client, body.read_with(&api, check).await?).await?;
    let location = format!("{}/v1/sessions/{}", mount_point(&headers), created.view.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)))
}

/// The path that a proxy serves us under. Only a plain path is taken, so that it can never name another host.
fn mount_point(headers: &HeaderMap) -> &str {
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
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", params(Filter), responses((status = 200, description = "Newest first", body = SessionPage)))]
async fn list_sessions(State(api): State<Shared>, Query(filter): Query<Filter>) -> Reply<SessionPage> {
    let limit = within("limit", filter.limit, 1..=200)?.unwrap_or(50);
    let query = ListQuery {
        game: filter.game.map(|id| find_game(&id).map(|spec| spec.id)).transpose()?,
        status: filter
            .status
            .map(|name| find_named("status", &name, Status::ALL, |status| status.into()))
            .transpose()?,
        before: filter
            .cursor
            .map(|cursor| cursor.parse().map_err(|_| Problem::malformed(BadField::BadCursor)))
            .transpose()?,
        limit: limit + 1,
    };
    let mut page = api.service.list(query).await?;
    let has_more = page.len() > limit as usize;
    page.truncate(limit as usize);
    let next_cursor = page.last().filter(|_| has_more).map(|(number, _)| number.to_string());
    Ok(Json(SessionPage { sessions: page.into_iter().map(|(_, summary)| summary).collect(), next_cursor }))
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
/// Needs the owner's token. Its sockets close with 4404.
#[utoipa::path(delete, path = "/v1/sessions/{id}", tag = "sessions", security(("token" = [])), responses((status = 204, description = "Deleted")))]
async fn delete_session(State(api): State<Shared>, access: Access) -> Result<StatusCode, Problem> {
    api.service.delete(access).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct Joined {
    #[serde(flatten)]
    view: View,
    token: Token,
}

/// Take an open seat
///
/// A request whose bearer token already holds a seat here is refused.
#[utoipa::path(post, path = "/v1/sessions/{id}/join", tag = "sessions", params(SeatingQuery), request_body = JoinRequest,
    responses((status = 200, description = "The seat's view, with its token", body = Joined)))]
async fn join_session(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<SeatingQuery>,
    Body(request): Body<JoinRequest>,
) -> Reply<Joined> {
    let access = access.in_notation(query.notation.as_deref())?;
    let (seat, name, token) = request.check()?;
    Ok(Json(Joined { view: api.service.join(access, seat, name, token.hash()).await?, token }))
}
