//! A session in memory, and how it gets there.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{OwnedMappedMutexGuard, OwnedMutexGuard, oneshot};
use tokio::task::AbortHandle;
use uuid::Uuid;

use super::offload::{QUICK_PLIES, Turn};
use super::shares::Portion;
use super::subscription::Subscribers;
use super::{Access, Client, Service, ServiceError, ServiceResult};
use crate::session::{Attendance, Event, Fact, Session, Timestamp, Whereabouts, Work};

/// About what each move of a setup costs in memory.
pub const BYTES_A_PLY: usize = 100;

pub struct Live {
    pub session: Session,
    /// Tells this log from another of the same length.
    pub last_event: Option<Box<Event>>,
    pub subscribers: Subscribers,
    /// Requests waiting for the next change.
    pub waiters: Vec<oneshot::Sender<()>>,
    pub vigil: Vigil,
    /// Who has sockets on the other nodes, as last read.
    pub elsewhere: Attendance,
    /// Since a write failed, the store may hold more than memory does.
    pub in_doubt_since: Option<Timestamp>,
    pub last_used: Instant,
    /// The service's, when the session's roster was read.
    pub roster_epoch: u64,
    /// A long setup counts against whoever keeps it in memory.
    keeper: Option<Portion>,
}

/// What goes on while a session is out of memory. Its tasks load it again when they need it.
#[derive(Default)]
pub struct Vigil {
    pub tasks: Vec<(Work, AbortHandle)>,
    /// Who has sockets on this node.
    pub attendance: Attendance,
}

impl Vigil {
    pub fn has_work_by(&self, time: Timestamp) -> bool {
        self.tasks.iter().any(|(work, _)| !matches!(work, Work::Deadline(deadline) if *deadline > time))
    }

    /// A task that does its work is dropped with it, so one that has ended has failed.
    pub fn has_failed_task(&self) -> bool {
        self.tasks.iter().any(|(_, task)| task.is_finished())
    }
}

impl Drop for Vigil {
    fn drop(&mut self) {
        self.tasks.iter().for_each(|(_, task)| task.abort());
    }
}

impl Live {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            last_event: None,
            subscribers: Subscribers::default(),
            waiters: Vec::new(),
            vigil: Vigil::default(),
            elsewhere: Attendance::default(),
            in_doubt_since: None,
            last_used: Instant::now(),
            roster_epoch: 0,
            keeper: None,
        }
    }

    /// Whether it must stay in memory.
    pub fn is_needed(&mut self) -> bool {
        self.waiters.retain(|waiter| !waiter.is_closed());
        let is_awaited = self.subscribers.count() > 0 || !self.waiters.is_empty();
        self.keeper.take_if(|_| !is_awaited);
        is_awaited || self.in_doubt_since.is_some() || self.vigil.attendance.contains(&Whereabouts::Connected)
    }
}

pub type Guard = OwnedMappedMutexGuard<Option<Live>, Live>;

impl Service {
    /// Locks a session for the server's own work, loading it if need be. What it returns is as new as the store.
    pub(super) async fn open(self: &Arc<Self>, id: Uuid) -> ServiceResult<Guard> {
        self.open_within(id, usize::MAX, None).await
    }

    /// The same for a request, whose client pays for the loading.
    pub(super) async fn open_for(self: &Arc<Self>, access: Access) -> ServiceResult<Guard> {
        let turn = match self.live.holds(access.id) {
            true => None,
            false => Some(Box::pin(self.offload.loads.await_turn(access.client)).await?),
        };
        let live = self.open_within(access.id, self.settings.max_live_sessions, turn).await?;
        access.notation.map(|notation| live.session.referee().config().spec.notation(notation.into())).transpose()?;
        Ok(live)
    }

    async fn open_within(self: &Arc<Self>, id: Uuid, limit: usize, turn: Option<Turn>) -> ServiceResult<Guard> {
        let mut slot = self.live.lock(id, limit).await?;
        match self.refresh(id, &mut slot, turn).await {
            Ok(()) => OwnedMutexGuard::try_map(slot, Option::as_mut).map_err(|_| ServiceError::NotFound),
            Err(ServiceError::NotFound) => {
                self.live.forget(id, slot);
                Err(ServiceError::NotFound)
            }
            Err(error) => {
                if slot.is_none() {
                    self.live.release(id, slot);
                }
                Err(error)
            }
        }
    }

    async fn refresh(self: &Arc<Self>, id: Uuid, slot: &mut Option<Live>, turn: Option<Turn>) -> ServiceResult<()> {
        match slot {
            Some(live) => {
                live.last_used = Instant::now();
                if live.in_doubt_since.is_some() || self.membership.is_some() {
                    self.catch_up(live).await?;
                }
                self.refresh_roster(live).await?;
            }
            None => {
                let live = slot.insert(Box::pin(self.load_in(id, turn)).await?);
                live.vigil = self.live.take_vigil(id);
                self.weigh_in(&live.session);
                self.schedule(live);
            }
        }
        Ok(())
    }

    pub(super) async fn load(&self, id: Uuid) -> ServiceResult<Live> {
        self.load_in(id, None).await
    }

    async fn load_in(&self, id: Uuid, turn: Option<Turn>) -> ServiceResult<Live> {
        let events = self.store.events(id, 0).await?.ok_or(ServiceError::NotFound)?;
        let setup_plies = match events.first().map(|event| &event.fact) {
            Some(Fact::Created(charter)) => charter.setup.moves.len(),
            _ => 0,
        };
        let is_quick = setup_plies + events.len() <= QUICK_PLIES;
        let replay = move || Session::replay(id, &events).inspect(|session| session.referee().prepare());
        let session = match is_quick {
            true => self.offload.quick(turn.map(|turn| turn.client).unwrap_or_default(), replay).await?,
            false => self.offload.loads.run(turn, move |_| replay()).await?,
        };
        let mut live = Live::new(session.map_err(ServiceError::damaged_log)?);
        self.refresh_roster(&mut live).await.map(|()| live)
    }

    /// Called before `client` waits on a session, which keeps it in memory.
    pub(super) fn keep_for(&self, live: &mut Live, client: Client) -> ServiceResult<()> {
        let plies = live.session.setup_plies();
        if plies > QUICK_PLIES && live.keeper.is_none() {
            live.keeper = Some(self.offload.memory.take(client, plies * BYTES_A_PLY)?);
        }
        Ok(())
    }
}
