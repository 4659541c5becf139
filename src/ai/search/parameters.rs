//! Search parameters: each game's settings for the shared searches.

pub struct SearchParameters {
    /// The lead in points that is worth a value of about 0.76.
    pub scale: f64,
    /// The most that a quiet move is expected to gain for each ply of depth left.
    pub futility_margin: i32,
    /// How many moves a node just above the horizon tries.
    pub late_moves: i32,
    /// A threat with no more answers than this costs no depth.
    pub forced_replies: usize,
    pub breadth: Breadth,
    /// A long look for a forced win takes one part in this many of the nodes so far.
    pub threat_search_share: u64,
    /// The lead in move score that makes a move e times as likely.
    pub policy_temperature: f32,
    pub rollout_depth: u32,
    /// How many nodes take about a tenth of a millisecond, at most.
    pub poll_interval: u64,
}

/// How much alpha-beta cares for moves that look unlikely.
pub struct Breadth {
    /// The moves tried grow by this many quarters of the depth squared.
    pub growth: i32,
    /// While every move has lost, this many times as many are tried.
    pub persistence: usize,
    /// Divides the reduction for coming late in the order.
    pub patience: f32,
    /// The 256ths of a ply that a move loses for each factor of e that it is less likely than the likeliest.
    pub trust_in_policy: i32,
    /// Brings a history to the scale of move scores.
    pub history_divisor: i32,
    /// Whether late moves keep a ply of depth, threats are reduced less, a lone good move is extended, and a search for a
    /// quicker win tries every move.
    pub is_thorough: bool,
}

impl Breadth {
    /// For games of moving pieces, where a poor-looking move is often the best.
    pub const BROAD: Self =
        Self { growth: 6, persistence: 3, patience: 2.4, trust_in_policy: 0, history_divisor: 48, is_thorough: true };

    /// For games of stones, where most of the many moves do nothing.
    pub const NARROW: Self = Self {
        growth: 1,
        persistence: 2,
        patience: 1.8,
        trust_in_policy: 200,
        history_divisor: 200,
        is_thorough: false,
    };
}
