//! Where engines are measured and improved: the arena, self-play and the trainer, and the tuner.

pub mod arena;
pub mod openings;
#[cfg(feature = "train")]
mod spsa;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "train")]
pub mod tune;
