//! Where engines are measured and improved.

pub mod arena;
