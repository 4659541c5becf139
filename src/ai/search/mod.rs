//! The searches that the two-sided open games share.

mod alphabeta;
mod capabilities;
mod mcts;
mod one_ply;
mod parameters;
pub mod proof_number;
mod quiet_line;
pub mod root;
pub mod score;
mod searchable;
mod shortlist;
pub mod threat_space;
mod transposition_table;

use rand::RngExt;

#[cfg(feature = "train")]
pub use self::alphabeta::self_play;
pub use self::capabilities::{ForcedWin, MultiStoneTurns, NullMove, QuickRollouts, Solvable, ThreatSearch, Without};
pub use self::one_ply::by_evaluation;
pub use self::parameters::SearchParameters;
pub use self::quiet_line::quiet_line;
pub use self::searchable::{Coverage, End, Scored, Searchable};
pub use self::transposition_table::TranspositionTable;
pub use super::Tunables;
use super::{Algorithm, Analysis, Generator, Monitor, Plan, Purpose};

pub struct Context<'a> {
    pub plan: &'a Plan,
    /// What the pool granted, which may be fewer than the plan asks for.
    pub threads: usize,
    pub monitor: &'a dyn Monitor,
    pub rng: Generator,
}

impl Context<'_> {
    /// Draws whether this move is made on impulse.
    pub fn has_lapse(&mut self) -> bool {
        let share = self.plan.handicap.lapses;
        share > 0.0 && self.plan.candidates() == 1 && self.rng.random::<f32>() < share
    }
}

/// Every legal move, with the worth that the `heuristic` player gives it.
type OnePly<S> = fn(&mut S) -> Vec<Scored<<S as Searchable>::Move>>;

pub fn run<S: Searchable>(
    mut state: S,
    mut context: Context,
    table: &mut TranspositionTable,
    one_ply: OnePly<S>,
) -> Analysis {
    let plan = context.plan;
    if plan.algorithm == Algorithm::Random {
        return one_ply::random(state, context);
    } else if let Some(mv) = shortlist::lapse(&mut state, &mut context) {
        return one_ply::unsearched(state, mv, plan);
    } else if plan.algorithm == Algorithm::Heuristic {
        return one_ply::heuristic(state, context, one_ply);
    }
    let moves = shortlist::draw(&mut state, &mut context).unwrap_or_else(|| root::moves(&mut state, &mut context));
    match root::only_move(&moves.0).filter(|_| plan.purpose == Purpose::Play) {
        Some(mv) => one_ply::unsearched(state, mv, plan),
        None if plan.algorithm == Algorithm::AlphaBeta => alphabeta::run(state, moves, context, table),
        None => mcts::run(state, moves, context),
    }
}

/// Turns move scores into probabilities; a lead of one `temperature` is worth a factor of e.
pub fn softmax(scores: impl Iterator<Item = f32> + Clone, temperature: f32) -> impl Iterator<Item = f32> {
    /// Keeps every move in play, however poor it looks.
    const FLOOR: f32 = 0.01;
    let best = scores.clone().fold(f32::MIN, f32::max);
    let weights = scores.map(move |score| ((score - best) / temperature).exp() + FLOOR);
    let total: f32 = weights.clone().sum();
    weights.map(move |weight| weight / total)
}
