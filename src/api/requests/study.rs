//! Bodies that ask for a review, or try a puzzle.

use serde::Deserialize;
use utoipa::ToSchema;

use super::setup::{Moves, SetupRequest};
use super::{BadField, Code, Problem, checked_word, within};
use crate::rules::{Options, Spec};
use crate::study::review::{MAX_EFFORT, Reviewer};

/// Far more than any line has.
const MOST_TURNS: usize = 100;

/// A game, as a setup.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": ["h2e2", "h9g7", "e2e6"]})))]
pub struct ReviewRequest {
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    position: Option<String>,
    moves: Option<Moves>,
    /// This many times the usual work.
    #[schema(minimum = 1, maximum = 10, default = 1)]
    effort: Option<i64>,
}

impl ReviewRequest {
    pub fn reviewer(self, spec: &'static Spec) -> Result<Reviewer, Problem> {
        let Self { variant, options, position, moves, effort } = self;
        let effort = within("effort", effort, 1..=MAX_EFFORT)?.unwrap_or(1);
        Ok(Reviewer::new(&SetupRequest { variant, options, position, moves }.arranged_referee(spec)?, 0, effort)?)
    }
}

/// A puzzle, and all of the solver's turns so far.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"id": "5f3a91c2", "moves": ["h8"]})))]
pub struct AttemptRequest {
    pub id: Option<String>,
    /// In place of `id`: that of one of a review's `puzzles`, which takes one turn.
    pub setup: Option<SetupRequest>,
    /// Without the replies. A turn of two stones is one entry.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Asks for the solution, which counts as a failure.
    pub give_up: Option<bool>,
}

impl AttemptRequest {
    pub fn check(self) -> Result<Self, Problem> {
        let limit = if self.setup.is_some() { 1 } else { MOST_TURNS };
        if self.id.is_some() == self.setup.is_some() {
            return Err(Problem::malformed(BadField::PuzzleOrSetup));
        } else if self.moves.len() > limit {
            return Err(Problem::out_of_range(BadField::AttemptTooLong { limit }));
        }
        let moves = self.moves.iter().map(|text| checked_word("move", Code::UnreadableMove, text));
        Ok(Self { moves: moves.collect::<Result<_, _>>()?, ..self })
    }
}
