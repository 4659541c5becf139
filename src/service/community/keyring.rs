//! The keys in force, with each one's rate and its spending of AI time.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use governor::{DefaultDirectRateLimiter, Quota};
use parking_lot::{Mutex, RwLock};

use crate::community::{Denial, Key, day_of};
use crate::service::{Service, ServiceResult};
use crate::session::{KeyId, TokenHash};

/// A node knows of a new or a revoked key within this time.
pub const KEY_LAG: Duration = Duration::from_millis(250);

pub struct Keyring {
    fixed: Keys,
    stored: RwLock<Keys>,
    /// When the stored ones were last read. Held while they are.
    read_at: tokio::sync::Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Keys {
    ids: HashMap<[u8; 32], KeyId>,
    meters: HashMap<KeyId, Arc<Meter>>,
}

struct Meter {
    key: Arc<Key>,
    limiter: Option<DefaultDirectRateLimiter>,
    spending: Mutex<Spending>,
}

#[derive(Default)]
struct Spending {
    day: i64,
    /// On every node, as far as this one knows.
    used_ms: u64,
    unsaved_ms: u64,
}

impl Meter {
    fn new(key: Key) -> Arc<Self> {
        let limiter = key.rate.and_then(NonZeroU32::new).map(Quota::per_second).map(DefaultDirectRateLimiter::direct);
        Arc::new(Self { key: key.into(), limiter, spending: Mutex::default() })
    }

    fn spending_on(&self, day: i64) -> parking_lot::MutexGuard<'_, Spending> {
        let mut spending = self.spending.lock();
        if spending.day < day {
            *spending = Spending { day, ..Spending::default() };
        }
        spending
    }

    /// `None` for a key with no rate of its own.
    fn check_rate(&self) -> Option<Result<(), Denial>> {
        let is_over = self.limiter.as_ref().is_some_and(|limiter| limiter.check().is_err());
        self.key.rate.map(|limit| if is_over { Err(Denial::KeyRateLimited { limit }) } else { Ok(()) })
    }
}

impl Keys {
    fn add(&mut self, hash: TokenHash, meter: Arc<Meter>) {
        self.ids.insert(hash.0, meter.key.id);
        self.meters.insert(meter.key.id, meter);
    }

    fn find(&self, hash: TokenHash) -> Option<Arc<Key>> {
        Some(Arc::clone(&self.meters.get(self.ids.get(&hash.0)?)?.key))
    }
}

impl Keyring {
    pub fn new(keys: &[(TokenHash, Key)]) -> Self {
        // What was made under `--api-key` goes on after that flag is changed or dropped.
        let server_wide = Meter::new(Key::server_wide());
        let mut fixed = Keys { ids: HashMap::new(), meters: [(server_wide.key.id, server_wide)].into() };
        keys.iter().for_each(|(hash, key)| fixed.add(*hash, Meter::new(key.clone())));
        Self { fixed, stored: RwLock::default(), read_at: None.into() }
    }

    fn meter(&self, id: KeyId) -> Option<Arc<Meter>> {
        self.fixed.meters.get(&id).cloned().or_else(|| self.stored.read().meters.get(&id).cloned())
    }
}

impl Service {
    /// While the store fails, the keys last read stay in force.
    async fn reread_keys(&self) -> ServiceResult<()> {
        let (keyring, asked) = (&self.community.keyring, Instant::now());
        let mut read_at = keyring.read_at.lock().await;
        if read_at.is_some_and(|time| asked.duration_since(time) < KEY_LAG) {
            return Ok(());
        }
        let (began, day, mut keys) = (Instant::now(), day_of(self.now()), Keys::default());
        let rows = match self.read(move |tables| Ok(tables.keys(day)?)).await {
            Ok(rows) => rows,
            Err(error) => return read_at.as_mut().map(|time| *time = Instant::now()).ok_or(error),
        };
        for row in rows {
            let meter = keyring.meter(row.key.id).unwrap_or_else(|| Meter::new(row.key));
            let mut spending = meter.spending_on(day);
            spending.used_ms = spending.used_ms.max(row.ai_ms);
            keys.add(row.hash, Arc::clone(&meter));
        }
        (*keyring.stored.write(), *read_at) = (keys, Some(began));
        Ok(())
    }

    /// On a server that has no keys at all, whatever is sent counts as none.
    pub async fn find_key(&self, hash: TokenHash) -> ServiceResult<Option<Arc<Key>>> {
        let keyring = &self.community.keyring;
        if let Some(key) = keyring.fixed.find(hash) {
            return Ok(Some(key));
        }
        self.reread_keys().await?;
        let stored = keyring.stored.read();
        match stored.find(hash) {
            None if !(keyring.fixed.ids.is_empty() && stored.ids.is_empty()) => Err(Denial::UnknownKey.into()),
            found => Ok(found),
        }
    }

    /// `None` unless the key has a rate of its own.
    pub fn check_key_rate(&self, id: KeyId) -> Option<Result<(), Denial>> {
        self.community.keyring.meter(id)?.check_rate()
    }

    /// Whether a game or a search may be charged to `payer`. The request has already been counted against its own key.
    pub(in crate::service) async fn admit(
        &self,
        payer: Option<KeyId>,
        own: Option<KeyId>,
        uses_ai: bool,
    ) -> ServiceResult<()> {
        let (Some(id), keyring) = (payer, &self.community.keyring) else { return Ok(()) };
        if !keyring.fixed.meters.contains_key(&id) {
            self.reread_keys().await?;
        }
        let (meter, now) = (keyring.meter(id).ok_or(Denial::SponsorRevoked)?, self.now());
        if payer != own {
            meter.check_rate().transpose()?;
        }
        if uses_ai {
            meter.key.check_budget(meter.spending_on(day_of(now)).used_ms, now)?;
        }
        Ok(())
    }

    pub(in crate::service) fn charge_ai(&self, payer: Option<KeyId>, time_ms: u64) {
        let Some(meter) = payer.and_then(|id| self.community.keyring.meter(id)) else { return };
        // Searches of under a millisecond add up too.
        let (mut spending, time_ms) = (meter.spending_on(day_of(self.now())), time_ms.max(1));
        spending.used_ms += time_ms;
        spending.unsaved_ms += time_ms;
        self.metrics.key_ai_milliseconds.of(&meter.key).inc_by(time_ms);
    }

    pub(in crate::service) fn count_session(&self, payer: Option<KeyId>) {
        if let Some(meter) = payer.and_then(|id| self.community.keyring.meter(id)) {
            self.metrics.key_sessions.of(&meter.key).inc();
        }
    }

    pub(in crate::service) async fn save_spending(&self) {
        let (meters, day): (Vec<_>, _) =
            (self.community.keyring.stored.read().meters.values().cloned().collect(), day_of(self.now()));
        for meter in meters {
            let (id, time_ms) = (meter.key.id, std::mem::take(&mut meter.spending_on(day).unsaved_ms));
            if time_ms > 0 && self.store.write(move |tables| tables.charge_key(id, day, time_ms)).await.is_err() {
                meter.spending_on(day).unsaved_ms += time_ms;
            }
        }
    }
}
