//! Puzzles, and attempts at them.

use axum::Json;
use axum::extract::State as With;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{NotationQuery, Problem, Reply, Shared, notation};
use crate::ai::Theme;
use crate::api::Code;
use crate::api::body::JsonUpload;
use crate::api::extract::{OpenGameInPath, Query, WordInPath};
use crate::api::requests::{AttemptRequest, SetupRequest};
use crate::community::{Need, Principal, RatingView, Scope};
use crate::rules::{InvalidPosition, Notation, Options, RuleError, Spec, find_named};
use crate::service::{self, PuzzleQuery, PuzzleRating, Unserved};
use crate::session::State;
use crate::study::puzzles::{Attempt, Collection, Difficulty, Progress, Puzzle, themes_of};
use crate::study::review::Reviewer;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(list_themes))
        .routes(routes!(draw_puzzle))
        .routes(routes!(get_puzzle))
        .routes(routes!(try_puzzle))
}

fn no_puzzle() -> Problem {
    Problem::new(Code::NotFound, Unserved::NoSuchPuzzle)
}

fn collection<'a>(api: &'a Shared, principal: &Principal, spec: &Spec) -> Result<&'a Collection, Problem> {
    principal.may(Need::Member)?;
    api.service.library().puzzles(spec).ok_or_else(no_puzzle)
}

#[derive(Serialize, ToSchema)]
struct PuzzleThemes {
    count: usize,
    themes: Vec<ThemeCount>,
    /// Whose games they come from.
    source: String,
}

#[derive(Serialize, ToSchema)]
struct ThemeCount {
    #[serde(flatten)]
    theme: Theme,
    count: usize,
}

/// List the puzzles' themes
#[utoipa::path(get, path = "/v1/games/{game}/puzzles", tag = "study", security((), ("token" = []), ("api_key" = [])),
    responses((status = 200, description = "How many puzzles have each", body = PuzzleThemes)))]
