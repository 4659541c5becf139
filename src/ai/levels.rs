//! The ladder of levels. They are set by work, not time, so a busy server plays as well as an idle one.

pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    /// A natural-looking move is overrated by up to this much, in units of the game's scale.
    pub noise: f64,
}

pub const LEVELS: [Level; 8] = [
    Level { work: 100, noise: 1.6 },
    Level { work: 1_000, noise: 1.0 },
    Level { work: 9_000, noise: 0.65 },
    Level { work: 100_000, noise: 0.42 },
    Level { work: 150_000, noise: 0.3 },
    Level { work: 240_000, noise: 0.19 },
    Level { work: 450_000, noise: 0.1 },
    // Only enough noise to choose among equal moves, so that games vary.
    Level { work: 1_100_000, noise: 0.015 },
];

pub const SEAT_DEFAULT: i64 = 4;
pub const ANALYSIS_WORK: u64 = 500_000;
