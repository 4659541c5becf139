//! Glickman's Glicko-2, for games rated one at a time: the deviation grows with idle time, in place of his step 6.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

/// Rating points in a unit of the algorithm's own scale.
const SCALE: f64 = 173.7178;
/// How freely volatility changes.
const TAU: f64 = 0.75;
/// A year without games takes a deviation of 60 to 110, at a volatility of 0.06.
const PERIODS_A_DAY: f64 = 0.21436;
const LEAST_DEVIATION: f64 = 45.0;
const GREATEST_VOLATILITY: f64 = 0.1;
const LOWEST_RATING: f64 = 100.0;
const GREATEST_CHANGE: f64 = 700.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Glicko {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Glicko {
    pub const NEWCOMER: Self = Self { rating: 1500.0, deviation: 500.0, volatility: 0.09 };
    /// A rating is provisional while its deviation is this or more.
    pub const PROVISIONAL: f64 = 110.0;

    pub fn after_idle(self, days: f64) -> Self {
        let growth = SCALE * self.volatility * (PERIODS_A_DAY * days).sqrt();
        Self { deviation: self.deviation.hypot(growth).min(Self::NEWCOMER.deviation), ..self }
    }

    /// `score` is 1 for a win, ½ for a draw and 0 for a loss.
    pub fn after_game(self, rival: Self, score: f64) -> Self {
        let next = self.update(&[(rival, score)], TAU);
        let change = (next.rating - self.rating).clamp(-GREATEST_CHANGE, GREATEST_CHANGE);
        Self {
            rating: (self.rating + change).max(LOWEST_RATING),
            deviation: next.deviation.max(LEAST_DEVIATION),
            volatility: next.volatility.min(GREATEST_VOLATILITY),
        }
    }

    /// Steps 3 to 5, 7 and 8.
    fn update(self, games: &[(Self, f64)], tau: f64) -> Self {
        let (mut information, mut surprise) = (0.0, 0.0);
        for (rival, score) in games {
            let weight = (1.0 + 3.0 * (rival.deviation / SCALE / PI).powi(2)).sqrt().recip();
            let odds = (weight * (self.rating - rival.rating) / SCALE).clamp(-20.0, 20.0).exp();
            let expected = odds / (1.0 + odds);
            information += weight * weight * expected * (1.0 - expected);
            surprise += weight * (score - expected);
        }
        let variance = (self.deviation / SCALE).powi(2);
        let next_variance = (variance.recip() + information).recip();
        Self {
            rating: self.rating + SCALE * next_variance * surprise,
            deviation: SCALE * next_variance.sqrt(),
            volatility: self.next_volatility(variance + information.recip(), surprise / information, tau),
        }
    }

    /// Step 5, by bisection. `spread` is φ² + v, and `improvement` is Δ.
    fn next_volatility(self, spread: f64, improvement: f64, tau: f64) -> f64 {
        let start = 2.0 * self.volatility.ln();
        let slope = |x: f64| {
            let total = spread + x.exp();
            x.exp() * (improvement.powi(2) - total) / (2.0 * total.powi(2)) - (x - start) / tau.powi(2)
        };
        // A root beyond these bounds would be cut to the greatest volatility anyway.
        let (mut low, mut high) = (start - tau, start + tau);
        while high - low > 1e-9 {
            let middle = low.midpoint(high);
            if slope(middle) > 0.0 { low = middle } else { high = middle }
        }
        (low / 2.0).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glicko(rating: f64, deviation: f64) -> Glicko {
        Glicko { rating, deviation, volatility: 0.06 }
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    #[test]
    fn glickmans_own_example_comes_out() {
        let games = [(glicko(1400.0, 30.0), 1.0), (glicko(1550.0, 100.0), 0.0), (glicko(1700.0, 300.0), 0.0)];
        let after = glicko(1500.0, 200.0).after_idle(PERIODS_A_DAY.recip()).update(&games, 0.5);
        assert_near(after.rating, 1464.05, 0.02);
        assert_near(after.deviation, 151.52, 0.01);
        assert_near(after.volatility, 0.059996, 1e-6);
    }

    #[test]
    fn one_game_between_equals_moves_both_alike() {
        let equal = glicko(1500.0, 350.0);
        let [winner, drawer, loser] = [1.0, 0.5, 0.0].map(|score| equal.after_game(equal, score));
        assert_near(winner.rating, 1662.21, 0.01);
        assert_near(loser.rating, 1337.79, 0.01);
        assert_near(drawer.rating, 1500.0, 1e-9);
        assert_near(winner.deviation, 290.2305, 0.001);
    }

    #[test]
    fn idle_time_widens_the_deviation_up_to_a_newcomers() {
        assert_near(glicko(1500.0, 60.0).after_idle(365.0).deviation, 110.0, 0.01);
        assert_eq!(glicko(1500.0, 60.0).after_idle(1e6).deviation, 500.0);
    }

    proptest::proptest! {
        #[test]
        fn any_run_of_results_stays_in_bounds(games in proptest::collection::vec((-9e3..9e3, 45.0..900.0, 0..3u8), 1..300)) {
            let mut own = Glicko::NEWCOMER;
            for (rating, deviation, half_points) in games {
                own = own.after_game(glicko(rating, deviation), f64::from(half_points) / 2.0);
                assert!(own.rating.is_finite() && own.rating >= LOWEST_RATING, "{own:?}");
                assert!((45.0..=500.0).contains(&own.deviation) && (1e-3..=0.1).contains(&own.volatility), "{own:?}");
            }
        }
    }
}
