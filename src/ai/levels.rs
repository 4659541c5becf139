//! The ladder of levels. They are set by work, not time, so a busy server plays as well as an idle one.

pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    /// A natural-looking move is overrated by up to this much, in units of the game's scale.
    pub noise: f64,
}

pub const LEVEL_COUNT: usize = 8;
pub type Ladder = [Level; LEVEL_COUNT];

pub const XIANGQI_LADDER: Ladder = [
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

/// For games in which a little more work wins little more, so that each step nearly triples it.
pub const STEEP_LADDER: Ladder = [
    Level { work: 100, noise: 1.6 },
    Level { work: 1_000, noise: 1.0 },
    Level { work: 5_000, noise: 0.5 },
    Level { work: 14_000, noise: 0.34 },
    Level { work: 36_000, noise: 0.23 },
    Level { work: 95_000, noise: 0.15 },
    Level { work: 260_000, noise: 0.08 },
    Level { work: 900_000, noise: 0.015 },
];

/// Luck hides small differences in Junqi, so its steps are larger. Noise is in units of a move's promise.
///
/// It works less, since three seats may think before a person moves again.
pub const JUNQI_LADDER: Ladder = [
    Level { work: 40, noise: 3.8 },
    Level { work: 320, noise: 2.2 },
    Level { work: 640, noise: 1.65 },
    Level { work: 1_600, noise: 1.15 },
    Level { work: 4_800, noise: 0.85 },
    Level { work: 16_000, noise: 0.6 },
    Level { work: 64_000, noise: 0.35 },
    Level { work: 320_000, noise: 0.0 },
];

pub const SEAT_DEFAULT: i64 = 4;
/// With neither a level nor a budget.
pub const SEAT_WORK: u64 = 100_000;
pub const ANALYSIS_WORK: u64 = 500_000;
