//! The routes, a file for each resource. Each handler's documentation is also its OpenAPI entry.

mod catalogue;
mod challenges;
mod explorer;
mod feed;
mod games;
mod leaderboard;
mod logins;
mod my_games;
mod operations;
mod paging;
mod pictures;
mod play;
mod players;
mod puzzles;
mod records;
mod reviews;
mod seeks;
mod sessions;
mod tournament_files;
mod tournaments;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use super::{Problem, Shared, socket};
use crate::rules::{Notation, RuleError, Spec};

type Reply<T> = Result<axum::Json<T>, Problem>;

pub fn router() -> OpenApiRouter<Shared> {
    [
        catalogue::router(),
        games::router(),
        sessions::router(),
        play::router(),
        records::router(),
        pictures::router(),
        reviews::router(),
        puzzles::router(),
        explorer::router(),
        players::router(),
        logins::router(),
        my_games::router(),
        leaderboard::router(),
        seeks::router(),
        challenges::router(),
        tournaments::router(),
        tournament_files::router(),
        feed::router(),
        socket::router(),
        operations::router(),
    ]
    .into_iter()
    .fold(OpenApiRouter::new(), OpenApiRouter::merge)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct NotationQuery {
    /// Adds the moves, as `notated_` fields, in this notation, for games that have any.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
}

fn notation(spec: &Spec, name: Option<&str>) -> Result<Option<Notation>, RuleError> {
    name.map(|name| spec.notation(name)).transpose()
}
