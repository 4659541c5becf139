//! Perfect play: the tables say which moves are best, and a search chooses among those.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::oracle::Oracle;
use super::tablebase::Probe;
use super::{Standard, State, UNTIMED_WIN, traps};
use crate::ai::analysis::{Candidate, GameValue, Score};
use crate::ai::search::{self, Context, Searchable, TranspositionTable, score};
use crate::ai::{Algorithm, Analysis, Monitor, Plan, Purpose, Stop};
use crate::rules::morris::{Move, Position};

/// Where the tables reach the end of the game, no choice among equal moves can go wrong, so a short search will do.
const NODES_AMONG_EQUALS: u64 = 15_000;
const DEPTH_AMONG_EQUALS: u32 = 12;

/// `None` unless the tables know every move.
pub fn answer<const IS_VARIANT: bool>(
    state: &State<IS_VARIANT>,
    context: &mut Context,
    table: &mut TranspositionTable,
) -> Option<Analysis> {
    let (plan, probe) = (context.plan, Probe::of_mapped());
    let is_opening_only = state.position.in_hand != [0, 0] && !probe.is_whole();
    // A search can steer round a draw rule, where the tables are quick enough to ask at every node.
    let needs_steering = state.look_up().is_some() && state.settled().is_none();
    if needs_steering || (is_opening_only && plan.is_estimate) {
        return None;
    }
    let mut oracle = Oracle::new(state.clone(), probe, context.monitor);
    let mut moves = oracle.outcomes()?;
    let looks = Some(moves.len() as u64);
    moves.retain(|(mv, _)| plan.allows(|| State::<IS_VARIANT>::write(*mv)));
    moves.shuffle(&mut context.rng);
    moves.sort_by_key(|(mv, score)| Reverse(priority(&state.position, *mv, *score)));
    let best = moves.first()?.1;
    let analysis = if is_opening_only || best == 0 || best.abs() == UNTIMED_WIN {
        let equals = moves.extract_if(.., |(_, score)| *score == best).map(|(mv, _)| mv).collect::<Vec<_>>();
        let mut analysis = if is_opening_only {
            search_among(state, &equals, plan.clone(), context, table)
        } else {
            choose_briefly(&mut oracle, &equals, best == 0, context, table)
        };
        analysis.candidates.iter_mut().for_each(|candidate| confirm(candidate, best));
        analysis
    } else {
        let first = vec![candidate(&mut oracle, moves.remove(0))];
        Analysis { depth: Some(1), nodes: looks, ..Analysis::new(Algorithm::AlphaBeta, first, Stop::Complete) }
    };
    let others = moves.into_iter().map(|outcome| candidate(&mut oracle, outcome));
    let candidates = analysis.candidates.into_iter().chain(others).take(plan.candidates()).collect();
    let Analysis { depth, nodes, stopped_by, .. } = analysis;
    Some(Analysis { depth, nodes, ..Analysis::new(Algorithm::AlphaBeta, candidates, stopped_by) })
}

/// In a win that the no-mill limit may cut short, a removal is worth the plies that it gives back.
fn priority(position: &Position, mv: Move, score: i32) -> i32 {
    let is_pressing = score > 0 && !score::is_proven(score) && mv.removes.is_some();
    score + if is_pressing { position.quiet.into() } else { 0 }
}

fn search_among<const IS_VARIANT: bool>(
    state: &State<IS_VARIANT>,
    moves: &[Move],
    mut plan: Plan,
    context: &Context,
    table: &mut TranspositionTable,
) -> Analysis {
    state.position.for_each_move(|mv| plan.excluded.extend((!moves.contains(&mv)).then(|| mv.to_string())));
    let context = Context { plan: &plan, rng: context.rng.clone(), ..*context };
    search::run(state.clone(), context, table, search::by_evaluation)
}

/// Keeps a search's depths from the caller, to whom their scores would mean nothing.
struct Unheard<'a>(&'a dyn Monitor);

impl Monitor for Unheard<'_> {
    fn interruption(&self) -> Option<Stop> {
        self.0.interruption()
    }
}

/// Ranks draws by a search and their traps, and wins or losses by the search alone.
fn choose_briefly<const IS_VARIANT: bool>(
    oracle: &mut Oracle<IS_VARIANT>,
    equals: &[Move],
    are_draws: bool,
    context: &Context,
    table: &mut TranspositionTable,
) -> Analysis {
    let plan = Plan {
        purpose: Purpose::Analysis { candidates: if are_draws { equals.len() } else { context.plan.candidates() } },
        nodes: Some(context.plan.nodes.unwrap_or(u64::MAX).min(NODES_AMONG_EQUALS)),
        depth: Some(context.plan.depth.unwrap_or(u32::MAX).min(DEPTH_AMONG_EQUALS)),
        ..context.plan.clone()
    };
    let context = Context { threads: 1, monitor: &Unheard(context.monitor), rng: context.rng.clone(), ..*context };
    let mut analysis = search_among(&oracle.state, equals, plan, &context, table);
    if are_draws {
        traps::sort(oracle, &mut analysis.candidates);
    }
    // So short a search may lose the value further along its line.
    analysis.candidates.iter_mut().filter(|it| it.score.mate.is_none()).for_each(|it| it.pv.truncate(1));
    Analysis { stopped_by: Stop::Complete, ..analysis }
}

/// Gives a searched move the score that the tables give it. Only a proof adds to that.
fn confirm(candidate: &mut Candidate, exact: i32) {
    let is_proof = candidate.score.mate.is_some_and(|plies| plies.signum() == exact.signum());
    candidate.score = report(if is_proof { candidate.score.points } else { exact });
}

fn candidate<const IS_VARIANT: bool>(oracle: &mut Oracle<IS_VARIANT>, (mv, score): (Move, i32)) -> Candidate {
    Candidate::new(oracle.line(mv, score).iter().map(Move::to_string).collect(), report(score), None)
}

fn report(score: i32) -> Score {
    let exact = [GameValue::Loss, GameValue::Draw, GameValue::Win][(1 + score.signum()) as usize];
    Score { exact: Some(exact), ..score::report(score, Standard::PARAMETERS.scale) }
}
