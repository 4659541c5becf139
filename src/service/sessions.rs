//! What callers can do with an existing session.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use uuid::Uuid;

use super::live::Guard;
use super::{Service, ServiceError, ServiceResult};
use crate::rules::{Seat, Viewer};
use crate::session::{Action, Audience, Caller, Command, Session, Summary, TokenHash, Update, View};
use crate::store::ListQuery;

/// How long a reply is held for an AI's move, and for its answer to a draw offer.
const MOVE_WAIT: Duration = Duration::from_secs(25);
const ANSWER_WAIT: Duration = Duration::from_secs(5);

/// A session's id, and the token that came with the request.
#[derive(Debug, Clone, Copy)]
pub struct Access {
    pub id: Uuid,
    pub token: Option<TokenHash>,
}

impl Service {
    /// The most events in one reply.
    pub const MAX_RETOLD: u32 = 5_000;

    /// Reads a session as its caller. `read` runs under the session's lock.
    pub async fn inspect<T>(
        self: &Arc<Self>,
        access: Access,
        read: impl FnOnce(&Session, Caller) -> ServiceResult<T>,
    ) -> ServiceResult<T> {
        let live = self.open(access.id).await?;
        read(&live.session, live.session.identify(access.token)?)
    }

    pub async fn list(&self, query: ListQuery) -> ServiceResult<Vec<(i64, Summary)>> {
        Ok(self.store.list(query).await?)
    }

    /// Carries out a command and returns the last event's number. Must not be cancelled.
    pub async fn command(self: &Arc<Self>, id: Uuid, command: &Command) -> ServiceResult<u32> {
        let mut live = self.open(id).await?;
        self.execute(&mut live, command).await?;
        Ok(live.session.seq())
    }

    /// Finishes the command even if the caller hangs up, and hands back the lock.
    async fn command_detached(self: &Arc<Self>, mut live: Guard, command: Command) -> ServiceResult<Guard> {
        let service = Arc::clone(self);
        tokio::spawn(async move { service.execute(&mut live, &command).await.map(|()| live) }).await?
    }

    pub async fn join(
        self: &Arc<Self>,
        id: Uuid,
        seat: Option<String>,
        name: Option<String>,
        token: TokenHash,
    ) -> ServiceResult<View> {
        let live = self.command_detached(self.open(id).await?, Command::Join { seat, name, token }).await?;
        Ok(live.session.view(live.session.identify(Some(token))?.viewer()))
    }

    /// Carries out a seat's command and returns its view, if asked to after the AI's replies.
    pub async fn act(
        self: &Arc<Self>,
        access: Access,
        wait: bool,
        command: impl FnOnce(Seat) -> Command,
    ) -> ServiceResult<View> {
        let live = self.open(access.id).await?;
        let seat = live.session.identify(access.token)?.seat()?;
        let command = command(seat);
        let is_about_draw = matches!(command, Command::Act { action: Action::OfferDraw | Action::AcceptDraw, .. });
        let live = self.command_detached(live, command).await?;
        let is_pending =
            |session: &Session| (wait && session.keeps_waiting(seat)) || (is_about_draw && session.awaits_ai_answer());
        let live = self.wait_while(live, if wait { MOVE_WAIT } else { ANSWER_WAIT }, is_pending).await?;
        Ok(live.session.view(Viewer::Seat(seat)))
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

    /// The events after number `after`, waiting up to `longest` for there to be one.
    pub async fn events(self: &Arc<Self>, access: Access, after: u32, longest: Duration) -> ServiceResult<Vec<Update>> {
        let live = self.open(access.id).await?;
        let audience = live.session.audience(live.session.identify(access.token)?.viewer(), false);
        let head = self.wait_while(live, longest, |session| session.seq() <= after).await?.session.seq();
        self.retell(access.id, after..head.min(after.saturating_add(Self::MAX_RETOLD)), audience).await
    }

    /// The events after `span.start` up to and including `span.end`.
    pub(super) async fn retell(&self, id: Uuid, span: Range<u32>, audience: Audience) -> ServiceResult<Vec<Update>> {
        if span.is_empty() {
            return Ok(Vec::new());
        }
        let mut events = self.store.events(id, 0).await?.ok_or(ServiceError::NotFound)?;
        events.truncate(span.end as usize);
        let retell = move || Session::retell(id, &events, span.start as usize, audience);
        tokio::task::spawn_blocking(retell).await?.map_err(ServiceError::damaged_log)
    }

    pub async fn delete(self: &Arc<Self>, access: Access) -> ServiceResult<()> {
        self.inspect(access, |_, caller| Ok(caller.require_owner()?)).await?;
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
            (Err(_), Some(live)) => _ = live.in_doubt_since.get_or_insert(self.now()),
            (_, live) => {
                live.into_iter().for_each(|live| live.subscribers.close_as_deleted());
                self.live.release(id, slot);
            }
        }
        Ok(result?)
    }
}
