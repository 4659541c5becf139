//! The event log and the tables above it, behind one trait.

mod codec;
mod error;
mod memory;
pub mod postgres;
pub mod sqlite;
pub mod tables;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

pub use self::error::{DAMAGE_FOUND, StoreError, StoreResult, unless_damaged};
use self::tables::Job;
use crate::community::Happening;
use crate::session::{App, Event, Session, Status, Summary, Timestamp};

/// Where a log ends. Its length alone is not enough: after a failover that lost commits, a log can grow back differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    pub seq: u32,
    /// The time of the last event.
    pub at: Timestamp,
}

impl Head {
    /// The head of a session that does not exist yet.
    pub const EMPTY: Self = Self { seq: 0, at: Timestamp(0) };

    pub fn of(session: &Session) -> Self {
        Self { seq: session.seq(), at: session.updated_at() }
    }

    pub fn followed_by(self, events: &[Event]) -> Self {
        Self { seq: self.seq + events.len() as u32, at: events.last().map_or(self.at, |event| event.at) }
    }
}

/// Events to add, with what they make true of the session.
#[derive(Debug, Clone)]
pub struct Commit {
    pub id: Uuid,
    pub app: App,
    /// Where the log must end now.
    pub after: Head,
    pub events: Vec<Event>,
    /// When its next pending work is due, if it has any.
    pub due_at: Option<Timestamp>,
    /// Given at creation, and whenever it changes.
    pub listing: Option<Listing>,
    pub following: Option<Following>,
}

/// For a session that its app's feed follows: what its players' lists show of it, and what the feed is to be told.
#[derive(Debug, Clone)]
pub struct Following {
    ply: i64,
    /// A bit for each place in turn order.
    awaited: i64,
    deadline: Option<Timestamp>,
    pub news: Vec<Happening>,
}

impl Following {
    fn of(session: &Session) -> Self {
        let (awaited, seats) = (session.awaited(), session.referee().seats());
        let awaited = (0..).zip(seats).map(|(place, seat)| i64::from(awaited.contains(seat)) << place).sum();
        Self { ply: session.referee().ply() as i64, awaited, deadline: session.deadline(), news: Vec::new() }
    }

    /// The columns `ply`, `awaited` and `deadline`.
    fn progress(following: &Option<Self>) -> [Option<i64>; 3] {
        following.as_ref().map_or([None; 3], |it| [Some(it.ply), Some(it.awaited), it.deadline.map(|time| time.0)])
    }
}

#[derive(Debug, Clone)]
pub struct Listing {
    pub public: bool,
    pub summary: Summary,
}

impl Commit {
    /// `events` brought `session` from `after` to where it is.
    pub fn of(session: &Session, after: Head, events: Vec<Event>, changes_listing: bool) -> Self {
        Self {
            id: session.id(),
            app: session.app(),
            after,
            events,
            due_at: session.work_due_at(),
            listing: changes_listing.then(|| Listing { public: session.is_public(), summary: session.summary() }),
            following: session.is_followed().then(|| Following::of(session)),
        }
    }

    fn head(&self) -> Head {
        self.after.followed_by(&self.events)
    }
}

#[derive(Debug, Clone, Default)]
pub struct ListQuery {
    pub app: App,
    /// Whether those that are not public are wanted too.
    pub is_complete: bool,
    pub game: Option<&'static str>,
    pub status: Option<Status>,
    /// Only sessions numbered below this.
    pub before: Option<i64>,
    pub limit: u32,
}

impl ListQuery {
    /// As conditions in SQL, each of which has indexes of its own.
    fn shelves(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once("public").chain(self.is_complete.then_some("NOT public"))
    }
}

/// Which sessions have outlived their time.
#[derive(Debug, Clone, Copy)]
pub struct Expiry {
    /// Unfinished, with nothing pending, and untouched since this time.
    pub abandoned_before: Timestamp,
    pub ended_before: Option<Timestamp>,
    pub limit: u32,
}

