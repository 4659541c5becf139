//! Where engines are measured and improved.

pub mod arena;
#[cfg(feature = "train")]
pub mod train;
