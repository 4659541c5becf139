//! Pictures of a session or of a setup.

use axum::extract::{FromRequest, FromRequestParts, Request, State};
use axum::http::Method;
use axum::response::Response;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Problem, Shared};
use crate::api::auth::PositionKey;
use crate::api::body::Body;
use crate::api::drawing::{Commission, Format, PictureQuery, Subject};
use crate::api::extract::{GameInPath, Query, read_query};
use crate::api::requests::{Moves, SetupRequest, options_of_query};
use crate::service::{Access, Client};

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new()
        .routes(routes!(get_board_png))
        .routes(routes!(get_board_svg))
        .routes(routes!(get_board_text))
        .routes(routes!(get_game_gif))
        .routes(routes!(get_setup_png, draw_setup_png))
        .routes(routes!(get_setup_svg, draw_setup_svg))
        .routes(routes!(get_setup_gif, draw_setup_gif))
}

/// A file's bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Image(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

/// The session that the path names, as the caller may see it.
struct OfSession(Commission);

impl FromRequestParts<Shared> for OfSession {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut axum::http::request::Parts, api: &Shared) -> Result<Self, Problem> {
        let access = Access::from_request_parts(parts, api).await?;
        let Query(query) = Query::from_request_parts(parts, api).await?;
        let look = api.service.inspect(access, false, |session, caller, _| {
            Ok(Subject::Session(Box::new(session.clone()), caller.viewer()))
        });
        Ok(Self(Commission { client: access.client, subject: look.await?, query }))
    }
}

/// Draw the board as a PNG
#[utoipa::path(get, path = "/v1/sessions/{id}/board.png", tag = "exports", params(PictureQuery), security((), ("token" = [])),
    responses((status = 200, description = "The caller's view", body = inline(Image), content_type = "image/png")))]
async fn get_board_png(State(api): State<Shared>, OfSession(commission): OfSession) -> Result<Response, Problem> {
    commission.draw(&api, Format::Png).await
}

/// Draw the board as an SVG
#[utoipa::path(get, path = "/v1/sessions/{id}/board.svg", tag = "exports", params(PictureQuery), security((), ("token" = [])),
    responses((status = 200, description = "The caller's view", body = String, content_type = "image/svg+xml")))]
async fn get_board_svg(State(api): State<Shared>, OfSession(commission): OfSession) -> Result<Response, Problem> {
    commission.draw(&api, Format::Svg).await
}

/// Draw the board for a terminal
#[utoipa::path(get, path = "/v1/sessions/{id}/board.txt", tag = "exports", params(PictureQuery), security((), ("token" = [])),
    responses((status = 200, description = "The caller's view", body = String, content_type = "text/plain")))]
async fn get_board_text(State(api): State<Shared>, OfSession(commission): OfSession) -> Result<Response, Problem> {
    commission.draw(&api, Format::Text).await
}

/// Animate the game
///
/// A frame for the start and for each move, up to 2,000 moves.
#[utoipa::path(get, path = "/v1/sessions/{id}/game.gif", tag = "exports", params(PictureQuery), security((), ("token" = [])),
    responses((status = 200, description = "The caller's view", body = inline(Image), content_type = "image/gif")))]
async fn get_game_gif(State(api): State<Shared>, OfSession(commission): OfSession) -> Result<Response, Problem> {
    commission.draw(&api, Format::Gif).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SetupQuery {
    variant: Option<String>,
    position: Option<String>,
    /// Parted by spaces or commas.
    moves: Option<String>,
    /// Any of the game's options, such as `size=19`.
    #[serde(flatten)]
    #[param(value_type = Option<HashMap<String, String>>, style = Form, explode)]
    options: indexmap::IndexMap<String, String>,
}

/// The setup in a POST's body, or else in the query, where it makes a link that a chat can fetch.
struct OfSetup(Commission);

impl FromRequest<Shared> for OfSetup {
    type Rejection = Problem;

    async fn from_request(request: Request, api: &Shared) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        PositionKey::from_request_parts(&mut parts, api).await?;
        let GameInPath(spec) = GameInPath::from_request_parts(&mut parts, api).await?;
        let client: Client = parts.extensions.get().copied().unwrap_or_default();
        let (query, setup) = if parts.method == Method::POST {
            let Query(query) = Query::from_request_parts(&mut parts, api).await?;
            (query, Body::from_request(Request::from_parts(parts, body), api).await?.0)
        } else {
            let is_style = |name: &str| PictureQuery::FIELDS.contains(&name);
            let SetupQuery { variant, position, moves, options } = read_query(&parts.uri, |name| !is_style(name))?;
            let (options, moves) = (Some(options_of_query(options)), moves.map(Moves::Text));
            (read_query(&parts.uri, is_style)?, SetupRequest { variant, options, position, moves })
        };
        Ok(Self(Commission { client, subject: Subject::Setup(spec, setup), query }))
    }
}

/// Draw a setup in a link as a PNG
#[utoipa::path(get, path = "/v1/games/{game}/board.png", tag = "exports", params(SetupQuery, PictureQuery),
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/png")))]
async fn get_setup_png(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Png).await
}

/// Draw a setup as a PNG
#[utoipa::path(post, path = "/v1/games/{game}/board.png", tag = "exports", params(PictureQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/png")))]
async fn draw_setup_png(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Png).await
}

/// Draw a setup in a link as an SVG
#[utoipa::path(get, path = "/v1/games/{game}/board.svg", tag = "exports", params(SetupQuery, PictureQuery),
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = String, content_type = "image/svg+xml")))]
async fn get_setup_svg(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Svg).await
}

/// Draw a setup as an SVG
#[utoipa::path(post, path = "/v1/games/{game}/board.svg", tag = "exports", params(PictureQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = String, content_type = "image/svg+xml")))]
async fn draw_setup_svg(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Svg).await
}

/// Animate a setup in a link
#[utoipa::path(get, path = "/v1/games/{game}/game.gif", tag = "exports", params(SetupQuery, PictureQuery),
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/gif")))]
async fn get_setup_gif(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Gif).await
}

/// Animate a setup
#[utoipa::path(post, path = "/v1/games/{game}/game.gif", tag = "exports", params(PictureQuery), request_body = SetupRequest,
    security((), ("api_key" = [])), responses((status = 200, description = "The picture", body = inline(Image), content_type = "image/gif")))]
async fn draw_setup_gif(State(api): State<Shared>, OfSetup(commission): OfSetup) -> Result<Response, Problem> {
    commission.draw(&api, Format::Gif).await
}
