//! Claiming searches from the shared queue and running them in this node's pool.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::jobs::{Answer, POLL_PERIOD, Question, await_notice};
use crate::service::pool::{Pool, PoolError};
use crate::store::postgres::{Claim, Cluster, Notice};

/// Returns once `stopping` is cancelled and the unfinished jobs are handed back.
pub async fn work_for_cluster(cluster: Arc<Cluster>, pool: Arc<Pool>, stopping: CancellationToken) {
    let jobs = TaskTracker::new();
    // As in the pool, replies to people have lanes of their own, so long analyses cannot hold them up.
    let lanes =
        async { tokio::join!(claim_jobs(&cluster, &pool, true, &jobs), claim_jobs(&cluster, &pool, false, &jobs)) };
    stopping.run_until_cancelled(lanes).await;
    pool.stop();
    jobs.close();
    _ = tokio::time::timeout(POLL_PERIOD, jobs.wait()).await;
}

async fn claim_jobs(cluster: &Arc<Cluster>, pool: &Arc<Pool>, is_urgent: bool, jobs: &TaskTracker) {
    let (lanes, mut notices) = (Arc::new(Semaphore::new(pool.workers())), cluster.subscribe());
    while let Ok(lane) = Arc::clone(&lanes).acquire_owned().await {
        match cluster.claim(is_urgent).await {
            Ok(Some(claim)) => {
                let (cluster, pool) = (Arc::clone(cluster), Arc::clone(pool));
                jobs.spawn(async move {
                    carry_out(&cluster, &pool, &claim).await;
                    drop(lane);
                });
            }
            Ok(None) | Err(_) => await_notice(&mut notices, Notice::JobPosted).await,
        }
    }
}

async fn carry_out(cluster: &Cluster, pool: &Pool, claim: &Claim) {
    let think = async {
        let (id, question) = (claim.id, claim.question.clone());
        let read = move || serde_json::from_str::<Question>(&question).ok()?.into_search(id).ok();
        let search = tokio::task::spawn_blocking(read).await.ok().flatten().ok_or(PoolError::Panicked)?;
        pool.think(search.task(), search.priority).await
    };
    let hold_lease = async {
        tokio::time::sleep(POLL_PERIOD).await;
        while cluster.renew(claim, Cluster::LEASE).await != Ok(false) {
            tokio::time::sleep(POLL_PERIOD).await;
        }
    };
    let answer: Answer = tokio::select! {
        () = hold_lease => return,
        thought = think => match thought {
            Err(PoolError::Stopped) => return drop(cluster.renew(claim, Duration::ZERO).await),
            thought => thought.ok().map(|thought| thought.analysis),
        },
    };
    // If this fails, the lease runs out and the search is done again.
    _ = cluster.answer(claim, &serde_json::json!(answer).to_string()).await;
}
