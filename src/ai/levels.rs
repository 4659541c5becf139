//! The ladders of levels. They are set by work, not time, so a busy server plays as well as an idle one.

pub struct Level {
    /// Divided by a game's cost of a node or an iteration; one unit is about a microsecond.
    pub work: u64,
    /// A natural-looking move is overrated by up to this much of the game's scale. Junqi's ladder differs.
    pub noise: f64,
    /// The plies of the longest win by unbroken threats that it notices.
    pub sight: i32,
}

const fn level(work: u64, noise: f64) -> Level {
    Level { work, noise, sight: i32::MAX }
}

impl Level {
    const fn seeing(self, sight: i32) -> Self {
        Self { sight, ..self }
    }
}

pub const LEVEL_COUNT: usize = 8;
pub type Ladder = [Level; LEVEL_COUNT];

pub const XIANGQI_LADDER: Ladder = [
    level(100, 1.6),
    level(1_000, 1.0),
    level(9_000, 0.65),
    level(100_000, 0.42),
    level(150_000, 0.3),
    level(240_000, 0.19),
    level(450_000, 0.1),
    // Only enough noise to choose among equal moves, so that games vary.
    level(1_100_000, 0.015),
];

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

/// Its games go to whoever first sees a chain of double threats, so sight sets the levels apart more than work does.
pub const CONNECT6_LADDER: Ladder = [
    level(100, 1.6).seeing(0),
    level(1_500, 0.9).seeing(0),
    level(5_000, 0.6).seeing(6),
    level(14_000, 0.42).seeing(10),
    level(36_000, 0.3).seeing(18),
    level(90_000, 0.2).seeing(26),
    level(250_000, 0.12).seeing(38),
    level(1_000_000, 0.015),
];

/// Luck hides small differences in Junqi, so its steps are larger. Noise is the mean slip in a move's promise.
///
/// It works less, since three seats may think before a person moves again.
pub const JUNQI_LADDER: Ladder = [
    level(50, 4.4),
    level(400, 3.15),
    level(800, 2.45),
    level(1_600, 1.9),
    level(3_600, 1.5),
    level(9_200, 1.15),
    level(40_000, 0.7),
    level(200_000, 0.0),
];

pub const SEAT_DEFAULT: i64 = 4;
/// With neither a level nor a budget.
pub const SEAT_WORK: u64 = 100_000;
pub const ANALYSIS_WORK: u64 = 500_000;
