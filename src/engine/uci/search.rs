//! A search on a thread of its own, which reports each depth and then its move.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::Mutex;

use crate::ai::{Analysis, Monitor, Plan, STACK_SIZE, Stop, Stopwatch};
use crate::engine::protocol::Protocol;
use crate::engine::{Thinker, say};
use crate::rules::Referee;

/// UCCI writes a mate as a score: this much, less the plies to it.
const UCCI_MATE: i32 = 10_000;

pub struct Search {
    reporter: Arc<Reporter>,
    time: Duration,
    thread: JoinHandle<()>,
}

impl Search {
    pub fn start(
        thinker: Arc<Mutex<Thinker>>,
        referee: Referee,
        plan: Plan,
        waits: bool,
        protocol: Protocol,
    ) -> std::io::Result<Self> {
        let time = plan.time;
        let reporter = Arc::new(Reporter { stopwatch: Stopwatch::start((!waits).then_some(time)), protocol });
        let watched = Arc::clone(&reporter);
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            let analysis = thinker.lock().search(&referee, plan, &*watched);
            watched.report(&|| analysis.clone());
            while watched.stopwatch.is_open_ended() {
                std::thread::park();
            }
            let ponder = analysis.pv.get(1).map(|reply| format!(" ponder {reply}")).unwrap_or_default();
            say(format_args!("bestmove {}{ponder}", analysis.best_move));
        })?;
        Ok(Self { reporter, time, thread })
    }

    pub fn stop(&self) {
        self.reporter.stopwatch.stop();
        self.thread.thread().unpark();
    }

    /// The move that was pondered on has been played.
    pub fn start_clock(&self) {
        self.reporter.stopwatch.allow(self.time);
        self.thread.thread().unpark();
    }

    /// Stops a search that would never end by itself.
    pub fn wait(self) {
        if self.reporter.stopwatch.is_open_ended() {
            self.stop();
        }
        if self.thread.join().is_err() {
            say(no_move(self.reporter.protocol));
        }
    }
}

pub fn no_move(protocol: Protocol) -> &'static str {
    if protocol == Protocol::Uci { "bestmove (none)" } else { "nobestmove" }
}

struct Reporter {
    stopwatch: Stopwatch,
    protocol: Protocol,
}

impl Monitor for Reporter {
    fn interruption(&self) -> Option<Stop> {
        self.stopwatch.interruption()
    }

    fn report(&self, analysis: &dyn Fn() -> Analysis) {
        let (analysis, elapsed) = (analysis(), self.stopwatch.elapsed());
        let (depth, nodes) = (analysis.depth.unwrap_or(1), analysis.nodes.or(analysis.iterations).unwrap_or(0));
        let (time, speed) = (elapsed.as_millis(), (nodes as f64 / elapsed.as_secs_f64()) as u64);
        for (rank, candidate) in (1..).zip(&analysis.candidates) {
            let (points, pv) = (candidate.score.points, candidate.pv.join(" "));
            if self.protocol == Protocol::Uci {
                let score = candidate
                    .score
                    .mate
                    .map_or(format!("cp {points}"), |plies| format!("mate {}", (plies + plies.signum()) / 2));
                say(format_args!(
                    "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {pv}"
                ));
            } else {
                let score = candidate
                    .score
                    .mate
                    .map_or(points.clamp(-9_000, 9_000), |plies| plies.signum() * UCCI_MATE - plies);
                say(format_args!("info time {time} nodes {nodes}\ninfo depth {depth} score {score} pv {pv}"));
            }
        }
    }
}