#[async_trait]
pub trait Store: Send + Sync {
    /// All or nothing, and durable when it returns.
    async fn append(&self, commit: Commit) -> StoreResult<()>;

    /// The events after number `after`; `None` if there is no such session.
    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>>;

    async fn delete(&self, id: Uuid, now: Timestamp) -> StoreResult<()>;

    /// An app's sessions, newest first, each with its number in order of creation. Damaged ones are left out.
    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>>;

    /// Oldest first.
    async fn all(&self) -> StoreResult<Vec<Uuid>>;

    /// Sessions whose work is due `by` then, and perhaps some whose work is due in the same hour.
    async fn due(&self, by: Timestamp, limit: usize) -> StoreResult<Vec<Uuid>>;

    async fn with_work(&self) -> StoreResult<Vec<Uuid>> {
        self.due(Timestamp(i64::MAX), usize::MAX).await
    }

    async fn expired(&self, expiry: Expiry) -> StoreResult<Vec<Uuid>>;

    /// Notes that the service is up.
    async fn beat(&self, now: Timestamp) -> StoreResult<()>;

    async fn last_beat(&self) -> StoreResult<Option<Timestamp>>;

    /// For `read`.
    async fn query(&self, job: Job) -> StoreResult<()>;

    /// For `write`.
    async fn transact(&self, job: Job) -> StoreResult<()>;

    /// Lets the feed's readers see every entry that has been committed.
    async fn number_feed(&self) -> StoreResult<()> {
        Ok(())
    }

    /// Leaves no trace of what has been deleted in the store's files.
    async fn scrub(&self) -> StoreResult<()> {
        Ok(())
    }

    /// Describes any damage that reading each session's events would not show.
    async fn check(&self) -> StoreResult<Vec<String>> {
        Ok(Vec::new())
    }

    /// Present where other nodes may be using the store too.
    fn cluster(&self) -> Option<Arc<postgres::Cluster>> {
        None
    }

    /// Finishes the writes under way.
    async fn close(&self) {}
}

/// Where sessions are kept, as `--database` gives it.
#[derive(Clone)]
pub enum Location {
    Memory,
    Sqlite(PathBuf),
    Postgres(String),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("sqlite://").or_else(|| text.strip_prefix("sqlite:")) {
            Some(":memory:") => Ok(Self::Memory),
            Some(path) if !path.is_empty() => Ok(Self::Sqlite(path.into())),
            _ if text == "memory" => Ok(Self::Memory),
            _ if text.starts_with("postgres://") || text.starts_with("postgresql://") => {
                Ok(Self::Postgres(text.into()))
            }
            _ => Err("expected memory, sqlite:PATH or postgres://…"),
        }
    }
}

impl Location {
    /// Creates and migrates the database if need be.
    pub async fn open(&self) -> anyhow::Result<Arc<dyn Store>> {
        Ok(match self {
            Self::Memory => Arc::new(memory::MemoryStore::open()?),
            Self::Sqlite(path) => Arc::new(sqlite::SqliteStore::open(path)?),
            Self::Postgres(url) => Arc::new(postgres::PostgresStore::open(url).await?),
        })
    }

    /// For small changes to a database that a server may be using.
    pub async fn open_shared(&self) -> anyhow::Result<Arc<dyn Store>> {
        match self {
            Self::Sqlite(path) => Ok(Arc::new(sqlite::SqliteStore::open_shared(path)?)),
            _ => self.open().await,
        }
    }

    /// Changes nothing, so a server may be using the database meanwhile.
    pub async fn open_to_read(&self) -> anyhow::Result<Arc<dyn Store>> {
        Ok(match self {
            Self::Memory => anyhow::bail!("memory holds nothing to read"),
            Self::Sqlite(path) => Arc::new(sqlite::SqliteStore::open_to_read(path)?),
            Self::Postgres(url) => Arc::new(postgres::PostgresStore::open_to_read(url).await?),
        })
    }
}
