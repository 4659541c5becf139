//! The opening explorer.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{NotationQuery, Reply, Shared, notation};
use crate::api::auth::PositionKey;
use crate::api::body::JsonUpload;
use crate::api::extract::{OpenGameInPath, Query};
use crate::api::requests::SetupRequest;
use crate::study::explorer::{Exploration, explore};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(explore_position))
}

/// Explore a position
///
/// The moves that were played from it, with their results. Mirror images and transpositions are counted together.
#[utoipa::path(post, path = "/v1/games/{game}/explorer", tag = "study", params(NotationQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "What is known of it", body = Exploration)))]
async fn explore_position(
    State(api): State<Shared>,
    _: PositionKey,
    OpenGameInPath(spec): OpenGameInPath,
    Query(query): Query<NotationQuery>,
    body: JsonUpload,
) -> Reply<Exploration> {
    let (service, notation) = (Arc::clone(&api.service), notation(spec, query.notation.as_deref())?);
    let look_up =
        move |setup: SetupRequest| Ok(explore(service.library().explorer(spec), &setup.referee(spec)?, notation));
    Ok(Json(body.read_with(&api, look_up).await?))
}
