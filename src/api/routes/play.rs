//! Playing: moves, actions, hints and events.

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paging::longest_wait;
use super::{NotationQuery, Problem, Reply, Shared};
use crate::ai::Analysis;
use crate::api::body::Body;
use crate::api::extract::Query;
use crate::api::requests::{ActionRequest, HintRequest, MoveRequest, within};
use crate::rules::Notation;
use crate::service::Access;
use crate::session::{Update, View};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(play_move))
        .routes(routes!(act))
        .routes(routes!(get_hint))
        .routes(routes!(get_events))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WaitQuery {
    /// Holds the reply until you are to move or out, no AI is to move, or 25 s have passed.
    #[serde(default, deserialize_with = "crate::api::extract::flag")]
    #[param(required = false)]
    wait: bool,
    /// Adds `notated_moves` in this notation, for games that have any.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

/// Play a move
///
/// Repeating what you already played at `revision` succeeds and does nothing; any other mismatch is `stale_revision`.
#[utoipa::path(post, path = "/v1/sessions/{id}/moves", tag = "play", params(WaitQuery), request_body = MoveRequest,
    security(("token" = [])), responses((status = 200, description = "Your view. The move is stored for good", body = View)))]
async fn play_move(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<WaitQuery>,
    Body(request): Body<MoveRequest>,
) -> Reply<View> {
    let (order, access) = (request.check()?, access.in_notation(query.notation.as_deref())?);
    Ok(Json(api.service.act(access, query.wait, |caller| order.given_by(caller)).await?))
}

/// Set up, make or answer an offer, or get out of a game
///
/// The reply to a draw offer includes an AI's answer. `leave` gives up a seat at a waiting table. `abort` calls the game off
/// before both sides have moved. `claim` wins from the view's `claimable_at` on. `end` is the owner's, and states the `result`.
#[utoipa::path(post, path = "/v1/sessions/{id}/actions", tag = "play", params(WaitQuery), request_body = ActionRequest,
    security(("token" = [])), responses((status = 200, description = "Your view", body = View)))]
async fn act(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<WaitQuery>,
    Body(request): Body<ActionRequest>,
) -> Reply<View> {
    let (order, access) = (request.check()?, access.in_notation(query.notation.as_deref())?);
    Ok(Json(api.service.act(access, query.wait, |caller| order.given_by(caller)).await?))
}

/// Ask for a hint
///
/// On your turn, from your seat's knowledge alone.
#[utoipa::path(post, path = "/v1/sessions/{id}/analysis", tag = "play", params(NotationQuery), request_body = HintRequest,
    security(("token" = [])), responses((status = 200, description = "The AI's opinion", body = Analysis)))]
async fn get_hint(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<NotationQuery>,
    Body(request): Body<HintRequest>,
) -> Reply<Analysis> {
    Ok(Json(api.service.hint(access.in_notation(query.notation.as_deref())?, &request.question()?).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct EventsQuery {
    /// The last `seq` that you have.
    #[param(minimum = 0, default = 0)]
    after: Option<i64>,
    /// How long to wait for an event if there is none yet; cut to 60 s.
    #[param(minimum = 0, default = 0)]
    wait_ms: Option<i64>,
    /// Adds `notated_move` in this notation, for games that have any.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Events {
    events: Vec<Update>,
}

/// Read or await events
#[utoipa::path(get, path = "/v1/sessions/{id}/events", tag = "play", params(EventsQuery), security((), ("token" = [])),
    responses((status = 200, description = "Up to 5,000 events or about 4 MiB, redacted for the caller", body = Events)))]
async fn get_events(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<EventsQuery>,
) -> Result<impl IntoResponse, Problem> {
    let access = access.in_notation(query.notation.as_deref())?;
    let after = within("after", query.after, 0..=u32::MAX)?.unwrap_or(0);
    Ok(([(CONTENT_TYPE, "application/json")], api.service.events(access, after, longest_wait(query.wait_ms)?).await?))
}
