//! Start-up recovery and the periodic chores: the heartbeat, eviction and expiry.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use uuid::Uuid;

use super::{Service, ServiceError, ServiceResult};
use crate::session::{Session, Timestamp};
use crate::store::{Expiry, StoreResult};

/// A crash can give a running clock back this much too much.
pub const TICK: Duration = Duration::from_secs(1);
const LONGEST_EXPIRY_PERIOD: Duration = Duration::from_secs(600);
/// Sessions recovered or expired together, so that they share commits.
pub const BATCH: usize = 256;

impl Service {
    pub(super) async fn recover(self: &Arc<Self>) -> ServiceResult<()> {
        let last_alive = self.store.last_beat().await?.unwrap_or(Timestamp(0));
        let sessions = futures_util::stream::iter(self.store.with_work().await?);
        sessions.map(|id| self.recover_session(id, last_alive)).buffer_unordered(BATCH).try_collect().await
    }

    async fn recover_session(self: &Arc<Self>, id: Uuid, last_alive: Timestamp) -> ServiceResult<()> {
        let mut slot = self.live.lock(id, usize::MAX).await?;
        let live = match self.load(id).await {
            Ok(live) => slot.insert(live),
            Err(error) => {
                tracing::error!(session = %id, %error, "a session cannot be taken up again");
                return Ok(());
            }
        };
        live.in_doubt_since = Some(last_alive);
        // On a full disk it stays in doubt, and is settled once there is room.
        _ = self.settle_time(live).await;
        self.schedule(live);
        Ok(())
    }

    pub(super) fn keep_house(self: &Arc<Self>) {
        let shortest_life = self.settings.abandon_time.min(self.settings.retention.unwrap_or(Duration::MAX));
        self.every(TICK, Self::tidy);
        self.every((shortest_life / 2).clamp(TICK, LONGEST_EXPIRY_PERIOD), Self::expire);
    }

    fn every<F: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        chore: impl Fn(Arc<Self>) -> F + Send + 'static,
    ) {
        let service = Arc::clone(self);
        tokio::spawn(async move {
            while service.stopping.run_until_cancelled(tokio::time::sleep(period)).await.is_some() {
                chore(Arc::clone(&service)).await;
            }
        });
    }

    async fn tidy(self: Arc<Self>) {
        let is_crowded = self.live.len() >= self.settings.max_live_sessions * 9 / 10;
        let census = self.live.sweep(if is_crowded { Duration::ZERO } else { self.settings.idle_time });
        // With no clock running there is no outage to date, so an idle server leaves the disk alone.
        let needs_beat = census.has_clocks || self.membership.is_some() || self.store_is_failing.load(Relaxed);
        if needs_beat && self.beat().await.is_err() {
            self.live.doubt_clocks(self.now().minus(TICK.as_millis() as u64));
            return;
        }
        futures_util::stream::iter(census.in_doubt).for_each_concurrent(BATCH, |id| Arc::clone(&self).settle(id)).await;
        if let Some(membership) = &self.membership {
            _ = self.keep_up(membership, census.watched).await;
        }
    }

    pub(super) async fn beat(&self) -> StoreResult<()> {
        self.watch_write(match &self.membership {
            Some(membership) => membership.pulse().await.map(drop),
            None => self.store.beat(self.now()).await,
        })
    }

    async fn expire(self: Arc<Self>) {
        let ago = |age: Duration| self.now().minus(age.as_millis().try_into().unwrap_or(u64::MAX));
        let expiry = Expiry {
            abandoned_before: ago(self.settings.abandon_time),
            ended_before: self.settings.retention.map(ago),
            limit: BATCH as u32,
        };
        while let Ok(ids) = self.store.expired(expiry).await {
            let is_unchanged = |session: &Session| {
                session.updated_at() < expiry.abandoned_before.max(expiry.ended_before.unwrap_or(Timestamp(0)))
            };
            let removals = futures_util::future::join_all(ids.iter().map(|id| self.remove(*id, is_unchanged)));
            if removals.await.iter().any(Result::is_err) || ids.len() < BATCH {
                return;
            }
        }
    }

    /// Whether requests can be served now.
    pub async fn check_ready(&self) -> ServiceResult<()> {
        if self.stopping.is_cancelled() {
            return Err(ServiceError::Overloaded("the server is shutting down".into()));
        }
        self.store.last_beat().await?;
        if self.store_is_failing.load(Relaxed) {
            self.beat().await?;
        }
        Ok(())
    }
}
