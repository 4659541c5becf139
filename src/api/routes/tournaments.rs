//! Making, running and watching tournaments.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::sessions::mount_point;
use super::{Problem, Reply, Shared, paging};
use crate::api::auth::Anyone;
use crate::api::body::{Body, NoFields};
use crate::api::extract::{NumberInPath, Query, flag};
use crate::api::idempotency::{Creation, IdempotencyKey};
use crate::api::requests::{EntrantRequest, OverruleRequest, TournamentRequest};
use crate::community::Principal;
use crate::community::tournament::{GameView, TournamentSummary, TournamentView};
use crate::service::{Dossier, Recruit, TournamentQuery, Visit};
use crate::session::Token;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(create_tournament, list_tournaments))
        .routes(routes!(get_tournament, delete_tournament))
        .routes(routes!(start_tournament))
        .routes(routes!(enter_tournament))
        .routes(routes!(withdraw_entrant))
        .routes(routes!(list_tournament_games))
        .routes(routes!(overrule_game))
}

async fn show(api: &Shared, visit: Visit) -> Result<Response, Problem> {
    Ok(api.service.read_tournament(visit, |dossier| Json(dossier.view()).into_response()).await?)
}

/// A new tournament, with its tokens. They are shown this once.
#[derive(Serialize, ToSchema)]
struct CreatedTournament {
    #[serde(flatten)]
    view: TournamentView,
    /// Starts it, enters and withdraws anyone, overrules results, and deletes it.
    owner_token: Token,
    /// One for each player that was entered by `name`.
    tokens: Vec<Recruit>,
}

/// Create a tournament
#[utoipa::path(post, path = "/v1/tournaments", tag = "tournaments", params(IdempotencyKey), request_body = TournamentRequest,
    security((), ("api_key" = []), ("token" = [])),
    responses((status = 201, description = "The tournament, with its tokens", body = CreatedTournament)))]
async fn create_tournament(
    State(api): State<Shared>,
    principal: Principal,
    headers: HeaderMap,
    Creation { body, retry }: Creation,
) -> Result<impl IntoResponse, Problem> {
    principal.sponsor()?;
    let new = body.read_with(&api, TournamentRequest::check).await?;
    let (visit, owner_token, tokens) =
        api.service.once(retry, |mint| api.service.create_tournament(&principal, new, mint)).await?;
    let location = format!("{}/v1/tournaments/{}", mount_point(&headers), visit.id);
    let reply =
        |dossier: Dossier| Json(CreatedTournament { view: dossier.view(), owner_token, tokens }).into_response();
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], api.service.read_tournament(visit, reply).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Private ones too. Needs a key with the `admin` scope.
    #[serde(default, deserialize_with = "flag")]
    #[param(required = false)]
    all: bool,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct TournamentPage {
    tournaments: Vec<TournamentSummary>,
    /// Null on the last page.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List public tournaments
#[utoipa::path(get, path = "/v1/tournaments", tag = "tournaments", params(Filter), security((), ("api_key" = []), ("token" = [])),
    responses((status = 200, description = "Those of the caller's app, newest first", body = TournamentPage)))]
async fn list_tournaments(
    State(api): State<Shared>,
    Anyone(principal): Anyone,
    Query(filter): Query<Filter>,
) -> Reply<TournamentPage> {
    let limit = paging::limit(filter.limit)?;
    let query = TournamentQuery { is_complete: filter.all, before: paging::cursor(filter.cursor)?, limit: limit + 1 };
    let (tournaments, next_cursor) = paging::page(api.service.tournaments(&principal, query).await?, limit);
    Ok(Json(TournamentPage { tournaments, next_cursor }))
}

/// Show a tournament
///
/// With its standings, its cross-table and the games of the round under way, to anyone who knows its id.
#[utoipa::path(get, path = "/v1/tournaments/{id}", tag = "tournaments", security((), ("token" = [])),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn get_tournament(State(api): State<Shared>, visit: Visit) -> Result<Response, Problem> {
    show(&api, visit).await
}

