//! What a run of results says about the difference in strength.

use std::str::FromStr;

use serde_json::{Value, json};

/// Of a 95% interval.
const DEVIATIONS: f64 = 1.96;
/// The chance of each kind of wrong verdict.
const SPRT_ERROR: f64 = 0.05;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn score(self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games())
    }

    /// Of one game's score. An imagined win and loss keep a short one-sided run from looking certain.
    fn variance(self) -> f64 {
        let padded = Self { wins: self.wins + 1, losses: self.losses + 1, ..self };
        (f64::from(padded.wins) + f64::from(padded.draws) / 4.0) / f64::from(padded.games()) - padded.score().powi(2)
    }

    pub fn elo(self) -> f64 {
        elo(self.score())
    }

    pub fn interval(self) -> [f64; 2] {
        let margin = DEVIATIONS * (self.variance() / f64::from(self.games())).sqrt();
        [self.score() - margin, self.score() + margin].map(elo)
    }

    /// An Elo that has no bound is null.
    pub fn report(self) -> Value {
        json!({
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "score": (self.score() * 1e3).round() / 1e3,
            "elo": self.elo().round(),
            "elo_95": self.interval().map(f64::round),
        })
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test between two leads in Elo.
#[derive(Debug, Clone, Copy)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let sprt = text.split_once(',').and_then(|(low, high)| Some(Self { low: number(low)?, high: number(high)? }));
        sprt.filter(|sprt| sprt.low < sprt.high).ok_or("give two numbers, the lower first, like 0,10")
    }
}

impl Sprt {
    /// By the normal approximation.
    pub fn log_likelihood_ratio(self, tally: Tally) -> f64 {
        let [low, high] = [self.low, self.high].map(expected_score);
        f64::from(tally.games()) * (high - low) * (2.0 * tally.score() - low - high) / (2.0 * tally.variance())
    }

    pub fn verdict(self, tally: Tally) -> Option<&'static str> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln()).then_some(if ratio > 0.0 { "high" } else { "low" })
    }

    pub fn report(self, tally: Tally) -> Value {
        let ratio = (self.log_likelihood_ratio(tally) * 100.0).round() / 100.0;
        json!({ "low": self.low, "high": self.high, "llr": ratio, "verdict": self.verdict(tally) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_gives_its_elo_and_interval() {
        let report = Tally { wins: 600, draws: 300, losses: 100 }.report();
        assert_eq!(
            (&report["score"], &report["elo"], &report["elo_95"]),
            (&json!(0.75), &json!(191.0), &json!([172.0, 211.0]))
        );
        let perfect = Tally { wins: 10, draws: 0, losses: 0 }.report();
        assert!(perfect["elo"].is_null() && perfect["elo_95"][0].as_f64() > Some(0.0));
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let verdict = |wins, draws, losses| "0,20".parse::<Sprt>().unwrap().verdict(Tally { wins, draws, losses });
        assert_eq!([verdict(0, 0, 0), verdict(3, 0, 0), verdict(11, 10, 9)], [None; 3]);
        assert_eq!([verdict(100, 100, 50), verdict(500, 1000, 500)], [Some("high"), Some("low")]);
    }
}
