//! What a search reports.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Algorithm {
    /// The game's strongest.
    Auto,
    AlphaBeta,
    Mcts,
    Ismcts,
    Heuristic,
    Random,
}

/// The AI's opinion of a position. Scores are for the side to move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "best_move": "h2e2", "score": {"value": 0.08, "points": 31, "mate": null}, "pv": ["h2e2", "h9g7"],
    "candidates": [{"move": "h2e2", "score": {"value": 0.08, "points": 31, "mate": null}, "pv": ["h2e2", "h9g7"], "visits": null}],
    "algorithm": "alphabeta", "depth": 14, "nodes": 912345, "iterations": null, "time_ms": 402, "stopped_by": "depth"
})))]
pub struct Analysis {
    pub best_move: String,
    pub score: Score,
    /// The expected line. It starts with the whole of the mover's turn.
    pub pv: Vec<String>,
    /// `best_move` in the notation that `?notation=` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_best_move: Option<String>,
    /// `pv` in that notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_pv: Option<Vec<String>>,
    /// Best first.
    pub candidates: Vec<Candidate>,
    pub algorithm: Algorithm,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub iterations: Option<u64>,
    pub time_ms: u64,
    pub stopped_by: Stop,
    /// Junqi only: for each hidden piece's station, the probability of each kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, HashMap<String, f64>>>)]
    pub beliefs: Option<Beliefs>,
    /// Junqi only: how each seat has played so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, Style>>)]
    pub styles: Option<IndexMap<String, Style>>,
}

/// Each is an estimate from 0 to 1. It starts at a usual value, and moves as the seat shows more.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Style {
    /// The share of its chances to attack that it takes.
    pub boldness: f32,
    /// Of its pieces that step up to a proven winner, the share that are colonels or weaker.
    pub bluffing: f32,
}

pub type Beliefs = IndexMap<String, IndexMap<String, f64>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Candidate {
    #[serde(rename = "move")]
    pub first_move: String,
    pub score: Score,
    pub pv: Vec<String>,
    /// `move` in the notation that `?notation=` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_move: Option<String>,
    /// `pv` in that notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_pv: Option<Vec<String>>,
    /// Tree searches only.
    pub visits: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Score {
    /// From -1 (lost) to 1 (won).
    pub value: f64,
    /// In the evaluation's own unit.
    pub points: i32,
    /// Plies to a proven win; negative for a loss.
    pub mate: Option<i32>,
    /// The result of perfect play, where tables know it. They know no draw rules, so only a `mate` is sure to be won in
    /// time. Morris only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<GameValue>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GameValue {
    Loss,
    Draw,
    Win,
}

/// Why a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Depth,
    Nodes,
    Iterations,
    Time,
    /// More work could not change the answer.
    Complete,
    Cancelled,
}

impl Candidate {
    pub fn new(pv: Vec<String>, score: Score, visits: Option<u32>) -> Self {
        Self { first_move: pv[0].clone(), score, pv, notated_move: None, notated_pv: None, visits }
    }
}

impl Score {
    /// `scale` is the lead in points that is worth a value of about 0.76.
    pub fn from_points(points: i32, scale: f64) -> Self {
        Self { value: rounded((f64::from(points) / scale).tanh()), points, mate: None, exact: None }
    }

    pub fn from_value(value: f64, scale: f64) -> Self {
        let points = (value.clamp(-0.999, 0.999).atanh() * scale).round() as i32;
        Self { value: rounded(value), points, mate: None, exact: None }
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

impl Analysis {
    /// `candidates` must not be empty.
    pub fn new(algorithm: Algorithm, candidates: Vec<Candidate>, stopped_by: Stop) -> Self {
        let Candidate { first_move: best_move, score, pv, .. } = candidates[0].clone();
        Self {
            best_move,
            score,
            pv,
            notated_best_move: None,
            notated_pv: None,
            candidates,
            algorithm,
            depth: None,
            nodes: None,
            iterations: None,
            time_ms: 0,
            stopped_by,
            beliefs: None,
            styles: None,
        }
    }

    /// An answer that took no search.
    pub fn unsearched(algorithm: Algorithm, candidates: Vec<Candidate>) -> Self {
        Self { depth: Some(0), nodes: Some(0), ..Self::new(algorithm, candidates, Stop::Complete) }
    }
}
