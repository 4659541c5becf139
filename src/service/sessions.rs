//! What callers can do with an existing session.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::live::Guard;
use super::offload::QUICK_PLIES;
use super::retelling::MAX_EVENTS;
use super::{Client, Service, ServiceResult};
use crate::community::{Pass, Principal};
use crate::rules::{Notation, Seat, Viewer};
use crate::session::{
    Action, Caller, Command, Credentials, KeyId, PlayerId, Presence, Refusal, Session, Summary, TokenHash, View,
    plain_name,
};
use crate::store::ListQuery;

/// How long a reply is held for an AI's move, and for its answer to a draw offer.
const MOVE_WAIT: Duration = Duration::from_secs(25);
const ANSWER_WAIT: Duration = Duration::from_secs(5);

/// A session's id, and who asks for it.
#[derive(Debug, Clone, Copy)]
pub struct Access {
    pub id: Uuid,
    pub credentials: Credentials,
    pub client: Client,
    pub key: Option<KeyId>,
    pub pass: Option<Pass>,
    /// For the moves in the reply. If the game has no such notation, the session is not opened.
    pub notation: Option<Notation>,
}

impl Access {
    pub fn new(id: Uuid, principal: &Principal, token: Option<TokenHash>) -> Self {
        let (client, key, pass) = (principal.client, principal.key_id(), principal.pass);
        Self { id, credentials: principal.credentials(token), client, key, pass, notation: None }
    }
}

/// Who takes an open seat, and which.
pub struct Joiner {
    pub seat: Option<String>,
    pub name: Option<String>,
    pub player: Option<PlayerId>,
}

