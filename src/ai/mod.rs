//! What is good: budgets and levels, the shared searches, and each game's engine.

mod analysis;
mod connect6;
mod engines;
mod fitted;
mod gomoku;
mod junqi;
mod levels;
mod morris;
mod plan;
mod search;
mod settings;
mod stopwatch;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod xiangqi;

pub use analysis::{Analysis, Beliefs, Stop};
#[cfg(test)]
pub use analysis::{Candidate, Score};
pub use engines::{Profile, Task, deal_layout};
pub use levels::LEVEL_COUNT;
pub use morris::endgames;
pub use plan::{Algorithm, Plan, Purpose};
pub use search::{Monitor, Table};
pub use settings::{AiSettings, Budget, Params};
pub use stopwatch::Stopwatch;

/// For threads that search: deep searches recurse far.
pub const STACK_SIZE: usize = 8 << 20;

/// Named, so that a seed means the same in every release.
type Generator = rand_xoshiro::Xoshiro256PlusPlus;
