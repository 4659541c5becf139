//! Delivering webhooks. Each has a cursor in the feed and a stored queue, from which any node claims under a lease.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rand::seq::SliceRandom;
use tokio::task::JoinSet;
use uuid::Uuid;

use super::sender::TIMEOUT;
use crate::community::{Attempt, retry_delay_ms};
use crate::service::subscription::json;
use crate::service::{Service, ServiceResult};
use crate::session::Timestamp;
use crate::store::tables::{Delivery, Endpoint, Tables};
use crate::store::{StoreResult, unless_damaged};

/// Deliveries under way on one node, each of which holds a thread.
const MAX_UNDER_WAY: usize = 256;
const MAX_UNDER_WAY_A_WEBHOOK: usize = 8;
const LEASE_MS: u64 = TIMEOUT.as_millis() as u64 + 5_000;
const POLL_PERIOD: Duration = Duration::from_millis(500);

/// What one round claimed, and whether any webhook is still behind the feed.
type Round = (Vec<(Endpoint, Delivery)>, bool);

fn settle(tables: Tables, delivery: Delivery, attempt: &Attempt, now: Timestamp) -> StoreResult<()> {
    match attempt {
        Attempt::Delivered => tables.set_last_error(delivery.webhook, None).and(tables.finish_delivery(delivery, now)),
        Attempt::Gone => tables.disable_webhook(delivery.webhook),
        Attempt::Failed { cause, retry_after_ms } => {
            let delivery = delivery.after_failure();
            tables.set_last_error(delivery.webhook, Some(cause))?;
            match retry_delay_ms(delivery.failures, *retry_after_ms, rand::random()) {
                Some(delay) => tables.postpone_delivery(delivery, now.plus(delay)),
                None => tables.finish_delivery(delivery, now),
            }
        }
    }
}

/// `under_way` counts by webhook.
fn claim(tables: Tables, under_way: &HashMap<Uuid, usize>, now: Timestamp) -> StoreResult<Round> {
    let (mut busy, mut claimed, mut is_behind) = (tables.busy_webhooks(now)?, Vec::new(), false);
    let room = MAX_UNDER_WAY.saturating_sub(under_way.values().sum());
    busy.shuffle(&mut rand::rng());
    for endpoint in busy {
        is_behind |= tables.queue_deliveries(&endpoint, now)?;
        let own_room =
            MAX_UNDER_WAY_A_WEBHOOK.saturating_sub(under_way.get(&endpoint.webhook.id).copied().unwrap_or(0));
        let limit = own_room.min(room - claimed.len()) as u32;
        let due = tables.claim_deliveries(endpoint.webhook.id, now, now.plus(LEASE_MS), limit)?;
        claimed.extend(due.into_iter().map(|delivery| (endpoint.clone(), delivery)));
    }
    Ok((claimed, is_behind))
}

impl Service {
    pub(super) async fn deliver_webhooks(self: Arc<Self>) {
        let (mut head, mut attempts) = (self.community.head.subscribe(), JoinSet::new());
        let (mut webhook_of, mut unsettled) = (HashMap::new(), Vec::new());
        loop {
            let round = self.next_round(unsettled.clone(), webhook_of.values().copied().counts()).await;
            let (claimed, is_behind) = round.inspect(|_| unsettled.clear()).unwrap_or_default();
            for (endpoint, delivery) in claimed {
                webhook_of.insert(attempts.spawn(Arc::clone(&self).attempt(endpoint, delivery)).id(), delivery.webhook);
            }
            let first = tokio::select! {
                Some(ended) = attempts.join_next_with_id() => Some(ended),
                _ = head.changed() => None,
                () = tokio::time::sleep(if is_behind { Duration::ZERO } else { POLL_PERIOD }) => None,
            };
            // One that could not be attempted is due again when its lease runs out.
            for ended in first.into_iter().chain(std::iter::from_fn(|| attempts.try_join_next_with_id())) {
                let (task, result) =
                    ended.map_or_else(|error| (error.id(), None), |(task, result)| (task, result.ok()));
                webhook_of.remove(&task);
                unsettled.extend(result);
            }
        }
    }

    /// Settles the attempts that have `ended`, and claims more. With nothing to do it writes nothing.
    async fn next_round(&self, ended: Vec<(Delivery, Attempt)>, under_way: HashMap<Uuid, usize>) -> StoreResult<Round> {
        let now = self.now();
        if ended.is_empty() && self.store.read(move |tables| tables.busy_webhooks(now)).await?.is_empty() {
            return Ok(Round::default());
        }
        self.store
            .write(move |tables| {
                ended.iter().try_for_each(|(delivery, attempt)| settle(tables, *delivery, attempt, now))?;
                claim(tables, &under_way, now)
            })
            .await
    }

    async fn attempt(self: Arc<Self>, endpoint: Endpoint, delivery: Delivery) -> ServiceResult<(Delivery, Attempt)> {
        let found = self.store.read(move |tables| unless_damaged(tables.entry(delivery.entry))).await?;
        // It has outlived the feed, so there is nothing left to send.
        let Some(entry) = found.flatten() else { return Ok((delivery, Attempt::Delivered)) };
        // The time tells it from an entry that gets the same number after a failover.
        let id = format!("evt_{}_{}", entry.number, entry.at.0);
        let events = self.tell(delivery.webhook.into(), &[entry]).await?;
        let (body, sender, now) = (json(&events[0]), self.community.sender.clone(), self.now());
        let post = move || sender.post(&endpoint.webhook.url, &endpoint.secret, &id, now, &body);
        let attempt = tokio::task::spawn_blocking(post).await?;
        let metrics = &self.metrics;
        if attempt == Attempt::Delivered { &metrics.webhooks_delivered } else { &metrics.webhooks_failed }.inc();
        Ok((delivery, attempt))
    }
}
