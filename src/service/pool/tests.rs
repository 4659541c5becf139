use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc;

use futures_util::FutureExt;

use super::*;
use crate::ai::{Algorithm, Candidate, Score, Stop};

const LONG: Allowance = Allowance::Wall(Duration::from_secs(60));

fn answer(threads: usize) -> Analysis {
    Analysis::new(
        Algorithm::Random,
        vec![Candidate::new(vec![threads.to_string()], Score::from_points(0, 1.0), None)],
        Stop::Complete,
    )
}

fn quick() -> Search {
    Box::new(|threads, _, _| answer(threads))
}

/// Counts its polls, and says when it has begun and why it has ended.
fn endless(polls: Arc<AtomicU64>, news: mpsc::Sender<Option<Stop>>) -> Search {
    Box::new(move |threads, _, monitor| {
        _ = news.send(None);
        let stop = std::iter::repeat_with(|| (polls.fetch_add(1, SeqCst), monitor.interruption()).1).flatten().next();
        _ = news.send(stop);
        answer(threads)
    })
}

/// Queues a job now rather than when it is awaited.
fn queue(
    pool: &Pool,
    search: Search,
    lane: Lane,
    handicap: Duration,
) -> impl Future<Output = Result<Thought, PoolError>> {
    let mut job = Box::pin(pool.submit(search, 1, LONG, lane, handicap).map(|result| result.map(Arc::new)).shared());
    _ = job.as_mut().now_or_never();
    job.map(|result| result.map(|thought| Thought { analysis: thought.analysis.clone(), waited: thought.waited }))
}

#[tokio::test]
async fn a_cheaper_reply_pauses_a_dearer_one_or_an_analysis_which_then_goes_on() {
    for (urgent, lesser) in itertools::iproduct!(Lane::all(), Lane::all()).filter(|(one, other)| one.0 < other.0) {
        pauses(urgent, lesser).await;
    }
}

async fn pauses(urgent: Lane, lesser: Lane) {
    let (pool, polls, (news, heard)) = (Pool::start(1).unwrap(), Arc::new(AtomicU64::new(0)), mpsc::channel());
    let analysis = queue(&pool, endless(Arc::clone(&polls), news), lesser, Duration::ZERO);
    heard.recv().unwrap();
    let seen = Arc::clone(&polls);
    let until_paused = move |threads, _: &mut TranspositionTable, _: &dyn Monitor| {
        let mut readings =
            std::iter::repeat_with(|| (std::thread::sleep(Duration::from_millis(20)), seen.load(SeqCst)).1).take(500);
        assert!(itertools::Itertools::tuple_windows(&mut readings).any(|(before, after)| before == after));
        answer(threads)
    };
    pool.submit(Box::new(until_paused), 1, LONG, urgent, Duration::ZERO).await.unwrap();
    let paused_at = polls.load(SeqCst);
    while polls.load(SeqCst) < paused_at + 10 {
        std::thread::yield_now();
    }
    drop(analysis);
    assert_eq!(heard.recv().unwrap(), Some(Stop::Cancelled));
}

#[tokio::test]
async fn an_analysis_goes_before_a_game_between_ais_and_a_dropped_job_never_runs() {
    let (pool, (news, heard), (order, ran)) = (Pool::start(1).unwrap(), mpsc::channel(), mpsc::channel());
    let blocker = queue(&pool, endless(Arc::default(), news), Lane::LAST, Duration::ZERO);
    heard.recv().unwrap();
    let named = |name: &'static str| -> Search {
        let order = order.clone();
        Box::new(move |threads, _, _| (order.send(name), answer(threads)).1)
    };
    let background = queue(&pool, named("background"), Lane::LAST, Priority::Background.handicap());
    drop(queue(&pool, named("dropped"), Lane::LAST, Duration::ZERO));
    let analysis = queue(&pool, named("analysis"), Lane::LAST, Duration::ZERO);
    assert_eq!(pool.queued(), 2);
    drop(blocker);
    assert!(background.await.is_ok() && analysis.await.is_ok());
    assert_eq!(ran.try_iter().collect::<Vec<_>>(), ["analysis", "background"]);
}

#[tokio::test]
async fn a_panic_costs_only_its_job() {
    let pool = Pool::start(1).unwrap();
    assert_eq!(
        pool.submit(Box::new(|_, _, _| panic!("on purpose")), 1, LONG, Lane::FIRST, Duration::ZERO).await.unwrap_err(),
        PoolError::Panicked
    );
    assert!(pool.submit(quick(), 1, LONG, Lane::FIRST, Duration::ZERO).await.is_ok());
}

#[tokio::test]
async fn threads_are_drawn_from_the_pool_and_never_added_to_it() {
    assert_eq!(
        Pool::start(3).unwrap().submit(quick(), 64, LONG, Lane::LAST, Duration::ZERO).await.unwrap().analysis.best_move,
        "3"
    );
}

#[tokio::test]
async fn time_and_shutdown_end_a_search() {
    let (pool, (news, heard)) = (Pool::start(1).unwrap(), mpsc::channel());
    pool.submit(
        endless(Arc::default(), news.clone()),
        1,
        Allowance::Wall(Duration::from_millis(5)),
        Lane::FIRST,
        Duration::ZERO,
    )
    .await
    .unwrap();
    assert_eq!(heard.try_iter().last(), Some(Some(Stop::Time)));
    let running = queue(&pool, endless(Arc::default(), news), Lane::FIRST, Duration::ZERO);
    heard.recv().unwrap();
    pool.stop();
    assert_eq!(running.await.unwrap_err(), PoolError::Stopped);
}

#[tokio::test]
async fn a_level_is_not_stopped_for_time_in_which_it_did_not_run() {
    let (pool, time, (news, heard)) = (Pool::start(1).unwrap(), Duration::from_millis(50), mpsc::channel());
    for (allowance, stop) in [(Allowance::Wall(time), Some(Stop::Time)), (Allowance::Processor(time), None)] {
        let news = news.clone();
        let starved = move |threads, _: &mut TranspositionTable, monitor: &dyn Monitor| {
            std::thread::sleep(2 * time);
            _ = news.send(monitor.interruption());
            while monitor.interruption().is_none() {}
            answer(threads)
        };
        pool.submit(Box::new(starved), 1, allowance, Lane::FIRST, Duration::ZERO).await.unwrap();
        assert_eq!(heard.recv().unwrap(), stop);
    }
}

#[tokio::test]
async fn a_dear_reply_gets_its_slices_however_many_cheap_ones_there_are() {
    let (pool, polls, (news, heard)) = (Pool::start(1).unwrap(), Arc::new(AtomicU64::new(0)), mpsc::channel());
    let _cheap = queue(&pool, endless(Arc::default(), news.clone()), Lane::FIRST, Duration::ZERO);
    heard.recv().unwrap();
    let _dear = queue(&pool, endless(Arc::clone(&polls), news), Lane(3), Duration::ZERO);
    let mut readings = std::iter::repeat_with(|| (std::thread::sleep(Duration::from_millis(20)), polls.load(SeqCst)).1);
    let is_running = itertools::Itertools::tuple_windows(readings.by_ref().take(1_000)).map(|(old, new)| new > old);
    assert_eq!(itertools::Itertools::dedup(is_running).take(6).count(), 6);
}
