//! What tells a search when to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Analysis, Stop};

/// A search's only link to the clock and to whoever asked for it.
pub trait Monitor: Sync {
    /// Asked every fraction of a millisecond. May block while more urgent work runs.
    fn interruption(&self) -> Option<Stop>;

    /// Told of each depth that alpha-beta completes, and of a win that a side search proves.
    fn report(&self, _analysis: &dyn Fn() -> Analysis) {}
}

/// Lets a search run to the end of its work, whatever the time.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn interruption(&self) -> Option<Stop> {
        None
    }
}

/// For searches that run outside the pool.
pub struct Stopwatch {
    started: Instant,
    deadline: Mutex<Option<Instant>>,
    is_stopped: AtomicBool,
}

impl Stopwatch {
    /// With no `time`, it runs until it is given some or stopped.
    pub fn start(time: Option<Duration>) -> Self {
        let stopwatch = Self { started: Instant::now(), deadline: Mutex::new(None), is_stopped: false.into() };
        time.inspect(|time| stopwatch.allow(*time));
        stopwatch
    }

    /// Counted from now.
    pub fn allow(&self, time: Duration) {
        *self.deadline.lock() = Some(Instant::now() + time);
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether nothing but a later call will end the search.
    pub fn is_open_ended(&self) -> bool {
        self.deadline.lock().is_none() && !self.is_stopped.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Monitor for Stopwatch {
    fn interruption(&self) -> Option<Stop> {
        if self.is_stopped.load(Relaxed) {
            return Some(Stop::Cancelled);
        }
        self.deadline.lock().is_some_and(|deadline| Instant::now() >= deadline).then_some(Stop::Time)
    }
}