/// Delete a tournament
///
/// No more games start. Its sessions stay, and those under way go on.
#[utoipa::path(delete, path = "/v1/tournaments/{id}", tag = "tournaments", security(("token" = []), ("api_key" = [])),
    responses((status = 204, description = "Deleted")))]
async fn delete_tournament(State(api): State<Shared>, visit: Visit) -> Result<StatusCode, Problem> {
    api.service.delete_tournament(visit).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start a tournament
///
/// Every later round starts by itself.
#[utoipa::path(post, path = "/v1/tournaments/{id}/start", tag = "tournaments", security(("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn start_tournament(State(api): State<Shared>, visit: Visit, _: Body<NoFields>) -> Result<Response, Problem> {
    api.service.start_tournament(&visit).await?;
    show(&api, visit).await
}

#[derive(Serialize, ToSchema)]
struct Entered {
    /// Its number.
    entrant: usize,
    /// One for each player that was entered by `name`. They are shown this once.
    tokens: Vec<Recruit>,
}

/// Enter a tournament
///
/// Until it starts: by the organiser, or with `sign_up` by the player itself. Entering again changes nothing.
#[utoipa::path(post, path = "/v1/tournaments/{id}/entrants", tag = "tournaments", params(IdempotencyKey), request_body = EntrantRequest,
    security(("token" = []), ("api_key" = [])), responses((status = 201, description = "The entry", body = Entered)))]
async fn enter_tournament(
    State(api): State<Shared>,
    visit: Visit,
    Creation { body, retry }: Creation,
) -> Result<(StatusCode, Json<Entered>), Problem> {
    let application = body.read_with(&api, EntrantRequest::check).await?;
    let (entrant, tokens) =
        api.service.once(retry, |mint| api.service.enter_tournament(&visit, application, mint)).await?;
    Ok((StatusCode::CREATED, Json(Entered { entrant, tokens })))
}

/// Withdraw an entrant
///
/// By the organiser, or by the entrant itself. It keeps its results, and loses each game that is paired and has none.
#[utoipa::path(delete, path = "/v1/tournaments/{id}/entrants/{number}", tag = "tournaments", security(("token" = []), ("api_key" = [])),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn withdraw_entrant(
    State(api): State<Shared>,
    visit: Visit,
    NumberInPath(number): NumberInPath,
) -> Result<Response, Problem> {
    api.service.withdraw_entrant(&visit, number).await?;
    show(&api, visit).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RoundQuery {
    /// Only this round's.
    round: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct TournamentGames {
    games: Vec<GameView>,
}

/// List a tournament's games
#[utoipa::path(get, path = "/v1/tournaments/{id}/games", tag = "tournaments", params(RoundQuery), security((), ("token" = [])),
    responses((status = 200, description = "All that have been paired, in order", body = TournamentGames)))]
async fn list_tournament_games(
    State(api): State<Shared>,
    visit: Visit,
    Query(RoundQuery { round }): Query<RoundQuery>,
) -> Result<Response, Problem> {
    let list = move |dossier: Dossier| {
        Json(TournamentGames { games: dossier.games_of(round).map(|game| game.view()).collect() }).into_response()
    };
    Ok(api.service.read_tournament(visit, list).await?)
}

/// Overrule a result
///
/// For a game that is over, under way or still to start. Rounds that have been paired stay as they are.
#[utoipa::path(patch, path = "/v1/tournaments/{id}/games/{number}", tag = "tournaments", request_body = OverruleRequest,
    security(("token" = []), ("api_key" = [])), responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn overrule_game(
    State(api): State<Shared>,
    visit: Visit,
    NumberInPath(number): NumberInPath,
    Body(request): Body<OverruleRequest>,
) -> Result<Response, Problem> {
    api.service.overrule(&visit, number, request.result).await?;
    show(&api, visit).await
}
