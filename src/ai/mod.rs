//! What is good: budgets and levels, the shared searches, and a folder for each game's engine.

mod connect6;
mod gomoku;
mod junqi;
mod morris;
mod xiangqi;

mod analysis;
pub mod book;
mod engine;
mod features;
mod levels;
mod monitor;
pub mod nnue;
mod plan;
mod profile;
mod registry;
pub mod search;
mod settings;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod training;
mod tunables;
pub mod weights;

pub use analysis::{Algorithm, Analysis, Beliefs, Candidate, Score, Stop};
pub use engine::Theme;
pub use junqi::{deal_layout, draw_layout};
#[cfg(feature = "train")]
pub use levels::Level;
pub use levels::TOP_LEVEL;
pub use monitor::{Monitor, Stopwatch};
pub use morris::tablebase;
pub use plan::{Plan, Purpose};
pub use profile::Profile;
#[cfg(feature = "train")]
pub use registry::train;
pub use registry::{Task, check_weights, warm_up};
pub use search::TranspositionTable;
pub use settings::{AiSettings, Budget, Params};
pub use tunables::Tunables;

/// For threads that search: deep searches recurse far.
pub const STACK_SIZE: usize = 8 << 20;

/// Named, so that a seed means the same in every release.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;
