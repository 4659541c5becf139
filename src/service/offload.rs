//! Work that can take more than about a millisecond. It runs below the server's own priority, off the async threads,
//! and each client pays for what it uses.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use tokio::runtime::Runtime;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use super::ledger::Ledger;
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
/// A job that was taken for quick has overrun once it takes this long, as a tangle of Renju threes does.
const OVERRUN: Duration = Duration::from_micros(250);
/// A client's overruns may take a twentieth of an async thread, and about 2 ms at a stretch.
const OVERRUN_PRICE: u32 = 20;
const OVERRUN_SAVINGS: Duration = Duration::from_millis(40);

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
    /// The quick jobs of clients that are in debt for overruns.
    doubtful: Lane,
    overruns: Option<Ledger>,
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
            ledger: is_metered.then(|| Arc::new(Ledger::new(PRICE, SAVINGS))),
        };
        Self {
            replays: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            files: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            // Most loads are quick, and everyone needs one after a restart.
            loads: lane(usize::MAX, usize::MAX, 4),
            passwords: lane(MAX_WAITING, MAX_WAITING_A_CLIENT, 1),
            // It refuses nobody, since nobody asked for heavy work.
            doubtful: lane(usize::MAX, usize::MAX, 1),
            overruns: is_metered.then(|| Ledger::new(OVERRUN_PRICE, OVERRUN_SAVINGS)),
            memory,
        }
    }

    /// Waits for `client`'s turn in `lane`. It is refused while its earlier replies lie unread.
    pub async fn enter(&self, lane: &Lane, client: Client) -> ServiceResult<Turn> {
        let turn = lane.await_turn(client).await?;
        self.memory.check_room(client, 0).map(|()| turn)
    }

    /// Runs `job` in the lane for replays, unless it is quick.
    pub async fn replay<T: Send + 'static>(
        &self,
        client: Client,
        is_quick: bool,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ServiceResult<T> {
        if is_quick {
            return self.quick(client, job).await;
        }
        Box::pin(async { self.replays.run(Some(self.enter(&self.replays, client).await?), move |_| job()).await }).await
    }

    /// Runs `job` here and now, unless `client`'s quick jobs have lately proved slow.
    pub async fn quick<T: Send + 'static>(
        &self,
        client: Client,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let Some(overruns) = &self.overruns else { return Ok(job()) };
        if overruns.debt(client).is_some() {
            let lane = &self.doubtful;
            return Box::pin(async { lane.run(Some(lane.await_turn(client).await?), move |_| job()).await }).await;
        }
        let started = thread_time();
        let (result, used) = (job(), thread_time().saturating_sub(started));
        if used >= OVERRUN {
            overruns.charge(client, used);
        }
        Ok(result)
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
        let lanes = [&self.replays, &self.files, &self.loads, &self.passwords, &self.doubtful];
        let ledgers = lanes.into_iter().filter_map(|lane| lane.ledger.as_deref());
        ledgers.chain(&self.overruns).for_each(Ledger::forget_quiet_clients);
    }
}

pub struct Lane {
    waiting: Arc<Shares>,
    turns: Turnstile,
    threads: Arc<Semaphore>,
    /// Absent where clients are not metered.
    ledger: Option<Arc<Ledger>>,
}

/// A client's place at the head of its own line.
pub struct Turn {
    pub client: Client,
    _place: Portion,
    _pass: OwnedSemaphorePermit,
}

impl Lane {
    pub async fn await_turn(&self, client: Client) -> ServiceResult<Turn> {
        let turn = Turn { client, _place: self.waiting.take(client, 1)?, _pass: self.turns.pass(client).await };
        if let Some(debt) = self.ledger.as_ref().and_then(|ledger| ledger.debt(client)) {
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
        let (abandoned, ledger) = (CancellationToken::new(), self.ledger.clone());
        let _waiting = abandoned.clone().drop_guard();
        let metered = move || {
            let (_thread, started) = (thread, thread_time());
            let result = job(&abandoned);
            if let Some((turn, ledger)) = turn.as_ref().zip(ledger) {
                ledger.charge(turn.client, thread_time().saturating_sub(started));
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

    fn spin(time: Duration) {
        let started = thread_time();
        while thread_time() - started < time {}
    }

    /// Each millisecond of work takes an hour to pay off.
    fn dear_ledger() -> Ledger {
        Ledger::new(3_600_000, SAVINGS)
    }

    #[tokio::test]
    async fn work_is_charged_by_its_cost_and_a_debt_delays_only_its_client() {
        let ledger = Arc::new(dear_ledger());
        let lane = Lane { ledger: Some(Arc::clone(&ledger)), ..Offload::new(true).replays };
        lane.run(lane.await_turn(client(1)).await.ok(), |_| spin(Duration::from_millis(20))).await.unwrap();
        assert!(ledger.debt(client(1)).unwrap() > Duration::from_secs(19 * 3_600));
        assert!(lane.await_turn(client(1)).now_or_never().is_none());
        assert!(lane.await_turn(client(2)).now_or_never().is_some());
    }

    #[tokio::test]
    async fn a_quick_job_that_proves_slow_sends_only_its_clients_next_ones_to_other_threads() {
        let offload = Offload { overruns: Some(dear_ledger()), ..Offload::new(true) };
        let (here, thread) = (std::thread::current().id(), || std::thread::current().id());
        let slow = move || {
            spin(OVERRUN);
            thread()
        };
        assert_eq!(offload.quick(client(1), slow).await.unwrap(), here);
        assert_ne!(offload.quick(client(1), thread).await.unwrap(), here);
        assert_ne!(offload.replay(client(1), true, thread).await.unwrap(), here);
        assert_eq!(offload.quick(client(2), thread).await.unwrap(), here);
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
