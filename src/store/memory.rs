//! A store that lasts as long as the process.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use async_trait::async_trait;
use parking_lot::Mutex;
use uuid::Uuid;

use super::{Commit, Expiry, Head, ListQuery, Store, StoreError, StoreResult};
use crate::session::{Event, Status, Summary, Timestamp};

#[derive(Default)]
pub struct MemoryStore(Mutex<Tables>);

#[derive(Default)]
struct Tables {
    logs: HashMap<Uuid, Log>,
    /// Public sessions by number.
    listed: BTreeMap<i64, Summary>,
    due: BTreeSet<(Timestamp, Uuid)>,
    last_number: i64,
    last_beat: Option<Timestamp>,
}

struct Log {
    number: i64,
    events: Vec<Event>,
    due_at: Option<Timestamp>,
    ended_at: Option<Timestamp>,
}

#[async_trait]
impl Store for MemoryStore {
    async fn append(&self, commit: Commit) -> StoreResult<()> {
        let Tables { logs, listed, due, last_number, .. } = &mut *self.0.lock();
        if Head::EMPTY.followed_by(logs.get(&commit.id).map_or(&[], |log| &log.events)) != commit.after {
            return Err(StoreError::Conflict);
        }
        let log = logs.entry(commit.id).or_insert_with(|| {
            *last_number += 1;
            Log { number: *last_number, events: Vec::with_capacity(commit.events.len()), due_at: None, ended_at: None }
        });
        let updated_at = commit.head().at;
        if let Some(listing) = commit.listing {
            log.ended_at = (listing.summary.status == Status::Finished).then_some(updated_at);
            listed.extend(listing.public.then_some((log.number, listing.summary)));
        }
        if let Some(time) = std::mem::replace(&mut log.due_at, commit.due_at) {
            due.remove(&(time, commit.id));
        }
        due.extend(commit.due_at.map(|time| (time, commit.id)));
        log.events.extend(commit.events);
        Ok(())
    }

    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>> {
        Ok(self.0.lock().logs.get(&id).map(|log| log.events.get(after as usize..).unwrap_or_default().to_vec()))
    }

    async fn delete(&self, id: Uuid) -> StoreResult<()> {
        let mut tables = self.0.lock();
        if let Some(log) = tables.logs.remove(&id) {
            tables.listed.remove(&log.number);
            if let Some(time) = log.due_at {
                tables.due.remove(&(time, id));
            }
        }
        Ok(())
    }

    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>> {
        let is_wanted = |summary: &Summary| {
            query.game.is_none_or(|game| game == summary.game)
                && query.status.is_none_or(|status| status == summary.status)
        };
        let tables = self.0.lock();
        let newest_first =
            tables.listed.range(..query.before.unwrap_or(i64::MAX)).rev().filter(|(_, summary)| is_wanted(summary));
        Ok(newest_first.take(query.limit as usize).map(|(number, summary)| (*number, summary.clone())).collect())
    }

    async fn all(&self) -> StoreResult<Vec<Uuid>> {
        let numbered: BTreeMap<_, _> = self.0.lock().logs.iter().map(|(id, log)| (log.number, *id)).collect();
        Ok(numbered.into_values().collect())
    }

    async fn due(&self, by: Timestamp, limit: usize) -> StoreResult<Vec<Uuid>> {
        Ok(self.0.lock().due.range(..=(by, Uuid::max())).take(limit).map(|(_, id)| *id).collect())
    }

    async fn expired(&self, expiry: Expiry) -> StoreResult<Vec<Uuid>> {
        let is_expired = |log: &Log| match log.ended_at {
            Some(ended_at) => expiry.ended_before.is_some_and(|limit| ended_at < limit),
            None => log.due_at.is_none() && log.events.last().is_some_and(|event| event.at < expiry.abandoned_before),
        };
        let tables = self.0.lock();
        let expired = tables.logs.iter().filter(|(_, log)| is_expired(log));
        Ok(expired.map(|(id, _)| *id).take(expiry.limit as usize).collect())
    }

    async fn beat(&self, now: Timestamp) -> StoreResult<()> {
        self.0.lock().last_beat = Some(now);
        Ok(())
    }

    async fn last_beat(&self) -> StoreResult<Option<Timestamp>> {
        Ok(self.0.lock().last_beat)
    }
}
