//! Shares the pool's cores out among running searches.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use super::thread_time;
use crate::ai::{Monitor, Stop};

/// A search kept from the cores for `PATIENCE` gets a `SLICE` all the same, so that none starves.
const PATIENCE: Duration = Duration::from_secs(1);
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
    /// Changed only under `lock`; read without it on the searches' fast path.
    busy: AtomicUsize,
    lock: Mutex<()>,
    freed: Condvar,
    stopped: AtomicBool,
}

impl Cores {
    pub fn new(total: usize) -> Self {
        Self { total, busy: 0.into(), lock: Mutex::new(()), freed: Condvar::new(), stopped: false.into() }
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

    fn free(&self) -> usize {
        self.total.saturating_sub(self.busy.load(SeqCst))
    }
}

/// One search's hold on some cores, and its monitor.
pub struct Lease<'a, T> {
    cores: &'a Cores,
    threads: usize,
    is_urgent: bool,
    deadline: Instant,
    /// Past the deadline, it may go on until its thread has had this much time.
    entitlement: Option<Duration>,
    answer: &'a oneshot::Sender<T>,
    /// It does not pause again before this.
    undisturbed_until: Mutex<Instant>,
}

impl<'a, T> Lease<'a, T> {
    /// Takes one core, and up to `threads` if they are free. Work that is not urgent waits for the one.
    pub fn take(
        cores: &'a Cores,
        threads: usize,
        allowance: Allowance,
        is_urgent: bool,
        answer: &'a oneshot::Sender<T>,
    ) -> Self {
        let mut lock = cores.lock.lock();
        let give_up = Instant::now() + PATIENCE;
        while !is_urgent && cores.free() == 0 && !cores.freed.wait_until(&mut lock, give_up).timed_out() {}
        let threads = threads.min(cores.free()).max(1);
        cores.busy.fetch_add(threads, SeqCst);
        let (now, Allowance::Wall(time) | Allowance::Processor(time)) = (Instant::now(), allowance);
        Self {
            cores,
            threads,
            is_urgent,
            deadline: now + time,
            entitlement: (threads == 1 && matches!(allowance, Allowance::Processor(_))).then(|| thread_time() + time),
            answer,
            undisturbed_until: Mutex::new(if now >= give_up { now + SLICE } else { now }),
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
        let cores = self.cores;
        let mut lock = cores.lock.lock();
        if cores.busy.load(SeqCst) <= cores.total || Instant::now() < *self.undisturbed_until.lock() {
            return;
        }
        cores.busy.fetch_sub(1, SeqCst);
        let give_up = Instant::now() + PATIENCE;
        while cores.free() == 0 && self.reason_to_stop().is_none() {
            if Instant::now() >= give_up {
                *self.undisturbed_until.lock() = give_up + SLICE;
                break;
            }
            let wake = Instant::now() + NAP;
            cores.freed.wait_until(&mut lock, if self.entitlement.is_some() { wake } else { wake.min(self.deadline) });
        }
        cores.busy.fetch_add(1, SeqCst);
    }
}

impl<T: Send> Monitor for Lease<'_, T> {
    fn interruption(&self) -> Option<Stop> {
        if !self.is_urgent && self.cores.busy.load(SeqCst) > self.cores.total {
            self.give_way();
        }
        self.reason_to_stop()
    }
}

impl<T> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        let _lock = self.cores.lock.lock();
        self.cores.busy.fetch_sub(self.threads, SeqCst);
        self.cores.freed.notify_all();
    }
}
