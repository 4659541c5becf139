//! Choosing puzzles, checking attempts at them, and rating their solvers.

use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use serde::Serialize;
use utoipa::ToSchema;

use crate::community::{Principal, PuzzleResult, RatingView, puzzle_pool};
use crate::rules::Spec;
use crate::service::{Service, ServiceResult};
use crate::store::StoreResult;
use crate::study::puzzles::{Attempt, Collection, Difficulty, Puzzle, of_the_day};

const DAY_MS: i64 = 86_400_000;
/// A player gets one of this many that are nearest to its rating.
const NEAREST: usize = 25;

pub struct PuzzleQuery {
    pub theme: Option<&'static str>,
    pub difficulty: Option<Difficulty>,
    pub is_daily: bool,
}

/// A signed-in player's standing at one game's puzzles.
pub struct Solver {
    pub rating: RatingView,
    pub tried: HashSet<String>,
}

/// What an attempt did to its player's rating.
#[derive(Serialize, ToSchema)]
pub struct PuzzleRating {
    #[serde(flatten)]
    pub rating: RatingView,
    /// 0 for a puzzle that the player had tried before.
    pub change: i32,
}

impl Service {
    /// `None` for a caller who is no player, here and below.
    pub async fn puzzle_rating(&self, principal: &Principal, spec: &'static Spec) -> ServiceResult<Option<RatingView>> {
        let Ok(player) = principal.player() else { return Ok(None) };
        Ok(Some(self.store.read(move |tables| tables.rating(player, &puzzle_pool(spec.id))).await?.view(self.now())))
    }

    pub async fn solver(&self, principal: &Principal, spec: &'static Spec) -> ServiceResult<Option<Solver>> {
        let (Ok(player), Some(rating)) = (principal.player(), self.puzzle_rating(principal, spec).await?) else {
            return Ok(None);
        };
        let tried = self.store.read(move |tables| tables.tried_puzzles(player, spec.id)).await?;
        Ok(Some(Solver { rating, tried: tried.into_iter().collect() }))
    }

    /// A player gets one that it has not tried, for as long as there are any.
    pub fn choose_puzzle<'a>(
        &self,
        collection: &'a Collection,
        query: &PuzzleQuery,
        solver: Option<&Solver>,
    ) -> Option<&'a Puzzle> {
        let fits = |puzzle: &&Puzzle| {
            query.theme.is_none_or(|theme| puzzle.themes.iter().any(|own| own == theme))
                && query.difficulty.is_none_or(|difficulty| puzzle.difficulty() == difficulty)
        };
        let mut puzzles = collection.puzzles.iter().filter(fits).collect_vec();
        if query.is_daily {
            return of_the_day(&puzzles, (self.now().0 / DAY_MS) as usize);
        } else if let Some(Solver { rating, tried }) = solver {
            puzzles = puzzles.into_iter().min_set_by_key(|puzzle| tried.contains(&puzzle.id));
            puzzles.sort_by_key(|puzzle| rating.rating.abs_diff(puzzle.rating.into()));
            puzzles.truncate(NEAREST);
        }
        puzzles.choose(&mut rand::rng()).copied()
    }

    /// Gives it the search that it needs, if any.
    pub async fn settle_attempt(&self, principal: &Principal, attempt: &mut Attempt) -> ServiceResult<()> {
        let Some(plan) = attempt.question() else { return Ok(()) };
        self.admit(principal.payer(), principal.key_id(), true).await?;
        let (ticket, search) =
            (self.admit_analysis(principal.client)?, self.search_by(attempt.game.clone().into(), plan));
        Ok(attempt.hear(&self.run_analysis(&ticket, principal.payer(), &search).await?)?)
    }

    pub async fn rate_solver(
        &self,
        principal: &Principal,
        spec: &'static Spec,
        puzzle: &Puzzle,
        solved: bool,
    ) -> ServiceResult<Option<PuzzleRating>> {
        let (Ok(player), app, strength) = (principal.player(), principal.app(), puzzle.rating) else { return Ok(None) };
        let result = PuzzleResult { game: spec.id.into(), puzzle: puzzle.id.clone(), solved, at: self.now() };
        let write = self.store.write(move |tables| {
            let (pool, is_known) = (puzzle_pool(spec.id), tables.player(app, player)?.is_some());
            let before = tables.rating(player, &pool)?;
            if !is_known || !tables.add_puzzle_result(player, &result)? {
                return Ok(PuzzleRating { rating: before.view(result.at), change: 0 });
            }
            let after = before.after_puzzle(strength, &result);
            tables.put_rating(app, player, &pool, after)?;
            StoreResult::Ok(PuzzleRating { rating: after.view(result.at), change: after.points() - before.points() })
        });
        Ok(Some(write.await?))
    }
}
