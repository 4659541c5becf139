//! Having a search done by whichever worker claims it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::Receiver;
use uuid::Uuid;

use super::Membership;
use crate::ai::{Analysis, Plan};
use crate::rules::{Referee, RuleError, Seat, Setup, Viewer, find_game};
use crate::service::pool::{PoolError, Priority, Thought};
use crate::service::thinking::Search;
use crate::store::postgres::{Cluster, Notice, Posting};

/// How often the queue is looked at when no notice comes.
pub const POLL_PERIOD: Duration = Duration::from_millis(500);

/// A search as it lies in the queue. The worker gives its engine only what `seat` knows.
#[derive(Serialize, Deserialize)]
pub struct Question {
    game: String,
    setup: Setup,
    seat: Seat,
    plan: Plan,
    priority: Priority,
}

/// `None` if the search failed.
pub type Answer = Option<Analysis>;

impl Question {
    /// The moves were judged when they were played, and a game can hold more of them than a new setup may.
    pub fn into_search(self, id: Uuid) -> Result<Search, RuleError> {
        let Self { game, setup, seat, plan, priority } = self;
        let config = find_game(&game)?.configure(setup.variant.as_deref(), &setup.options)?;
        let mut referee = Referee::at_start(config, setup.position.as_deref())?;
        setup.moves.iter().try_for_each(|text| referee.replay(text))?;
        Ok(Search { id, referee: referee.into(), seat, plan, priority })
    }
}

/// Returns at `wanted`, or after a poll period.
pub async fn await_notice(notices: &mut Receiver<Notice>, wanted: Notice) {
    _ = tokio::time::timeout(POLL_PERIOD, async { while notices.recv().await.is_ok_and(|notice| notice != wanted) {} })
        .await;
}

/// Takes a job out of the queue when nobody here waits for it any more, which cancels its search.
struct Withdrawal(Option<(Arc<Cluster>, Uuid)>);

impl Drop for Withdrawal {
    fn drop(&mut self) {
        if let (Some((cluster, id)), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { cluster.withdraw(id).await });
        }
    }
}

impl Membership {
    /// Keeps the job posted, through any outage, until it is answered.
    pub async fn think(&self, search: &Search) -> Result<Thought, PoolError> {
        let Search { id, referee, seat, plan, priority } = search;
        let game = referee.config().spec.id.into();
        let question = Question {
            game,
            setup: referee.setup(Viewer::Omniscient),
            seat: *seat,
            plan: plan.clone(),
            priority: *priority,
        };
        // After a failover, one revision can stand for two positions.
        let id = &Uuid::new_v5(id, &serde_json::to_vec(&question.setup).map_err(|_| PoolError::Panicked)?);
        let question = serde_json::to_string(&question).map_err(|_| PoolError::Panicked)?;
        let posting = Posting {
            id: *id,
            lane: search.lane().0 as i16,
            is_urgent: *priority == Priority::Reply,
            handicap: priority.handicap(),
            question,
        };
        let (mut notices, posted_at) = (self.cluster.subscribe(), Instant::now());
        let mut withdrawal = Withdrawal(Some((Arc::clone(&self.cluster), *id)));
        loop {
            if let Ok(Some(answer)) = self.cluster.post(&posting).await {
                withdrawal.0 = None;
                let analysis = serde_json::from_str::<Answer>(&answer).ok().flatten().ok_or(PoolError::Panicked)?;
                return Ok(Thought {
                    waited: posted_at.elapsed().saturating_sub(Duration::from_millis(analysis.time_ms)),
                    analysis,
                });
            }
            await_notice(&mut notices, Notice::JobAnswered(*id)).await;
        }
    }
}
