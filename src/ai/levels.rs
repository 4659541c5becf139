//! The ladder of levels. They are set by work, not time, so a busy server plays as well as an idle one.

pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    /// Each move's worth is misjudged by up to this much, in units of the game's scale.
    pub noise: f64,
}

pub const LEVELS: [Level; 8] = [
    Level { work: 150, noise: 0.9 },
    Level { work: 1_500, noise: 0.45 },
    Level { work: 12_000, noise: 0.18 },
    Level { work: 100_000, noise: 0.05 },
    Level { work: 250_000, noise: 0.03 },
    Level { work: 600_000, noise: 0.02 },
    Level { work: 1_500_000, noise: 0.01 },
    Level { work: 4_000_000, noise: 0.0 },
];

pub const SEAT_DEFAULT: i64 = 4;
pub const ANALYSIS_WORK: u64 = 500_000;
