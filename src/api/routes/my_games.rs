//! A player's games, as a list and as records.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared, paging};
use crate::api::auth::AtPlayer;
use crate::api::extract::Query;
use crate::community::{GameRow, Need, Principal, Profile};
use crate::rules::record::Style;
use crate::rules::{find_game, find_named};
use crate::service::{Access, GameQuery, ServiceError};
use crate::session::{PlayerId, Status};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(list_player_sessions)).routes(routes!(export_player))
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GameFilter {
    game: Option<String>,
    /// A session's status, or `unfinished`.
    status: Option<String>,
    /// `mine` or `theirs`: among the games under way, whether the player is to move or to set up.
    turn: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GamePage {
    sessions: Vec<GameRow>,
    /// Null on the last page.
    #[schema(required)]
    next_cursor: Option<String>,
}

async fn find_games(
    api: &Shared,
    principal: &Principal,
    id: PlayerId,
    filter: GameFilter,
) -> Result<GamePage, Problem> {
    let statuses = Status::ALL.map(Some).into_iter().chain([None]);
    let status =
        filter.status.map(|name| find_named("status", &name, statuses, |it| it.map_or("unfinished", Into::into)));
    let turn = filter.turn.map(|name| find_named("turn", &name, ["mine", "theirs"], |turn| turn));
    let (status, limit) = (status.transpose()?, paging::limit(filter.limit)?);
    let query = GameQuery {
        game: filter.game.map(|id| find_game(&id).map(|spec| spec.id)).transpose()?,
        status: status.flatten(),
        is_unfinished: status == Some(None),
        is_own_turn: turn.transpose()?.map(|turn| turn == "mine"),
        before: paging::cursor(filter.cursor)?,
        limit: limit + 1,
        ..GameQuery::default()
    };
    let (sessions, next_cursor) = paging::page(api.service.games(principal, id, query).await?, limit);
    Ok(GamePage { sessions, next_cursor })
}

/// List a player's games
///
/// Private ones show only to the player and its app.
#[utoipa::path(get, path = "/v1/players/{id}/sessions", tag = "players", params(GameFilter),
    security((), ("token" = []), ("api_key" = [])), responses((status = 200, description = "Newest first", body = GamePage)))]
async fn list_player_sessions(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    Query(filter): Query<GameFilter>,
) -> Reply<GamePage> {
    find_games(&api, &principal, id, filter).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    game: Option<String>,
    /// One of `record_formats.write`; by default each game's first.
    format: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Export {
    player: Profile,
    sessions: Vec<ExportedGame>,
    /// Null on the last page.
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ExportedGame {
    #[serde(flatten)]
    row: GameRow,
    format: &'static str,
    /// The record file, with only what the caller may see. Null if the game's log is damaged.
    #[schema(required)]
    record: Option<String>,
}

/// Export a player's games
#[utoipa::path(get, path = "/v1/players/{id}/export", tag = "players", params(ExportQuery),
    security(("token" = []), ("api_key" = [])), responses((status = 200, description = "Newest first", body = Export)))]
async fn export_player(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    Query(ExportQuery { game, format, limit, cursor }): Query<ExportQuery>,
) -> Reply<Export> {
    principal.may(Need::OwnOrApp(id))?;
    let page = find_games(&api, &principal, id, GameFilter { game, limit, cursor, ..GameFilter::default() }).await?;
    let mut sessions = Vec::new();
    for row in page.sessions {
        let style = Style::find(find_game(&row.summary.game)?, format.as_deref(), None, None)?;
        let access = Access::new(row.summary.id, &principal, None);
        let written = api
            .service
            .peruse(access, move |session, caller| (style.format.write)(&session.sheet(caller.viewer()), &style));
        let record = match written.await {
            Err(ServiceError::NotFound) => continue,
            Err(ServiceError::Internal(_)) => None,
            record => Some(record?),
        };
        sessions.push(ExportedGame { row, format: style.format.id, record });
    }
    Ok(Json(Export { player: api.service.player(&principal, id).await?, sessions, next_cursor: page.next_cursor }))
}
