//! Alpha-beta by iterative deepening, with aspiration windows and MultiPV at the root. Extra threads help by filling the
//! shared transposition table (Lazy SMP).

mod forced_wins;
mod mate_search;
mod move_ordering;
mod null_move;
mod pruning;
mod pvs;
mod quiescence;
mod reductions;
mod searcher;
#[cfg(feature = "train")]
mod self_play;
mod singular;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use self::mate_search::MateSearch;
use self::searcher::{Searcher, Shared};
#[cfg(feature = "train")]
pub use self::self_play::self_play;
use super::root::{self, RootMove};
use super::score::{self, DECISIVE, INFINITE, PROVEN};
use super::{Context, Coverage, MultiStoneTurns, Searchable, TranspositionTable};
use crate::ai::analysis::Candidate;
use crate::ai::{Algorithm, Analysis, Stop};

const MAX_DEPTH: u32 = 100;
/// A depth budget up to this is searched with no pruning, so it finds every win within it.
const FULL_WIDTH_DEPTH: u32 = 6;

#[derive(Clone)]
struct Line<M> {
    root: RootMove<M>,
    /// `-INFINITE` while it is only known not to be among the best.
    score: i32,
    /// What a mate search proved, which alpha-beta may not see again. Otherwise `-INFINITE`.
    proven: i32,
    pv: Vec<M>,
}

impl<M: Copy> Line<M> {
    fn new(root: RootMove<M>) -> Self {
        Self { score: -INFINITE, proven: -INFINITE, pv: vec![root.mv], root }
    }

    fn biased_score(&self) -> i32 {
        if self.score.abs() >= DECISIVE { self.score } else { self.score + self.root.bias }
    }
}

pub fn run<S: Searchable>(
    state: S,
    (moves, coverage): root::Moves<S>,
    mut context: Context,
    table: &mut TranspositionTable,
) -> Analysis {
    let lines: Vec<_> = moves.into_iter().map(Line::new).collect();
    table.prepare(context.plan.expected_nodes());
    let shared = Shared {
        table,
        monitor: context.monitor,
        node_limit: context.plan.nodes.unwrap_or(u64::MAX),
        tunables: context.plan.tunables.unwrap_or(S::PARAMETERS.tunables),
        sight: context.plan.handicap.sight,
        is_selective: context.plan.depth.is_none_or(|depth| depth > FULL_WIDTH_DEPTH),
        nodes: AtomicU64::new(0),
        finished: AtomicBool::new(false),
    };
    let analysis = std::thread::scope(|scope| {
        for helper in 1..context.threads {
            let (mut searcher, mut lines) = (Searcher::new(state.clone(), &shared), lines.clone());
            // Starting at different depths keeps the threads out of step.
            scope.spawn(move || {
                (2 + helper as u32 % 2..=MAX_DEPTH)
                    .try_for_each(|depth| search_root(&mut searcher, &mut lines, depth, 1))
            });
        }
        let _release_helpers = Finish(&shared.finished);
        deepen(Searcher::new(state, &shared), lines, coverage, &mut context)
    });
    Analysis { nodes: Some(shared.nodes.into_inner()), ..analysis }
}

/// Set on drop, so that helpers stop even if the main thread panics.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn deepen<S: Searchable>(
    mut searcher: Searcher<S>,
    mut lines: Vec<Line<S::Move>>,
    mut coverage: Coverage,
    context: &mut Context,
) -> Analysis {
    let wanted = context.plan.candidates();
    let (mut depth, mut mate_search) = (0, MateSearch::default());
    let stop = loop {
        let (proven, searched) = (lines[0].proven, mate_search.go_on(&mut searcher, &mut lines, context.plan));
        // The next depth looks for a quicker win, which may take long.
        if lines[0].proven > proven {
            report(&mut searcher, &lines, coverage, depth, context);
        }
        if let Err(stop) = searched.and_then(|()| search_root(&mut searcher, &mut lines, depth + 1, wanted)) {
            break stop;
        }
        if lines[0].score <= -PROVEN && coverage == Coverage::Likeliest {
            let known: Vec<_> = lines.iter().map(|line| line.root.clone()).collect();
            lines.extend(root::the_rest(&mut searcher.state, &known, context).into_iter().map(Line::new));
            coverage = Coverage::Sample;
            match search_root(&mut searcher, &mut lines, depth + 1, wanted) {
                Ok(()) => coverage = Coverage::Complete,
                Err(stop) => break stop,
            }
        }
        depth += 1;
        report(&mut searcher, &lines, coverage, depth, context);
        // Pruning can hide a shorter proof for a while, so a proof is trusted only well below the depth reached.
        let is_final = |line: &Line<S::Move>| {
            line.root.settled.is_some()
                || (score::is_proven(line.score) && 2 * score::plies_to_end(line.score) + 2 <= depth as i32)
        };
        let wins_now = lines[0].root.settled.is_some_and(|score| score > 0);
        let is_decided = lines.iter().all(|line| line.root.settled.is_some())
            || (wins_now && wanted == 1)
            || lines.iter().take(wanted).all(|line| line.score != 0 && is_final(line));
        if depth >= context.plan.depth.unwrap_or(MAX_DEPTH) {
            break Stop::Depth;
        } else if is_decided {
            break Stop::Complete;
        }
    };
    searcher.flush_nodes();
    conclude::<S>(&lines, coverage, wanted, depth, stop)
}

