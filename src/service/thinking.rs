//! Asking the pool: analyses and hints.

use std::sync::Arc;

use super::{Access, Client, Service, ServiceError, ServiceResult};
use crate::ai::pool::{PoolError, Priority};
use crate::ai::{AiSettings, Analysis, Plan, Profile, Purpose, Task};
use crate::rules::{Referee, RuleError, Seat};
use crate::session::Refusal;

/// What an analysis request asks for.
pub struct Question {
    pub settings: AiSettings,
    pub candidates: usize,
}

/// A seed is varied by the ply, or a seeded player would draw the same numbers for every move.
pub fn task_for(referee: &Referee, seat: Seat, mut plan: Plan) -> Task {
    plan.seed = plan.seed.map(|seed| seed ^ crate::rules::zobrist::key(referee.ply()));
    Task { situation: referee.situation(seat), plan }
}

impl Service {
    /// Analyses a position from what its mover could know.
    pub async fn analyse(&self, client: Client, referee: &Referee, question: &Question) -> ServiceResult<Analysis> {
        let task = self.task_of(referee, question)?;
        if referee.board_outcome().is_some() {
            return Err(Refusal::GameOver.into());
        }
        self.answer(client, task).await
    }

    pub async fn hint(
        self: &Arc<Self>,
        client: Client,
        access: Access,
        question: &Question,
    ) -> ServiceResult<Analysis> {
        let task = self.inspect(access, |session, caller| {
            session.check_hint(caller.seat()?)?;
            Ok(self.task_of(session.referee(), question)?)
        });
        self.answer(client, task.await?).await
    }

    fn task_of(&self, referee: &Referee, question: &Question) -> Result<Task, RuleError> {
        let purpose = Purpose::Analysis { candidates: question.candidates };
        let plan =
            Plan::new(&Profile::of(referee.config().spec), &question.settings, purpose, self.settings.max_think)?;
        Ok(task_for(referee, referee.mover(), plan))
    }

    async fn answer(&self, client: Client, task: Task) -> ServiceResult<Analysis> {
        if self.pool.workers() == 0 {
            return Err(ServiceError::Overloaded("this server has no AI workers".into()));
        }
        let _permit = self.quota.admit(client)?;
        self.think(task, Priority::Analysis).await.map_err(|error| match error {
            PoolError::Panicked => ServiceError::Internal(error.to_string()),
            PoolError::Stopped => ServiceError::Overloaded(error.to_string()),
        })
    }

    pub(super) async fn think(&self, task: Task, priority: Priority) -> Result<Analysis, PoolError> {
        let thought = self.pool.think(task, priority).await.inspect_err(|error| {
            self.metrics.failed_searches.inc_by((*error == PoolError::Panicked).into());
        })?;
        self.metrics.queue_wait_seconds.observe(thought.waited.as_secs_f64());
        self.metrics.search_seconds.observe(thought.analysis.time_ms as f64 / 1000.0);
        Ok(thought.analysis)
    }
}
