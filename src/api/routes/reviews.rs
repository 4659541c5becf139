//! Reviews of a setup and of a session: as JSON, after their progress, or as an annotated record.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::records::attachment;
use super::{Problem, Shared, notation};
use crate::api::Language;
use crate::api::auth::AnalysisKey;
use crate::api::body::JsonUpload;
use crate::api::extract::{GameInPath, Query};
use crate::api::refusal::BadField;
use crate::api::requests::ReviewRequest;
use crate::rules::record::{Sheet, Style, Tags};
use crate::rules::{Notation, Referee, Spec, Viewer};
use crate::service::{Access, Client, Progress, ServiceResult};
use crate::study::review::Review;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(review_setup)).routes(routes!(review_session))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ReviewQuery {
    /// Answers with a line of JSON each time a turn is judged, and then one with the review.
    #[serde(default, deserialize_with = "crate::api::extract::flag")]
    #[param(required = false)]
    progress: bool,
    /// Answers with an annotated record, in one of the game's `record_formats.write`.
    format: Option<String>,
    /// Adds the `notated_` fields, or writes the record, in this notation.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
    /// The record's encoding, such as `gbk`.
    charset: Option<String>,
}

impl ReviewQuery {
    /// `None` unless it asks for a record.
    fn style(&self, spec: &Spec) -> Result<Option<Style>, Problem> {
        if self.progress && self.format.is_some() {
            return Err(Problem::out_of_range(BadField::ProgressWithFormat));
        }
        let find = |format| Style::find(spec, Some(format), self.notation.as_deref(), self.charset.as_deref());
        Ok(self.format.as_deref().map(find).transpose()?)
    }
}

/// A line of a reply with progress. The last is a `review` or an `error`.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ReviewLine {
    Progress { done: usize, total: usize },
    Review { review: Review },
    Error { error: Problem },
}

/// Review a setup
///
/// Judges every move. Eighty moves take about four seconds.
#[utoipa::path(post, path = "/v1/games/{game}/review", tag = "study", params(ReviewQuery), request_body = ReviewRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The review", content(
        (Review = "application/json"), (ReviewLine = "application/x-ndjson"),
        (String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain")))))]
async fn review_setup(
    State(api): State<Shared>,
    AnalysisKey(principal): AnalysisKey,
    GameInPath(spec): GameInPath,
    Query(query): Query<ReviewQuery>,
    language: Language,
    body: JsonUpload,
) -> Result<Response, Problem> {
    let (style, notation) = (query.style(spec)?, notation(spec, query.notation.as_deref())?);
    let reviewer = body.read_with(&api, move |request: ReviewRequest| request.reviewer(spec)).await?;
    let (service, client, game) = (Arc::clone(&api.service), principal.client, Arc::new(reviewer.game().clone()));
    let review = move |progress| async move { Ok((service.review(&principal, reviewer, &progress).await?, game)) };
    let Some(style) = style else { return as_json(api, client, query.progress, notation, language, review).await };
    let (review, game) = review(Progress::default()).await?;
    let write = move || {
        let (tree, result) = (review.tree(&game, |names| language.pick(names)), game.outcome());
        style.write(&Sheet { tree: &tree, ..Sheet::new(&game, result.as_ref(), Tags::new()) })
    };
    Ok(attachment(&format!("{}-review", spec.id), &style, api.service.offload().replay(client, false, write).await??))
}

/// Review a session
///
/// A finished game's review is made once, at its key's cost, and kept. Before that, only a seat of a game with hints and
/// without hidden pieces can ask.
#[utoipa::path(get, path = "/v1/sessions/{id}/review", tag = "study", params(ReviewQuery), security((), ("token" = [])),
    responses((status = 200, description = "The review", content(
        (Review = "application/json"), (ReviewLine = "application/x-ndjson"),
        (String = "application/x-chess-pgn"), (String = "application/x-go-sgf"), (String = "text/plain")))))]
async fn review_session(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<ReviewQuery>,
    language: Language,
) -> Result<Response, Problem> {
    let (service, access) = (Arc::clone(&api.service), access.in_notation(query.notation.as_deref())?);
    let spec = service.inspect(access, false, |session, _, _| Ok(session.referee().config().spec)).await?;
    let review = move |progress| async move { service.review_session(access, progress).await };
    let Some(style) = query.style(spec)? else {
        return as_json(api, access.client, query.progress, access.notation, language, review).await;
    };
    let (review, game) = review(Progress::default()).await?;
    let bytes = api.service.peruse(access, move |session, _| {
        let tree = review.tree(&game, |names| language.pick(names));
        style.write(&Sheet { referee: &game, tree: &tree, ..session.sheet(Viewer::Omniscient) })
    });
    Ok(attachment(&format!("{}-{}-review", spec.id, access.id), &style, bytes.await??))
}

/// What is refused before the first turn is judged gets an ordinary error, with progress too.
async fn as_json<F: Future<Output = ServiceResult<(Review, Arc<Referee>)>> + Send + 'static>(
    api: Shared,
    client: Client,
    with_progress: bool,
    notation: Option<Notation>,
    language: Language,
    review: impl FnOnce(Progress) -> F,
) -> Result<Response, Problem> {
    let (progress, mut heard) = watch::channel((0, 0));
    let made = review(progress);
    let mut result = Box::pin(async move {
        let (review, game) = made.await?;
        let notate = move || review.notated(&game, notation);
        Ok::<_, Problem>(api.service.offload().replay(client, notation.is_none(), notate).await?)
    });
    if !with_progress {
        return Ok(Json(result.await?).into_response());
    }
    let first = tokio::select! {
        review = &mut result => return Ok(as_lines(stream::iter([ReviewLine::Review { review: review? }]))),
        Ok(()) = heard.changed() => *heard.borrow_and_update(),
    };
    let told = |(done, total)| ReviewLine::Progress { done, total };
    let rest = stream::unfold(Some((result, heard)), move |state| async move {
        let (mut result, mut heard) = state?;
        tokio::select! {
            last = &mut result => {
                let refused = |problem: Problem| ReviewLine::Error { error: problem.in_language(language) };
                Some((last.map_or_else(refused, |review| ReviewLine::Review { review }), None))
            }
            Ok(()) = heard.changed() => {
                let line = told(*heard.borrow_and_update());
                Some((line, Some((result, heard))))
            }
        }
    });
    Ok(as_lines(stream::iter([told(first)]).chain(rest)))
}

fn as_lines(lines: impl futures_util::Stream<Item = ReviewLine> + Send + 'static) -> Response {
    let body = Body::from_stream(lines.map(|line| Ok::<_, Infallible>(format!("{}\n", serde_json::json!(line)))));
    // The second header keeps nginx from holding the lines back.
    ([(CONTENT_TYPE.as_str(), "application/x-ndjson"), ("x-accel-buffering", "no")], body).into_response()
}
