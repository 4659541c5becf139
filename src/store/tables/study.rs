//! Sessions' reviews, and what players made of puzzles.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables, unless_damaged};
use crate::community::PuzzleResult;
use crate::session::PlayerId;
use crate::study::review::Review;

impl Tables<'_> {
    /// A damaged one is as good as none, since it can be made again.
    pub fn review(self, session: Uuid) -> StoreResult<Option<Review>> {
        unless_damaged(self.first("SELECT body FROM reviews WHERE session = $1", &[&session], Row::json))
            .map(Option::flatten)
    }

    pub fn put_review(self, session: Uuid, review: &Review) -> StoreResult<()> {
        let sql = "INSERT INTO reviews VALUES ($1, $2) ON CONFLICT (session) DO UPDATE SET body = $2";
        self.execute(sql, &[&session, &Json(review)])
    }

    pub fn delete_review(self, session: Uuid) -> StoreResult<()> {
        self.execute("DELETE FROM reviews WHERE session = $1", &[&session])
    }

    pub fn tried_puzzles(self, player: PlayerId, game: &str) -> StoreResult<Vec<String>> {
        self.all("SELECT puzzle FROM puzzle_results WHERE player = $1 AND game = $2", &[&player, &game], Row::take)
    }

    /// Returns whether it is the player's first at that puzzle.
    pub fn add_puzzle_result(self, player: PlayerId, result: &PuzzleResult) -> StoreResult<bool> {
        let PuzzleResult { game, puzzle, solved, at } = result;
        let sql = "INSERT INTO puzzle_results VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING at";
        self.exists(sql, &[&player, game, puzzle, solved, at])
    }
}
