//! Belief: what each hidden piece could be, and how likely each kind is.

pub mod conduct;
pub mod deduction;
pub mod history;
pub mod layouts;
pub mod odds;
pub mod reputation;
pub mod style;