impl Service {
    /// Reads a session as its caller. If `read` `replays` the moves, a long game is read off the async threads.
    pub async fn inspect<T: Send + 'static>(
        self: &Arc<Self>,
        access: Access,
        replays: bool,
        read: impl FnOnce(&Session, Caller, Presence) -> ServiceResult<T> + Send + 'static,
    ) -> ServiceResult<T> {
        let mut live = self.open_for(access).await?;
        let caller = live.session.identify(access.credentials)?;
        _ = self.look_around(&mut live).await;
        let presence = live.presence();
        if !replays {
            return read(&live.session, caller, presence);
        }
        let (session, is_quick) = (live.session.clone(), live.session.referee().ply() <= QUICK_PLIES);
        drop(live);
        self.offload.replay(access.client, is_quick, move || read(&session, caller, presence)).await?
    }

    /// The same for one of many sessions that are read once each, and so are not kept in memory.
    pub async fn peruse<T: Send + 'static>(
        &self,
        access: Access,
        read: impl FnOnce(&Session, Caller) -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let turn = self.offload.enter(&self.offload.replays, access.client).await?;
        let session = self.load(access.id).await?.session;
        let caller = session.identify(access.credentials)?;
        self.offload.replays.run(Some(turn), move |_| read(&session, caller)).await
    }

    pub async fn list(&self, query: ListQuery) -> ServiceResult<Vec<(i64, Summary)>> {
        let mut page = self.store.list(query).await?;
        // A summary that an earlier release stored has the names as they were sent.
        let names = page.iter_mut().flat_map(|(_, summary)| summary.seats.values_mut()).flat_map(|seat| &mut seat.name);
        names.for_each(|name| *name = plain_name(name));
        let roster = self.roster(page.iter().flat_map(|(_, summary)| summary.player_ids()).collect()).await?;
        page.iter_mut().for_each(|(_, summary)| roster.name(&mut summary.seats));
        Ok(page)
    }

    /// Carries out the caller's command and returns the last event's number. Must not be cancelled.
    pub async fn command(
        self: &Arc<Self>,
        access: Access,
        command: impl FnOnce(Caller) -> Result<Command, Refusal>,
    ) -> ServiceResult<u32> {
        let (mut live, command) = self.prepare(access, command).await?;
        if let Some(command) = command {
            self.execute(&mut live, &command, access.key).await?;
        }
        Ok(live.session.seq())
    }

    /// Locks the session, and returns the caller's command unless it turns out to be an old retry.
    async fn prepare(
        self: &Arc<Self>,
        access: Access,
        command: impl FnOnce(Caller) -> Result<Command, Refusal>,
    ) -> ServiceResult<(Guard, Option<Command>)> {
        let mut live = self.open_for(access).await?;
        let command = command(live.session.identify(access.credentials)?)?;
        if live.session.is_long_past(&command) {
            let (session, context) = (live.session.clone(), self.context());
            drop(live);
            self.offload.replay(access.client, false, move || session.decide(&command, context)).await??;
            return Ok((Box::pin(self.open_for(access)).await?, None));
        } else if let Command::Act { action: Action::Claim, .. } = command {
            self.look_around(&mut live).await?;
        }
        Ok((live, Some(command)))
    }

    /// Finishes the command even if the caller hangs up, and hands back the lock.
    async fn command_detached(
        self: &Arc<Self>,
        mut live: Guard,
        command: Command,
        key: Option<KeyId>,
    ) -> ServiceResult<Guard> {
        let service = Arc::clone(self);
        tokio::spawn(async move { service.execute(&mut live, &command, key).await.map(|()| live) }).await?
    }

    pub async fn join(self: &Arc<Self>, access: Access, joiner: Joiner, token: TokenHash) -> ServiceResult<View> {
        let Joiner { seat, name, player } = joiner;
        self.vet(access.credentials.app.unwrap_or_default(), player.into_iter().collect()).await?;
        let live = self.open_for(access).await?;
        // A token of another session is no obstacle to joining this one.
        let bearer = access.credentials.token.filter(|bearer| *bearer != token);
        match live.session.identify(Credentials { token: bearer, player: None, ..access.credentials }) {
            Ok(Caller::Seat(held)) => return Err(Refusal::AlreadySeated { seat: held }.into()),
            Ok(_) | Err(Refusal::UnknownToken) => {}
            Err(refusal) => return Err(refusal.into()),
        }
        let live = self.command_detached(live, Command::Join { seat, name, token, player }, access.key).await?;
        self.reply(live, Access { credentials: token.into(), ..access }).await
    }

    /// For the session's app, whose key the caller has checked.
    pub async fn reissue(self: &Arc<Self>, access: Access, seat: &str, token: TokenHash) -> ServiceResult<Seat> {
        let live = self.open_for(access).await?;
        live.session.identify(Credentials { app: access.credentials.app, ..Credentials::default() })?;
        let seat = Seat::find(seat, live.session.referee().seats())?;
        self.command_detached(live, Command::Reissue { seat, token }, access.key).await.map(|_| seat)
    }

    /// Carries out the caller's command and returns its view, if asked to after the AI's replies.
    pub async fn act(
        self: &Arc<Self>,
        access: Access,
        wait: bool,
        command: impl FnOnce(Caller) -> Result<Command, Refusal>,
    ) -> ServiceResult<View> {
        let (mut live, command) = self.prepare(access, command).await?;
        let seat = live.session.identify(access.credentials)?.seat().ok();
        let is_about_draw =
            matches!(command, Some(Command::Act { action: Action::OfferDraw | Action::AcceptDraw, .. }));
        if let Some(command) = command {
            live = self.command_detached(live, command, access.key).await?;
        }
        let is_pending = |session: &Session| {
            (wait && seat.is_some_and(|seat| session.keeps_waiting(seat)))
                || (is_about_draw && session.awaits_ai_answer())
        };
        let live = self.wait_while(live, if wait { MOVE_WAIT } else { ANSWER_WAIT }, is_pending).await?;
        self.reply(live, access).await
    }

    /// The caller's view, once no AI keeps it waiting, and if it `is_patient` no person either.
    pub async fn await_turn(self: &Arc<Self>, access: Access, is_patient: bool) -> ServiceResult<View> {
        let mut live = self.open_for(access).await?;
        let origin = live.session.origin(live.session.identify(access.credentials)?.seat()?);
        self.keep_for(&mut live, access.client)?;
        let is_pending = |session: &Session| {
            let seat = session.seat_of(origin);
            let is_wanted = session.result().is_some() || session.awaited().contains(&seat) || session.is_asked(seat);
            if is_patient { !is_wanted } else { session.keeps_waiting(seat) }
        };
        self.reply(self.wait_while(live, MOVE_WAIT, is_pending).await?, access).await
    }

    /// The view after a command. Someone who has just left a seat is a spectator.
    async fn reply(&self, mut live: Guard, access: Access) -> ServiceResult<View> {
        _ = self.look_around(&mut live).await;
        let view = live.view(live.session.identify(access.credentials).map_or(Viewer::Spectator, Caller::viewer));
        let referee = live.session.shared_referee();
        drop(live);
        self.notate_view(access, view, referee).await
    }

    async fn wait_while(
        self: &Arc<Self>,
        mut live: Guard,
        longest: Duration,
        is_pending: impl Fn(&Session) -> bool,
    ) -> ServiceResult<Guard> {
        let (id, deadline) = (live.session.id(), tokio::time::Instant::now() + longest);
        while is_pending(&live.session) && tokio::time::Instant::now() < deadline && !self.stopping.is_cancelled() {
            let (waiter, changed) = oneshot::channel();
            live.waiters.retain(|waiter| !waiter.is_closed());
            live.waiters.push(waiter);
            drop(live);
            self.stopping.run_until_cancelled(tokio::time::timeout_at(deadline, changed)).await;
            live = self.open(id).await?;
        }
        Ok(live)
    }

    /// The events after number `after`, as JSON, waiting up to `longest` for there to be one.
    pub async fn events(self: &Arc<Self>, access: Access, after: u32, longest: Duration) -> ServiceResult<Bytes> {
        let mut live = self.open_for(access).await?;
        live.session.identify(access.credentials)?;
        if !longest.is_zero() && live.session.seq() <= after {
            self.keep_for(&mut live, access.client)?;
        }
        let session = self.wait_while(live, longest, |session| session.seq() <= after).await?.session.clone();
        // Asked again, since the seat may have changed hands during the wait.
        let audience = session.audience(session.identify(access.credentials)?.viewer(), false, access.notation);
        Ok(self.retell(access.client, &session, after, MAX_EVENTS, audience).await?.json)
    }

    pub async fn delete(self: &Arc<Self>, access: Access) -> ServiceResult<()> {
        self.open_for(access).await?.session.identify(access.credentials)?.require_owner()?;
        let service = Arc::clone(self);
        tokio::spawn(async move { service.remove(access.id, |_| true).await }).await?
    }

    /// `still_applies` is asked about a session that is in memory, which may have just changed.
    pub(super) async fn remove(&self, id: Uuid, still_applies: impl FnOnce(&Session) -> bool) -> ServiceResult<()> {
        let mut slot = self.live.lock(id, usize::MAX).await?;
        if slot.as_ref().is_some_and(|live| !still_applies(&live.session)) {
            return Ok(());
        }
        let result = self.watch_write(self.store.delete(id, self.now()).await);
        match (&result, slot.as_mut()) {
            (Ok(()), _) => self.live.forget(id, slot),
            (Err(_), Some(live)) => _ = live.in_doubt_since.get_or_insert(self.now()),
            (Err(_), None) => self.live.release(id, slot),
        }
        result?;
        self.community.news.notify_one();
        self.scrub().await;
        Ok(())
    }
}