fn report<S: Searchable>(
    searcher: &mut Searcher<S>,
    lines: &[Line<S::Move>],
    coverage: Coverage,
    depth: u32,
    context: &Context,
) {
    let (nodes, wanted) = (Some(searcher.flush_nodes()), context.plan.candidates());
    context.monitor.report(&|| Analysis { nodes, ..conclude::<S>(lines, coverage, wanted, depth, Stop::Depth) });
}

fn conclude<S: Searchable>(
    lines: &[Line<S::Move>],
    coverage: Coverage,
    wanted: usize,
    depth: u32,
    stop: Stop,
) -> Analysis {
    let is_loss_unproven = coverage != Coverage::Complete && lines[0].score <= -PROVEN;
    let candidates = root::distinct::<S, _>(lines, wanted, |line| line.root.mv).into_iter().map(|line| {
        let score = score::report(if is_loss_unproven { -DECISIVE } else { line.score }, S::PARAMETERS.scale);
        Candidate::new(line.pv.iter().copied().flat_map(S::write).collect(), score, None)
    });
    Analysis { depth: Some(depth), ..Analysis::new(Algorithm::AlphaBeta, candidates.collect(), stop) }
}

/// Finds a line's exact score if that is above `floor`, through windows that widen from the likeliest score.
///
/// If the search is stopped, the line keeps the best score that it was shown to reach.
fn aspiration_search<S: Searchable>(
    searcher: &mut Searcher<S>,
    line: &mut Line<S::Move>,
    depth: u32,
    floor: i32,
    mut rank: usize,
) -> Result<(), Stop> {
    let (guess, floor) = (std::mem::replace(&mut line.score, line.proven), floor.max(line.proven));
    let mut width = if depth < 4 { 2 * INFINITE } else { searcher.tunables().aspiration_window };
    let (mut alpha, mut beta) = match floor {
        _ if floor > -INFINITE => (floor, floor + 1),
        _ if guess.abs() >= DECISIVE => (-INFINITE, INFINITE),
        _ => (guess - width, guess + width),
    };
    loop {
        (alpha, beta) = (alpha.max(floor), beta.min(INFINITE));
        let (score, pv) = searcher.search_root_move(line.root.mv, depth, (alpha, beta), std::mem::take(&mut rank))?;
        width = if score.abs() >= DECISIVE { 2 * INFINITE } else { (2 * width).min(2 * INFINITE) };
        if score > line.proven {
            (line.score, line.pv) = (score, pv);
        }
        match score {
            _ if score <= alpha && alpha > floor => alpha = score - width,
            _ if score >= beta && beta < INFINITE => beta = score + width,
            _ => return Ok(()),
        }
    }
}

/// Gives exact scores to the best `wanted` lines and puts them first. Depth 1 is never stopped.
fn search_root<S: Searchable>(
    searcher: &mut Searcher<S>,
    lines: &mut Vec<Line<S::Move>>,
    depth: u32,
    wanted: usize,
) -> Result<(), Stop> {
    let mut ranked: Vec<Line<S::Move>> = Vec::with_capacity(lines.len());
    // The scores to beat: the best for each different first move, in order.
    let mut leaders: Vec<(S::Move, i32)> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut line = line.clone();
        let rival = leaders.iter().position(|(mv, _)| S::MultiStoneTurns::start_alike(*mv, line.root.mv));
        let bar = leaders.get(rival.unwrap_or(usize::MAX).min(wanted - 1)).map_or(-INFINITE, |(_, score)| *score);
        let alpha = if bar.abs() >= DECISIVE { bar } else { bar - line.root.bias };
        let searched = match line.root.settled {
            Some(score) if score >= 0 || depth == 1 => {
                line.score = score;
                Ok(())
            }
            _ => aspiration_search(searcher, &mut line, depth, alpha, index.saturating_sub(wanted - 1)),
        };
        match searched {
            Ok(()) if line.score > alpha => {
                line.score = line.root.settled.unwrap_or(line.score);
                rival.map(|rival| leaders.remove(rival));
                leaders.insert(
                    leaders.partition_point(|(_, score)| *score >= line.biased_score()),
                    (line.root.mv, line.biased_score()),
                );
            }
            Ok(()) => line.score = -INFINITE,
            Err(stop) => {
                if wanted == 1 {
                    salvage(lines, ranked, line, alpha);
                }
                return Err(stop);
            }
        }
        ranked.push(line);
    }
    ranked.sort_by_key(|line| Reverse(line.biased_score()));
    *lines = ranked;
    Ok(())
}

/// Keeps what an unfinished depth has shown. `ranked` were searched, and `stopped` was being searched against `alpha`.
fn salvage<M: Copy>(lines: &mut Vec<Line<M>>, mut ranked: Vec<Line<M>>, stopped: Line<M>, alpha: i32) {
    // Pruning may have flattered a move that is known to lose at once.
    let is_better = stopped.score > alpha && !stopped.root.is_lost();
    let is_refuted = (1 - INFINITE..=-DECISIVE).contains(&stopped.score);
    let next = ranked.len() + usize::from(is_refuted);
    ranked.extend((is_refuted || (next > 0 && is_better)).then_some(stopped));
    let best = ranked.into_iter().enumerate().max_by_key(|(index, line)| (line.biased_score(), Reverse(*index)));
    let (index, choice) = match best {
        Some((index, best)) if best.score > -DECISIVE => (index, best),
        // All that were tried lose, but the next may hold. It inherits the last depth's score.
        Some(_) if lines[0].score > -DECISIVE && lines.get(next).is_some_and(|line| !line.root.is_lost()) => {
            (next, Line { score: lines[0].score, ..lines[next].clone() })
        }
        _ => return,
    };
    lines.remove(index);
    lines.insert(0, choice);
}
