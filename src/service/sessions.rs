//! What callers can do with an existing session.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::live::Guard;
use super::offload::QUICK_PLIES;
use super::{Client, Service, ServiceResult};
use crate::rules::{Notation, Viewer};
use crate::session::{Action, Caller, Command, Presence, Refusal, Session, Summary, TokenHash, View, plain_name};
use crate::store::ListQuery;

/// How long a reply is held for an AI's move, and for its answer to a draw offer.
const MOVE_WAIT: Duration = Duration::from_secs(25);
const ANSWER_WAIT: Duration = Duration::from_secs(5);

/// A session's id, and who asks for it.
#[derive(Debug, Clone, Copy)]
pub struct Access {
    pub id: Uuid,
    pub token: Option<TokenHash>,
    pub client: Client,
    /// For the moves in the reply. If the game has no such notation, the session is not opened.
    pub notation: Option<Notation>,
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
        let caller = live.session.identify(access.token)?;
        _ = self.look_around(&mut live).await;
        let presence = live.presence();
        if !replays || live.session.referee().ply() <= QUICK_PLIES {
            return read(&live.session, caller, presence);
        }
        let session = live.session.clone();
        drop(live);
        self.offload.replay(access.client, false, move || read(&session, caller, presence)).await?
    }

    pub async fn list(&self, query: ListQuery) -> ServiceResult<Vec<(i64, Summary)>> {
        let mut page = self.store.list(query).await?;
        // A summary that an earlier release stored has the names as they were sent.
        let names = page.iter_mut().flat_map(|(_, summary)| summary.seats.values_mut()).flat_map(|seat| &mut seat.name);
        names.for_each(|name| *name = plain_name(name));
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
            self.execute(&mut live, &command).await?;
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
        let command = command(live.session.identify(access.token)?)?;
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
    async fn command_detached(self: &Arc<Self>, mut live: Guard, command: Command) -> ServiceResult<Guard> {
        let service = Arc::clone(self);
        tokio::spawn(async move { service.execute(&mut live, &command).await.map(|()| live) }).await?
    }

    pub async fn join(
        self: &Arc<Self>,
        access: Access,
        seat: Option<String>,
        name: Option<String>,
        token: TokenHash,
    ) -> ServiceResult<View> {
        let live = self.open_for(access).await?;
        if let Ok(Caller::Seat(held)) = live.session.identify(access.token.filter(|bearer| *bearer != token)) {
            return Err(Refusal::AlreadySeated { seat: held }.into());
        }
        let live = self.command_detached(live, Command::Join { seat, name, token }).await?;
        self.reply(live, Access { token: Some(token), ..access }).await
    }

    /// Carries out the caller's command and returns its view, if asked to after the AI's replies.
    pub async fn act(
        self: &Arc<Self>,
        access: Access,
        wait: bool,
        command: impl FnOnce(Caller) -> Result<Command, Refusal>,
    ) -> ServiceResult<View> {
        let (mut live, command) = self.prepare(access, command).await?;
        let seat = live.session.identify(access.token)?.seat().ok();
        let is_about_draw =
            matches!(command, Some(Command::Act { action: Action::OfferDraw | Action::AcceptDraw, .. }));
        if let Some(command) = command {
            live = self.command_detached(live, command).await?;
        }
        let is_pending = |session: &Session| {
            (wait && seat.is_some_and(|seat| session.keeps_waiting(seat)))
                || (is_about_draw && session.awaits_ai_answer())
        };
        let live = self.wait_while(live, if wait { MOVE_WAIT } else { ANSWER_WAIT }, is_pending).await?;
        self.reply(live, access).await
    }

    /// The view after a command. Someone who has just left a seat is a spectator.
    async fn reply(&self, mut live: Guard, access: Access) -> ServiceResult<View> {
        _ = self.look_around(&mut live).await;
        let view = live.view(live.session.identify(access.token).map_or(Viewer::Spectator, Caller::viewer));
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
        live.session.identify(access.token)?;
        if !longest.is_zero() && live.session.seq() <= after {
            self.keep_for(&mut live, access.client)?;
        }
        let session = self.wait_while(live, longest, |session| session.seq() <= after).await?.session.clone();
        // Asked again, since the seat may have changed hands during the wait.
        let audience = session.audience(session.identify(access.token)?.viewer(), false, access.notation);
        Ok(self.retell(access.client, &session, after, audience).await?.json)
    }

    pub async fn delete(self: &Arc<Self>, access: Access) -> ServiceResult<()> {
        self.open_for(access).await?.session.identify(access.token)?.require_owner()?;
        let service = Arc::clone(self);
        tokio::spawn(async move { service.remove(access.id, |_| true).await }).await?
    }

    /// `still_applies` is asked about a session that is in memory, which may have just changed.
    pub(super) async fn remove(&self, id: Uuid, still_applies: impl FnOnce(&Session) -> bool) -> ServiceResult<()> {
        let mut slot = self.live.lock(id, usize::MAX).await?;
        if slot.as_ref().is_some_and(|live| !still_applies(&live.session)) {
            return Ok(());
        }
        let result = self.watch_write(self.store.delete(id).await);
        match (&result, slot.as_mut()) {
            (Ok(()), _) => self.live.forget(id, slot),
            (Err(_), Some(live)) => _ = live.in_doubt_since.get_or_insert(self.now()),
            (Err(_), None) => self.live.release(id, slot),
        }
        Ok(result?)
    }
}
