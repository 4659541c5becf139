//! The catalogue of games.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Reply, Shared};
use crate::ai::{Algorithm, Profile, TOP_LEVEL, deal_layout};
use crate::api::Code;
use crate::api::extract::{GameInPath, Query};
use crate::api::requests::options_of_query;
use crate::community::rated_levels;
use crate::rules::geometry::Geometry;
use crate::rules::{
    Config, GAMES, InvalidLayout, Names, Notation, OptionKind, OptionSpec, Options, PieceSpec, Referee, Seat, Variant,
};

pub fn router() -> OpenApiRouter<Shared> {
    // The boards' geometry is most of what a browser loads from the API, and holds no secret that its length could tell.
    let catalogue = OpenApiRouter::new().routes(routes!(list_games)).routes(routes!(get_game));
    catalogue.layer(CompressionLayer::new().quality(CompressionLevel::Precise(2))).routes(routes!(get_layout))
}

#[derive(Serialize, ToSchema)]
struct Catalogue {
    games: Vec<Game>,
}

#[derive(Serialize, ToSchema)]
struct Game {
    id: &'static str,
    names: Names,
    /// The first is the default.
    variants: Vec<Variant>,
    options: Vec<GameOption>,
    /// In turn order.
    seats: Vec<Seat>,
    pieces: Vec<PieceSpec>,
    algorithms: Vec<Algorithm>,
    levels: Vec<usize>,
    /// The Elo of each level in the default variant, with level 4 at 1500.
    level_ratings: Vec<LevelRating>,
    notations: Vec<Notation>,
    record_formats: RecordFormats,
    geometry: Geometry,
}

#[derive(Serialize, ToSchema)]
struct LevelRating {
    level: u8,
    elo: i32,
}

#[derive(Serialize, ToSchema)]
struct RecordFormats {
    read: Vec<&'static str>,
    /// The first is the default.
    write: Vec<&'static str>,
}

/// A number from `min` to `max`, or one of `choices`.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct GameOption {
    id: &'static str,
    names: Names,
    default: Value,
    min: Option<u16>,
    max: Option<u16>,
    choices: Option<Vec<Value>>,
    /// For an extra rule, which a game's `options` show only while it is on: more about each of `choices`.
    choice_details: Option<Vec<ChoiceDetails>>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct ChoiceDetails {
    value: Value,
    names: Option<Names>,
    /// The variants that it goes with, unless that is all of them.
    variants: Option<Vec<&'static str>>,
}

impl GameOption {
    fn of(option: &OptionSpec) -> Self {
        let (range, choices) = match option.kind {
            OptionKind::Range { min, max, .. } => (Some((min, max)), None),
            OptionKind::Flag { .. } | OptionKind::Switch(_) => (None, Some(vec![true.into(), false.into()])),
            OptionKind::Number(choices) => (None, Some(choices.iter().copied().map(Value::from).collect())),
            OptionKind::Word(choices) => (None, Some(choices.iter().copied().map(Value::from).collect())),
            OptionKind::Extra(extras) => (None, Some(extras.iter().map(|extra| extra.id.into()).collect())),
        };
        let details = |value: &Value| ChoiceDetails {
            value: value.clone(),
            names: option.extra(value).map(|extra| extra.names),
            variants: Some(option.variants_for(value).to_vec()).filter(|variants| !variants.is_empty()),
        };
        let choice_details = matches!(option.kind, OptionKind::Switch(_) | OptionKind::Extra(_))
            .then(|| choices.iter().flatten().map(details).collect());
        let (min, max) = range.unzip();
        Self { id: option.id, names: option.names, default: option.default(), min, max, choices, choice_details }
    }
}

impl Game {
    fn of(config: &Config) -> Result<Self, crate::rules::RuleError> {
        let spec = config.spec;
        Ok(Self {
            id: spec.id,
            names: spec.names,
            variants: spec.variants.to_vec(),
            options: spec.options.iter().map(GameOption::of).collect(),
            seats: Referee::at_start(config.clone(), None)?.seats().to_vec(),
            pieces: spec.pieces.to_vec(),
            algorithms: Profile::of(spec).algorithms(),
            levels: (0..=TOP_LEVEL).collect(),
            level_ratings: rated_levels(spec.id).map(|(level, elo)| LevelRating { level, elo }).collect(),
            notations: spec.notations.to_vec(),
            record_formats: RecordFormats {
                read: spec.reads.iter().map(|format| format.id).collect(),
                write: spec.writes.iter().map(|format| format.id).collect(),
            },
            geometry: config.geometry(),
        })
    }
}

/// List the games
#[utoipa::path(get, path = "/v1/games", tag = "games", responses((status = 200, description = "Every game, with its default board", body = Catalogue)))]
async fn list_games() -> Reply<Catalogue> {
    let games = GAMES.iter().map(|spec| Game::of(&spec.configure(None, &Options::new())?));
    Ok(Json(Catalogue { games: games.collect::<Result<_, _>>()? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct GameQuery {
    variant: Option<String>,
    /// Any of the game's options, such as `size=19`.
    #[serde(flatten)]
    #[param(value_type = Option<HashMap<String, String>>, style = Form, explode, example = json!({}))]
    options: indexmap::IndexMap<String, String>,
}

/// Describe a game
///
/// `seats` and `geometry` follow the variant and options given.
#[utoipa::path(get, path = "/v1/games/{game}", tag = "games", params(GameQuery), responses((status = 200, description = "The game", body = Game)))]
async fn get_game(GameInPath(spec): GameInPath, Query(query): Query<GameQuery>) -> Reply<Game> {
    Ok(Json(Game::of(&spec.configure(query.variant.as_deref(), &options_of_query(query.options))?)?))
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"layout": "71528/3.B.4/92.63/B.5.1/6M741/MFM23"})))]
struct DealtLayout {
    layout: String,
}

/// Draw a good random layout
///
/// For games with a set-up phase, as a start for an editor.
#[utoipa::path(get, path = "/v1/games/{game}/layout", tag = "games", responses((status = 200, description = "A fresh layout", body = DealtLayout)))]
async fn get_layout(GameInPath(spec): GameInPath) -> Reply<DealtLayout> {
    if Referee::at_start(spec.configure(None, &Options::new())?, None)?.layouts_due().is_empty() {
        return Err(Problem::new(Code::NotFound, InvalidLayout::NoLayouts));
    }
    Ok(Json(DealtLayout { layout: deal_layout() }))
}
