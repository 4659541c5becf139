//! Work that can take more than about a millisecond. It runs below the server's own priority, off the async threads,
//! and each client pays for what it uses.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::pool::{lower_priority, thread_time};
use super::shares::{Portion, Shares, Turnstile};
use super::{Client, Held, ServiceResult};

/// Going through this many moves takes under a millisecond, in any game and notation.
pub const QUICK_PLIES: usize = 200;
/// Between the server and the AI.
const NICENESS: i32 = 5;
const THREADS_A_LANE: usize = 2;
const MAX_WAITING: usize = 1_024;
const MAX_WAITING_A_CLIENT: usize = 64;
const MAX_HELD_BYTES: usize = 128 << 20;
const MAX_HELD_BYTES_A_CLIENT: usize = 16 << 20;
/// A client gets a quarter of a core in each lane, once it has used what it saved while idle.
const PRICE: u32 = 4;
const SAVINGS: Duration = Duration::from_secs(8);

static THREADS: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.thread_name("offload").on_thread_start(|| lower_priority(NICENESS));
    builder.build().expect("a runtime with no drivers opens nothing")
});

/// Each lane has threads of its own, so that a long job never holds up a kind of shorter ones.
pub struct Offload {
    /// Long setups, exports and retellings.
    pub replays: Lane,
    /// Large record files.
    pub files: Lane,
    /// Sessions that are not in memory.
    pub loads: Lane,
    /// Hashing passwords, each of which takes 19 MiB.
    pub passwords: Lane,
    /// Large bodies, replies that are not yet read, and long setups that are kept in memory.
    pub memory: Arc<Shares>,
}

impl Offload {
    pub fn new(is_metered: bool) -> Self {
        let memory = Shares::new(Held::BytesUnderWay, MAX_HELD_BYTES, MAX_HELD_BYTES_A_CLIENT);
        let lane = |limit: usize, share: usize, width: usize| Lane {
            waiting: Shares::new(Held::HeavyRequests, limit, if is_metered { share } else { limit }),
            turns: Turnstile::new(width),
            threads: Arc::new(Semaphore::new(THREADS_A_LANE)),
            paid_until: is_metered.then(Arc::default),
        };
        Self {
            replays: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            files: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            // Most loads are quick, and everyone needs one after a restart.
            loads: lane(usize::MAX, usize::MAX, 4),
            passwords: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            memory,
        }
    }

    /// Waits for `client`'s turn in `lane`. It is refused while its earlier replies lie unread.
    pub async fn enter(&self, lane: &Lane, client: Client) -> ServiceResult<Turn> {
        let turn = lane.await_turn(client).await?;
        self.memory.check_room(client, 0).map(|()| turn)
    }

    /// Runs `job` in the lane for replays, or here and now if it is quick.
    pub async fn replay<T: Send + 'static>(
        &self,
        client: Client,
        is_quick: bool,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ServiceResult<T> {
        if is_quick {
            return Ok(job());
        }
        Box::pin(async { self.replays.run(Some(self.enter(&self.replays, client).await?), move |_| job()).await }).await
    }

    /// Counts `bytes` against `client` until the last of them is written. Also says whether it is far over its share.
    pub fn hold(&self, client: Client, bytes: Bytes) -> (Bytes, bool) {
        struct Counted(Bytes, Portion);
        impl AsRef<[u8]> for Counted {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        let length = bytes.len();
        let held = Counted(bytes, self.memory.take_anyway(client, length));
        let is_far_over = held.1.held - length > 2 * self.memory.share();
        (Bytes::from_owner(held), is_far_over)
    }

    pub fn forget_quiet_clients(&self) {
        let lanes = [&self.replays, &self.files, &self.loads, &self.passwords];
        for paid_until in lanes.into_iter().flat_map(|lane| &lane.paid_until) {
            paid_until.lock().retain(|_, time| *time > Instant::now());
        }
    }
}

pub struct Lane {
    waiting: Arc<Shares>,
    turns: Turnstile,
    threads: Arc<Semaphore>,
    /// When each client will have paid for its work so far. Absent where clients are not metered.
    paid_until: Option<Arc<Mutex<HashMap<Client, Instant>>>>,
}

/// A client's place at the head of its own line.
pub struct Turn {
    client: Client,
    _place: Portion,
    _pass: OwnedSemaphorePermit,
}

impl Lane {
    pub async fn await_turn(&self, client: Client) -> ServiceResult<Turn> {
        let turn = Turn { client, _place: self.waiting.take(client, 1)?, _pass: self.turns.pass(client).await };
        let paid_until = self.paid_until.as_ref().and_then(|times| times.lock().get(&client).copied());
        let debt = paid_until.and_then(|time| time.duration_since(Instant::now()).checked_sub(SAVINGS));
        if let Some(debt) = debt {
            tokio::time::sleep(debt).await;
        }
        Ok(turn)
    }

