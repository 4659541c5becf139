//! Rating solvers. A puzzle is an opponent whose own rating stays as it is.

use super::{Glicko, Rating};
use crate::session::Timestamp;

/// A puzzle's rating is only a guess.
const DEVIATION: f64 = 150.0;

/// A player's first try at a puzzle.
#[derive(Debug, Clone, PartialEq)]
pub struct PuzzleResult {
    pub game: String,
    pub puzzle: String,
    pub solved: bool,
    pub at: Timestamp,
}

/// The name that a game's puzzle rating has among a player's ratings.
pub fn puzzle_pool(game: &str) -> String {
    format!("{game}_puzzles")
}

impl Rating {
    pub fn after_puzzle(self, rating: u16, result: &PuzzleResult) -> Self {
        let puzzle = Glicko { rating: rating.into(), deviation: DEVIATION, volatility: 0.0 };
        let glicko = self.as_of(result.at).after_game(puzzle, result.solved.into());
        Self { glicko, games: self.games + 1, played_at: result.at.max(self.played_at) }
    }
}
