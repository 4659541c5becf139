//! Claiming searches from the shared queue and running them in this node's pool.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::jobs::{Answer, POLL_PERIOD, Question, await_notice};
use crate::service::pool::{Lane, Pool, PoolError};
use crate::store::postgres::{Claim, Cluster, Notice};

/// Returns once `stopping` is cancelled and the unfinished jobs are handed back.
pub async fn work_for_cluster(cluster: Arc<Cluster>, pool: Arc<Pool>, stopping: CancellationToken) {
    let jobs = TaskTracker::new();
    stopping.run_until_cancelled(claim_jobs(&cluster, &pool, &jobs)).await;
    pool.stop();
    jobs.close();
    _ = tokio::time::timeout(POLL_PERIOD, jobs.wait()).await;
}

/// Takes no more of a lane's jobs than the pool can start, so that the rest go to other workers.
async fn claim_jobs(cluster: &Arc<Cluster>, pool: &Arc<Pool>, jobs: &TaskTracker) {
    let (mut running, mut notices) = ([0; Lane::COUNT], cluster.subscribe());
    let (finish, mut finished) = mpsc::unbounded_channel::<usize>();
    loop {
        let free: Vec<_> =
            Lane::all().filter(|lane| running[lane.0] < pool.workers()).map(|lane| lane.0 as i16).collect();
        if !free.is_empty()
            && let Ok(Some(claim)) = cluster.claim(&free).await
        {
            let (cluster, pool, finish, lane) =
                (Arc::clone(cluster), Arc::clone(pool), finish.clone(), claim.lane as usize);
            running[lane] += 1;
            let job = jobs.spawn(async move { carry_out(&cluster, &pool, &claim).await });
            tokio::spawn(job.map(move |_| finish.send(lane)));
            continue;
        }
        tokio::select! {
            biased;
            Some(lane) = finished.recv() => running[lane] -= 1,
            () = await_notice(&mut notices, Notice::JobPosted) => {}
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
