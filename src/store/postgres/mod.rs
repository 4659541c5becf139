//! The PostgreSQL store, which several nodes can share.

mod append;
mod certificates;
mod cluster;
mod connection;
mod hosts;
mod jobs;
mod migrations;
mod notices;
mod parameters;
mod presence;
mod sql;
mod tls;

use std::sync::Arc;

use anyhow::{anyhow, ensure};
use async_trait::async_trait;
use itertools::Itertools;
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;
use uuid::Uuid;

pub use self::cluster::{Cluster, Outage};
use self::connection::Connections;
pub use self::jobs::{Claim, Posting};
pub use self::notices::Notice;
use super::error::unless_damaged;
use super::tables::{FeedRow, Job};
use super::{Commit, Expiry, ListQuery, Store, StoreError, StoreResult, codec};
use crate::community::Happening;
use crate::session::{Event, Summary, Timestamp};

/// Bytes of events. More would hold up an async thread for longer than a hand-over takes.
const MOST_DECODED_IN_PLACE: usize = 8 << 10;

pub struct PostgresStore(Arc<Cluster>);

impl PostgresStore {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        Self::connect(url, true).await
    }

    pub async fn open_to_read(url: &str) -> anyhow::Result<Self> {
        Self::connect(url, false).await
    }

    async fn connect(url: &str, may_migrate: bool) -> anyhow::Result<Self> {
        let open = async {
            let connections = Connections::new(url)?;
            if !migrations::is_current(&connections).await? {
                ensure!(may_migrate, "it does not hold this release's tables");
                let explain =
                    |error: anyhow::Error| anyhow!("cannot create or migrate its tables: {}", error.root_cause());
                migrations::run(&connections).await.map_err(explain)?;
            }
            anyhow::Ok(Self(Arc::new(Cluster::join(connections).await?)))
        };
        // The URL may hold a password, so it stays out of the message.
        open.await.map_err(|error| match error.chain().next().filter(|_| error.chain().count() == 2) {
            Some(what) => anyhow!("cannot open the PostgreSQL database: {what}: {}", error.root_cause()),
            None => anyhow!("cannot open the PostgreSQL database: {}", error.root_cause()),
        })
    }

    async fn ids(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> StoreResult<Vec<Uuid>> {
        Ok(self.0.connections.query(sql, params).await?.iter().map(|row| row.get(0)).collect())
    }
}

#[async_trait]
impl Store for PostgresStore {
    async fn append(&self, commit: Commit) -> StoreResult<()> {
        if !self.0.append(&commit).await? {
            return Err(StoreError::Conflict);
        }
        self.0.notices.announce(Notice::SessionChanged(commit.id));
        Ok(())
    }

    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>> {
        let sql = "SELECT sessions.seq - $2, body FROM sessions LEFT JOIN events ON session = id AND events.seq > $2 WHERE id = $1 ORDER BY events.seq";
        let rows = self.0.connections.query(sql, &[&id, &i64::from(after)]).await?;
        let is_small = rows.iter().map(Row::raw_size_bytes).sum::<usize>() <= MOST_DECODED_IN_PLACE;
        let decode = move || {
            let bodies = rows.iter().filter_map(|row| row.get(1));
            rows.first().map(|row| codec::decode_events(id, row.get(0), bodies)).transpose()
        };
        if is_small { decode() } else { tokio::task::spawn_blocking(decode).await.map_err(connection::unavailable)? }
    }

