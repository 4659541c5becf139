//! Each game's players, ranked by rating.

use std::fmt;
use std::str::FromStr;

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Reply, Shared, paging};
use crate::api::extract::{GameInPath, Query, flag};
use crate::community::{Principal, RatingView};
use crate::service::StandingQuery;
use crate::session::PlayerId;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(get_leaderboard))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LeaderboardQuery {
    /// Leaves out those whose rating was provisional after their last game.
    #[serde(default, deserialize_with = "flag")]
    #[param(required = false)]
    established: bool,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Leaderboard {
    players: Vec<Ranked>,
    /// Null on the last page.
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Ranked {
    /// From 1.
    rank: u64,
    id: PlayerId,
    name: String,
    #[serde(flatten)]
    rating: RatingView,
}

/// The last row of a page. It carries the rank, so that a deep page costs no more than the first.
#[derive(Clone, Copy)]
struct Cursor {
    rank: u64,
    rating: f64,
    player: PlayerId,
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.rank, self.rating, self.player.0.simple())
    }
}

impl FromStr for Cursor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (rank, rating, player) = text.split('_').collect_tuple().unwrap_or_default();
        Ok(Self { rank: rank.parse::<u32>()?.into(), rating: rating.parse()?, player: PlayerId(player.parse()?) })
    }
}

/// Rank a game's players
#[utoipa::path(get, path = "/v1/games/{game}/leaderboard", tag = "players", params(LeaderboardQuery),
    security((), ("token" = []), ("api_key" = [])), responses((status = 200, description = "Best first", body = Leaderboard)))]
async fn get_leaderboard(
    State(api): State<Shared>,
    principal: Principal,
    GameInPath(spec): GameInPath,
    Query(query): Query<LeaderboardQuery>,
) -> Reply<Leaderboard> {
    let (limit, last) = (paging::limit(query.limit)?, paging::cursor::<Cursor>(query.cursor)?);
    let after = last.map(|last| (last.rating, last.player));
    let query = StandingQuery { game: spec.id, is_established: query.established, after, limit: limit + 1 };
    let ranked = (last.map_or(0, |last| last.rank) + 1..).zip(api.service.leaderboard(&principal, query).await?);
    let rows = ranked.map(|(rank, (rating, standing))| {
        let cursor = Cursor { rank, rating: standing.rating.glicko.rating, player: standing.player };
        (cursor, Ranked { rank, id: standing.player, name: standing.name, rating })
    });
    let (players, next_cursor) = paging::page(rows.collect(), limit);
    Ok(Json(Leaderboard { players, next_cursor }))
}
