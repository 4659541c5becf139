//! What nodes that share a database need beyond the log: one clock, outages, and each other's changes.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::broadcast;
use uuid::Uuid;

use super::connection::Connections;
use super::notices::{Notice, Notices};
use crate::session::Timestamp;
use crate::store::{Head, StoreResult};

const DATABASE_NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// A stretch in which no node was serving.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub start: Timestamp,
    pub end: Timestamp,
}

pub struct Cluster {
    pub(super) connections: Connections,
    pub(super) notices: Notices,
    /// The name under which this node reports its sockets.
    pub(super) node: parking_lot::Mutex<Uuid>,
    /// The database's time at `epoch`. Counting on from there, this machine's own date never matters.
    epoch_ms: AtomicI64,
    epoch: Instant,
}

impl Cluster {
    /// Heartbeats further apart than this mark an outage.
    pub const LONGEST_SILENCE: Duration = Duration::from_secs(3);

    pub(super) async fn join(connections: Connections) -> StoreResult<Self> {
        let cluster = Self {
            node: Uuid::new_v4().into(),
            notices: Notices::start(&connections),
            connections,
            epoch_ms: 0.into(),
            epoch: Instant::now(),
        };
        cluster.set_clock().await?;
        Ok(cluster)
    }

    /// The database's time, which all nodes go by.
    pub fn now(&self) -> Timestamp {
        Timestamp(self.epoch_ms.load(Relaxed)).plus(self.epoch.elapsed().as_millis() as u64)
    }

    async fn set_clock(&self) -> StoreResult<()> {
        /// A slow answer says little about when it was true.
        const LONGEST_TRUSTED_TRIP: Duration = Duration::from_millis(50);
        let asked = Instant::now();
        let time: i64 = self.connections.query(&format!("SELECT {DATABASE_NOW}"), &[]).await?[0].get(0);
        if asked.elapsed() < LONGEST_TRUSTED_TRIP || self.epoch_ms.load(Relaxed) == 0 {
            self.epoch_ms.store(time - self.epoch.elapsed().as_millis() as i64, Relaxed);
        }
        Ok(())
    }

    /// Notes that a node is serving, and returns the latest outage.
    pub async fn pulse(&self) -> StoreResult<Option<Outage>> {
        let sql = format!(
            "INSERT INTO heartbeat AS old VALUES (true, {DATABASE_NOW}) ON CONFLICT (only_row) DO UPDATE SET
                 at = greatest(old.at, excluded.at),
                 outage_start = CASE WHEN excluded.at - old.at > $1 THEN old.at ELSE old.outage_start END,
                 outage_end = CASE WHEN excluded.at - old.at > $1 THEN excluded.at ELSE old.outage_end END
             RETURNING outage_start, outage_end"
        );
        let rows = self.connections.query(&sql, &[&(Self::LONGEST_SILENCE.as_millis() as i64)]).await?;
        self.set_clock().await?;
        let time = |column: usize| rows[0].get::<_, Option<i64>>(column).map(Timestamp);
        Ok(time(0).zip(time(1)).map(|(start, end)| Outage { start, end }))
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Notice> {
        self.notices.subscribe()
    }

    /// Where the log ends, for each of these sessions that still exists.
    pub async fn heads(&self, ids: &[Uuid]) -> StoreResult<HashMap<Uuid, Head>> {
        let rows =
            self.connections.query("SELECT id, seq, updated_at FROM sessions WHERE id = ANY($1)", &[&ids]).await?;
        Ok(rows
            .iter()
            .map(|row| (row.get(0), Head { seq: row.get::<_, i64>(1) as u32, at: Timestamp(row.get(2)) }))
            .collect())
    }
}
