//! A search that hears commands while it runs, and reports each depth and then its move.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use parking_lot::Mutex;

use super::Dialect;
use super::pace::Pace;
use crate::ai::{Analysis, Monitor, Plan, Stop, Stopwatch};
use crate::engine::input::{Heard, Input, Line};
use crate::engine::protocol::Protocol;
use crate::engine::{Thinker, say};
use crate::rules::Referee;

/// UCCI writes a mate as a score: this much, less the plies to it.
const UCCI_MATE: i32 = 10_000;

/// If it `waits`, the move is held back until `stop` or `ponderhit`.
pub fn run(
    thinker: &mut Thinker,
    referee: &Referee,
    plan: Plan,
    pace: Option<Pace>,
    waits: bool,
    dialect: Dialect,
    input: &mut Input,
) {
    let stopwatch = Stopwatch::start((!waits).then_some(plan.time));
    let search = Search { stopwatch, time: plan.time, pace: pace.map(Mutex::new), dialect, input: Mutex::new(input) };
    let Ok(analysis) = catch_unwind(AssertUnwindSafe(|| thinker.search(referee, plan, &search))) else {
        return say(dialect.no_move());
    };
    search.report(&|| analysis.clone());
    while search.stopwatch.is_open_ended() && search.input.lock().listen(true, |line| search.hear(line)) {}
    let ponder = analysis.pv.get(1).map(|reply| format!(" ponder {}", dialect.write(reply))).unwrap_or_default();
    say(format_args!("bestmove {}{ponder}", dialect.write(&analysis.best_move)));
}

struct Search<'a> {
    stopwatch: Stopwatch,
    /// What it gets once the move that it ponders on has been played.
    time: Duration,
    pace: Option<Mutex<Pace>>,
    dialect: Dialect,
    input: Mutex<&'a mut Input>,
}

impl Search<'_> {
    fn hear(&self, line: &Line) -> Heard {
        match line.command.as_str() {
            "isready" => say("readyok"),
            "stop" => self.stopwatch.stop(),
            "ponderhit" => self.stopwatch.allow(self.time),
            "go" => return Heard::NextSearch,
            "quit" => {
                self.stopwatch.stop();
                return Heard::Postponed;
            }
            "uci" | "ucci" | "ucinewgame" | "position" if self.stopwatch.is_open_ended() => {
                self.stopwatch.stop();
                return Heard::Postponed;
            }
            _ => return Heard::Postponed,
        }
        Heard::Obeyed
    }
}

impl Monitor for Search<'_> {
    fn interruption(&self) -> Option<Stop> {
        if let Some(mut input) = self.input.try_lock() {
            while self.stopwatch.interruption().is_none() && input.listen(false, |line| self.hear(line)) {}
            // Nothing could end it any more.
            if input.is_spent() && self.stopwatch.is_open_ended() {
                self.stopwatch.stop();
            }
        }
        self.stopwatch.interruption()
    }

    fn report(&self, analysis: &dyn Fn() -> Analysis) {
        let (analysis, elapsed) = (analysis(), self.stopwatch.elapsed());
        // Time spent pondering counts too, since it was spent on this position.
        let enough = self.pace.as_ref().map(|pace| pace.lock().after_depth(&analysis.best_move, analysis.score.value));
        if enough.is_some_and(|enough| elapsed >= enough) && !self.stopwatch.is_open_ended() {
            self.stopwatch.stop();
        }
        let (depth, nodes) = (analysis.depth.unwrap_or(1), analysis.nodes.or(analysis.iterations).unwrap_or(0));
        let (time, speed) = (elapsed.as_millis(), (nodes as f64 / elapsed.as_secs_f64()) as u64);
        for (rank, candidate) in (1..).zip(&analysis.candidates) {
            let (points, pv) = (candidate.score.points, self.dialect.write(&candidate.pv.join(" ")));
            if self.dialect.protocol == Protocol::Uci {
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
