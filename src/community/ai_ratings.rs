//! The fixed ratings of the AI's levels, which anchor everyone else's.

use super::Glicko;

/// Level 4 is put at 1500. Each step from there is 400 · log₁₀(p / (1 − p)), where p is a level's score against the one
/// below in `docs/performance.md`. Morris's level 8 is placed against level 6. Junqi's steps are halved, since its
/// ladder was played by teams of two, whose ratings add up.
const RATINGS: [(&str, [i32; 8]); 5] = [
    ("xiangqi", [290, 650, 1050, 1500, 1690, 1910, 2200, 2470]),
    ("gomoku", [870, 1110, 1290, 1500, 1740, 1950, 2170, 2410]),
    ("connect6", [660, 920, 1180, 1500, 1790, 1940, 2120, 2240]),
    ("morris", [690, 1090, 1320, 1500, 1650, 1810, 1910, 1940]),
    ("junqi", [1170, 1290, 1390, 1500, 1570, 1630, 1730, 1780]),
];
/// About the error of a step that was measured over 100 games.
const DEVIATION: f64 = 60.0;

/// Each level with its rating.
fn ladder(game: &str) -> impl Iterator<Item = (u8, i32)> {
    RATINGS.iter().filter(move |(id, _)| *id == game).flat_map(|(_, ratings)| (1..).zip(*ratings))
}

pub fn rating_of_level(game: &str, level: u8) -> Glicko {
    let fixed = |(_, rating)| Glicko { rating: f64::from(rating), deviation: DEVIATION, volatility: 0.0 };
    ladder(game).find(|(rung, _)| *rung == level).map_or(Glicko::NEWCOMER, fixed)
}

/// The level nearest to `rating`.
pub fn level_for(game: &str, rating: i32) -> u8 {
    ladder(game).min_by_key(|(_, fixed)| fixed.abs_diff(rating)).map_or(1, |(level, _)| level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_of_every_game_has_a_rating_above_the_one_below() {
        for spec in crate::rules::GAMES {
            let ratings: Vec<_> = ladder(spec.id).map(|(_, rating)| rating).collect();
            assert_eq!(ratings.len(), crate::ai::LEVEL_COUNT, "{}", spec.id);
            assert!(ratings.is_sorted() && ladder(spec.id).all(|(level, rating)| level_for(spec.id, rating) == level));
        }
    }
}
