//! The OpenAPI description, generated from the handlers.

use utoipa::OpenApi;
use utoipa::openapi::path::{Operation, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{Content, KnownFormat, ObjectBuilder, Ref, Required, ResponseBuilder, SchemaFormat, Type};

use super::socket::{SocketAnswer, SocketCommand};
use super::{Problem, problem, routes};
use crate::community::Notice;
use crate::rules::{GAMES, Notation};
use crate::service::{PlayerState, SocketPresence, SocketState};

#[derive(OpenApi)]
#[openapi(
    info(title = "Qiyuan", description = "Referees and plays Xiangqi, Gomoku, Connect6, Nine Men's Morris and four-player Junqi.\n\n\
        A JSON body is read whatever its `Content-Type`. `null` means absent, and an unknown field is an error. \
        Later releases add fields, routes, codes and event types, and never rename or remove one."),
    servers((url = ".", description = "Wherever this description is served from")),
    tags(
        (name = "games", description = "The catalogue, and what needs no session"),
        (name = "sessions", description = "Creating, finding and joining matches"),
        (name = "play", description = "Moves, offers, hints, events and the socket"),
        (name = "exports", description = "Record files and pictures"),
        (name = "study", description = "Reviews, puzzles and the opening explorer"),
        (name = "players", description = "Players, their tokens, games and ratings"),
        (name = "matchmaking", description = "Seeks and challenges"),
        (name = "tournaments", description = "Round robins and Swiss tournaments"),
        (name = "feed", description = "An app's events, and webhooks"),
        (name = "operations", description = "Health and metrics"),
    ),
    components(schemas(Problem, Notation, SocketState, SocketPresence, SocketCommand, SocketAnswer, PlayerState, Notice)),
)]
struct Document;

const TOKENS: &str = "To play a seat, its entry in `tokens` from creating the session, or the `token` from joining it. To end \
    or delete a session or to run a tournament, its `owner_token`. As a player, the `token` from making it or signing in.";

pub fn openapi_yaml() -> String {
    let mut document = Document::openapi().merge_from(routes::router().into_openapi());
    document.info.contact = None;
    let components = document.components.get_or_insert_default();
    let token = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(TOKENS)).build();
    components.add_security_scheme("token", SecurityScheme::Http(token));
    let key =
        ApiKeyValue::with_description("X-Api-Key", "An app's key. A server that was started with none needs none.");
    components.add_security_scheme("api_key", SecurityScheme::ApiKey(ApiKey::Header(key)));
    for (path, item) in &mut document.paths.paths {
        [&mut item.get, &mut item.post, &mut item.patch, &mut item.delete]
            .into_iter()
            .flatten()
            .for_each(|operation| complete(operation, path));
    }
    document.to_yaml().expect("the description has only string keys")
}

/// Adds what every route shares: its path's parameters and its errors.
fn complete(operation: &mut Operation, path: &str) {
    let text = || ObjectBuilder::new().schema_type(Type::String);
    let in_path = |name: &str, schema: ObjectBuilder| -> Option<Parameter> {
        let parameter = ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .schema(Some(schema));
        path.contains(&format!("{{{name}}}")).then(|| parameter.build())
    };
    let id = match path.starts_with("/v1/players/") {
        true => text().description(Some("A player's id, or `me`")),
        false if path.starts_with("/v1/games/") => text(),
        false => text().format(Some(SchemaFormat::KnownFormat(KnownFormat::Uuid))),
    };
    let number = ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(1));
    let game = text().enum_values(Some(GAMES.map(|spec| spec.id)));
    for parameter in [in_path("number", number), in_path("token", text()), in_path("id", id), in_path("game", game)]
        .into_iter()
        .flatten()
    {
        operation.parameters.get_or_insert_default().insert(0, parameter.into());
    }
    for (statuses, meaning) in [
        ("4XX", "Refused, and nothing changed"),
        ("503", "Overloaded, or the store is unavailable: retry after `Retry-After`"),
    ] {
        let response = ResponseBuilder::new()
            .description(meaning)
            .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))));
        operation.responses.responses.insert(statuses.into(), response.into());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_file_matches_the_code() {
        let is_current = super::openapi_yaml() == include_str!("../../openapi.yaml").replace("\r\n", "\n");
        assert!(is_current, "openapi.yaml has drifted: run `cargo run -- openapi > openapi.yaml`");
    }
}
