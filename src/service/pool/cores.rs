//! Shares the pool's cores out among running searches.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use super::{Lane, thread_time};
use crate::ai::{Monitor, Stop};

/// What a search gets once its patience has run out.
const SLICE: Duration = Duration::from_millis(100);
/// How often a paused search checks whether it is still wanted.
const NAP: Duration = Duration::from_millis(20);

/// How long a search that is kept from the processor may run over.
const LONGEST_OVERTIME: Duration = Duration::from_secs(50);

/// How long a search may take.
#[derive(Clone, Copy)]
pub enum Allowance {
    Wall(Duration),
    /// Counts only the time in which it ran, so that a level plays as well on a busy machine.
    Processor(Duration),
}

pub struct Cores {
    total: usize,
    /// By lane. Changed only under `lock`; read without it on the searches' fast path.
    busy: [AtomicUsize; Lane::COUNT],
    lock: Mutex<()>,
    freed: Condvar,
    stopped: AtomicBool,
}

impl Cores {
    pub fn new(total: usize) -> Self {
        Self { total, busy: Default::default(), lock: Mutex::new(()), freed: Condvar::new(), stopped: false.into() }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn stop(&self) {
        self.stopped.store(true, SeqCst);
        self.freed.notify_all();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(SeqCst)
    }

    /// Leaves out the lanes that would give way to `lane`.
    fn taken(&self, lane: Lane) -> usize {
        self.busy[..=lane.0].iter().map(|busy| busy.load(SeqCst)).sum()
    }

    fn free(&self, lane: Lane) -> usize {
        self.total.saturating_sub(self.taken(lane))
    }
}

/// How a search has fared in giving way.
struct Forbearance {
    patience_left: Duration,
    /// It does not pause again before this.
    undisturbed_until: Instant,
}

/// One search's hold on some cores, and its monitor.
pub struct Lease<'a, T> {
    cores: &'a Cores,
    threads: usize,
    lane: Lane,
    deadline: Instant,
    /// Past the deadline, it may go on until its thread has had this much time.
    entitlement: Option<Duration>,
    answer: &'a oneshot::Sender<T>,
    forbearance: Mutex<Forbearance>,
}

impl<'a, T> Lease<'a, T> {
    /// Takes one core, and up to `threads` if they are idle. It waits for the one as long as its patience lasts.
    pub fn take(
        cores: &'a Cores,
        threads: usize,
        allowance: Allowance,
        lane: Lane,
        answer: &'a oneshot::Sender<T>,
    ) -> Self {
        let mut lock = cores.lock.lock();
        let give_up = Instant::now() + lane.patience();
        while cores.free(lane) == 0 && !cores.freed.wait_until(&mut lock, give_up).timed_out() {}
        let threads = threads.min(cores.free(Lane::LAST)).max(1);
        cores.busy[lane.0].fetch_add(threads, SeqCst);
        let (now, Allowance::Wall(time) | Allowance::Processor(time)) = (Instant::now(), allowance);
        Self {
            cores,
            threads,
            lane,
            deadline: now + time,
            entitlement: (threads == 1 && matches!(allowance, Allowance::Processor(_))).then(|| thread_time() + time),
            answer,
            forbearance: Mutex::new(Forbearance {
                patience_left: lane.patience(),
                undisturbed_until: if now >= give_up { now + SLICE } else { now },
            }),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        if self.answer.is_closed() || self.cores.is_stopped() {
            Some(Stop::Cancelled)
        } else {
            let overtime = Instant::now().checked_duration_since(self.deadline)?;
            (overtime >= LONGEST_OVERTIME || self.entitlement.is_none_or(|due| thread_time() >= due))
                .then_some(Stop::Time)
        }
    }

    fn give_way(&self) {
        let Self { cores, lane, .. } = *self;
        let mut lock = cores.lock.lock();
        let Forbearance { patience_left, undisturbed_until } = *self.forbearance.lock();
        if cores.taken(lane) <= cores.total || Instant::now() < undisturbed_until {
            return;
        }
        cores.busy[lane.0].fetch_sub(1, SeqCst);
        let give_up = Instant::now() + patience_left;
        while cores.free(lane) == 0 && self.reason_to_stop().is_none() && Instant::now() < give_up {
            let wake = give_up.min(Instant::now() + NAP);
            cores.freed.wait_until(&mut lock, if self.entitlement.is_some() { wake } else { wake.min(self.deadline) });
        }
        *self.forbearance.lock() = match give_up.checked_duration_since(Instant::now()) {
            Some(patience_left) => Forbearance { patience_left, undisturbed_until },
            None => Forbearance { patience_left: lane.patience(), undisturbed_until: Instant::now() + SLICE },
        };
        cores.busy[lane.0].fetch_add(1, SeqCst);
    }
}

impl<T: Send> Monitor for Lease<'_, T> {
    fn interruption(&self) -> Option<Stop> {
        if self.lane != Lane::FIRST && self.cores.taken(self.lane) > self.cores.total {
            self.give_way();
        }
        self.reason_to_stop()
    }
}

impl<T> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        let _lock = self.cores.lock.lock();
        self.cores.busy[self.lane.0].fetch_sub(self.threads, SeqCst);
        self.cores.freed.notify_all();
    }
}
