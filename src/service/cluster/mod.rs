//! Serving as one of several nodes. Any node may hold any session: the log settles races, and memory is only a cache.
//!
//! Each node that holds a session runs its pending work. That is harmless, since they share one job for each
//! search and only one commit can win.

mod jobs;
mod worker;

use std::sync::Arc;
use std::time::Instant;

use futures_util::StreamExt;
use parking_lot::Mutex;
use tokio::sync::broadcast::error::RecvError;
use uuid::Uuid;

pub use self::worker::work_for_cluster;
use super::Service;
use super::housekeeping::{BATCH, TICK};
use crate::store::postgres::{Cluster, Notice, Outage};
use crate::store::{Head, StoreResult};

pub struct Membership {
    pub cluster: Arc<Cluster>,
    /// When this node last reached the database, and the latest outage as of then.
    last_pulse: Mutex<Option<(Instant, Option<Outage>)>>,
    /// The latest outage whose clocks this node has seen to.
    settled_outage: Mutex<Option<Outage>>,
}

impl Membership {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        Self { cluster, last_pulse: Mutex::default(), settled_outage: Mutex::default() }
    }

    pub async fn pulse(&self) -> StoreResult<Option<Outage>> {
        let asked = Instant::now();
        let outage = self.cluster.pulse().await?;
        *self.last_pulse.lock() = Some((asked, outage));
        Ok(outage)
    }

    /// No outage can have passed unseen since a pulse of our own that is recent enough.
    pub async fn latest_outage(&self) -> StoreResult<Option<Outage>> {
        let recent = self.last_pulse.lock().filter(|(asked, _)| asked.elapsed() < Cluster::LONGEST_SILENCE);
        match recent {
            Some((_, outage)) => Ok(outage),
            None => self.pulse().await,
        }
    }
}

impl Service {
    /// Passes other nodes' changes on to this node's sockets and long polls.
    pub(super) fn follow_notices(self: &Arc<Self>, cluster: &Cluster) {
        let (service, mut notices) = (Arc::clone(self), cluster.subscribe());
        tokio::spawn(async move {
            loop {
                match notices.recv().await {
                    Ok(Notice::SessionChanged(id)) if service.live.holds(id) => {
                        _ = tokio::spawn(Arc::clone(&service).refresh_session(id))
                    }
                    Ok(Notice::FeedGrew) => service.community.news.notify_one(),
                    Err(RecvError::Closed) => return,
                    Ok(_) | Err(RecvError::Lagged(_)) => {}
                }
            }
        });
    }

    async fn refresh_session(self: Arc<Self>, id: Uuid) {
        _ = self.open(id).await;
    }

    /// Makes up for lost notices and dead nodes. `watched` are the sessions in use here, with their last events.
    pub(super) async fn keep_up(
        self: &Arc<Self>,
        membership: &Membership,
        watched: Vec<(Uuid, Head)>,
    ) -> StoreResult<()> {
        let cluster = &membership.cluster;
        let outage = membership.latest_outage().await?;
        if outage != *membership.settled_outage.lock() {
            futures_util::stream::iter(self.store.with_work().await?)
                .for_each_concurrent(BATCH, |id| Arc::clone(self).settle(id))
                .await;
            *membership.settled_outage.lock() = outage;
        }
        let heads = cluster.heads(&watched.iter().map(|(id, _)| *id).collect::<Vec<_>>()).await?;
        let behind = watched.iter().filter(|(id, head)| heads.get(id) != Some(head)).map(|(id, _)| *id);
        // Work this late may have lost its node, so it is taken up here too.
        let mut stale = self.store.due(self.now().minus(TICK.as_millis() as u64), usize::MAX).await?;
        stale.retain(|id| !heads.contains_key(id));
        stale.extend(behind);
        futures_util::stream::iter(stale).for_each_concurrent(BATCH, |id| Arc::clone(self).refresh_session(id)).await;
        cluster.clear_old_answers().await
    }
}
