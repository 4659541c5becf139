//! Determinization: whole worlds drawn from a belief, for the search to play in.

pub mod information_set;
pub mod reading;
pub mod sampler;
mod solver;
