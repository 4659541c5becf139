//! Offering a game to one player.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paging::{AnswerQuery, longest_wait};
use super::{Problem, Reply, Shared};
use crate::api::body::{Body, NoFields};
use crate::api::extract::{IdInPath, Query};
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::ChallengeRequest;
use crate::community::{Challenge, ChallengeStatus, Principal};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(create_challenge, list_challenges))
        .routes(routes!(get_challenge, cancel_challenge))
        .routes(routes!(accept_challenge))
        .routes(routes!(decline_challenge))
}

/// Challenge a player
#[utoipa::path(post, path = "/v1/challenges", tag = "matchmaking", params(IdempotencyKey), request_body = ChallengeRequest,
    security(("token" = [])), responses((status = 201, description = "The challenge", body = Challenge)))]
async fn create_challenge(
    State(api): State<Shared>,
    principal: Principal,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<Challenge>), Problem> {
    let new = body.read_with(&api, ChallengeRequest::check).await?;
    let challenge = api.service.once(retry, |mint| api.service.create_challenge(&principal, new, mint)).await?;
    Ok((StatusCode::CREATED, Json(challenge)))
}

#[derive(Serialize, ToSchema)]
struct ChallengeList {
    challenges: Vec<Challenge>,
}

/// List your open challenges
#[utoipa::path(get, path = "/v1/challenges", tag = "matchmaking", security(("token" = [])),
    responses((status = 200, description = "Up to 200 to you, and then those from you", body = ChallengeList)))]
async fn list_challenges(State(api): State<Shared>, principal: Principal) -> Reply<ChallengeList> {
    Ok(Json(ChallengeList { challenges: api.service.challenges(&principal).await? }))
}

/// Read a challenge, or await its answer
#[utoipa::path(get, path = "/v1/challenges/{id}", tag = "matchmaking", params(AnswerQuery), security(("token" = [])),
    responses((status = 200, description = "The challenge", body = Challenge)))]
async fn get_challenge(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
    Query(query): Query<AnswerQuery>,
) -> Reply<Challenge> {
    Ok(Json(api.service.challenge(&principal, id, longest_wait(query.wait_ms)?).await?))
}

/// Accept a challenge
#[utoipa::path(post, path = "/v1/challenges/{id}/accept", tag = "matchmaking", security(("token" = [])),
    responses((status = 200, description = "The challenge, with its `session`", body = Challenge)))]
async fn accept_challenge(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
    _: Body<NoFields>,
) -> Reply<Challenge> {
    Ok(Json(api.service.answer_challenge(&principal, id, ChallengeStatus::Accepted).await?))
}

/// Decline a challenge
#[utoipa::path(post, path = "/v1/challenges/{id}/decline", tag = "matchmaking", security(("token" = [])),
    responses((status = 200, description = "The challenge", body = Challenge)))]
async fn decline_challenge(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
    _: Body<NoFields>,
) -> Reply<Challenge> {
    Ok(Json(api.service.answer_challenge(&principal, id, ChallengeStatus::Declined).await?))
}

/// Cancel your challenge
#[utoipa::path(delete, path = "/v1/challenges/{id}", tag = "matchmaking", security(("token" = [])),
    responses((status = 204, description = "Cancelled")))]
async fn cancel_challenge(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
) -> Result<StatusCode, Problem> {
    api.service.answer_challenge(&principal, id, ChallengeStatus::Cancelled).await?;
    Ok(StatusCode::NO_CONTENT)
}
