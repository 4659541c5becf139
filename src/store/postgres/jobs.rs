//! The queue of searches, which workers claim under a lease.

use std::time::Duration;

use uuid::Uuid;

use super::{Cluster, Notice};
use crate::store::StoreResult;

pub struct Posting {
    pub id: Uuid,
    /// The first lane is the most urgent.
    pub lane: i16,
    /// For workers of the first release, which know no lanes.
    pub is_urgent: bool,
    /// How long it gives way to later jobs.
    pub handicap: Duration,
    pub question: String,
}

pub struct Claim {
    pub id: Uuid,
    pub lane: i16,
    pub question: String,
    lease: Uuid,
}

impl Cluster {
    /// A job whose lease is not renewed for this long passes to another worker.
    pub const LEASE: Duration = Duration::from_secs(3);

    /// Posts a job unless it is there already, and returns its answer if it has one.
    pub async fn post(&self, job: &Posting) -> StoreResult<Option<String>> {
        let sql = "WITH posted AS (
                       INSERT INTO jobs (id, is_urgent, due_at, question, lane)
                       VALUES ($1, $2, now() + make_interval(secs => $3), $4, $5)
                       ON CONFLICT DO NOTHING RETURNING id)
                   SELECT EXISTS (SELECT FROM posted), (SELECT answer FROM jobs WHERE id = $1)";
        let rows = self
            .connections
            .query(sql, &[&job.id, &job.is_urgent, &job.handicap.as_secs_f64(), &job.question, &job.lane])
            .await?;
        if rows[0].get(0) {
            self.notices.announce(Notice::JobPosted);
        }
        Ok(rows[0].get(1))
    }

    /// An answer stays for a while, since other nodes may be waiting for it too.
    pub async fn withdraw(&self, id: Uuid) -> StoreResult<()> {
        self.connections.query("DELETE FROM jobs WHERE id = $1 AND answer IS NULL", &[&id]).await.map(drop)
    }

    pub async fn claim(&self, lanes: &[i16]) -> StoreResult<Option<Claim>> {
        let sql = "UPDATE jobs SET lease = $2, lease_until = now() + make_interval(secs => $3) WHERE id = (
                       SELECT id FROM jobs WHERE answer IS NULL AND lane = ANY($1) AND lease_until < now()
                       ORDER BY lane, due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
                   RETURNING id, lane, question";
        let lease = Uuid::new_v4();
        let rows = self.connections.query(sql, &[&lanes, &lease, &Self::LEASE.as_secs_f64()]).await?;
        Ok(rows.first().map(|row| Claim { id: row.get(0), lane: row.get(1), question: row.get(2), lease }))
    }

    /// Makes the lease run out `time` from now. Returns false if the job is no longer this claim's.
    pub async fn renew(&self, claim: &Claim, time: Duration) -> StoreResult<bool> {
        let sql = "UPDATE jobs SET lease_until = now() + make_interval(secs => $3) WHERE id = $1 AND lease = $2 AND answer IS NULL RETURNING id";
        Ok(!self.connections.query(sql, &[&claim.id, &claim.lease, &time.as_secs_f64()]).await?.is_empty())
    }

    pub async fn answer(&self, claim: &Claim, answer: &str) -> StoreResult<()> {
        self.connections
            .query(
                "UPDATE jobs SET answer = $2, lease_until = now() WHERE id = $1 AND answer IS NULL",
                &[&claim.id, &answer],
            )
            .await?;
        self.notices.announce(Notice::JobAnswered(claim.id));
        Ok(())
    }

    pub async fn clear_old_answers(&self) -> StoreResult<()> {
        self.connections
            .query("DELETE FROM jobs WHERE answer IS NOT NULL AND lease_until < now() - interval '10 seconds'", &[])
            .await
            .map(drop)
    }
}
