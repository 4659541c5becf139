//! Drives `study/`: its searches go through the pool like any analysis, and its results into the store.

mod puzzles;
mod reviews;

pub use self::puzzles::{PuzzleQuery, PuzzleRating};
pub use self::reviews::Progress;
