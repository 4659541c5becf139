//! NNUE: quantised evaluation networks, efficiently updated move by move.

mod accumulator;
mod cache;
mod network;
mod policy;
pub mod spatial;

pub use self::accumulator::Accumulator;
pub use self::cache::EvaluationCache;
pub use self::network::{Feature, Lanes, Network};
#[cfg(feature = "train")]
pub use self::network::{HIDDEN_UNIT, OUTPUT_UNIT};
pub use self::policy::PolicyNetwork;
