//! Counts searches, in all and for each client, so that no one client can fill the queue.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{ServiceError, ServiceResult};

/// One client may hold this fraction of the searches.
const SHARES: usize = 8;

/// Whom limits are counted against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(pub IpAddr);

pub struct Quota {
    limit: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// One search's place in the count, given up on drop.
pub struct Permit {
    quota: Arc<Quota>,
    client: Option<Client>,
    pub is_over_share: bool,
}

impl Quota {
    pub fn new(limit: usize) -> Self {
        Self { limit, counts: Mutex::default() }
    }

    fn share(&self) -> usize {
        self.limit.div_ceil(SHARES)
    }

    pub fn in_use(&self) -> usize {
        self.counts.lock().total
    }

    /// For new work, which may be refused.
    pub fn admit(self: &Arc<Self>, client: Client) -> ServiceResult<Permit> {
        let permit = self.count(Some(client));
        if permit.is_over_share {
            Err(ServiceError::OverQuota(format!(
                "one client may have at most {} searches waiting or running",
                self.share()
            )))
        } else if self.in_use() > self.limit {
            Err(ServiceError::Overloaded(format!(
                "the AI has reached its limit of {} searches waiting or running",
                self.limit
            )))
        } else {
            Ok(permit)
        }
    }

    /// For a running game's turn, which never is.
    pub fn count(self: &Arc<Self>, client: Option<Client>) -> Permit {
        let mut counts = self.counts.lock();
        counts.total += 1;
        let held =
            client.map_or(0, |client| *counts.by_client.entry(client).and_modify(|held| *held += 1).or_insert(1));
        Permit { quota: Arc::clone(self), client, is_over_share: held > self.share() }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.quota.counts.lock();
        counts.total -= 1;
        if let Some((client, held @ 2..)) = self.client.and_then(|client| counts.by_client.remove_entry(&client)) {
            counts.by_client.insert(client, held - 1);
        }
    }
}
