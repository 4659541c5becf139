//! The WebSocket route.

mod connection;
mod messages;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use self::connection::Connection;
pub use self::messages::{SocketAnswer, SocketCommand};
use super::auth::AtPlayer;
use super::extract::{Query, flag};
use super::limits::MAX_FRAME_BYTES;
use super::{BadRequest, Language, Problem, Shared};
use crate::community::{Denial, Need};
use crate::rules::Notation;
use crate::service::{Access, Portion, Subscription, Wishes};

/// Commands are small, and the default buffers would cost 128 KiB a socket.
const READ_BUFFER_BYTES: usize = 512;
const WRITE_BUFFER_BYTES: usize = 4 << 10;

pub fn router() -> OpenApiRouter<Shared> {
    OpenApiRouter::new().routes(routes!(open_socket)).routes(routes!(open_player_socket))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SocketQuery {
    /// A seat's or a player's token, for clients that cannot set headers.
    #[expect(dead_code, reason = "`Access` reads it")]
    token: Option<String>,
    /// The last `seq` that you have. If it is valid, you get the missed events and no `state`.
    after: Option<i64>,
    /// Adds `legal_moves` to events when you have the turn.
    #[serde(default, deserialize_with = "flag")]
    #[param(required = false)]
    legal_moves: bool,
    /// Adds a `SocketPresence` message whenever a seat connects or leaves.
    #[serde(default, deserialize_with = "flag")]
    #[param(required = false)]
    presence: bool,
    /// Adds `notated_moves` to states and `notated_move` to events in this notation.
    #[param(value_type = Option<Notation>)]
    notation: Option<String>,
    /// `zh` for errors in Chinese, for clients that cannot set `Accept-Language`.
    #[expect(dead_code, reason = "`Language` reads it, so that it also holds for a refused upgrade")]
    lang: Option<String>,
}

/// Open the socket
///
/// The server sends a `SocketState` first, then each `Event` as it happens, and a `SocketAnswer` for each
/// `SocketCommand` that you send. Close codes: 1001 shutdown, 1002 bad frame, 1007 bad UTF-8, 1009 message too large,
/// 1011 missed pings, 1013 too slow (resume with `after`), 4401 signed out, 4403 seat given up or reissued,
/// 4404 deleted or expired.
#[utoipa::path(get, path = "/v1/sessions/{id}/ws", tag = "play", params(SocketQuery), security((), ("token" = [])),
    responses((status = 101, description = "Switched to WebSocket")))]
async fn open_socket(
    State(api): State<Shared>,
    access: Access,
    Query(query): Query<SocketQuery>,
    language: Language,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let access = access.in_notation(query.notation.as_deref())?;
    let place = api.sockets.take(access.client, 1)?;
    let after = query.after.and_then(|after| after.try_into().ok());
    let subscription = api
        .service
        .subscribe(access, Wishes { after, legal_moves: query.legal_moves, presence: query.presence })
        .await?;
    switch(api, upgrade, subscription, language, place)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "`AtPlayer` and `Language` read them")]
struct PlayerSocketQuery {
    /// The player's token, for clients that cannot set headers.
    token: Option<String>,
    /// `zh` for errors in Chinese, for clients that cannot set `Accept-Language`.
    lang: Option<String>,
}

/// Open a player's own socket
///
/// The server sends a `PlayerState` first, and then a `PlayerNotice` for each challenge, seek, start, turn, end and
/// rating. It takes `ping` and `sync`, and closes as a session's socket does.
#[utoipa::path(get, path = "/v1/players/{id}/ws", tag = "players", params(PlayerSocketQuery), security(("token" = [])),
    responses((status = 101, description = "Switched to WebSocket")))]
async fn open_player_socket(
    State(api): State<Shared>,
    AtPlayer(id, principal): AtPlayer,
    _: Query<PlayerSocketQuery>,
    language: Language,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let pass = principal.may(Need::Own(id)).and(principal.pass.ok_or(Denial::PlayerTokenNeeded))?;
    let place = api.sockets.take(principal.client, 1)?;
    let subscription = api.service.subscribe_player(pass, principal.client, principal.key_id()).await?;
    switch(api, upgrade, subscription, language, place)
}

fn switch(
    api: Shared,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    subscription: Subscription,
    language: Language,
    place: Portion,
) -> Result<Response, Problem> {
    let upgrade = upgrade.map_err(|why| Problem::malformed(BadRequest::NotAnUpgrade { fault: why.to_string() }))?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_frame_size(MAX_FRAME_BYTES)
        .max_message_size(MAX_FRAME_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        let tasks = api.tasks.clone();
        tasks.spawn(Connection::new(api, socket, subscription, language, place).run());
    }))
}
