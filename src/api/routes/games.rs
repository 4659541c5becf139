//! Positions and analysis, without a session.

use axum::Json;
use axum::extract::State as With;
use axum::response::{IntoResponse, Response};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{NotationQuery, Problem, Reply, Shared, notation};
use crate::ai::Analysis;
use crate::api::auth::{AnalysisKey, PositionKey};
use crate::api::body::JsonUpload;
use crate::api::extract::{GameInPath, Query};
use crate::api::requests::{AnalysisRequest, SetupRequest};
use crate::session::State;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(get_position)).routes(routes!(analyse_position))
}

/// Play out a setup
///
/// The moves are checked for legality alone: repetition and move limits judge only the position that they end in.
#[utoipa::path(post, path = "/v1/games/{game}/position", tag = "games", params(NotationQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The state that it leads to", body = State)))]
async fn get_position(
    With(api): With<Shared>,
    _: PositionKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<NotationQuery>,
    body: JsonUpload,
) -> Result<Response, Problem> {
    let play_out = move |setup: SetupRequest| {
        let state = State::of_position(&setup.arranged_referee(spec)?, notation(spec, query.notation.as_deref())?);
        Ok(Json(state).into_response())
    };
    body.read_with(&api, play_out).await
}

/// Analyse a setup
///
/// With no `level` nothing is weakened, and with no `budget` the AI thinks for about half a second.
#[utoipa::path(post, path = "/v1/games/{game}/analysis", tag = "games", params(NotationQuery), request_body = AnalysisRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The AI's opinion", body = Analysis)))]
async fn analyse_position(
    With(api): With<Shared>,
    AnalysisKey(principal): AnalysisKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<NotationQuery>,
    body: JsonUpload,
) -> Reply<Analysis> {
    let notation = notation(spec, query.notation.as_deref())?;
    let check = move |request: AnalysisRequest| {
        let (setup, hint) = request.split();
        Ok((setup.arranged_referee(spec)?, hint.question()?))
    };
    let (referee, question) = body.read_with(&api, check).await?;
    Ok(Json(api.service.analyse(&principal, referee, &question, notation).await?))
}
