//! Asking the AI: analyses, hints, and the one way into the pool or the cluster's queue.

use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::pool::{Lane, PoolError, Priority};
use super::quota::Ticket;
use super::{Access, Client, Service, ServiceError, ServiceResult, Unserved};
use crate::ai::{AiSettings, Analysis, Plan, Profile, Purpose, Task};
use crate::community::Principal;
use crate::rules::{Notation, Referee, RuleError, Seat, zobrist};
use crate::session::{KeyId, Refusal};

/// How long an analysis may wait for a worker, on top of its own time.
const LONGEST_QUEUE: Duration = Duration::from_secs(60);

/// What an analysis request asks for.
pub struct Question {
    pub settings: AiSettings,
    pub candidates: usize,
}

pub struct Search {
    /// The same on every node that wants this search, so that it is done once.
    pub id: Uuid,
    pub referee: Arc<Referee>,
    /// Whose knowledge it may use.
    pub seat: Seat,
    pub plan: Plan,
    pub priority: Priority,
}

impl Search {
    /// A seed is varied by the ply, or a seeded player would draw the same numbers for every move.
    pub fn task(&self) -> Task {
        let seed = self.plan.seed.map(|seed| seed ^ zobrist::key(self.referee.ply()));
        Task::new(&self.referee, self.seat, Plan { seed, ..self.plan.clone() })
    }

    pub fn lane(&self) -> Lane {
        Lane::of(self.priority, &self.plan)
    }
}

/// Charges a key on drop, so that a client which hangs up pays for its search too.
struct Bill<'a> {
    service: &'a Service,
    payer: Option<KeyId>,
    began: Instant,
    longest: Duration,
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        self.service.charge_ai(self.payer, self.began.elapsed().min(self.longest).as_millis() as u64);
    }
}

impl Service {
    /// Analyses a position from what its mover could know.
    pub async fn analyse(
        &self,
        principal: &Principal,
        referee: Referee,
        question: &Question,
        notation: Option<Notation>,
    ) -> ServiceResult<Analysis> {
        let search = self.search_for(referee.into(), question)?;
        if search.referee.board_outcome().is_some() {
            return Err(Refusal::GameOver.into());
        }
        if self.membership.is_some() {
            self.check_ready().await?;
        }
        self.admit(principal.key_id(), principal.key_id(), true).await?;
        self.answer(principal.client, principal.key_id(), search, notation).await
    }

    pub async fn hint(self: &Arc<Self>, access: Access, question: &Question) -> ServiceResult<Analysis> {
        let live = self.open_for(access).await?;
        live.session.check_hint(live.session.identify(access.credentials)?.seat()?)?;
        let search = self.search_for(live.session.shared_referee(), question)?;
        let payer = live.session.key();
        drop(live);
        self.admit(payer, access.key, true).await?;
        self.answer(access.client, payer, search, access.notation).await
    }

    fn search_for(&self, referee: Arc<Referee>, question: &Question) -> Result<Search, RuleError> {
        let purpose = Purpose::Analysis { candidates: question.candidates };
        let plan =
            Plan::new(&Profile::of(referee.config().spec), &question.settings, purpose, self.settings.max_think)?;
        Ok(self.search_by(referee, plan))
    }

    /// For the mover, and within the server's limit on time.
    pub(super) fn search_by(&self, referee: Arc<Referee>, plan: Plan) -> Search {
        let plan = Plan { time: plan.time.min(self.settings.max_think), ..plan };
        Search { id: Uuid::new_v4(), seat: referee.mover(), referee, plan, priority: Priority::Analysis }
    }

    async fn answer(
        &self,
        client: Client,
        payer: Option<KeyId>,
        search: Search,
        notation: Option<Notation>,
    ) -> ServiceResult<Analysis> {
        let analysis = self.run_analysis(&self.admit_analysis(client)?, payer, &search).await?;
        match notation {
            Some(notation) => self.notate_analysis(client, analysis, search.referee, notation).await,
            None => Ok(analysis),
        }
    }

    /// A ticket serves for any number of searches, one at a time.
    pub(super) fn admit_analysis(&self, client: Client) -> ServiceResult<Ticket> {
        if self.pool.workers() == 0 && self.membership.is_none() {
            return Err(ServiceError::overloaded(Unserved::NoAiWorkers));
        }
        self.quota.admit_analysis(client)
    }

    pub(super) async fn run_analysis(
        &self,
        ticket: &Ticket,
        payer: Option<KeyId>,
        search: &Search,
    ) -> ServiceResult<Analysis> {
        let asked = Instant::now();
        let thought = async {
            let _turn = self.quota.await_turn(ticket).await;
            let mut bill = Bill { service: self, payer, began: Instant::now(), longest: search.plan.time };
            self.think(search, asked).await.inspect(|analysis| bill.longest = Duration::from_millis(analysis.time_ms))
        };
        match tokio::time::timeout(search.plan.time + LONGEST_QUEUE, thought).await {
            Ok(Ok(analysis)) => Ok(analysis),
            Ok(Err(error @ PoolError::Panicked)) => Err(ServiceError::Internal(error.to_string())),
            Ok(Err(PoolError::Stopped)) => Err(ServiceError::overloaded(Unserved::ShuttingDown)),
            Err(_) => Err(ServiceError::overloaded(Unserved::AiBusy { seconds: LONGEST_QUEUE.as_secs() })),
        }
    }

    pub(super) async fn think(&self, search: &Search, asked: Instant) -> Result<Analysis, PoolError> {
        let held_back = asked.elapsed();
        // The queue would take longer than the cheapest replies do.
        let is_local = self.pool.workers() > 0 && search.lane() == Lane::FIRST;
        let thought = match self.membership.as_ref().filter(|_| !is_local) {
            Some(membership) => {
                self.stopping.run_until_cancelled(membership.think(search)).await.unwrap_or(Err(PoolError::Stopped))
            }
            None => self.pool.think(search.task(), search.priority).await,
        };
        let thought = thought
            .inspect_err(|error| _ = self.metrics.failed_searches.inc_by((*error == PoolError::Panicked).into()))?;
        self.metrics.queue_wait_seconds.observe((held_back + thought.waited).as_secs_f64());
        self.metrics.search_seconds.observe(thought.analysis.time_ms as f64 / 1000.0);
        Ok(thought.analysis)
    }
}