async fn list_themes(
    With(api): With<Shared>,
    principal: Principal,
    OpenGameInPath(spec): OpenGameInPath,
) -> Reply<PuzzleThemes> {
    let Collection { puzzles, source, .. } = collection(&api, &principal, spec)?;
    let count = |theme: Theme| puzzles.iter().filter(|it| it.themes.iter().any(|id| id == theme.id)).count();
    let themes = themes_of(spec).into_iter().map(|theme| ThemeCount { theme, count: count(theme) }).collect();
    Ok(Json(PuzzleThemes { count: puzzles.len(), themes, source: source.clone() }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DrawQuery {
    theme: Option<String>,
    #[param(value_type = Option<Difficulty>)]
    difficulty: Option<String>,
    /// The day's, which changes at midnight UTC.
    #[serde(default, deserialize_with = "crate::api::extract::flag")]
    #[param(required = false)]
    daily: bool,
}

/// A puzzle without its solution. The side to move is the solver.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
struct PuzzleView {
    id: String,
    game: &'static str,
    variant: String,
    #[schema(value_type = Object)]
    options: Options,
    themes: Vec<String>,
    difficulty: Difficulty,
    rating: u16,
    /// A signed-in player's, at this game's puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    your_rating: Option<RatingView>,
    #[serde(flatten)]
    state: State,
}

fn show(spec: &'static Spec, puzzle: Option<&Puzzle>, your_rating: Option<RatingView>) -> Reply<PuzzleView> {
    let puzzle = puzzle.ok_or_else(no_puzzle)?;
    let (state, difficulty) = (State::of_position(&puzzle.start(spec)?, None), puzzle.difficulty());
    let Puzzle { id, variant, options, themes, rating, .. } = puzzle.clone();
    Ok(Json(PuzzleView { id, game: spec.id, variant, options, themes, difficulty, rating, your_rating, state }))
}

/// Draw a puzzle
///
/// At random. A player gets one near its rating that it has not tried.
#[utoipa::path(get, path = "/v1/games/{game}/puzzle", tag = "study", params(DrawQuery), security((), ("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The puzzle", body = PuzzleView)))]
async fn draw_puzzle(
    With(api): With<Shared>,
    principal: Principal,
    OpenGameInPath(spec): OpenGameInPath,
    Query(query): Query<DrawQuery>,
) -> Reply<PuzzleView> {
    let collection = collection(&api, &principal, spec)?;
    let theme = query.theme.map(|text| spec.find("theme", &text, themes_of(spec), |theme| theme.id)).transpose()?;
    let difficulty = query.difficulty.map(|text| find_named("difficulty", &text, Difficulty::iter(), |it| it.into()));
    let query =
        PuzzleQuery { theme: theme.map(|it| it.id), difficulty: difficulty.transpose()?, is_daily: query.daily };
    let solver = api.service.solver(&principal, spec).await?;
    show(spec, api.service.choose_puzzle(collection, &query, solver.as_ref()), solver.map(|solver| solver.rating))
}

/// Get a puzzle
#[utoipa::path(get, path = "/v1/games/{game}/puzzles/{id}", tag = "study", security((), ("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The puzzle", body = PuzzleView)))]
async fn get_puzzle(
    With(api): With<Shared>,
    principal: Principal,
    OpenGameInPath(spec): OpenGameInPath,
    WordInPath(id): WordInPath,
) -> Reply<PuzzleView> {
    show(spec, collection(&api, &principal, spec)?.find(&id), api.service.puzzle_rating(&principal, spec).await?)
}

/// How an attempt stands, with the position after the solver's last turn and any reply.
#[derive(Serialize, ToSchema)]
struct AttemptResult {
    status: Progress,
    /// The opponent's whole turn. After a wrong one, its refutation.
    #[schema(required)]
    reply: Option<String>,
    /// Every turn of the line, once it is solved or given up.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<String>>,
    /// For a signed-in player, once the attempt has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    your_rating: Option<PuzzleRating>,
    #[serde(flatten)]
    state: State,
}

/// Try a puzzle
///
/// Any other proven win is accepted. A player's first attempt to end is rated.
#[utoipa::path(post, path = "/v1/games/{game}/puzzle/attempt", tag = "study", params(NotationQuery), request_body = AttemptRequest,
    security((), ("token" = []), ("api_key" = [])), responses((status = 200, description = "How it stands", body = AttemptResult)))]
async fn try_puzzle(
    With(api): With<Shared>,
    principal: Principal,
    OpenGameInPath(spec): OpenGameInPath,
    Query(query): Query<NotationQuery>,
    body: JsonUpload,
) -> Reply<AttemptResult> {
    let (collection, notation) = (collection(&api, &principal, spec)?, notation(spec, query.notation.as_deref())?);
    let AttemptRequest { id, setup, moves, give_up } = body.read_with(&api, AttemptRequest::check).await?;
    let gives_up = give_up == Some(true);
    if let Some(setup) = setup {
        return try_again(
            &api,
            &principal,
            spec,
            setup,
            moves.into_iter().next().filter(|_| !gives_up),
            gives_up,
            notation,
        )
        .await;
    }
    let puzzle = collection.find(&id.unwrap_or_default()).ok_or_else(no_puzzle)?;
    let mut attempt = Attempt::new(puzzle, spec, &moves)?;
    api.service.settle_attempt(&principal, &mut attempt).await?;
    let status = attempt.progress.filter(|_| !gives_up).unwrap_or(Progress::Wrong);
    let your_rating = match status {
        Progress::Continue => None,
        _ => api.service.rate_solver(&principal, spec, puzzle, status == Progress::Solved).await?,
    };
    let solution = (gives_up || status == Progress::Solved).then(|| puzzle.line.clone());
    let state = State::of_position(&attempt.game, notation);
    Ok(Json(AttemptResult { status, reply: attempt.reply, solution, your_rating, state }))
}

/// A review's puzzle is solved by any turn that a review would not mark.
async fn try_again(
    api: &Shared,
    principal: &Principal,
    spec: &'static Spec,
    setup: SetupRequest,
    turn: Option<String>,
    gives_up: bool,
    notation: Option<Notation>,
) -> Reply<AttemptResult> {
    // It can be asked of any position, so a key must be one that may analyse.
    principal.may(if principal.pass.is_some() { Need::Member } else { Need::Scope(Scope::Analysis) })?;
    let has_turn = turn.is_some();
    let prepare = move || {
        let (mut game, from) = setup.referee(spec).map(|game| (game.clone(), game.ply()))?;
        if let Some(outcome) = game.board_outcome() {
            return Err(RuleError::position(InvalidPosition::GameOver { ending: outcome.reason }));
        }
        let start = State::of_position(&game, notation);
        match turn {
            Some(turn) => game.play_turn(&turn)?,
            // The review of any move tells the best one.
            None => game.play(&game.legal_moves()[0])?,
        }
        Ok((Reviewer::new(&game, from, 1)?, if has_turn { State::of_position(&game, notation) } else { start }))
    };
    let (reviewer, state) = api.service.offload().replay(principal.client, false, prepare).await??;
    let mut result =
        AttemptResult { status: Progress::Continue, reply: None, solution: None, your_rating: None, state };
    if has_turn || gives_up {
        let verdict = api.service.review(principal, reviewer, &service::Progress::default()).await?.moves.pop();
        let is_solved = has_turn && verdict.as_ref().is_some_and(|verdict| verdict.label.is_none());
        result.status = if is_solved { Progress::Solved } else { Progress::Wrong };
        result.solution = verdict.filter(|_| is_solved || gives_up).map(|verdict| vec![verdict.best]);
    }
    Ok(Json(result))
}