    /// The server's own work needs no turn. `job`'s token is cancelled once nobody waits for it.
    pub async fn run<T: Send + 'static>(
        &self,
        turn: Option<Turn>,
        job: impl FnOnce(&CancellationToken) -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let thread = Arc::clone(&self.threads).acquire_owned().await;
        let (abandoned, paid_until) = (CancellationToken::new(), self.paid_until.clone());
        let _waiting = abandoned.clone().drop_guard();
        let metered = move || {
            let (_thread, started) = (thread, thread_time());
            let result = job(&abandoned);
            if let Some((turn, times)) = turn.as_ref().zip(paid_until) {
                let mut times = times.lock();
                let time = times.entry(turn.client).or_insert_with(Instant::now);
                *time = Instant::now().max(*time) + PRICE * thread_time().saturating_sub(started);
            }
            result
        };
        Ok(THREADS.spawn_blocking(metered).await?)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::service::ServiceError;

    fn client(number: u8) -> Client {
        std::net::IpAddr::from([192, 0, 2, number]).into()
    }

    #[tokio::test]
    async fn a_client_waits_only_behind_itself_and_its_line_is_bounded() {
        let lane = Offload::new(true).replays;
        let _first = lane.await_turn(client(1)).await.unwrap();
        let mut line: Vec<_> = (1..MAX_WAITING_A_CLIENT).map(|_| Box::pin(lane.await_turn(client(1)))).collect();
        assert!(line.iter_mut().all(|turn| turn.now_or_never().is_none()));
        assert!(matches!(lane.await_turn(client(1)).await, Err(ServiceError::OverQuota(_))));
        assert!(lane.await_turn(client(2)).now_or_never().is_some());
    }

    #[tokio::test]
    async fn work_is_charged_by_its_cost_and_a_debt_delays_only_its_client() {
        let (lane, before) = (Offload::new(true).replays, Instant::now());
        let spin = |_: &CancellationToken| {
            let started = thread_time();
            while thread_time() - started < Duration::from_millis(20) {}
        };
        lane.run(lane.await_turn(client(1)).await.ok(), spin).await.unwrap();
        let times = lane.paid_until.as_ref().unwrap();
        assert!(times.lock()[&client(1)] >= before + Duration::from_millis(80));
        times.lock().insert(client(1), Instant::now() + 10 * SAVINGS);
        assert!(lane.await_turn(client(1)).now_or_never().is_none());
        assert!(lane.await_turn(client(2)).now_or_never().is_some());
    }

    #[tokio::test]
    async fn an_abandoned_job_is_told_to_stop() {
        let (lane, (stopped, heard)) = (Offload::new(false).files, std::sync::mpsc::channel());
        let job = lane.run(None, move |abandoned| {
            while !abandoned.is_cancelled() {
                std::thread::yield_now();
            }
            stopped.send(())
        });
        assert!(job.now_or_never().is_none());
        heard.recv_timeout(Duration::from_secs(60)).unwrap();
    }

    #[tokio::test]
    async fn unread_replies_hold_up_their_clients_next_job() {
        let offload = Offload::new(false);
        let (reply, _) = offload.hold(client(1), vec![0; MAX_HELD_BYTES_A_CLIENT + 1].into());
        assert!(offload.replay(client(1), false, || ()).await.is_err());
        assert!(offload.replay(client(2), false, || ()).await.is_ok());
        drop(reply);
        assert!(offload.replay(client(1), false, || ()).await.is_ok());
    }
}
