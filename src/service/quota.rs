//! Shares the AI out among clients: what is refused, and in what order the rest reaches the queue.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::pool::{Lane, Priority};
use super::shares::{Portion, Shares, Turnstile};
use super::{Client, Held, ServiceResult};
use crate::ai::Plan;

/// One client may hold this fraction of the searches.
const SHARES: usize = 8;
/// No level thinks this long.
const LONG_REPLY: Duration = Duration::from_secs(2);

pub struct Quota {
    /// Analyses, and the turns of games with a person in play.
    awaited: Arc<Shares>,
    /// The turns of games between AIs. They are counted apart, so that they never keep a person out.
    unattended: Arc<Shares>,
    /// By lane, so that a client's cheap replies do not wait for its own dear ones either.
    lanes: [Turnstile; Lane::COUNT],
    long_replies: Turnstile,
    background: Turnstile,
    all_background: Arc<Semaphore>,
    held_back: AtomicUsize,
}

/// One search's place in the count, given up on drop.
pub struct Ticket {
    client: Client,
    pub priority: Priority,
    lane: Lane,
    _portion: Portion,
    _long_reply: Option<OwnedSemaphorePermit>,
}

impl Quota {
    /// `width` of one client's searches of each lane can be in the queue or running.
    pub fn new(limit: usize, width: usize) -> Self {
        let shares = |what| Shares::new(what, limit, limit.div_ceil(SHARES));
        Self {
            awaited: shares(Held::Searches),
            unattended: shares(Held::AiGames),
            lanes: std::array::from_fn(|_| Turnstile::new(width)),
            long_replies: Turnstile::new(width / 2),
            background: Turnstile::new(width),
            all_background: Arc::new(Semaphore::new(width.max(1))),
            held_back: 0.into(),
        }
    }

    pub fn in_use(&self) -> usize {
        self.awaited.in_use() + self.unattended.in_use()
    }

    /// The searches that wait for their client's turn.
    pub fn held_back(&self) -> usize {
        self.held_back.load(Relaxed)
    }

    pub fn admit_game(&self, client: Client, has_person: bool) -> ServiceResult<()> {
        self.awaited.check_room(client, 1)?;
        if has_person { Ok(()) } else { self.unattended.check_room(client, 1) }
    }

    pub fn admit_analysis(&self, client: Client) -> ServiceResult<Ticket> {
        let portion = self.awaited.take(client, 1)?;
        Ok(Ticket { client, priority: Priority::Analysis, lane: Lane::LAST, _portion: portion, _long_reply: None })
    }

    /// A running game's turn is never refused. A reply pauses analyses, so long ones get only half the workers.
    pub fn admit_turn(&self, client: Client, has_person: bool, plan: &Plan) -> Ticket {
        let portion = if has_person { &self.awaited } else { &self.unattended }.take_anyway(client, 1);
        let (priority, long_reply) = if !has_person || portion.held > self.awaited.share() {
            (Priority::Background, None)
        } else if plan.is_set_by_work || plan.expected_time() <= LONG_REPLY {
            (Priority::Reply, None)
        } else {
            self.long_replies.try_pass(client).map_or((Priority::Analysis, None), |pass| (Priority::Reply, Some(pass)))
        };
        Ticket { client, priority, lane: Lane::of(priority, plan), _portion: portion, _long_reply: long_reply }
    }

    /// The search may be queued for as long as the result is kept.
    pub async fn await_turn(&self, ticket: &Ticket) -> impl Send + use<> {
        let _waiting = Waiting::begin(&self.held_back);
        match ticket.priority {
            Priority::Reply | Priority::Analysis => (self.lanes[ticket.lane.0].pass(ticket.client).await, None),
            Priority::Background => {
                (self.background.pass(ticket.client).await, Arc::clone(&self.all_background).acquire_owned().await.ok())
            }
        }
    }
}

struct Waiting<'a>(&'a AtomicUsize);

impl<'a> Waiting<'a> {
    fn begin(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
