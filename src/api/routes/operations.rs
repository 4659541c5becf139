//! What an operator's tools ask.

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Reply, Shared};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(check_health)).routes(routes!(check_readiness)).routes(routes!(get_metrics))
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
    version: &'static str,
}

const OK: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

/// Is the process alive?
#[utoipa::path(get, path = "/healthz", tag = "operations", responses((status = 200, description = "It is", body = Health)))]
async fn check_health() -> Json<Health> {
    Json(OK)
}

/// Can it serve?
///
/// 503 while the store is failing or the server is shutting down.
#[utoipa::path(get, path = "/readyz", tag = "operations", responses((status = 200, description = "It can", body = Health)))]
async fn check_readiness(State(api): State<Shared>) -> Reply<Health> {
    api.service.check_ready().await?;
    Ok(Json(OK))
}

/// Metrics for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "operations",
    responses((status = 200, description = "OpenMetrics text", body = String, content_type = "application/openmetrics-text")))]
async fn get_metrics(State(api): State<Shared>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], api.service.report_metrics())
}
