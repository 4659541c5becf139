//! Bodies that give a position, or ask about one.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Problem, within};
use crate::ai::AiSettings;
use crate::rules::{InvalidPosition, Options, Referee, RuleError, Setup, Spec};
use crate::service::Question;

/// A list of moves, or all of them in one string.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected a list of moves, or one string of them")]
pub enum Moves {
    List(Vec<String>),
    Text(String),
}

/// A start position (the usual one when absent) and moves played from it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": ["h2e2", "h9g7"]})))]
pub struct SetupRequest {
    pub variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    pub options: Option<Options>,
    pub position: Option<String>,
    pub moves: Option<Moves>,
}

/// A query has only text, so `19` and `true` are read as JSON would have them.
pub fn options_of_query(fields: impl IntoIterator<Item = (String, String)>) -> Options {
    fields.into_iter().map(|(name, text)| (name, serde_json::from_str(&text).unwrap_or(text.into()))).collect()
}

impl SetupRequest {
    pub fn referee(self, spec: &'static Spec) -> Result<Referee, RuleError> {
        let moves = match self.moves {
            Some(Moves::List(moves)) => moves,
            Some(Moves::Text(text)) => vec![text],
            None => Vec::new(),
        };
        Referee::new(
            spec,
            &Setup { variant: self.variant, options: self.options.unwrap_or_default(), position: self.position, moves },
        )
    }

    /// Outside a session nobody can send a layout, so the pieces must all be there.
    pub fn arranged_referee(self, spec: &'static Spec) -> Result<Referee, RuleError> {
        let missing = || RuleError::position(InvalidPosition::NoUsualStart { game: spec.id });
        Some(self.referee(spec)?).filter(|referee| referee.layouts_due().is_empty()).ok_or_else(missing)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"ai": {"budget": {"time_ms": 200}}, "candidates": 3})))]
pub struct HintRequest {
    ai: Option<AiSettings>,
    /// How many moves to return, best first.
    #[schema(minimum = 1, default = 1)]
    candidates: Option<i64>,
}

impl HintRequest {
    pub fn question(self) -> Result<Question, Problem> {
        let candidates =
            within("candidates", self.candidates, 1..=i64::MAX)?.map_or(1, |count| count.min(u16::MAX.into()) as usize);
        Ok(Question { settings: self.ai.unwrap_or_default(), candidates })
    }
}

/// A setup, and how to think about it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": ["h2e2"], "ai": {"budget": {"depth": 6}}, "candidates": 3})))]
pub struct AnalysisRequest {
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    position: Option<String>,
    moves: Option<Moves>,
    ai: Option<AiSettings>,
    /// How many moves to return, best first.
    #[schema(minimum = 1, default = 1)]
    candidates: Option<i64>,
}

impl AnalysisRequest {
    pub fn split(self) -> (SetupRequest, HintRequest) {
        let Self { variant, options, position, moves, ai, candidates } = self;
        (SetupRequest { variant, options, position, moves }, HintRequest { ai, candidates })
    }
}
