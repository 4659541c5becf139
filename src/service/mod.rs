//! Live sessions: order commands, commit, broadcast, run timers, and ask the pool.

mod cluster;
mod commit;
mod creation;
mod error;
mod housekeeping;
mod live;
mod metrics;
pub mod pool;
mod quota;
mod sessions;
mod subscription;
mod thinking;
mod work;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use tokio_util::sync::CancellationToken;

use self::cluster::Membership;
pub use self::cluster::work_for_cluster;
pub use self::creation::{Created, NewSeat, NewSession, SeatRequest};
pub use self::error::{ServiceError, ServiceResult};
use self::live::Registry;
pub use self::metrics::Metrics;
use self::pool::Pool;
pub use self::quota::Client;
use self::quota::Quota;
pub use self::sessions::Access;
pub use self::subscription::{Frame, SocketState, Subscription};
pub use self::thinking::Question;
use crate::session::{Context, Timestamp};
pub use crate::store::ListQuery;
use crate::store::Store;

#[derive(Debug, Clone)]
pub struct Settings {
    pub ai_workers: usize,
    pub max_think: Duration,
    pub max_live_sessions: usize,
    pub max_searches: usize,
    /// How long an unused session stays in memory.
    pub idle_time: Duration,
    pub abandon_time: Duration,
    /// How long a finished session is kept; `None` is for ever.
    pub retention: Option<Duration>,
}

pub struct Service {
    settings: Settings,
    store: Arc<dyn Store>,
    /// Present where other nodes share the store.
    membership: Option<Membership>,
    pool: Arc<Pool>,
    live: Registry,
    quota: Arc<Quota>,
    metrics: Metrics,
    /// Whether the last write failed.
    store_is_failing: AtomicBool,
    stopping: CancellationToken,
}

impl Service {
    /// Takes up every game where it was left, and only then returns.
    pub async fn start(store: Arc<dyn Store>, settings: Settings) -> anyhow::Result<Arc<Self>> {
        let service = Arc::new(Self {
            membership: store.cluster().map(Membership::new),
            pool: Arc::new(Pool::start(settings.ai_workers)?),
            live: Registry::default(),
            quota: Arc::new(Quota::new(settings.max_searches)),
            metrics: Metrics::default(),
            store_is_failing: false.into(),
            stopping: CancellationToken::new(),
            settings,
            store,
        });
        match &service.membership {
            None => service.recover().await?,
            Some(membership) => {
                let cluster = Arc::clone(&membership.cluster);
                service.follow_notices(&cluster);
                service.keep_up(membership, Vec::new()).await?;
                tokio::spawn(work_for_cluster(cluster, Arc::clone(&service.pool), service.stopping.clone()));
            }
        }
        service.keep_house();
        Ok(service)
    }

    pub fn stopping(&self) -> &CancellationToken {
        &self.stopping
    }

    /// Ends searches and waits, so that requests can finish.
    pub fn begin_stopping(&self) {
        self.stopping.cancel();
        self.pool.stop();
    }

    pub async fn close(&self) {
        _ = self.beat().await;
        self.store.close().await;
    }

    fn now(&self) -> Timestamp {
        match &self.membership {
            Some(membership) => membership.cluster.now(),
            None => Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64),
        }
    }

    fn context(&self) -> Context {
        Context { now: self.now(), deal_layout: crate::ai::deal_layout }
    }
}
