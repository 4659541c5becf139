//! The searches that the two-sided open games share.

mod alphabeta;
mod capabilities;
mod mcts;
mod one_ply;
mod parameters;
pub mod root;
pub mod score;
mod searchable;
pub mod threat_space;
mod transposition_table;

#[cfg(feature = "train")]
pub use self::alphabeta::self_play;
pub use self::capabilities::{MultiStoneTurns, NullMove, QuickRollouts, ThreatSearch, Without};
pub use self::one_ply::by_evaluation;
pub use self::parameters::SearchParameters;
pub use self::searchable::{Coverage, End, Scored, Searchable};
pub use self::transposition_table::TranspositionTable;
pub use super::Tunables;
use super::{Algorithm, Analysis, Generator, Monitor, Plan};

pub struct Context<'a> {
    pub plan: &'a Plan,
    /// What the pool granted, which may be fewer than the plan asks for.
    pub threads: usize,
    pub monitor: &'a dyn Monitor,
    pub rng: Generator,
}

/// Every legal move, with the worth that the `heuristic` player gives it.
type OnePly<S> = fn(&mut S) -> Vec<Scored<<S as Searchable>::Move>>;

pub fn run<S: Searchable>(state: S, context: Context, table: &mut TranspositionTable, one_ply: OnePly<S>) -> Analysis {
    match context.plan.algorithm {
        Algorithm::Auto | Algorithm::AlphaBeta => alphabeta::run(state, context, table),
        Algorithm::Mcts | Algorithm::Ismcts => mcts::run(state, context),
        Algorithm::Heuristic => one_ply::heuristic(state, context, one_ply),
        Algorithm::Random => one_ply::random(state, context),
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
