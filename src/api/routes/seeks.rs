//! Asking to be paired.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paging::{AnswerQuery, longest_wait};
use super::{Problem, Reply, Shared};
use crate::api::extract::{IdInPath, Query};
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::SeekRequest;
use crate::community::{Principal, Seek};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(create_seek, list_seeks)).routes(routes!(get_seek, cancel_seek))
}

/// Seek a game
///
/// It takes the place of your open seek with the same terms.
#[utoipa::path(post, path = "/v1/seeks", tag = "matchmaking", params(IdempotencyKey), request_body = SeekRequest,
    security(("token" = [])), responses((status = 201, description = "The seek, `matched` if someone was waiting", body = Seek)))]
async fn create_seek(
    State(api): State<Shared>,
    principal: Principal,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<Seek>), Problem> {
    let new = body.read_with(&api, SeekRequest::check).await?;
    Ok((
        StatusCode::CREATED,
        Json(api.service.once(retry, |mint| api.service.create_seek(&principal, new, mint)).await?),
    ))
}

#[derive(Serialize, ToSchema)]
struct SeekList {
    seeks: Vec<Seek>,
}

/// List your open seeks
#[utoipa::path(get, path = "/v1/seeks", tag = "matchmaking", security(("token" = [])),
    responses((status = 200, description = "Your open seeks", body = SeekList)))]
async fn list_seeks(State(api): State<Shared>, principal: Principal) -> Reply<SeekList> {
    Ok(Json(SeekList { seeks: api.service.seeks(&principal).await? }))
}

/// Read or await a seek
#[utoipa::path(get, path = "/v1/seeks/{id}", tag = "matchmaking", params(AnswerQuery), security(("token" = [])),
    responses((status = 200, description = "The seek", body = Seek)))]
async fn get_seek(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
    Query(query): Query<AnswerQuery>,
) -> Reply<Seek> {
    Ok(Json(api.service.seek(&principal, id, longest_wait(query.wait_ms)?).await?))
}

/// Cancel a seek
#[utoipa::path(delete, path = "/v1/seeks/{id}", tag = "matchmaking", security(("token" = [])),
    responses((status = 204, description = "It will not be matched")))]
async fn cancel_seek(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
) -> Result<StatusCode, Problem> {
    api.service.cancel_seek(&principal, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
