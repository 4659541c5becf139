//! Record files: reading them, converting them, and exporting a session as one.

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Shared};
use crate::api::Language;
use crate::api::auth::PositionKey;
use crate::api::body::FileUpload;
use crate::api::extract::{GameInPath, Query};
use crate::api::language::Explanation;
use crate::rules::record::{self, Content, Hints, Record, Style};
use crate::rules::{Notation, RuleError, Spec};
use crate::service::Access;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(read_records)).routes(routes!(write_record)).routes(routes!(get_record))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ReadQuery {
    /// For files that do not name theirs.
    variant: Option<String>,
    /// The file's encoding, such as `gbk` or `big5`. By default, what the file declares, or else a guess.
    charset: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WriteQuery {
    /// One of the game's `record_formats.write`.
    format: Option<String>,
    /// For Xiangqi's PGN.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
    /// The encoding to write, such as `gbk`. UTF-8 by default.
    charset: Option<String>,
}

impl WriteQuery {
    fn style(&self, spec: &Spec) -> Result<Style, RuleError> {
        Style::find(spec, self.format.as_deref(), self.notation.as_deref(), self.charset.as_deref())
    }
}

/// A file's bytes, as they are.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct RecordFile(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"records": [{
    "setup": {"variant": "standard", "options": {}, "moves": ["h2e2", "h9g7"]}, "result": null, "tags": {"Red": "Ann"},
    "warnings": []
}]})))]
struct Records {
    records: Vec<RecordEntry>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum RecordEntry {
    Game(ReadRecord),
    Layout { layout: String },
    Broken { error: Problem },
}

#[derive(Serialize, ToSchema)]
struct ReadRecord {
    #[serde(flatten)]
    record: Box<Record>,
    /// What was skipped, or read with doubt.
    warnings: Vec<Explanation>,
}

/// Runs `work`, whose cost must follow the file's length, where a file that long belongs.
async fn work_on<T: Send + 'static>(
    api: &Shared,
    file: FileUpload,
    work: impl FnOnce(&[u8], &CancellationToken) -> Result<T, RuleError> + Send + 'static,
) -> Result<T, Problem> {
    /// However many games a file this short holds, it is read in under a millisecond.
    const QUICK_BYTES: usize = 128;
    /// A shorter file does not wait behind longer ones.
    const LONG_BYTES: usize = 64 << 10;
    let (offload, client, length) = (api.service.offload(), file.client, file.bytes.len());
    let lane = if length > LONG_BYTES { &offload.files } else { &offload.replays };
    let work = move |abandoned: &CancellationToken| {
        // All of it moves here, so that it counts against its client until the work is done.
        let file = file;
        work(&file.bytes, abandoned)
    };
    Ok(match length {
        ..=QUICK_BYTES => offload.quick(client, move || work(&CancellationToken::new())).await??,
        _ => lane.run(Some(offload.enter(lane, client).await?), work).await??,
    })
}

/// Read a record file
///
/// The format is told from the bytes. A broken game is an entry with `error`; the reply is 422 only if nothing reads.
#[utoipa::path(post, path = "/v1/games/{game}/records", tag = "games", params(ReadQuery),
    request_body(content = inline(RecordFile), content_type = "application/octet-stream"),
    security((), ("api_key" = [])), responses((status = 200, description = "The file's games, in order", body = Records)))]
async fn read_records(
    State(api): State<Shared>,
    _: PositionKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<ReadQuery>,
    language: Language,
    file: FileUpload,
) -> Result<Response, Problem> {
    let hints = Hints {
        variant: query.variant.map(|name| spec.variant(&name)).transpose()?,
        charset: query.charset.as_deref().map(record::find_charset).transpose()?,
        is_trusted: false,
    };
    let json =
        work_on(&api, file, move |bytes, abandoned| list_records(spec, bytes, hints, language, abandoned)).await?;
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

/// Writes [`Records`] a game at a time, since a game takes ten times as much room until it is written.
fn list_records(
    spec: &'static Spec,
    bytes: &[u8],
    hints: Hints,
    language: Language,
    abandoned: &CancellationToken,
) -> Result<Vec<u8>, RuleError> {
    let mut json = br#"{"records":["#.to_vec();
    record::read_each(spec, bytes, hints, |entry| {
        let entry = match entry {
            Ok(Content::Game(record)) => {
                let warnings = record.warnings.iter().map(|warning| language.explain(warning)).collect();
                RecordEntry::Game(ReadRecord { record, warnings })
            }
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

/// Write a record
///
/// Takes a record as JSON, or any file that the records route reads, and writes all its games. One that is broken refuses the whole.
#[utoipa::path(post, path = "/v1/games/{game}/record", tag = "games", params(WriteQuery),
    request_body(content((Record = "application/json"), (inline(RecordFile) = "application/octet-stream"))),
    security((), ("api_key" = [])), responses((status = 200, description = "The record file",
        headers(("Record-Warnings" = usize, description = "How many warnings the records route gives for this body")),
        content((String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain"), (Record = "application/json")))))]
async fn write_record(
    State(api): State<Shared>,
    _: PositionKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<WriteQuery>,
    file: FileUpload,
) -> Result<impl IntoResponse, Problem> {
    let style = query.style(spec)?;
    let convert = move |bytes: &[u8], abandoned: &CancellationToken| {
        record::convert(spec, bytes, &style, || !abandoned.is_cancelled())
    };
    let converted = work_on(&api, file, convert).await?;
    Ok(([("record-warnings", converted.warnings)], attachment(spec.id, &style, converted.bytes)))
}

/// Export the game
///
/// Until it ends, a hidden game's record holds only what the caller may see.
#[utoipa::path(get, path = "/v1/sessions/{id}/record", tag = "exports", params(WriteQuery), security((), ("token" = [])),
    responses((status = 200, description = "The record file", content(
        (String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain"), (Record = "application/json")))))]
async fn get_record(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<WriteQuery>,
) -> Result<Response, Problem> {
    let file = api.service.inspect(access, true, move |session, caller, _| {
        let spec = session.referee().config().spec;
        let style = query.style(spec)?;
        Ok(attachment(&format!("{}-{}", spec.id, access.id), &style, style.write(&session.sheet(caller.viewer()))?))
    });
    Ok(file.await?)
}

pub fn attachment(name: &str, style: &Style, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}.{}\"", style.format.extension);
    ([(CONTENT_TYPE, style.content_type()), (CONTENT_DISPOSITION, disposition)], bytes).into_response()
}
