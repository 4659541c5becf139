//! The PostgreSQL store, which several nodes can share.

mod cluster;
mod connection;
mod jobs;
mod migrations;
mod notices;

use std::sync::Arc;

use anyhow::anyhow;
use async_trait::async_trait;
use tokio_postgres::types::ToSql;
use uuid::Uuid;

pub use self::cluster::{Cluster, Outage};
use self::connection::Connections;
pub use self::jobs::{Claim, Posting};
pub use self::notices::Notice;
use super::{Commit, Expiry, ListQuery, Store, StoreError, StoreResult, codec};
use crate::session::{Event, Status, Summary, Timestamp};

const CREATE: &str = "INSERT INTO sessions (id, seq, updated_at, due_at, status, ended_at, summary, game, public)
                      VALUES ($1, $2::bigint + cardinality($3::text[]), $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING";
const EXTEND: &str = "UPDATE sessions SET seq = $2::bigint + cardinality($3::text[]), updated_at = $4, due_at = $5,
                          status = coalesce($6, status), ended_at = coalesce($7, ended_at), summary = coalesce($8, summary)
                      WHERE id = $1 AND seq = $2";

pub struct PostgresStore(Arc<Cluster>);

impl PostgresStore {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let open = async {
            let connections = Connections::new(url)?;
            migrations::run(&connections.pool).await?;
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
    /// One statement: the session's row settles a race, and only its winner inserts.
    async fn append(&self, commit: Commit) -> StoreResult<()> {
        let (after, updated_at, due_at) =
            (i64::from(commit.after), commit.updated_at().0, commit.due_at.map(|time| time.0));
        let bodies: Vec<_> = commit.events.iter().map(codec::encode).collect();
        let summary = commit.listing.as_ref().map(|listing| &listing.summary);
        let (status, encoded) = (summary.map(|summary| <&str>::from(summary.status)), summary.map(codec::encode));
        let ended_at = summary.filter(|summary| summary.status == Status::Finished).map(|_| updated_at);
        let mut params: Vec<&(dyn ToSql + Sync)> =
            vec![&commit.id, &after, &bodies, &updated_at, &due_at, &status, &ended_at, &encoded];
        let head = match commit.listing.as_ref().filter(|_| after == 0) {
            Some(listing) => {
                params.extend([&listing.summary.game as &(dyn ToSql + Sync), &listing.public]);
                CREATE
            }
            None => EXTEND,
        };
        let sql = format!(
            "WITH head AS ({head} RETURNING id)
             INSERT INTO events SELECT id, $2 + place, body FROM head, unnest($3) WITH ORDINALITY AS new (body, place) RETURNING session"
        );
        if self.ids(&sql, &params).await?.is_empty() {
            return Err(StoreError::Conflict);
        }
        self.0.notices.announce(Notice::SessionChanged(commit.id));
        Ok(())
    }

    async fn events(&self, id: Uuid, after: u32) -> StoreResult<Option<Vec<Event>>> {
        let sql = "SELECT body FROM sessions LEFT JOIN events ON session = id AND events.seq > $2 WHERE id = $1 ORDER BY events.seq";
        let rows = self.0.connections.query(sql, &[&id, &i64::from(after)]).await?;
        (!rows.is_empty()).then(|| rows.iter().filter_map(|row| row.get(0)).map(codec::decode).collect()).transpose()
    }

    async fn delete(&self, id: Uuid) -> StoreResult<()> {
        self.ids("DELETE FROM sessions WHERE id = $1", &[&id]).await?;
        self.0.notices.announce(Notice::SessionChanged(id));
        Ok(())
    }

    async fn list(&self, query: ListQuery) -> StoreResult<Vec<(i64, Summary)>> {
        // Each combination of filters has a statement of its own, so that it gets its own index.
        let game = if query.game.is_some() { "game = $1" } else { "$1::text IS NULL" };
        let status = if query.status.is_some() { "status = $2" } else { "$2::text IS NULL" };
        let sql = format!(
            "SELECT number, summary FROM sessions WHERE public AND {game} AND {status} AND number < $3 ORDER BY number DESC LIMIT $4"
        );
        let (status, before, limit) =
            (query.status.map(<&str>::from), query.before.unwrap_or(i64::MAX), i64::from(query.limit));
        let rows = self.0.connections.query(&sql, &[&query.game, &status, &before, &limit]).await?;
        rows.iter().map(|row| Ok((row.get(0), codec::decode(row.get(1))?))).collect()
    }

    async fn all(&self) -> StoreResult<Vec<Uuid>> {
        self.ids("SELECT id FROM sessions ORDER BY number", &[]).await
    }

    async fn with_work(&self) -> StoreResult<Vec<Uuid>> {
        self.0.overdue(Timestamp(i64::MAX)).await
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

    fn cluster(&self) -> Option<Arc<Cluster>> {
        Some(Arc::clone(&self.0))
    }
}
