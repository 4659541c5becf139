//! Drives `community/`: keys, players, matchmaking, tournaments, and the readers of the feed.

mod challenges;
mod courier;
mod feed;
mod follower;
mod games;
mod inbox;
mod keyring;
mod logins;
mod mint;
mod pairings;
mod players;
mod ratings;
mod roster;
mod seeks;
mod sender;
mod tournaments;
mod webhooks;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ipnet::IpNet;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

pub use self::challenges::NewChallenge;
pub use self::feed::FeedPage;
use self::inbox::Hub;
pub use self::inbox::{Listening, PlayerState};
pub use self::keyring::KEY_LAG;
use self::keyring::Keyring;
pub use self::logins::NewLogin;
use self::logins::Throttle;
pub use self::mint::{Mint, Retry};
pub use self::players::{NewPlayer, SignedIn};
pub use self::seeks::NewSeek;
use self::sender::Sender;
use self::tournaments::Roll;
pub use self::tournaments::{Application, Dossier, Member, NewTournament, Recruit, Visit};
pub use self::webhooks::NewWebhook;
use super::housekeeping::TICK;
use super::{Service, ServiceResult};
use crate::community::Key;
use crate::session::TokenHash;
use crate::store::tables::Tables;

const DAY_MS: u64 = 86_400_000;
const FEED_DAYS: u64 = 7;

#[derive(Debug, Clone, Default)]
pub struct CommunitySettings {
    /// Those that flags give, beside the stored ones.
    pub keys: Vec<(TokenHash, Key)>,
    /// The private networks that webhooks may be sent to.
    pub webhook_networks: Vec<IpNet>,
}

pub struct Community {
    keyring: Keyring,
    throttle: Throttle,
    hub: Hub,
    sender: Sender,
    roll: Roll,
    /// Wakes the director of tournaments.
    game_ended: Notify,
    /// Wakes the feed's follower.
    pub(super) news: Notify,
    /// How far the follower has read.
    head: watch::Sender<i64>,
    /// Rises whenever a roster may have gone stale.
    pub(super) roster_epoch: AtomicU64,
    needs_scrub: AtomicBool,
    last_scrub: Mutex<Option<Instant>>,
}

impl Community {
    pub fn new(settings: &CommunitySettings) -> Self {
        Self {
            keyring: Keyring::new(&settings.keys),
            throttle: Throttle::default(),
            hub: Hub::default(),
            sender: Sender::new(settings.webhook_networks.clone()),
            roll: Roll::default(),
            game_ended: Notify::new(),
            news: Notify::new(),
            head: watch::Sender::new(0),
            roster_epoch: 1.into(),
            // The last server may have been killed between a deletion and its scrub.
            needs_scrub: true.into(),
            last_scrub: Mutex::default(),
        }
    }
}

impl Service {
    async fn read<T: Send + 'static>(
        &self,
        work: impl Fn(Tables) -> ServiceResult<T> + Send + 'static,
    ) -> ServiceResult<T> {
        self.store.read(work).await
    }

    async fn write<T: Send + 'static>(
        &self,
        work: impl Fn(Tables) -> ServiceResult<T> + Send + 'static,
    ) -> ServiceResult<T> {
        self.store.write(work).await.inspect(|_| self.community.news.notify_one())
    }

    pub(super) async fn open_community(self: &Arc<Self>) {
        self.community.head.send_replace(self.read(|tables| Ok(tables.feed_head()?)).await.unwrap_or(0));
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(Arc::clone(self).follow_feed()));
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(Arc::clone(self).deliver_webhooks()));
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(Arc::clone(self).direct_tournaments()));
        self.every(TICK, async |service| _ = service.make_matches().await);
        self.every(TICK, async |service| service.save_spending().await);
        self.every(TICK, async |service| service.finish_scrub().await);
        self.every(Duration::from_secs(600), async |service| _ = service.forget_the_past().await);
    }

    /// Takes what has just been deleted out of the store's files: now, or within a second if deletions come thick.
    pub(super) async fn scrub(&self) {
        const PAUSE: Duration = Duration::from_millis(200);
        self.community.needs_scrub.store(true, Relaxed);
        if self.community.last_scrub.lock().is_none_or(|time| time.elapsed() > PAUSE) {
            *self.community.last_scrub.lock() = Some(Instant::now());
            self.finish_scrub().await;
        }
    }

    async fn finish_scrub(&self) {
        if self.community.needs_scrub.swap(false, Relaxed) && self.store.scrub().await.is_err() {
            self.community.needs_scrub.store(true, Relaxed);
        }
    }

    async fn forget_the_past(&self) -> ServiceResult<()> {
        let (yesterday, oldest_news) = (self.now().minus(DAY_MS), self.now().minus(FEED_DAYS * DAY_MS));
        self.community.throttle.forget_quiet_names();
        self.write(move |tables| {
            tables.forget_seeks(yesterday)?;
            tables.forget_challenges(yesterday)?;
            Ok(tables.forget_requests(yesterday)?)
        })
        .await?;
        while self.write(move |tables| Ok(tables.prune_feed(oldest_news)?)).await? {}
        Ok(())
    }
}
