//! The path of every change: decide, append, apply, broadcast. Memory never runs ahead of the store.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::live::Live;
use super::{Service, ServiceError, ServiceResult};
use crate::session::{Command, Event, Fact, Session};
use crate::store::{Commit, StoreError, StoreResult};

/// How often a command is decided again after losing a race for the log.
const ATTEMPTS: usize = 32;

impl Service {
    /// Must not be cancelled half way; a caller that can be runs it in a task of its own.
    pub(super) async fn execute(self: &Arc<Self>, live: &mut Live, command: &Command) -> ServiceResult<()> {
        for _ in 0..ATTEMPTS {
            let attempt = async {
                self.settle_time(live).await?;
                let events = live.session.decide(command, self.context())?;
                if events.iter().any(|event| matches!(event.fact, Fact::Rematched { .. })) {
                    // Created first, so that nobody is ever sent to a session that does not exist.
                    Box::pin(self.create_rematch(live, &events)).await?;
                }
                self.commit(live, events).await
            };
            match attempt.await {
                Err(ServiceError::Storage(StoreError::Conflict)) => self.catch_up(live).await?,
                result => return result,
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Gives back time lost to an outage, then lets a flag fall if it is due.
    pub(super) async fn settle_time(self: &Arc<Self>, live: &mut Live) -> ServiceResult<()> {
        // One node's trouble is no outage where others may have gone on serving.
        let outage = match &self.membership {
            Some(membership) => Box::pin(membership.latest_outage()).await?.map(|outage| outage.start..outage.end),
            None => live.in_doubt_since.map(|since| since..self.now()),
        };
        if let Some(resumed) = outage.and_then(|outage| live.session.resume(outage, self.now())) {
            self.commit(live, vec![resumed]).await?;
        }
        live.in_doubt_since = None;
        self.commit(live, live.session.expire(self.context())).await
    }

    pub(super) async fn commit(self: &Arc<Self>, live: &mut Live, events: Vec<Event>) -> ServiceResult<()> {
        if events.is_empty() {
            return Ok(());
        }
        let mut next = live.session.clone();
        let frames = live.subscribers.apply_and_write(&mut next, &events)?;
        let changes_listing = next.status() != live.session.status()
            || events.iter().any(|event| matches!(event.fact, Fact::Joined { .. }));
        let result = self.append(&next, events, changes_listing).await;
        if let Err(StoreError::Unavailable(_)) = result {
            live.in_doubt_since.get_or_insert(self.now());
        }
        result?;
        live.session = next;
        live.subscribers.send(frames);
        self.announce(live);
        Ok(())
    }

    /// Stores `events`, which have brought `session` to where it is.
    pub(super) async fn append(&self, session: &Session, events: Vec<Event>, changes_listing: bool) -> StoreResult<()> {
        let (count, started) = (events.len() as u32, Instant::now());
        self.watch_write(self.store.append(Commit::of(session, events, changes_listing)).await)?;
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.events.inc_by(count.into());
        Ok(())
    }

    /// Logs an outage once when it begins and once when it ends.
    pub(super) fn watch_write(&self, result: StoreResult<()>) -> StoreResult<()> {
        let is_failing = matches!(result, Err(StoreError::Unavailable(_)));
        self.metrics.failed_commits.inc_by(is_failing.into());
        match (&result, self.store_is_failing.swap(is_failing, Relaxed)) {
            (Err(StoreError::Unavailable(error)), false) => tracing::error!(error, "the store is refusing writes"),
            (Ok(()), true) => tracing::info!("the store is taking writes again"),
            _ => {}
        }
        result
    }

    /// Applies whatever the store holds beyond memory.
    pub(super) async fn catch_up(self: &Arc<Self>, live: &mut Live) -> ServiceResult<()> {
        let events = self.store.events(live.session.id(), live.session.seq()).await?.ok_or(ServiceError::NotFound)?;
        if !events.is_empty() {
            let frames = live.subscribers.apply_and_write(&mut live.session, &events)?;
            live.subscribers.send(frames);
            self.announce(live);
        }
        Ok(())
    }

    fn announce(self: &Arc<Self>, live: &mut Live) {
        live.waiters.clear();
        self.schedule(live);
    }
}
