//! What is good: budgets and levels, the shared searches, each game's engine, and the worker pool.

mod analysis;
mod connect6;
mod engines;
mod gomoku;
mod junqi;
mod levels;
mod morris;
mod plan;
pub mod pool;
mod search;
mod settings;
#[cfg(test)]
mod tests;
mod xiangqi;

pub use analysis::{Analysis, Stop};
pub use engines::{Profile, Task, deal_layout};
pub use levels::LEVELS;
pub use plan::{Algorithm, Plan, Purpose};
pub use search::{Monitor, Table};
pub use settings::{AiSettings, Budget, Params};

/// Named, so that a seed means the same in every release.
type Generator = rand_xoshiro::Xoshiro256PlusPlus;
