//! The `ai` object as a client sends it. [`Plan`](super::Plan) is its checked form.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How the AI should think. The other fields override the level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AiSettings {
    /// 0 (for a child) to 8 (full strength).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 8)]
    pub level: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<super::Algorithm>)]
    pub algorithm: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    /// With one thread, the same request gives the same answer unless time stops it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u64>)]
    pub seed: Option<serde_json::Number>,
    /// At most this many are drawn from the pool's idle workers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 64)]
    pub threads: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Params>,
    /// Whether to play from the opening book. By default only a seat with a level and no `algorithm` does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<bool>,
    /// Junqi: whether a seat that searches signals by its choice of moves, if its partner is such a seat too. On by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conventions: Option<bool>,
}

/// The first limit reached ends the search.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    /// For `alphabeta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 100)]
    pub depth: Option<i64>,
    /// For `alphabeta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1)]
    pub nodes: Option<i64>,
    /// For `mcts` and `ismcts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1)]
    pub iterations: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1)]
    pub time_ms: Option<i64>,
}

/// For `mcts` and `ismcts`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Params {
    /// `puct` (the default) or `ucb1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 100)]
    pub exploration: Option<f64>,
    /// A node visited n times tries its best `widening` × √n moves; 0 tries them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 100)]
    pub widening: Option<f64>,
    /// `greedy` (the default) or `random`. Random rollouts go to the end unless `rollout_depth` is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout: Option<String>,
    /// Moves played out before a leaf is evaluated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 1000)]
    pub rollout_depth: Option<i64>,
}

impl AiSettings {
    /// A seat that says nothing about its strength plays at the default level.
    pub(super) fn seat_level(&self) -> Option<i64> {
        let says_nothing =
            self.algorithm.is_none() && self.budget.as_ref().is_none_or(|budget| *budget == Budget::default());
        self.level.or(says_nothing.then_some(super::levels::SEAT_DEFAULT))
    }

    /// With the defaults that only a session's seat has.
    pub fn for_seat(self) -> Self {
        Self { book: self.book.or(Some(self.seat_level().is_some() && self.algorithm.is_none())), ..self }
    }

    /// Whether a level or a budget says how long to think.
    pub fn limits_work(&self) -> bool {
        self.level.is_some() || self.budget.as_ref().is_some_and(|budget| *budget != Budget::default())
    }

    /// A seat's settings as everyone may see them: canonical, and without the seed.
    pub fn for_display(&self) -> Self {
        let canonical = |name: &String| name.trim().to_lowercase();
        Self {
            level: self.seat_level(),
            algorithm: self.algorithm.as_ref().map(canonical),
            seed: None,
            params: self.params.clone().map(|params| Params {
                selection: params.selection.as_ref().map(canonical),
                rollout: params.rollout.as_ref().map(canonical),
                ..params
            }),
            ..self.clone()
        }
    }
}
