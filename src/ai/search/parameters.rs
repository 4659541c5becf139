//! Search parameters: each game's settings for the shared searches.

use crate::ai::Tunables;

pub struct SearchParameters {
    /// The lead in points that is worth a value of about 0.76.
    pub scale: f64,
    /// A threat with no more answers than this costs no depth.
    pub forced_replies: usize,
    /// Whether late moves keep a ply of depth, threats are reduced less, a lone good move is extended, and a search for a
    /// quicker win tries every move.
    pub is_thorough: bool,
    /// A long look for a forced win takes one part in this many of the nodes so far.
    pub threat_search_share: u64,
    /// The lead in move score that makes a move e times as likely.
    pub policy_temperature: f32,
    pub rollout_depth: u32,
    /// The plies of quiescence search that end a greedy rollout. With none, it plays answers to threats instead.
    pub leaf_quiescence: u32,
    /// How many nodes take about a tenth of a millisecond, at most.
    pub poll_interval: u64,
    pub tunables: Tunables,
}
