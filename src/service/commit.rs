//! The path of every change: decide, append, apply, broadcast. Memory never runs ahead of the store.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::live::Live;
use super::subscription::{News, apply_and_write};
use super::{Service, ServiceError, ServiceResult};
use crate::community::{Happening, SessionEvent};
use crate::session::{Command, Context, Event, Fact, KeyId, Session};
use crate::store::{Commit, Head, StoreError, StoreResult};

/// How often a command is decided again after losing a race for the log.
const ATTEMPTS: usize = 32;

/// How the stored log stood to the one in memory.
#[derive(PartialEq, Eq)]
pub(super) enum Log {
    Continued,
    Rewritten,
}

/// `events` made `after` out of `before`, or created it.
fn commit_of(before: Option<&Session>, after: &Session, events: Vec<Event>) -> Commit {
    let changes_listing = before.map(|it| (it.status(), it.is_exchanged()))
        != Some((after.status(), after.is_exchanged()))
        || events.iter().any(|event| matches!(event.fact, Fact::Joined { .. } | Fact::Left { .. } | Fact::Unlisted));
    let mut commit = Commit::of(after, before.map_or(Head::EMPTY, Head::of), events, changes_listing);
    if let Some(following) = &mut commit.following {
        following.news =
            SessionEvent::of_commit(before, after, &commit.events).into_iter().map(Happening::Session).collect();
    }
    commit
}

impl Service {
    /// Must not be cancelled half way; a caller that can be runs it in a task of its own.
    /// `key` is the request's own.
    pub(super) async fn execute(
        self: &Arc<Self>,
        live: &mut Live,
        command: &Command,
        key: Option<KeyId>,
    ) -> ServiceResult<()> {
        let holder = |session: &Session| command.seat().map(|seat| session.player(seat).occupant.clone());
        let first_holder = holder(&live.session);
        for _ in 0..ATTEMPTS {
            let attempt = async {
                self.settle_time(live).await?;
                let events =
                    live.session.decide(command, Context { attendance: live.attendance(), ..self.context() })?;
                if events.iter().any(|event| matches!(event.fact, Fact::Rematched { .. })) {
                    // Created first, so that nobody is ever sent to a session that does not exist.
                    Box::pin(self.create_rematch(live, &events, key)).await?;
                }
                self.commit(live, events).await
            };
            match attempt.await {
                Err(ServiceError::Storage(StoreError::Conflict)) => {
                    // The caller was identified by a log that no longer exists, or before its seat changed hands.
                    if self.catch_up(live).await? == Log::Rewritten || first_holder != holder(&live.session) {
                        break;
                    }
                }
                result => return result,
            }
        }
        Err(StoreError::Conflict.into())
    }

    pub(super) async fn commit(self: &Arc<Self>, live: &mut Live, events: Vec<Event>) -> ServiceResult<()> {
        if events.is_empty() {
            return Ok(());
        }
        let (next, events, frames) = self.advance(live, events).await?;
        let last_event = self.remember(&events);
        let thought_ms = events
            .iter()
            .find_map(|event| if let Fact::Moved { thought_ms, .. } = event.fact { thought_ms } else { None });
        let result = self.store_commit(commit_of(Some(&live.session), &next, events)).await;
        if let Err(StoreError::Unavailable(_)) = result {
            live.in_doubt_since.get_or_insert(self.now());
        }
        result?;
        // Here, and not where it searched: several nodes can wait for one search, but only one plays its move.
        thought_ms.into_iter().for_each(|time_ms| self.charge_ai(next.key(), time_ms));
        (live.session, live.last_event) = (next, last_event);
        live.subscribers.send(frames);
        self.announce(live);
        Ok(())
    }

    /// The session after `events`, and what its sockets are then to be told.
    async fn advance(&self, live: &Live, events: Vec<Event>) -> ServiceResult<(Session, Vec<Event>, Vec<News>)> {
        let (mut next, audiences) = (live.session.clone(), live.subscribers.audiences());
        self.introduce(&mut next, &events).await?;
        let job = move || {
            let frames = apply_and_write(&mut next, &events, &audiences)?;
            next.referee().prepare();
            Ok((next, events, frames))
        };
        self.offload.quick(live.session.sponsor(), job).await?
    }