    async fn delete(&self, id: Uuid, now: Timestamp) -> StoreResult<()> {
        let sql = "WITH gone AS (DELETE FROM sessions WHERE id = $1 RETURNING app, ply),
                   unreviewed AS (DELETE FROM reviews WHERE session = $1)
                   INSERT INTO feed (app, at, kind, subject, is_rated, body)
                   SELECT app, $2, $3, $1, false, $4 FROM gone WHERE ply IS NOT NULL";
        let FeedRow { kind, body, .. } = FeedRow::of(&Happening::SessionDeleted { session: id });
        self.ids(sql, &[&id, &now.0, &kind, &body]).await?;
        self.0.notices.announce(Notice::SessionChanged(id));
        Ok(())
    }

    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>> {
        // Each combination of filters has a statement of its own, so that it gets its own index.
        let game = if query.game.is_some() { "game = $1" } else { "$1::text IS NULL" };
        let status = if query.status.is_some() { "status = $2" } else { "$2::text IS NULL" };
        let select = |shelf: &str| {
            format!(
                "(SELECT number, id, summary FROM sessions WHERE {shelf} AND app = $5 AND {game} AND {status}
                  AND number < $3 ORDER BY number DESC LIMIT $4)"
            )
        };
        let sql = format!(
            "SELECT * FROM ({}) AS found ORDER BY number DESC LIMIT $4",
            query.shelves().map(select).join(" UNION ALL ")
        );
        let (status, mut before) = (query.status.map(<&str>::from), query.before.unwrap_or(i64::MAX));
        let mut page = Vec::new();
        // Only damaged rows make a second round necessary.
        loop {
            let missing = i64::from(query.limit) - page.len() as i64;
            let rows =
                self.0.connections.query(&sql, &[&query.game, &status, &before, &missing, &query.app.as_str()]).await?;
            for row in &rows {
                before = row.get(0);
                page.extend(
                    unless_damaged(codec::decode_summary(row.get(1), row.get(2)))?.map(|found| (before, found)),
                );
            }
            if (rows.len() as i64) < missing || page.len() == query.limit as usize {
                return Ok(page);
            }
        }
    }

    async fn all(&self) -> StoreResult<Vec<Uuid>> {
        self.ids("SELECT id FROM sessions ORDER BY number", &[]).await
    }

    async fn due(&self, by: Timestamp, limit: usize) -> StoreResult<Vec<Uuid>> {
        self.ids("SELECT id FROM sessions WHERE due_at <= $1 LIMIT $2", &[&by.0, &i64::try_from(limit).ok()]).await
    }

    async fn expired(&self, expiry: Expiry) -> StoreResult<Vec<Uuid>> {
        let sql = "SELECT id FROM sessions WHERE ended_at IS NULL AND due_at IS NULL AND updated_at < $1
                   UNION ALL SELECT id FROM sessions WHERE ended_at < $2 LIMIT $3";
        self.ids(sql, &[&expiry.abandoned_before.0, &expiry.ended_before.map(|time| time.0), &i64::from(expiry.limit)])
            .await
    }

    async fn beat(&self, now: Timestamp) -> StoreResult<()> {
        let sql = "INSERT INTO heartbeat AS old VALUES (true, $1) ON CONFLICT (only_row) DO UPDATE SET at = greatest(old.at, $1)";
        self.ids(sql, &[&now.0]).await.map(drop)
    }

    async fn last_beat(&self) -> StoreResult<Option<Timestamp>> {
        Ok(self.0.connections.query("SELECT at FROM heartbeat", &[]).await?.first().map(|row| Timestamp(row.get(0))))
    }

    async fn query(&self, job: Job) -> StoreResult<()> {
        self.0.query_tables(job).await
    }

    async fn transact(&self, job: Job) -> StoreResult<()> {
        self.0.change_tables(job).await
    }

    async fn number_feed(&self) -> StoreResult<()> {
        self.0.number_feed().await
    }

    async fn check(&self) -> StoreResult<Vec<String>> {
        let sql = "SELECT id, summary FROM sessions WHERE id > $1 ORDER BY id LIMIT 1000";
        let (mut faults, mut last) = (<dyn Store>::read(self, |tables| tables.faults()).await?, Uuid::nil());
        loop {
            let rows = self.0.connections.query(sql, &[&last]).await?;
            let summaries = rows.iter().map(|row| codec::decode_summary(row.get(0), row.get(1)));
            faults.extend(summaries.filter_map(Result::err).map(|error| error.to_string()));
            match rows.last() {
                Some(row) => last = row.get(0),
                None => return Ok(faults),
            }
        }
    }

    fn cluster(&self) -> Option<Arc<Cluster>> {
        Some(Arc::clone(&self.0))
    }
}
