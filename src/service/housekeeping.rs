//! Start-up recovery and the periodic chores: the heartbeat, eviction and expiry.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use uuid::Uuid;

use super::live::BYTES_A_PLY;
use super::registry::{Census, Eviction};
use super::timekeeping::BEAT_PERIOD;
use super::{Service, ServiceError, ServiceResult, Unserved};
use crate::session::{Session, Timestamp};
use crate::store::{Expiry, StoreResult, unless_damaged};

pub const TICK: Duration = Duration::from_secs(1);
const LONGEST_EXPIRY_PERIOD: Duration = Duration::from_secs(600);
/// Sessions recovered or expired together, so that they share commits.
pub const BATCH: usize = 256;
/// Past this, sessions with long setups or logs leave memory as soon as they are unused.
const MAX_BULK: usize = (16 << 20) / BYTES_A_PLY;
/// Out of memory, a session keeps its timer only if the deadline is nearer than this.
const HORIZON: Duration = Duration::from_secs(3_600);

impl Service {
    pub(super) async fn recover(self: &Arc<Self>) -> ServiceResult<()> {
        // With no heartbeat to go by, each clock gets back all the time since its last event.
        let last_alive = unless_damaged(self.store.last_beat().await)?.flatten().unwrap_or(Timestamp(0));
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
        drop(slot);
        self.evict_if_crowded(id);
        Ok(())
    }

    pub(super) fn keep_house(self: &Arc<Self>) {
        let shortest_life = self.settings.abandon_time.min(self.settings.retention.unwrap_or(Duration::MAX));
        self.every(TICK, Self::tidy);
        if self.membership.is_none() {
            self.uptime.note(self.now(), true);
            self.every(BEAT_PERIOD, Self::keep_time);
            self.every(BEAT_PERIOD, Self::settle_outages);
            self.every(HORIZON / 6, Self::look_ahead);
        }
        self.every((shortest_life / 2).clamp(TICK, LONGEST_EXPIRY_PERIOD), Self::expire);
    }

    pub(super) fn every<F: Future<Output = ()> + Send>(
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

    fn horizon(&self) -> Timestamp {
        self.now().plus(HORIZON.as_millis() as u64)
    }

    /// Starts the timers of deadlines that have come near. Several nodes need none: they poll for overdue work.
    async fn look_ahead(self: Arc<Self>) {
        let due = self.store.due(self.horizon(), usize::MAX).await.unwrap_or_default();
        futures_util::stream::iter(due.into_iter().filter(|id| !self.live.watches(*id)))
            .for_each_concurrent(BATCH, |id| Arc::clone(&self).settle(id))
            .await;
    }

    fn is_crowded(&self) -> bool {
        self.live.len() >= self.settings.max_live_sessions * 9 / 10
    }

    /// For a session that the server loaded for its own ends.
    pub(super) fn evict_if_crowded(&self, id: Uuid) {
        if self.is_crowded() {
            self.live.evict(id);
        }
    }

    /// For a session that has just come into memory. Bulky ones can come faster than the regular sweep clears them.
    pub(super) fn weigh_in(self: &Arc<Self>, session: &Session) {
        if session.bulk() > 0 && self.new_bulk.fetch_add(session.bulk(), Relaxed) > MAX_BULK {
            self.new_bulk.store(0, Relaxed);
            let service = Arc::clone(self);
            tokio::spawn(async move { service.sweep().await });
        }
    }

    async fn sweep(&self) -> Census {
        let eviction = Eviction {
            idle_time: self.settings.idle_time,
            is_crowded: self.is_crowded(),
            is_heavy: false,
            horizon: self.horizon(),
        };
        let census = self.live.sweep(eviction).await;
        if census.bulk > MAX_BULK { self.live.sweep(Eviction { is_heavy: true, ..eviction }).await } else { census }
    }

    async fn tidy(self: Arc<Self>) {
        let census = self.sweep().await;
        if self.membership.is_some() {
            _ = self.beat().await;
        } else {
            let is_idle = self.store.due(Timestamp(i64::MAX), 1).await.is_ok_and(|due| due.is_empty());
            self.has_clocks.store(!is_idle, Relaxed);
        }
        if self.store_is_failing.load(Relaxed) {
            return;
        }
        futures_util::stream::iter(census.unsettled)
            .for_each_concurrent(BATCH, |id| Arc::clone(&self).settle(id))
            .await;
        if let Some(membership) = &self.membership {
            _ = self.exchange_presence(&membership.cluster, &census.following_presence).await;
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
        self.offload.forget_quiet_clients();
        if let Some(membership) = &self.membership {
            _ = membership.cluster.clear_old_presence().await;
        }
        let ago = |age: Duration| self.now().minus(age.as_millis().try_into().unwrap_or(u64::MAX));
        let expiry = Expiry {
            abandoned_before: ago(self.settings.abandon_time),
            ended_before: self.settings.retention.map(ago),
            limit: BATCH as u32,
        };
        _ = self.expire_tournaments(expiry).await;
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
            return Err(ServiceError::overloaded(Unserved::ShuttingDown));
        }
        unless_damaged(self.store.last_beat().await)?;
        if self.store_is_failing.load(Relaxed) {
            self.beat().await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::game;
    use crate::service::Settings;
    use crate::session::tests::Table;
    use crate::session::{Event, TimeControl};
    use crate::store::Location;

    /// Stores a game whose clock has just started, behind the service's back.
    async fn store_game(service: &Service, minutes_a_move: u32) -> Uuid {
        let clock = TimeControl::each_move(minutes_a_move * 60_000);
        let mut table = Table::new(&game("gomoku", "", ""), "hh", Some(clock));
        table.play("h8");
        let events: Vec<_> = table.events.into_iter().map(|event| Event { at: service.now(), ..event }).collect();
        let session = Session::replay(table.session.id(), &events).unwrap();
        service.begin_log(&session, events).await.unwrap();
        session.id()
    }

    #[tokio::test]
    async fn a_distant_deadline_takes_no_memory_until_it_comes_near() {
        let settings = Settings {
            ai_workers: 1,
            max_think: TICK,
            max_live_sessions: 100,
            max_searches: 1,
            is_metered: false,
            idle_time: Duration::ZERO,
            abandon_time: HORIZON,
            retention: None,
            community: Default::default(),
            library: Default::default(),
        };
        let service = Service::start(Location::Memory.open().await.unwrap(), settings).await.unwrap();
        let ids = [store_game(&service, 30).await, store_game(&service, 24 * 60).await];
        let watched = || ids.map(|id| service.live.watches(id));
        Arc::clone(&service).look_ahead().await;
        assert_eq!(watched(), [true, false]);
        Arc::clone(&service).settle(ids[1]).await;
        assert_eq!(watched(), [true, true]);
        Arc::clone(&service).tidy().await;
        assert_eq!((watched(), service.live.len()), ([true, false], 0));
        assert!(service.has_clocks.load(Relaxed));
    }
}
