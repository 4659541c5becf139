//! An app's feed, to read and as webhooks.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared, paging};
use crate::api::extract::{IdInPath, Query};
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::within;
use crate::community::{Denial, Happening, Principal, Webhook};
use crate::rules::Excerpt;
use crate::service::{FeedPage, NewWebhook};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(read_feed))
        .routes(routes!(create_webhook, list_webhooks))
        .routes(routes!(delete_webhook))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct FeedQuery {
    /// A `next_cursor`, or an event's `id`. When absent or 0, from the oldest event that is kept.
    after: Option<String>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<i64>,
    /// How long to wait for an event if there is none yet; cut to 60 s.
    #[param(minimum = 0, default = 0)]
    wait_ms: Option<i64>,
}

/// Read or await your app's events
///
/// None is skipped, and those of one game are in order. They are kept for 7 days.
#[utoipa::path(get, path = "/v1/events", tag = "feed", params(FeedQuery), security(("api_key" = [])),
    responses((status = 200, description = "Oldest first, and at most about 4 MiB", body = FeedPage)))]
async fn read_feed(State(api): State<Shared>, principal: Principal, Query(query): Query<FeedQuery>) -> Reply<FeedPage> {
    let after = query.after.map(|text| text.parse().ok().filter(|after| *after >= 0).ok_or(Denial::UnknownCursor));
    let (after, limit) = (after.transpose()?.filter(|after| *after > 0), within("limit", query.limit, 1..=1_000)?);
    Ok(Json(api.service.feed(&principal, after, limit.unwrap_or(100), paging::longest_wait(query.wait_ms)?).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"url": "https://app.example/qiyuan", "types": ["session.finished", "challenge"]})))]
struct WebhookRequest {
    #[schema(max_length = 2000)]
    url: String,
    /// Types of event, or groups such as `session`. All when absent.
    types: Option<Vec<String>>,
}

impl WebhookRequest {
    fn check(self) -> Result<NewWebhook, Problem> {
        let types = self.types.iter().flatten().map(|kind| kind.trim().to_lowercase()).unique().collect_vec();
        match types.iter().find(|kind| !Happening::is_kind_or_group(kind)) {
            Some(kind) => Err(Denial::UnknownEventType { text: Excerpt::of(kind) }.into()),
            None => Ok(NewWebhook { url: self.url.trim().into(), types }),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct CreatedWebhook {
    #[serde(flatten)]
    webhook: Webhook,
    /// For checking signatures. It is shown this once.
    secret: String,
}

/// Add a webhook
///
/// Each later `FeedEvent` is posted to it at least once, signed to the Standard Webhooks specification.
#[utoipa::path(post, path = "/v1/webhooks", tag = "feed", params(IdempotencyKey), request_body = WebhookRequest,
    security(("api_key" = [])), responses((status = 201, description = "The webhook, with its secret", body = CreatedWebhook)))]
async fn create_webhook(
    State(api): State<Shared>,
    principal: Principal,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<CreatedWebhook>), Problem> {
    let new = body.read_with(&api, WebhookRequest::check).await?;
    let (webhook, secret) = api.service.once(retry, |mint| api.service.create_webhook(&principal, new, mint)).await?;
    Ok((StatusCode::CREATED, Json(CreatedWebhook { webhook, secret: secret.text() })))
}

#[derive(Serialize, ToSchema)]
struct WebhookList {
    webhooks: Vec<Webhook>,
}

/// List your app's webhooks
#[utoipa::path(get, path = "/v1/webhooks", tag = "feed", security(("api_key" = [])),
    responses((status = 200, description = "Oldest first", body = WebhookList)))]
async fn list_webhooks(State(api): State<Shared>, principal: Principal) -> Reply<WebhookList> {
    Ok(Json(WebhookList { webhooks: api.service.webhooks(&principal).await? }))
}

/// Delete a webhook
#[utoipa::path(delete, path = "/v1/webhooks/{id}", tag = "feed", security(("api_key" = [])),
    responses((status = 204, description = "Deleted, with what was still to be sent to it")))]
async fn delete_webhook(
    State(api): State<Shared>,
    principal: Principal,
    IdInPath(id): IdInPath,
) -> Result<StatusCode, Problem> {
    api.service.delete_webhook(&principal, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
