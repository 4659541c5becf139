//! Who on this node is listening for each player: its own sockets, its long polls, and the sockets of its seats.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::mpsc;
use utoipa::ToSchema;
use uuid::Uuid;

use super::challenges::open_challenges;
use super::players::{find_player, profile};
use crate::community::{Challenge, Denial, GameRow, Happening, Pass, PlayerChange, Principal, Profile, Seek};
use crate::service::subscription::{QUEUE_LENGTH, json};
use crate::service::{Frame, Held, Service, ServiceError, ServiceResult, Unserved};
use crate::session::PlayerId;
use crate::store::tables::GameQuery;

const MAX_INBOXES_A_PLAYER: usize = 32;
const MOST_GAMES_IN_STATE: u32 = 200;

#[derive(Default)]
pub struct Hub {
    listeners: Arc<Listeners>,
    /// Each inbox holds a copy, which counts them.
    inboxes: Arc<()>,
}

type Listeners = Mutex<HashMap<PlayerId, Vec<Listener>>>;

struct Listener {
    id: Uuid,
    token: Uuid,
    frames: mpsc::WeakSender<Frame>,
    /// Only for one that wants notices. Dropping it ends the queue. The others hear only that they are signed out.
    inbox: Option<mpsc::Sender<Frame>>,
}

/// A place in the hub, given up on drop.
pub struct Listening {
    listeners: Arc<Listeners>,
    player: PlayerId,
    id: Uuid,
    _inbox: Option<Arc<()>>,
}

impl Drop for Listening {
    fn drop(&mut self) {
        retain(&self.listeners, self.player, |listener| listener.id != self.id);
    }
}

fn retain(listeners: &Listeners, player: PlayerId, stays: impl FnMut(&Listener) -> bool) {
    let mut listeners = listeners.lock();
    let Some(own) = listeners.get_mut(&player) else { return };
    own.retain(stays);
    if own.is_empty() {
        listeners.remove(&player);
    }
}

impl Hub {
    fn listen(&self, pass: Pass, frames: &mpsc::Sender<Frame>, wants_notices: bool) -> ServiceResult<Listening> {
        let (id, mut listeners) = (Uuid::new_v4(), self.listeners.lock());
        let own = listeners.entry(pass.player).or_default();
        if wants_notices && own.iter().filter(|listener| listener.inbox.is_some()).count() >= MAX_INBOXES_A_PLAYER {
            return Err(ServiceError::over_quota(Unserved::ClientLimit {
                limit: MAX_INBOXES_A_PLAYER,
                cause: Held::Inboxes,
            }));
        }
        own.push(Listener {
            id,
            token: pass.id,
            frames: frames.downgrade(),
            inbox: wants_notices.then(|| frames.clone()),
        });
        Ok(Listening {
            listeners: Arc::clone(&self.listeners),
            player: pass.player,
            id,
            _inbox: wants_notices.then(|| Arc::clone(&self.inboxes)),
        })
    }

    pub fn has_inboxes(&self) -> bool {
        Arc::strong_count(&self.inboxes) > 1
    }

    pub fn is_listening_for(&self, player: PlayerId) -> bool {
        self.listeners.lock().contains_key(&player)
    }

    pub fn deliver(&self, happening: &Happening) {
        match happening {
            Happening::SignedOut { player, tokens } => self.sign_out(*player, |token| tokens.contains(&token)),
            Happening::Player { player, change: PlayerChange::Banned } => self.sign_out(*player, |_| true),
            _ => {}
        }
        for (player, notice) in happening.notices() {
            let text = std::cell::LazyCell::new(|| json(&notice));
            let keeps_up = |inbox: &mpsc::Sender<Frame>| inbox.try_send(Frame::Text(text.clone())).is_ok();
            retain(&self.listeners, player, |listener| listener.inbox.as_ref().is_none_or(keeps_up));
        }
    }

    fn sign_out(&self, player: PlayerId, is_void: impl Fn(Uuid) -> bool) {
        retain(&self.listeners, player, |listener| {
            let frames = listener.frames.upgrade().filter(|_| is_void(listener.token));
            frames.map(|frames| frames.try_send(Frame::SignedOut)).is_none()
        });
    }
}

/// All that a player has under way: its own socket's first message, and the answer to `sync`.
#[derive(Serialize, ToSchema)]
pub struct PlayerState {
    #[serde(rename = "type")]
    #[schema(pattern = "^state$")]
    kind: &'static str,
    player: Profile,
    /// The newest 200 that are unfinished.
    sessions: Vec<GameRow>,
    challenges: Vec<Challenge>,
    seeks: Vec<Seek>,
}

impl Service {
    /// Has `frames` told when `pass` is revoked, and given the player's notices if it wants them.
    pub(in crate::service) async fn listen(
        &self,
        pass: Pass,
        frames: &mpsc::Sender<Frame>,
        wants_notices: bool,
    ) -> ServiceResult<Listening> {
        let listening = self.community.hub.listen(pass, frames, wants_notices)?;
        // It may have been revoked between the request's check and now.
        let tokens = self.store.read(move |tables| tables.tokens(pass.player)).await?;
        if tokens.iter().any(|(id, _)| *id == pass.id) { Ok(listening) } else { Err(Denial::UnknownPlayerToken.into()) }
    }

    pub(in crate::service) async fn player_state(&self, pass: Pass) -> ServiceResult<PlayerState> {
        let (Pass { player, app, .. }, now) = (pass, self.now());
        let query = GameQuery { is_unfinished: true, limit: MOST_GAMES_IN_STATE, ..GameQuery::default() };
        self.read(move |tables| {
            Ok(PlayerState {
                kind: "state",
                player: profile(tables, find_player(tables, app, player)?, true, now)?,
                sessions: tables.games(player, &query)?.into_iter().map(|(_, game)| game).collect(),
                challenges: open_challenges(tables, player, now)?,
                seeks: tables.open_seeks_of(player)?,
            })
        })
        .await
    }

    /// Looks again after each of the player's notices, until what it finds `is_final` or `longest` has passed.
    pub(super) async fn await_news<T, F: Future<Output = ServiceResult<T>>>(
        &self,
        principal: &Principal,
        longest: Duration,
        find: impl Fn() -> F,
        is_final: impl Fn(&T) -> bool,
    ) -> ServiceResult<T> {
        let (pass, deadline) =
            (principal.pass.ok_or(Denial::PlayerTokenNeeded)?, tokio::time::Instant::now() + longest);
        let (sender, mut notices) = mpsc::channel(QUEUE_LENGTH);
        let _listening = (!longest.is_zero()).then(|| self.community.hub.listen(pass, &sender, true)).transpose()?;
        loop {
            let found = find().await?;
            if is_final(&found) {
                return Ok(found);
            }
            let notice = self.stopping.run_until_cancelled(tokio::time::timeout_at(deadline, notices.recv())).await;
            if !matches!(notice, Some(Ok(Some(Frame::Text(_))))) {
                return Ok(found);
            }
        }
    }
}
