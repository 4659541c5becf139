//! Charging clocks only for time in which a move could be made. On one node, any stretch with no successful write is an
//! outage, whether the store failed or the whole process stood still.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::StreamExt;
use parking_lot::Mutex;
use uuid::Uuid;

use super::housekeeping::BATCH;
use super::live::Live;
use super::{Service, ServiceError, ServiceResult};
use crate::session::{Context, Timestamp};
use crate::store::StoreError;

/// An outage can give a running clock back this much too much.
pub const BEAT_PERIOD: Duration = Duration::from_millis(500);
/// A longer gap between writes is an outage.
const LONGEST_SILENCE_MS: u64 = 1_250;
/// The commit that ends an outage takes a moment itself, which is not worth another event.
const MOMENT_MS: u64 = 100;

type Outage = Range<Timestamp>;

#[derive(Default)]
pub struct Uptime(Mutex<Record>);

#[derive(Default)]
struct Record {
    last_served: Option<Timestamp>,
    has_failed: bool,
    /// Those that some clock may not have been given back yet, oldest first.
    outages: Vec<Outage>,
}

impl Record {
    fn ongoing(&self, now: Timestamp) -> Option<Outage> {
        self.last_served.filter(|last| self.has_failed || now.since(*last) > LONGEST_SILENCE_MS).map(|last| last..now)
    }
}

impl Uptime {
    pub fn note(&self, now: Timestamp, is_serving: bool) {
        let mut record = self.0.lock();
        if is_serving {
            let ended = record.ongoing(now);
            record.outages.extend(ended);
            record.last_served = Some(now);
        }
        record.has_failed = !is_serving;
    }

    /// Those that `live` is owed. A session that was in doubt before the record began, as at start-up, has been out ever since.
    fn outages(&self, now: Timestamp, live: &Live) -> Vec<Outage> {
        let record = self.0.lock();
        let outages: Vec<_> = record.outages.iter().cloned().chain(record.ongoing(now)).collect();
        let changed = live.session.updated_at();
        let ended_with_it = |outage: &Outage| outage.start < changed && outage.end < changed.plus(MOMENT_MS);
        match live.in_doubt_since {
            Some(since) if outages.first().is_none_or(|first| since < first.start) => {
                std::iter::once(since..now).collect()
            }
            _ => outages.into_iter().filter(|outage| !ended_with_it(outage)).collect(),
        }
    }
}

impl Service {
    /// Gives back time lost to outages, then lets a flag fall if it is due.
    pub(super) async fn settle_time(self: &Arc<Self>, live: &mut Live) -> ServiceResult<()> {
        if live.session.is_counting_time() {
            // Read first, so that a stall from here on cannot bring a flag down.
            let now = self.now();
            // One node's trouble is no outage where others may have gone on serving.
            let outages = match &self.membership {
                Some(membership) => {
                    Box::pin(membership.latest_outage()).await?.iter().map(|outage| outage.start..outage.end).collect()
                }
                None => self.uptime.outages(now, live),
            };
            let now = outages.last().map_or(now, |outage| outage.end.max(now));
            self.commit(live, live.session.resume(outages, now).into_iter().collect()).await?;
            self.commit(live, live.session.expire(Context { now, ..self.context() })).await?;
        }
        live.in_doubt_since = None;
        Ok(())
    }

    /// Brings a session's clock and tasks up to date. A failure leaves it in doubt, to be tried again.
    pub(super) async fn settle(self: Arc<Self>, id: Uuid) {
        _ = self.try_to_settle(id).await;
    }

    async fn try_to_settle(self: &Arc<Self>, id: Uuid) -> ServiceResult<()> {
        let mut live = self.open(id).await?;
        let result = self.settle_time(&mut live).await;
        if let Err(ServiceError::Storage(StoreError::Conflict)) = result {
            self.catch_up(&mut live).await?;
        }
        self.schedule(&mut live);
        drop(live);
        self.evict_if_crowded(id);
        result
    }

    /// With no clock running there is no outage to date, so an idle server leaves the disk alone.
    pub(super) async fn keep_time(self: Arc<Self>) {
        if self.has_clocks.load(Relaxed) || self.store_is_failing.load(Relaxed) {
            _ = self.beat().await;
        } else {
            self.uptime.note(self.now(), true);
        }
    }

    /// Gives past outages back to every clock, without waiting for anyone to ask, and then forgets them.
    pub(super) async fn settle_outages(self: Arc<Self>) {
        let count = self.uptime.0.lock().outages.len();
        if count == 0 {
            return;
        }
        let Ok(ids) = self.store.with_work().await.map(futures_util::stream::iter) else { return };
        let results: Vec<_> = ids.map(|id| self.try_to_settle(id)).buffer_unordered(BATCH).collect().await;
        let may_mend = |error: &StoreError| !matches!(error, StoreError::Damaged(_));
        if !results.iter().any(|result| matches!(result, Err(ServiceError::Storage(error)) if may_mend(error))) {
            self.uptime.0.lock().outages.drain(..count);
        }
    }
}
