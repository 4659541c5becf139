//! Levels are set by work, not time, so a busy server plays as well as an idle one. Each game has a ladder of them.

pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    /// A natural-looking move is overrated by up to this much of the game's scale. Junqi's ladder differs.
    pub noise: f64,
    /// The plies of the longest win by unbroken threats that it notices.
    pub sight: i32,
}

pub const fn level(work: u64, noise: f64) -> Level {
    Level { work, noise, sight: i32::MAX }
}

impl Level {
    pub const fn seeing(self, sight: i32) -> Self {
        Self { sight, ..self }
    }
}

pub const LEVEL_COUNT: usize = 8;
pub type Ladder = [Level; LEVEL_COUNT];

/// For games in which more work wins less and less, so that the steps grow towards the top.
pub const STEEP_LADDER: Ladder = [
    level(100, 1.6).seeing(0),
    level(700, 1.1),
    level(2_200, 0.72),
    level(5_500, 0.48),
    level(14_000, 0.34),
    level(38_000, 0.23),
    level(150_000, 0.13),
    level(900_000, 0.015),
];

pub const SEAT_DEFAULT: i64 = 4;
/// With neither a level nor a budget.
pub const SEAT_WORK: u64 = 100_000;
pub const ANALYSIS_WORK: u64 = 500_000;
