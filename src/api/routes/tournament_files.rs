//! A tournament as files: its cross-table, and its games.

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::records::attachment;
use super::{Problem, Shared};
use crate::api::extract::Query;
use crate::community::tournament::Verdict;
use crate::rules::record::{Collection, Record, Sheet, Style};
use crate::rules::{Notation, RuleError, Viewer, find_game};
use crate::service::{Access, Dossier, ServiceError, Visit};
use crate::session::Session;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(get_cross_table)).routes(routes!(get_tournament_record))
}

/// Export the cross-table
///
/// The standings, with a column for each opponent in a round robin, or two for each round in a Swiss.
#[utoipa::path(get, path = "/v1/tournaments/{id}/cross-table.csv", tag = "tournaments", security((), ("token" = [])),
    responses((status = 200, description = "In UTF-8, with a byte order mark", content((String = "text/csv")))))]
async fn get_cross_table(State(api): State<Shared>, visit: Visit) -> Result<impl IntoResponse, Problem> {
    let disposition = format!("attachment; filename=\"tournament-{}.csv\"", visit.id);
    let csv = api.service.read_tournament(visit, |dossier| dossier.view().to_csv(&dossier.games)).await?;
    Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8".into()), (CONTENT_DISPOSITION, disposition)], csv))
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
    /// The encoding to write, such as `gbk`. UTF-8 by default.
    charset: Option<String>,
    /// Only this round's.
    round: Option<u32>,
}

/// With the tournament's result, where that is not the session's.
fn write(session: &Session, verdict: Verdict, style: &Style) -> Result<Vec<u8>, RuleError> {
    let (sheet, seats) = (session.sheet(Viewer::Spectator), session.referee().seats());
    let (own, imposed) = (sheet.result.filter(|result| Verdict::of(result, seats) == verdict), verdict.outcome(seats));
    style.write(&Sheet { result: own.or(Some(&imposed)), ..sheet })
}

/// Export a tournament's games
///
/// Those that are over and were started, as one file of up to 16 MiB.
#[utoipa::path(get, path = "/v1/tournaments/{id}/record", tag = "tournaments", params(RecordQuery), security((), ("token" = [])),
    responses((status = 200, description = "The record file", content(
        (String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain"), (Records = "application/json")))))]
async fn get_tournament_record(
    State(api): State<Shared>,
    visit: Visit,
    Query(RecordQuery { format, notation, charset, round }): Query<RecordQuery>,
) -> Result<Response, Problem> {
    let list = move |dossier: Dossier| {
        let played =
            dossier.games_of(round).filter(|game| game.is_over()).filter_map(|it| it.session.zip(it.verdict()));
        (played.collect::<Vec<_>>(), dossier.tournament.regulations.terms.game)
    };
    let (played, game) = api.service.read_tournament(visit.clone(), list).await?;
    let style = Style::find(find_game(&game)?, format.as_deref(), notation.as_deref(), charset.as_deref())?;
    let mut games = Collection::new(style);
    for (id, verdict) in played {
        let access = Access { credentials: Default::default(), ..Access::new(id, &visit.principal, None) };
        match api.service.peruse(access, move |session, _| write(session, verdict, &style)).await {
            Err(ServiceError::NotFound) => {}
            written => games.add(&written??)?,
        }
    }
    Ok(attachment(&format!("tournament-{}", visit.id), &style, games.finish()))
}

/// A list, unless there is exactly one.
#[derive(utoipa::ToSchema, serde::Serialize)]
#[serde(untagged)]
#[schema(as = TournamentRecords)]
#[expect(dead_code, reason = "only its schema is used")]
enum Records {
    One(Box<Record>),
    Many(Vec<Record>),
}
