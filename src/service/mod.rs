//! Live sessions: order commands, commit, broadcast, run timers, and ask the pool.

mod cluster;
mod commit;
mod community;
mod creation;
mod error;
mod housekeeping;
mod ledger;
mod live;
mod manners;
mod metrics;
mod notating;
mod offload;
pub mod pool;
mod presence;
mod quota;
mod registry;
mod retelling;
mod sessions;
mod shares;
mod study;
mod subscription;
mod thinking;
mod timekeeping;
mod work;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, SystemTime};

use tokio_util::sync::CancellationToken;

use self::cluster::Membership;
pub use self::cluster::work_for_cluster;
use self::community::Community;
pub use self::community::{
    Application, CommunitySettings, Dossier, FeedPage, KEY_LAG, Member, Mint, NewChallenge, NewLogin, NewPlayer,
    NewSeek, NewTournament, NewWebhook, PlayerState, Recruit, Retry, SignedIn, Visit,
};
pub use self::creation::{Created, NewSeat, NewSession, SeatRequest};
pub use self::error::{Held, ServiceError, ServiceResult, Unserved};
pub use self::manners::{AiSeat, LONGEST_PAUSE_MS, Manners};
pub use self::metrics::Metrics;
pub use self::offload::{Offload, QUICK_PLIES};
use self::pool::Pool;
use self::quota::Quota;
use self::registry::Registry;
pub use self::sessions::{Access, Joiner};
use self::shares::Turnstile;
pub use self::shares::{Portion, Shares};
pub use self::study::{Progress, PuzzleQuery, PuzzleRating};
pub use self::subscription::{Frame, SocketPresence, SocketState, Subscription, Topic, Wishes};
pub use self::thinking::Question;
use self::timekeeping::Uptime;
pub use crate::session::Client;
use crate::session::{Attendance, Context, Timestamp};
pub use crate::store::ListQuery;
use crate::store::Store;
pub use crate::store::tables::{GameQuery, StandingQuery, TournamentQuery};
use crate::study::Library;

pub struct Settings {
    pub ai_workers: usize,
    pub max_think: Duration,
    pub max_live_sessions: usize,
    pub max_searches: usize,
    /// Whether each client is held to a share of the time for heavy work, and of a session's spectators.
    pub is_metered: bool,
    /// How long an unused session stays in memory.
    pub idle_time: Duration,
    pub abandon_time: Duration,
    /// How long a finished session is kept; `None` is for ever.
    pub retention: Option<Duration>,
    pub community: CommunitySettings,
    pub library: Library,
}

pub struct Service {
    settings: Settings,
    store: Arc<dyn Store>,
    /// Present where other nodes share the store.
    membership: Option<Membership>,
    pool: Arc<Pool>,
    live: Registry,
    quota: Quota,
    offload: Offload,
    /// By session, so that those who ask for one review at once wait for the first.
    reviews: Turnstile,
    uptime: Uptime,
    community: Community,
    /// Whether any clock was running at the last sweep.
    has_clocks: AtomicBool,
    /// Of the sessions that have come into memory since the last sweep that they caused.
    new_bulk: AtomicUsize,
    metrics: Metrics,
    /// Whether the last write failed.
    store_is_failing: AtomicBool,
    stopping: CancellationToken,
}

impl Service {
    /// Takes up every game where it was left, and only then returns.
    pub async fn start(store: Arc<dyn Store>, settings: Settings) -> anyhow::Result<Arc<Self>> {
        // A node cannot tell how many workers the others have.
        const CLUSTER_WIDTH: usize = 16;
        let width = settings.ai_workers.max(if store.cluster().is_some() { CLUSTER_WIDTH } else { 1 });
        let service = Arc::new(Self {
            membership: store.cluster().map(Membership::new),
            pool: Arc::new(Pool::start(settings.ai_workers)?),
            live: Registry::default(),
            quota: Quota::new(settings.max_searches, width),
            offload: Offload::new(settings.is_metered),
            reviews: Turnstile::new(1),
            uptime: Uptime::default(),
            community: Community::new(&settings.community),
            has_clocks: false.into(),
            new_bulk: 0.into(),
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
                _ = cluster.renew_membership().await;
                service.keep_up(membership, Vec::new()).await?;
                tokio::spawn(work_for_cluster(cluster, Arc::clone(&service.pool), service.stopping.clone()));
            }
        }
        service.keep_house();
        service.open_community().await;
        Ok(service)
    }

    pub fn offload(&self) -> &Offload {
        &self.offload
    }

    pub fn library(&self) -> &Library {
        &self.settings.library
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
        self.save_spending().await;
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
        Context { now: self.now(), deal_layout: crate::ai::deal_layout, attendance: Attendance::default() }
    }
}
