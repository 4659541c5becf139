//! A session as a record file.

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Shared, notation};
use crate::api::extract::Query;
use crate::rules::{Notation, record};
use crate::service::Access;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(get_record))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RecordQuery {
    /// One of the game's `record_formats.write`.
    format: Option<String>,
    /// For Xiangqi's PGN.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

/// Export the game
///
/// Until it ends, a hidden game's record holds only what the caller may see.
#[utoipa::path(get, path = "/v1/sessions/{id}/record", tag = "exports", params(RecordQuery), security((), ("token" = [])),
    responses((status = 200, description = "The record file, in UTF-8", content(
        (String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain"), (record::Record = "application/json")))))]
async fn get_record(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<RecordQuery>,
) -> Result<impl IntoResponse, Problem> {
    let file = api.service.inspect(access, true, move |session, caller, _| {
        let spec = session.referee().config().spec;
        let format = record::find_format(spec, query.format.as_deref())?;
        let text = (format.write)(&session.sheet(caller.viewer(), notation(spec, query.notation.as_deref())?));
        let disposition = format!("attachment; filename=\"{}-{}.{}\"", spec.id, access.id, format.extension);
        Ok(([(CONTENT_TYPE, format.media_type.to_string()), (CONTENT_DISPOSITION, disposition)], text))
    });
    Ok(file.await?)
}
