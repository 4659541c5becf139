//! The sessions in memory, and which of them leave. Each has a lock, which orders its commands.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, OwnedMutexGuard};
use uuid::Uuid;

use super::live::{Live, Vigil};
use super::{Held, ServiceError, ServiceResult, Unserved};
use crate::session::{Timestamp, Whereabouts, Work};
use crate::store::Head;

/// Enough that a pass over one takes well under a millisecond.
const SHARDS: usize = 256;

/// Empty until its session is loaded, and again once that is deleted.
type Slot = Arc<Mutex<Option<Live>>>;
pub type SlotGuard = OwnedMutexGuard<Option<Live>>;

pub struct Registry {
    shards: Vec<parking_lot::Mutex<Shard>>,
    len: AtomicUsize,
}

#[derive(Default)]
struct Shard {
    slots: HashMap<Uuid, Slot>,
    /// Of the sessions that left memory with work pending.
    vigils: HashMap<Uuid, Vigil>,
}

/// Which sessions a sweep drops, of those that nobody waits on.
#[derive(Clone, Copy)]
pub struct Eviction {
    pub idle_time: Duration,
    /// All of them go.
    pub is_crowded: bool,
    /// Those with any bulk go.
    pub is_heavy: bool,
    /// A deadline after this is left to the store.
    pub horizon: Timestamp,
}

/// What a sweep found.
#[derive(Default)]
pub struct Census {
    /// In doubt after a failed write, or with a failed task.
    pub unsettled: Vec<Uuid>,
    /// The sessions that somebody or some task is waiting on, with their last events.
    pub watched: Vec<(Uuid, Head)>,
    /// Those with a socket that follows who is connected.
    pub following_presence: Vec<Uuid>,
    /// The sum of [`Session::bulk`](crate::session::Session::bulk) over those that stay.
    pub bulk: usize,
}

impl Shard {
    /// Takes a session out unless it is in use or `stays`. It is freed by the caller, after the shard's lock is.
    fn evict(&mut self, id: Uuid, stays: impl FnOnce(&mut Live) -> bool) -> Option<Slot> {
        let slot = self.slots.get(&id).filter(|slot| Arc::strong_count(slot) == 1)?;
        if let Some(live) = &mut *slot.try_lock().ok()? {
            if stays(live) {
                return None;
            } else if !live.vigil.tasks.is_empty() {
                self.vigils.insert(id, std::mem::take(&mut live.vigil));
            }
        }
        self.slots.remove(&id)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self { shards: std::iter::repeat_with(Default::default).take(SHARDS).collect(), len: 0.into() }
    }
}

