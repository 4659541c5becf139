//! The sessions in memory. Each has a lock, which orders its commands.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard, oneshot};
use tokio::task::AbortHandle;
use uuid::Uuid;

use super::subscription::Subscribers;
use super::{Client, Service, ServiceError, ServiceResult};
use crate::session::{Event, Session, Timestamp, Work};
use crate::store::Head;

pub struct Live {
    pub session: Session,
    /// Tells this log from another of the same length.
    pub last_event: Option<Box<Event>>,
    pub subscribers: Subscribers,
    /// Requests waiting for the next change.
    pub waiters: Vec<oneshot::Sender<()>>,
    pub tasks: Vec<(Work, AbortHandle)>,
    /// Whose share its AI's searches count against. Not stored.
    pub sponsor: Option<Client>,
    /// Since a write failed, the store may hold more than memory does.
    pub in_doubt_since: Option<Timestamp>,
    last_used: Instant,
}

impl Live {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            last_event: None,
            subscribers: Subscribers::default(),
            waiters: Vec::new(),
            tasks: Vec::new(),
            sponsor: None,
            in_doubt_since: None,
            last_used: Instant::now(),
        }
    }

    fn is_needed(&mut self) -> bool {
        self.waiters.retain(|waiter| !waiter.is_closed());
        self.subscribers.count() > 0
            || !self.waiters.is_empty()
            || !self.tasks.is_empty()
            || self.in_doubt_since.is_some()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.tasks.iter().for_each(|(_, task)| task.abort());
    }
}

/// Empty until its session is loaded, and again once that is deleted.
type Slot = Arc<Mutex<Option<Live>>>;
pub type SlotGuard = OwnedMutexGuard<Option<Live>>;
pub type Guard = OwnedMappedMutexGuard<Option<Live>, Live>;

#[derive(Default)]
pub struct Registry(parking_lot::Mutex<HashMap<Uuid, Slot>>);

/// What a pass over the registry found.
#[derive(Default)]
pub struct Census {
    pub in_doubt: Vec<Uuid>,
    /// The sessions that somebody or some task is waiting on, with their last events.
    pub watched: Vec<(Uuid, Head)>,
    /// True too if a session was too busy to look at.
    pub has_clocks: bool,
}

impl Registry {
    pub fn len(&self) -> usize {
        self.0.lock().len()
    }

    pub fn holds(&self, id: Uuid) -> bool {
        self.0.lock().contains_key(&id)
    }

    /// Refuses to add a slot beyond `limit`.
    pub async fn lock(&self, id: Uuid, limit: usize) -> ServiceResult<SlotGuard> {
        let slot = {
            let mut slots = self.0.lock();
            if slots.len() >= limit && !slots.contains_key(&id) {
                return Err(ServiceError::Overloaded(format!(
                    "the server has reached its limit of {limit} live sessions"
                )));
            }
            Arc::clone(slots.entry(id).or_default())
        };
        Ok(slot.lock_owned().await)
    }

    /// Empties a slot, and removes it unless others are queueing for it.
    pub fn release(&self, id: Uuid, mut guard: SlotGuard) {
        *guard = None;
        let mut slots = self.0.lock();
        if Arc::strong_count(OwnedMutexGuard::mutex(&guard)) == 2 {
            slots.remove(&id);
        }
    }

    /// Notes that nobody could move from `since` on, so that running clocks get the time back.
    pub fn doubt_clocks(&self, since: Timestamp) {
        for mut guard in self.0.lock().values().filter_map(|slot| slot.try_lock().ok()) {
            if let Some(live) = guard.as_mut().filter(|live| live.session.deadline().is_some()) {
                live.in_doubt_since.get_or_insert(since);
            }
        }
    }

    /// Drops the sessions that nobody has used for `idle_time`.
    pub fn sweep(&self, idle_time: Duration) -> Census {
        let (mut census, now) = (Census::default(), Instant::now());
        let mut evicted = Vec::new();
        self.0.lock().retain(|id, slot| {
            let Some(mut guard) = slot.try_lock().ok().filter(|_| Arc::strong_count(slot) == 1) else {
                census.has_clocks = true;
                return true;
            };
            census.has_clocks |= guard.as_ref().is_some_and(|live| !live.tasks.is_empty());
            census.in_doubt.extend(guard.as_ref().and_then(|live| live.in_doubt_since).map(|_| *id));
            let watched = guard.as_mut().and_then(|live| live.is_needed().then(|| Head::of(&live.session)));
            census.watched.extend(watched.map(|head| (*id, head)));
            // They are freed after the registry's lock is.
            evicted.extend(guard.take_if(|live| watched.is_none() && now - live.last_used >= idle_time));
            guard.is_some()
        });
        census
    }
}

impl Service {
    /// Locks a session, loading it if need be. What it returns is as new as the store.
    pub(super) async fn open(self: &Arc<Self>, id: Uuid) -> ServiceResult<Guard> {
        let mut slot = self.live.lock(id, self.settings.max_live_sessions).await?;
        match self.refresh(id, &mut slot).await {
            Ok(()) => OwnedMutexGuard::try_map(slot, Option::as_mut).map_err(|_| ServiceError::NotFound),
            Err(error) => {
                if let (ServiceError::NotFound, Some(live)) = (&error, slot.as_mut()) {
                    live.subscribers.close_as_deleted();
                }
                if slot.is_none() || matches!(error, ServiceError::NotFound) {
                    self.live.release(id, slot);
                }
                Err(error)
            }
        }
    }

    async fn refresh(self: &Arc<Self>, id: Uuid, slot: &mut Option<Live>) -> ServiceResult<()> {
        match slot {
            Some(live) => {
                live.last_used = Instant::now();
                if live.in_doubt_since.is_some() || self.membership.is_some() {
                    self.catch_up(live).await?;
                }
            }
            None => self.schedule(slot.insert(self.load(id).await?)),
        }
        Ok(())
    }

    pub(super) async fn load(&self, id: Uuid) -> ServiceResult<Live> {
        let events = self.store.events(id, 0).await?.ok_or(ServiceError::NotFound)?;
        Session::replay(id, &events).map(Live::new).map_err(ServiceError::damaged_log)
    }
}
