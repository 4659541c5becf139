//! A store that lasts as long as the process.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use parking_lot::Mutex;
use uuid::Uuid;

use super::sqlite::{Change, InMemory};
use super::tables::Job;
use super::{Commit, Expiry, Head, ListQuery, Store, StoreError, StoreResult};
use crate::session::{App, Event, Status, Summary, Timestamp};

pub struct MemoryStore {
    sessions: Mutex<Sessions>,
    tables: Arc<InMemory>,
}

#[derive(Default)]
struct Sessions {
    logs: HashMap<Uuid, Log>,
    /// By number, on a shelf for each app and for whether they are public.
    listed: HashMap<(App, bool), BTreeMap<i64, Summary>>,
    due: BTreeSet<(Timestamp, Uuid)>,
    last_number: i64,
    last_beat: Option<Timestamp>,
}

struct Log {
    number: i64,
    shelf: (App, bool),
    events: Vec<Event>,
    due_at: Option<Timestamp>,
    ended_at: Option<Timestamp>,
}

impl MemoryStore {
    pub fn open() -> anyhow::Result<Self> {
        Ok(Self { sessions: Mutex::default(), tables: Arc::new(InMemory::open()?) })
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn append(&self, commit: Commit) -> StoreResult<()> {
        let Sessions { logs, listed, due, last_number, .. } = &mut *self.sessions.lock();
        if Head::EMPTY.followed_by(logs.get(&commit.id).map_or(&[], |log| &log.events)) != commit.after {
            return Err(StoreError::Conflict);
        }
        let log = logs.entry(commit.id).or_insert_with(|| {
            *last_number += 1;
            let events = Vec::with_capacity(commit.events.len());
            Log { number: *last_number, shelf: (commit.app, false), events, due_at: None, ended_at: None }
        });
        if commit.following.is_some() {
            self.tables.note(Change::Commit(Box::new(commit.clone())));
        }
        let updated_at = commit.head().at;
        if let Some(listing) = commit.listing {
            log.ended_at = (listing.summary.status == Status::Finished).then_some(updated_at);
            listed.entry(log.shelf).or_default().remove(&log.number);
            log.shelf = (commit.app, listing.public);
            listed.entry(log.shelf).or_default().insert(log.number, listing.summary);
        }
        if let Some(time) = std::mem::replace(&mut log.due_at, commit.due_at) {
            due.remove(&(time, commit.id));
        }
        due.extend(commit.due_at.map(|time| (time, commit.id)));
        log.events.extend(commit.events);
        Ok(())
    }

    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>> {
        Ok(self.sessions.lock().logs.get(&id).map(|log| log.events.get(after as usize..).unwrap_or_default().to_vec()))
    }

    async fn delete(&self, id: Uuid, now: Timestamp) -> StoreResult<()> {
        let mut sessions = self.sessions.lock();
        if let Some(log) = sessions.logs.remove(&id) {
            sessions.listed.entry(log.shelf).or_default().remove(&log.number);
            if let Some(time) = log.due_at {
                sessions.due.remove(&(time, id));
            }
            self.tables.note(Change::Deletion(id, now));
        }
        Ok(())
    }

    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>> {
        let is_wanted = |summary: &Summary| {
            query.game.is_none_or(|game| game == summary.game)
                && query.status.is_none_or(|status| status == summary.status)
        };
        let sessions = self.sessions.lock();
        let shelves = [true, false].into_iter().filter(|public| *public || query.is_complete);
        let shelves = shelves.filter_map(|public| sessions.listed.get(&(query.app, public)));
        let ranges = shelves.map(|shelf| shelf.range(..query.before.unwrap_or(i64::MAX)).rev());
        let newest_first = ranges.kmerge_by(|one, other| one.0 > other.0).filter(|(_, summary)| is_wanted(summary));
        Ok(newest_first.take(query.limit as usize).map(|(number, summary)| (*number, summary.clone())).collect())
    }

    async fn all(&self) -> StoreResult<Vec<Uuid>> {
        let numbered: BTreeMap<_, _> = self.sessions.lock().logs.iter().map(|(id, log)| (log.number, *id)).collect();
        Ok(numbered.into_values().collect())
    }

    async fn due(&self, by: Timestamp, limit: usize) -> StoreResult<Vec<Uuid>> {
        Ok(self.sessions.lock().due.range(..=(by, Uuid::max())).take(limit).map(|(_, id)| *id).collect())
    }

    async fn expired(&self, expiry: Expiry) -> StoreResult<Vec<Uuid>> {
        let is_expired = |log: &Log| match log.ended_at {
            Some(ended_at) => expiry.ended_before.is_some_and(|limit| ended_at < limit),
            None => log.due_at.is_none() && log.events.last().is_some_and(|event| event.at < expiry.abandoned_before),
        };
        let sessions = self.sessions.lock();
        let expired = sessions.logs.iter().filter(|(_, log)| is_expired(log));
        Ok(expired.map(|(id, _)| *id).take(expiry.limit as usize).collect())
    }

    async fn query(&self, job: Job) -> StoreResult<()> {
        self.transact(job).await
    }

    async fn transact(&self, job: Job) -> StoreResult<()> {
        let tables = Arc::clone(&self.tables);
        let result = tokio::task::spawn_blocking(move || tables.run(&job)).await;
        Ok(result.map_err(|error| StoreError::Unavailable(error.to_string()))??)
    }

    async fn beat(&self, now: Timestamp) -> StoreResult<()> {
        self.sessions.lock().last_beat = Some(now);
        Ok(())
    }

    async fn last_beat(&self) -> StoreResult<Option<Timestamp>> {
        Ok(self.sessions.lock().last_beat)
    }
}
