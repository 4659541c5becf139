//! Carrying out a session's pending work: AI turns, AI answers and deadlines.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::AbortHandle;
use uuid::Uuid;

use super::live::Live;
use super::pool::{PoolError, Priority};
use super::quota::Permit;
use super::thinking::Search;
use super::{Service, ServiceError};
use crate::ai::{AiSettings, Plan, Profile, Purpose, Task};
use crate::rules::Seat;
use crate::session::{Action, Command, Occupant, Session, Timestamp, Work};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// An AI takes a draw unless its value is above this.
const DRAW_THRESHOLD: f64 = 0.05;

/// An AI seat's job, with all that it needs once the session's lock is released.
struct Errand {
    id: Uuid,
    revision: u32,
    search: Search,
    _permit: Permit,
}

impl Service {
    /// Makes the session's tasks match its pending work. Aborting a task cancels its search.
    pub(super) fn schedule(self: &Arc<Self>, live: &mut Live) {
        let pending = live.session.pending_work();
        live.tasks.extract_if(.., |(work, _)| !pending.contains(work)).for_each(|(_, task)| task.abort());
        for work in pending {
            if !live.tasks.iter().any(|(running, _)| *running == work) {
                let task = self.start_work(live, work);
                live.tasks.push((work, task));
            }
        }
    }

    fn start_work(self: &Arc<Self>, live: &Live, work: Work) -> AbortHandle {
        let (service, session) = (Arc::clone(self), &live.session);
        let errand = |seat: Seat, revision: u32, plan: Plan| {
            let permit = self.quota.count(live.sponsor);
            let is_awaited = session.has_person_in_play() && !permit.is_over_share;
            let search = Search {
                id: Uuid::new_v5(&session.id(), format!("{work:?}").as_bytes()),
                referee: session.referee().clone(),
                seat,
                plan,
                priority: if is_awaited { Priority::Reply } else { Priority::Background },
            };
            Errand { id: session.id(), revision, search, _permit: permit }
        };
        let task = match work {
            Work::Deadline(deadline) => tokio::spawn(service.await_deadline(session.id(), deadline)),
            Work::AiMove { seat, revision } => {
                let allowance = session.allowance_ms(seat).map_or(Duration::MAX, Duration::from_millis);
                tokio::spawn(service.play_turn(errand(seat, revision, self.plan_for(session, seat, true, allowance))))
            }
            Work::AiDrawAnswer { seat, revision } => tokio::spawn(service.answer_draw(errand(
                seat,
                revision,
                self.plan_for(session, seat, false, Duration::MAX),
            ))),
        };
        task.abort_handle()
    }

    /// A seat plays by its own settings, but judges a draw with a clear head.
    fn plan_for(&self, session: &Session, seat: Seat, is_own_style: bool, allowance: Duration) -> Plan {
        let (settings, seed) = match &session.player(seat).occupant {
            Occupant::Ai { settings, seed } => {
                (serde_json::from_value((**settings).clone().into()).ok().filter(|_| is_own_style), *seed)
            }
            _ => (None, None),
        };
        let profile = Profile::of(session.referee().config().spec);
        // The settings were checked against the time limit of their day, which may since have been lowered.
        let plan =
            |settings: &AiSettings| Plan::new(&profile, settings, Purpose::Play, Duration::from_secs(u32::MAX.into()));
        let plan = settings.and_then(|settings| plan(&settings).ok()).unwrap_or_else(|| Plan::sober(&profile));
        Plan { seed, time: plan.time.min(self.settings.max_think).min(allowance), ..plan }
    }

    async fn play_turn(self: Arc<Self>, errand: Errand) {
        let Errand { id, revision, search: search @ Search { referee, seat, plan, .. }, .. } = &errand;
        let allowance_ms = plan.time.as_millis() as u64;
        let (line, time_ms) = match self.think(search).await {
            Ok(analysis) => (analysis.pv, analysis.time_ms),
            Err(PoolError::Stopped) => return,
            Err(PoolError::Panicked) => (glance(Task { plan: plan.glance(), ..search.task() }).await, 0),
        };
        let mut text = referee.first_turn(&line);
        if let Err(error) = referee.rule_on(&text) {
            tracing::error!(session = %id, %error, "the AI found no legal move, so the first one is played");
            text = referee.legal_moves().first().map(ToString::to_string).unwrap_or_default();
        }
        // Time beyond the allowance was lost to the machine's load, not spent by the AI.
        let command =
            Command::Move { seat: *seat, text, revision: Some(*revision), thought_ms: Some(time_ms.min(allowance_ms)) };
        self.persist(*id, command).await;
    }

    async fn answer_draw(self: Arc<Self>, errand: Errand) {
        let Errand { id, revision, search: search @ Search { referee, seat, .. }, .. } = &errand;
        let sign = if search.task().scores_for_observer() || referee.mover() == *seat { 1.0 } else { -1.0 };
        let action = match self.think(search).await {
            Ok(analysis) if sign * analysis.score.value <= DRAW_THRESHOLD => Action::AcceptDraw,
            Ok(_) | Err(PoolError::Panicked) => Action::DeclineDraw,
            Err(PoolError::Stopped) => return,
        };
        self.persist(*id, Command::Answer { seat: *seat, action, revision: *revision }).await;
    }

    /// Repeats a command until the store takes it. Each try is its own task, since success aborts this one.
    async fn persist(self: &Arc<Self>, id: Uuid, command: Command) {
        loop {
            let (service, command) = (Arc::clone(self), command.clone());
            match tokio::spawn(async move { service.command(id, &command).await }).await {
                Ok(Err(ServiceError::Storage(_))) => tokio::time::sleep(RETRY_PAUSE).await,
                Ok(Err(ServiceError::Internal(error))) => {
                    return tracing::error!(session = %id, error, "the AI's command failed");
                }
                _ => return,
            }
        }
    }

    async fn await_deadline(self: Arc<Self>, id: Uuid, deadline: Timestamp) {
        loop {
            while self.now() < deadline {
                tokio::time::sleep(Duration::from_millis(deadline.since(self.now()))).await;
            }
            // Nobody can move once the server is stopping, so nobody loses on time then.
            if self.stopping.is_cancelled() {
                return;
            }
            _ = tokio::spawn(Arc::clone(&self).settle(id)).await;
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }

    /// Brings a session's clock up to date. A failure leaves it in doubt, to be tried again.
    pub(super) async fn settle(self: Arc<Self>, id: Uuid) {
        let Ok(mut live) = self.open(id).await else { return };
        if let Err(ServiceError::Storage(crate::store::StoreError::Conflict)) = self.settle_time(&mut live).await {
            _ = self.catch_up(&mut live).await;
        }
    }
}

/// A one-ply move, found outside the pool.
async fn glance(task: Task) -> Vec<String> {
    tokio::task::spawn_blocking(move || task.run_unwatched().pv).await.unwrap_or_default()
}
