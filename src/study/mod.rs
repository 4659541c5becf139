//! Learning from games: reviews, puzzles and the opening explorer. Nothing here knows a runtime or a clock.

pub mod explorer;
mod library;
pub mod puzzles;
pub mod review;

pub use self::library::Library;
