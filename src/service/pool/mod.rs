//! The threads that think. They run below the server's own priority, so a busy AI never delays a person's move.
//!
//! When a search starts and no core is free, a less urgent one pauses where it is and goes on afterwards.

mod cores;
mod lanes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use self::cores::{Allowance, Cores, Lease};
pub use self::lanes::{Lane, Priority};
use crate::ai::{Analysis, Monitor, STACK_SIZE, Task, TranspositionTable};

const NICENESS: i32 = 10;

#[derive(Debug)]
pub struct Thought {
    pub analysis: Analysis,
    pub waited: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    #[error("the search failed")]
    Panicked,
    #[error("the server is shutting down")]
    Stopped,
}

type Search = Box<dyn FnOnce(usize, &mut TranspositionTable, &dyn Monitor) -> Analysis + Send>;

struct Job {
    search: Search,
    threads: usize,
    time: Allowance,
    queued_at: Instant,
    /// Dropping the receiver cancels the job.
    answer: oneshot::Sender<Result<Thought, PoolError>>,
}

/// Jobs by when they are due, which makes a waiting job age upward, and then by arrival.
#[derive(Default)]
struct Queue {
    jobs: Mutex<BTreeMap<Place, Job>>,
    filled: Condvar,
}

type Place = (Instant, u64);

struct Shared {
    queues: [Queue; Lane::COUNT],
    cores: Cores,
}

pub struct Pool {
    shared: Arc<Shared>,
    arrivals: std::sync::atomic::AtomicU64,
}

impl Pool {
    pub fn start(workers: usize) -> std::io::Result<Self> {
        let shared = Arc::new(Shared { queues: Default::default(), cores: Cores::new(workers) });
        for (number, lane) in itertools::iproduct!(0..workers, Lane::all()) {
            let shared = Arc::clone(&shared);
            let name = format!("ai-{}-{number}", lane.0);
            std::thread::Builder::new().name(name).stack_size(STACK_SIZE).spawn(move || work(&shared, lane))?;
        }
        Ok(Self { shared, arrivals: 0.into() })
    }

    pub fn workers(&self) -> usize {
        self.shared.cores.total()
    }

    pub fn queued(&self) -> usize {
        self.shared.queues.iter().map(|queue| queue.jobs.lock().len()).sum()
    }

    /// Dropping the future cancels the search.
    pub async fn think(&self, task: Task, priority: Priority) -> Result<Thought, PoolError> {
        let (plan, lane) = (&task.plan, Lane::of(priority, &task.plan));
        let (threads, time) = (
            plan.threads,
            if plan.is_set_by_work { Allowance::Processor(plan.time) } else { Allowance::Wall(plan.time) },
        );
        let search = move |threads: usize, table: &mut TranspositionTable, monitor: &dyn Monitor| {
            // Lets the tests of a debug build break a real search.
            assert!(
                !(cfg!(debug_assertions) && std::env::var_os("QIYUAN_TEST_PANIC_IN_SEARCH").is_some()),
                "injected fault"
            );
            task.run(threads, table, monitor)
        };
        self.submit(Box::new(search), threads, time, lane, priority.handicap()).await
    }

    async fn submit(
        &self,
        search: Search,
        threads: usize,
        time: Allowance,
        lane: Lane,
        handicap: Duration,
    ) -> Result<Thought, PoolError> {
        let (answer, answered) = oneshot::channel();
        let queue = &self.shared.queues[lane.0];
        let queued_at = Instant::now();
        let due = queued_at + handicap;
        let ticket = Ticket { queue, place: (due, self.arrivals.fetch_add(1, std::sync::atomic::Ordering::Relaxed)) };
        queue.jobs.lock().insert(ticket.place, Job { search, threads, time, queued_at, answer });
        queue.filled.notify_one();
        if self.shared.cores.is_stopped() {
            return Err(PoolError::Stopped);
        }
        answered.await.unwrap_or(Err(PoolError::Stopped))
    }

    /// Ends every search and lets the threads go.
    pub fn stop(&self) {
        self.shared.cores.stop();
        for queue in &self.shared.queues {
            queue.jobs.lock().clear();
            queue.filled.notify_all();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Takes a job out of its queue when nobody waits for it any more.
struct Ticket<'a> {
    queue: &'a Queue,
    place: Place,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.queue.jobs.lock().remove(&self.place);
    }
}

/// For the calling thread. Only Linux gives each a priority of its own.
pub fn lower_priority(_niceness: i32) {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::setpriority_process(Some(rustix::thread::gettid()), _niceness) {
        tracing::debug!(%error, "a background thread runs at normal priority");
    }
}

/// The processor time that the calling thread has had.
pub fn thread_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

fn work(shared: &Shared, lane: Lane) {
    lower_priority(NICENESS);
    let queue = &shared.queues[lane.0];
    let mut table = TranspositionTable::default();
    while let Some(Job { search, threads, time, queued_at, answer }) = next_job(queue, &shared.cores) {
        let lease = Lease::take(&shared.cores, threads, time, lane, &answer);
        let started = Instant::now();
        let searched = catch_unwind(AssertUnwindSafe(|| search(lease.threads(), &mut table, &lease)));
        drop(lease);
        let thought = |analysis| Thought {
            analysis: Analysis { time_ms: started.elapsed().as_millis() as u64, ..analysis },
            waited: started - queued_at,
        };
        let result = if shared.cores.is_stopped() {
            Err(PoolError::Stopped)
        } else {
            searched.map(thought).map_err(|_| PoolError::Panicked)
        };
        _ = answer.send(result);
    }
}

fn next_job(queue: &Queue, cores: &Cores) -> Option<Job> {
    let mut jobs = queue.jobs.lock();
    while !cores.is_stopped() {
        match jobs.pop_first() {
            Some((_, job)) => return Some(job),
            None => queue.filled.wait(&mut jobs),
        }
    }
    None
}
