//! Positions, analysis and record files, without a session.

use axum::Json;
use axum::extract::State as With;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{NotationQuery, Problem, Reply, Shared, notation};
use crate::ai::Analysis;
use crate::api::Language;
use crate::api::auth::{AnalysisKey, PositionKey};
use crate::api::body::{FileUpload, JsonUpload};
use crate::api::extract::{GameInPath, Query};
use crate::api::requests::{AnalysisRequest, SetupRequest};
use crate::rules::record::{self, Content, Record};
use crate::rules::{RuleError, Spec};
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

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RecordsQuery {
    /// For files that do not name theirs.
    variant: Option<String>,
}

/// A file's bytes, as they are.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct RecordFile(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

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
    request_body(content = inline(RecordFile), content_type = "application/octet-stream"),
    security((), ("api_key" = [])), responses((status = 200, description = "The file's games, in order", body = Records)))]
async fn read_records(
    With(api): With<Shared>,
    _: PositionKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<RecordsQuery>,
    language: Language,
    file: FileUpload,
) -> Result<Response, Problem> {
    /// However many games a file this short holds, it is read in under a millisecond.
    const QUICK_BYTES: usize = 128;
    /// A shorter file does not wait behind longer ones.
    const LONG_BYTES: usize = 64 << 10;
    let (offload, client, length) = (api.service.offload(), file.client, file.bytes.len());
    let lane = if length > LONG_BYTES { &offload.files } else { &offload.replays };
    let read =
        move |abandoned: &CancellationToken| read_file(spec, file, query.variant.as_deref(), language, abandoned);
    let json = match length {
        ..=QUICK_BYTES => read(&CancellationToken::new())?,
        _ => lane.run(Some(offload.enter(lane, client).await?), read).await??,
    };
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

/// Writes [`Records`] a game at a time, since a game takes ten times as much room until it is written.
fn read_file(
    spec: &'static Spec,
    file: FileUpload,
    variant: Option<&str>,
    language: Language,
    abandoned: &CancellationToken,
) -> Result<Vec<u8>, RuleError> {
    let mut json = br#"{"records":["#.to_vec();
    record::read_each(spec, &file.bytes, variant, |entry| {
        let entry = match entry {
            Ok(Content::Game(record)) => RecordEntry::Game(record),
            Ok(Content::Layout(layout)) => RecordEntry::Layout { layout },
            Err(error) => RecordEntry::Broken { error: Problem::from(error).in_language(language) },
        };
        json.extend(json.ends_with(b"}").then_some(b','));
        serde_json::to_writer(&mut json, &entry).expect("records have only string keys");
        !abandoned.is_cancelled()
    })?;
    json.extend(b"]}");
    json.shrink_to_fit();
    Ok(json)
}
