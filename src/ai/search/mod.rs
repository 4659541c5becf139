//! The searches that the two-sided open games share.

mod alphabeta;
mod mcts;
mod one_ply;
pub mod root;
pub mod score;
mod searchable;
mod style;
mod table;
pub mod threat_space;

#[cfg(feature = "train")]
pub use self::alphabeta::spar;
pub use self::searchable::{Coverage, End, Scored, Searchable};
pub use self::style::{Breadth, Style};
pub use self::table::Table;
use super::{Algorithm, Analysis, Generator, Plan, Stop};

/// A search's only link to the clock and to whoever asked for it.
pub trait Monitor: Sync {
    /// Asked every fraction of a millisecond. May block while more urgent work runs.
    fn interruption(&self) -> Option<Stop>;

    /// Told of each depth that alpha-beta completes.
    fn report(&self, _analysis: &dyn Fn() -> Analysis) {}
}

/// Lets a search run to the end of its work, whatever the time.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn interruption(&self) -> Option<Stop> {
        None
    }
}

pub struct Context<'a> {
    pub plan: &'a Plan,
    /// What the pool granted, which may be fewer than the plan asks for.
    pub threads: usize,
    pub monitor: &'a dyn Monitor,
    pub rng: Generator,
}

pub fn run<S: Searchable>(state: S, context: Context, table: &mut Table) -> Analysis {
    match context.plan.algorithm {
        Algorithm::Auto | Algorithm::AlphaBeta => alphabeta::run(state, context, table),
        Algorithm::Mcts | Algorithm::Ismcts => mcts::run(state, context),
        Algorithm::Heuristic => one_ply::heuristic(state, context),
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
