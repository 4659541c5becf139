//! Positions, analysis and record files, without a session.

use std::sync::Arc;

use axum::extract::State as With;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{NotationQuery, Problem, Reply, Shared, notation};
use crate::ai::Analysis;
use crate::api::extract::{ApiKey, Body, FileBody, GameInPath, Query};
use crate::api::requests::{AnalysisRequest, SetupRequest};
use crate::rules::record::{self, Content, Record};
use crate::service::{Client, ServiceError};
use crate::session::State;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(get_position)).routes(routes!(analyse_position)).routes(routes!(read_records))
}

/// Play out a setup
///
/// The moves are checked for legality alone: repetition and move limits judge only the position that they end in.
#[utoipa::path(post, path = "/v1/games/{game}/position", tag = "games", params(NotationQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The state that it leads to", body = State)))]
async fn get_position(
    _: ApiKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<NotationQuery>,
    Body(setup): Body<SetupRequest>,
) -> Reply<State> {
    Ok(Json(State::of_position(&setup.arranged_referee(spec)?, notation(spec, query.notation.as_deref())?)))
}

/// Analyse a setup
///
/// With no `level` nothing is weakened, and with no `budget` the AI thinks for about half a second.
#[utoipa::path(post, path = "/v1/games/{game}/analysis", tag = "games", request_body = AnalysisRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The AI's opinion", body = Analysis)))]
async fn analyse_position(
    With(api): With<Shared>,
    _: ApiKey,
    Extension(client): Extension<Client>,
    GameInPath(spec): GameInPath,
    Body(request): Body<AnalysisRequest>,
) -> Reply<Analysis> {
    let (setup, hint) = request.split();
    Ok(Json(api.service.analyse(client, setup.arranged_referee(spec)?, &hint.question()?).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RecordsQuery {
    /// For files that do not name theirs.
    variant: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"records": [{
    "setup": {"variant": "standard", "options": {}, "moves": ["h2e2", "h9g7"]}, "result": null, "tags": {"Red": "Ann"}
}]})))]
struct Records {
    records: Vec<RecordEntry>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum RecordEntry {
    Game(Box<Record>),
    Layout { layout: String },
    Broken { error: Problem },
}

/// Read a record file
///
/// The format and the encoding are told from the bytes. A broken game is an entry with `error`; the reply is 422 only if nothing reads.
#[utoipa::path(post, path = "/v1/games/{game}/records", tag = "games", params(RecordsQuery),
    request_body(content = inline(FileBody), content_type = "application/octet-stream"),
    security((), ("api_key" = [])), responses((status = 200, description = "The file's games, in order", body = Records)))]
async fn read_records(
    With(api): With<Shared>,
    _: ApiKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<RecordsQuery>,
    FileBody(bytes): FileBody,
) -> Reply<Records> {
    let permit = Arc::clone(&api.reader_permits).acquire_owned().await;
    let read = move || {
        let _permit = permit;
        record::read(spec, &bytes, query.variant.as_deref())
    };
    let entries = tokio::task::spawn_blocking(read).await.map_err(ServiceError::from)??;
    let shown = |entry: record::Entry| match entry {
        Ok(Content::Game(record)) => RecordEntry::Game(record),
        Ok(Content::Layout(layout)) => RecordEntry::Layout { layout },
        Err(error) => RecordEntry::Broken { error: error.into() },
    };
    Ok(Json(Records { records: entries.into_iter().map(shown).collect() }))
}
