//! Keeping any one client from taking all of something.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Client, Held, ServiceError, ServiceResult, Unserved};

/// Counts what is held, in all and by each client.
pub struct Shares {
    what: Held,
    limit: usize,
    share: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    /// Leaves out what a client holds beyond its share, so that it is never the reason for refusing another.
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// Given back on drop.
pub struct Portion {
    shares: Arc<Shares>,
    client: Client,
    amount: usize,
    /// What its client held, with this, when it was taken.
    pub held: usize,
}

impl Counts {
    fn held_by(&self, client: Client) -> usize {
        self.by_client.get(&client).copied().unwrap_or(0)
    }

    fn change(&mut self, client: Client, share: usize, change: impl FnOnce(usize) -> usize) -> usize {
        let before = self.by_client.remove(&client).unwrap_or(0);
        let after = change(before);
        self.by_client.extend((after > 0).then_some((client, after)));
        self.total = self.total + after.min(share) - before.min(share);
        after
    }
}

impl Shares {
    pub fn new(what: Held, limit: usize, share: usize) -> Arc<Self> {
        Arc::new(Self { what, limit, share, counts: Mutex::default() })
    }

    pub fn share(&self) -> usize {
        self.share
    }

    pub fn in_use(&self) -> usize {
        self.counts.lock().total
    }

    pub fn check_room(&self, client: Client, amount: usize) -> ServiceResult<()> {
        self.check(&self.counts.lock(), client, amount)
    }

    fn check(&self, counts: &Counts, client: Client, amount: usize) -> ServiceResult<()> {
        let &Self { what: cause, limit, share, .. } = self;
        if share < limit && counts.held_by(client) + amount > share {
            Err(ServiceError::over_quota(Unserved::ClientLimit { limit: share, cause }))
        } else if counts.total + amount > limit {
            Err(ServiceError::overloaded(Unserved::ServerLimit { limit, cause }))
        } else {
            Ok(())
        }
    }

    pub fn take(self: &Arc<Self>, client: Client, amount: usize) -> ServiceResult<Portion> {
        let mut counts = self.counts.lock();
        self.check(&counts, client, amount)?;
        Ok(self.portion(&mut counts, client, amount))
    }

    /// For what cannot be refused.
    pub fn take_anyway(self: &Arc<Self>, client: Client, amount: usize) -> Portion {
        self.portion(&mut self.counts.lock(), client, amount)
    }

    fn portion(self: &Arc<Self>, counts: &mut Counts, client: Client, amount: usize) -> Portion {
        let held = counts.change(client, self.share, |held| held + amount);
        Portion { shares: Arc::clone(self), client, amount, held }
    }
}

impl Drop for Portion {
    fn drop(&mut self) {
        self.shares.counts.lock().change(self.client, self.shares.share, |held| held - self.amount);
    }
}

/// Lets a few of each client's jobs through at once. A plain queue behind it then serves clients in turn.
pub struct Turnstile {
    width: usize,
    lines: Mutex<HashMap<Client, Weak<Semaphore>>>,
}

impl Turnstile {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), lines: Mutex::default() }
    }

    pub async fn pass(&self, client: Client) -> OwnedSemaphorePermit {
        self.line(client).acquire_owned().await.expect("a line is never closed")
    }

    pub fn try_pass(&self, client: Client) -> Option<OwnedSemaphorePermit> {
        self.line(client).try_acquire_owned().ok()
    }

    fn line(&self, client: Client) -> Arc<Semaphore> {
        let mut lines = self.lines.lock();
        lines.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
            if lines.len() == lines.capacity() {
                lines.retain(|_, line| line.strong_count() > 0);
            }
            let line = Arc::new(Semaphore::new(self.width));
            lines.insert(client, Arc::downgrade(&line));
            line
        })
    }
}
