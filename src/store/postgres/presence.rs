//! Which seats have a socket on which node. A node's reports hold for as long as it renews its row.

use std::collections::HashMap;

use uuid::Uuid;

use super::Cluster;
use crate::session::{Attendance, Timestamp, Whereabouts};
use crate::store::StoreResult;

/// A node unseen for this long has lost its sockets.
const LEASE_MS: u64 = 5_000;
const MEMORY_MS: u64 = 86_400_000;

impl Cluster {
    /// Returns whether this node is new to the others, and so must report all its sockets.
    pub async fn renew_membership(&self) -> StoreResult<bool> {
        let (node, now) = (*self.node.lock(), self.now().0);
        let sql = "WITH renewed AS (UPDATE nodes SET seen_at = $2 WHERE id = $1 RETURNING id)
                   INSERT INTO nodes SELECT $1, $2 WHERE NOT EXISTS (SELECT FROM renewed) RETURNING id";
        let added = self.connections.query(sql, &[&node, &now]).await;
        Ok(!added.inspect_err(|_| self.start_afresh())?.is_empty())
    }

    pub async fn report_attendance(&self, session: Uuid, attendance: Attendance) {
        let rows = (0i16..).zip(attendance).filter_map(|(place, whereabouts)| match whereabouts {
            Whereabouts::Unseen => None,
            Whereabouts::Left(at) => Some((place, Some(at.0))),
            Whereabouts::Connected => Some((place, None)),
        });
        let ((places, times), node): ((Vec<_>, Vec<_>), _) = (rows.unzip(), *self.node.lock());
        let sql = "INSERT INTO presence SELECT $1, place, $2, left_at FROM unnest($3::smallint[], $4::bigint[]) AS new (place, left_at)
                   ON CONFLICT (session, place, node) DO UPDATE SET left_at = excluded.left_at";
        if self.connections.query(sql, &[&session, &node, &places, &times]).await.is_err() {
            self.start_afresh();
        }
    }

    /// After a write that may have been lost, this node goes on under a new name, and its old reports lapse.
    fn start_afresh(&self) {
        *self.node.lock() = Uuid::new_v4();
    }

    /// What the other nodes report of these sessions.
    pub async fn attendance(&self, sessions: &[Uuid]) -> StoreResult<HashMap<Uuid, Attendance>> {
        let mut found = HashMap::<_, Attendance>::new();
        if sessions.is_empty() {
            return Ok(found);
        }
        let sql = "SELECT session, place, coalesce(left_at, CASE WHEN seen_at < $3 THEN seen_at END)
                   FROM presence JOIN nodes ON id = node WHERE session = ANY($1) AND node <> $2";
        let (node, lapsed) = (*self.node.lock(), self.now().minus(LEASE_MS).0);
        for row in self.connections.query(sql, &[&sessions, &node, &lapsed]).await? {
            let reported =
                row.get::<_, Option<i64>>(2).map_or(Whereabouts::Connected, |at| Whereabouts::Left(Timestamp(at)));
            if let Some(known) = found.entry(row.get(0)).or_default().get_mut(row.get::<_, i16>(1) as usize) {
                *known = reported.max(*known);
            }
        }
        Ok(found)
    }

    pub async fn clear_old_presence(&self) -> StoreResult<()> {
        let sql = "WITH gone AS (DELETE FROM nodes WHERE seen_at < $1 RETURNING id)
                   DELETE FROM presence WHERE left_at < $1 OR node IN (SELECT id FROM gone)";
        self.connections.query(sql, &[&self.now().minus(MEMORY_MS).0]).await.map(drop)
    }
}