    /// Stores the `events` that open `session`.
    pub(super) async fn begin_log(&self, session: &Session, events: Vec<Event>) -> StoreResult<()> {
        self.store_commit(commit_of(None, session, events)).await
    }

    async fn store_commit(&self, commit: Commit) -> StoreResult<()> {
        let (count, started) = (commit.events.len() as u32, Instant::now());
        let is_news = commit.following.is_some();
        self.watch_write(self.store.append(commit).await)?;
        if is_news {
            self.community.news.notify_one();
        }
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.events.inc_by(count.into());
        Ok(())
    }

    /// Logs an outage once when it begins and once when it ends.
    pub(super) fn watch_write(&self, result: StoreResult<()>) -> StoreResult<()> {
        let is_failing = matches!(result, Err(StoreError::Unavailable(_)));
        self.metrics.failed_commits.inc_by(is_failing.into());
        if self.membership.is_none() {
            self.uptime.note(self.now(), !is_failing);
        }
        match (&result, self.store_is_failing.swap(is_failing, Relaxed)) {
            (Err(StoreError::Unavailable(error)), false) => tracing::error!(error, "the store is refusing writes"),
            (Ok(()), true) => tracing::info!("the store is taking writes again"),
            _ => {}
        }
        result
    }

    /// Makes memory match the store, which holds more after another node's change, and may hold less, or something
    /// else, after a failover that lost commits.
    pub(super) async fn catch_up(self: &Arc<Self>, live: &mut Live) -> ServiceResult<Log> {
        let head = Head::of(&live.session);
        let tail = self.store.events(live.session.id(), head.seq - 1).await?.ok_or(ServiceError::NotFound)?;
        let is_known = |last: &Event| last.at == head.at && live.last_event.as_deref().is_none_or(|ours| ours == last);
        let Some((_, news)) = tail.split_first().filter(|(last, _)| is_known(last)) else {
            return Box::pin(self.rebuild(live)).await.map(|()| Log::Rewritten);
        };
        if !news.is_empty() {
            let (next, _, frames) = self.advance(live, news.to_vec()).await?;
            live.session = next;
            live.subscribers.send(frames);
            self.announce(live);
        }
        live.last_event = self.remember(&tail);
        Ok(Log::Continued)
    }

    /// Only a shared database fails over. A creation is left out: it can be large, and its time tells it well enough.
    fn remember(&self, events: &[Event]) -> Option<Box<Event>> {
        let last = events.last().filter(|last| self.membership.is_some() && !matches!(last.fact, Fact::Created(_)));
        last.cloned().map(Box::new)
    }

    /// Drops all that followed from the lost events: the session's tasks, and what its sockets were told.
    async fn rebuild(self: &Arc<Self>, live: &mut Live) -> ServiceResult<()> {
        let mut lost = std::mem::replace(live, self.load(live.session.id()).await?);
        let (had, has) = (lost.session.seq(), live.session.seq());
        tracing::error!(session = %live.session.id(), had, has, "the database lost events, so the session goes back");
        self.metrics.rewritten_logs.inc();
        live.subscribers = std::mem::take(&mut lost.subscribers);
        (live.vigil.attendance, live.elsewhere) = (lost.vigil.attendance, lost.elsewhere);
        let attendance = live.attendance();
        let is_anyone_unseated = live.subscribers.restart(&lost.session, &live.session, attendance);
        drop(lost);
        self.announce(live);
        // The command under way may be that of a socket whose seat is now another's.
        if is_anyone_unseated { Err(StoreError::Unavailable("a seat was lost".into()).into()) } else { Ok(()) }
    }

    fn announce(self: &Arc<Self>, live: &mut Live) {
        live.waiters.clear();
        live.tell_presence();
        self.schedule(live);
    }
}