impl Registry {
    fn shard(&self, id: Uuid) -> parking_lot::MutexGuard<'_, Shard> {
        self.shards[usize::from(id.as_bytes()[0]) % SHARDS].lock()
    }

    pub fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    pub fn holds(&self, id: Uuid) -> bool {
        self.shard(id).slots.contains_key(&id)
    }

    /// Whether a session's tasks are running, in memory or not.
    pub fn watches(&self, id: Uuid) -> bool {
        let shard = self.shard(id);
        shard.slots.contains_key(&id) || shard.vigils.contains_key(&id)
    }

    /// Refuses to add a slot beyond `limit`, unless another can go.
    pub async fn lock(&self, id: Uuid, limit: usize) -> ServiceResult<SlotGuard> {
        if self.len() >= limit && !self.holds(id) && !self.make_room() {
            return Err(ServiceError::overloaded(Unserved::ServerLimit { limit, cause: Held::LiveSessions }));
        }
        let slot = Arc::clone(self.shard(id).slots.entry(id).or_insert_with(|| {
            self.len.fetch_add(1, Relaxed);
            Slot::default()
        }));
        Ok(slot.lock_owned().await)
    }

    fn make_room(&self) -> bool {
        const CANDIDATES: usize = 512;
        let shards = self.shards.iter().cycle().skip(rand::random_range(0..SHARDS)).take(SHARDS);
        let ids = shards.flat_map(|shard| shard.lock().slots.keys().copied().take(CANDIDATES).collect::<Vec<_>>());
        ids.take(CANDIDATES).any(|id| self.evict(id))
    }

    /// Drops a session unless somebody is using it or waiting on it.
    pub fn evict(&self, id: Uuid) -> bool {
        let evicted = self.shard(id).evict(id, Live::is_needed);
        self.len.fetch_sub(evicted.iter().len(), Relaxed);
        evicted.is_some()
    }

    /// Removes an empty slot, unless others are queueing for it.
    pub fn release(&self, id: Uuid, guard: SlotGuard) {
        let mut shard = self.shard(id);
        if Arc::strong_count(OwnedMutexGuard::mutex(&guard)) == 2 {
            shard.slots.remove(&id);
            self.len.fetch_sub(1, Relaxed);
        }
    }

    /// For a session that no longer exists: closes its sockets and ends its tasks.
    pub fn forget(&self, id: Uuid, mut guard: SlotGuard) {
        guard.take().into_iter().for_each(|mut live| live.subscribers.close_as_deleted());
        self.take_vigil(id);
        self.release(id, guard);
    }

    /// Does nothing to a session that is busy, or out of memory.
    pub fn with_free(&self, id: Uuid, change: impl FnOnce(&mut Live)) {
        let mut guard = self.shard(id).slots.get(&id).and_then(|slot| Arc::clone(slot).try_lock_owned().ok());
        if let Some(Some(live)) = guard.as_deref_mut() {
            change(live);
        }
    }

    pub fn take_vigil(&self, id: Uuid) -> Vigil {
        self.shard(id).vigils.remove(&id).unwrap_or_default()
    }

    /// Those too busy to look at are included.
    pub async fn with_seats_connected(&self) -> Vec<Uuid> {
        let is_attended = |live: &Live| live.vigil.attendance.contains(&Whereabouts::Connected);
        let is_wanted = |slot: &Slot| slot.try_lock().map_or(true, |live| live.as_ref().is_some_and(is_attended));
        let mut ids = Vec::new();
        for shard in &self.shards {
            tokio::task::yield_now().await;
            ids.extend(shard.lock().slots.iter().filter(|(_, slot)| is_wanted(slot)).map(|(id, _)| *id));
        }
        ids
    }

    pub async fn sweep(&self, eviction: Eviction) -> Census {
        let mut census = Census::default();
        for shard in &self.shards {
            let (evicted, seen) = Self::sweep_shard(&mut shard.lock(), eviction, &mut census);
            self.len.fetch_sub(evicted.len(), Relaxed);
            if seen > 0 {
                drop(evicted);
                tokio::task::yield_now().await;
            }
        }
        census
    }

    /// Returns the slots taken out, and how many sessions it looked at.
    fn sweep_shard(shard: &mut Shard, eviction: Eviction, census: &mut Census) -> (Vec<Slot>, usize) {
        let (ids, now): (Vec<_>, _) = (shard.slots.keys().copied().collect(), Instant::now());
        let evicted = ids.iter().filter_map(|&id| shard.evict(id, |live| census.count(id, live, eviction, now)));
        let evicted = evicted.collect();
        shard.vigils.retain(|_, vigil| vigil.has_work_by(eviction.horizon));
        census.unsettled.extend(shard.vigils.iter().filter(|(_, vigil)| vigil.has_failed_task()).map(|(id, _)| *id));
        (evicted, ids.len() + shard.vigils.len())
    }
}

impl Census {
    /// Returns whether the session stays.
    fn count(&mut self, id: Uuid, live: &mut Live, eviction: Eviction, now: Instant) -> bool {
        let is_needed = live.is_needed();
        let is_thinking = live.vigil.tasks.iter().any(|(work, _)| !matches!(work, Work::Deadline(_)));
        let is_in_the_way = eviction.is_crowded || (eviction.is_heavy && live.session.bulk() > 0);
        let stays = is_needed || (!is_in_the_way && (is_thinking || now - live.last_used < eviction.idle_time));
        if stays {
            self.unsettled.extend((live.in_doubt_since.is_some() || live.vigil.has_failed_task()).then_some(id));
            self.watched.extend((is_needed || !live.vigil.tasks.is_empty()).then(|| (id, Head::of(&live.session))));
            self.following_presence.extend(live.subscribers.follow_presence().then_some(id));
            self.bulk += live.session.bulk();
        }
        stays
    }
}
