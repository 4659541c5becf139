//! The fixed ratings of the AI's levels, which anchor everyone else's.

use super::Glicko;

/// From level 0, with level 4 put at 1500. `docs/performance.md` has the matches and the method.
const RATINGS: [(&str, [i32; 9]); 5] = [
    ("xiangqi", [-470, 330, 560, 1050, 1500, 1720, 1860, 2120, 2620]),
    ("gomoku", [300, 950, 1180, 1310, 1500, 1710, 1930, 2140, 2460]),
    ("connect6", [480, 1150, 1240, 1400, 1500, 1850, 1950, 2040, 2320]),
    ("morris", [-150, 650, 1030, 1290, 1500, 1610, 1850, 1920, 1980]),
    ("junqi", [960, 1180, 1330, 1410, 1500, 1550, 1600, 1690, 1830]),
];
/// About the error of a step that was measured over 100 games.
const DEVIATION: f64 = 60.0;

/// Each level with its rating.
pub fn rated_levels(game: &str) -> impl Iterator<Item = (u8, i32)> {
    RATINGS.iter().filter(move |(id, _)| *id == game).flat_map(|(_, ratings)| (0..).zip(*ratings))
}

pub fn rating_of_level(game: &str, level: u8) -> Glicko {
    let fixed = |(_, rating)| Glicko { rating: f64::from(rating), deviation: DEVIATION, volatility: 0.0 };
    rated_levels(game).find(|(rung, _)| *rung == level).map_or(Glicko::NEWCOMER, fixed)
}

/// The level nearest to `rating`.
pub fn level_for(game: &str, rating: i32) -> u8 {
    rated_levels(game).min_by_key(|(_, fixed)| fixed.abs_diff(rating)).map_or(1, |(level, _)| level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_of_every_game_has_a_rating_above_the_one_below() {
        for spec in crate::rules::GAMES {
            let ratings: Vec<_> = rated_levels(spec.id).map(|(_, rating)| rating).collect();
            assert_eq!(ratings.len(), crate::ai::TOP_LEVEL + 1, "{}", spec.id);
            assert!(
                ratings.is_sorted() && rated_levels(spec.id).all(|(level, rating)| level_for(spec.id, rating) == level)
            );
        }
    }
}
