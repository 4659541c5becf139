//! What a run of results says about the difference in strength.

use std::str::FromStr;

use anyhow::{Context, Result};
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

/// The pentanomial: pairs of games from one opening, counted by the first player's half points. An opening's bias
/// cancels within a pair, so pairs vary less than their games would say.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    fn count(self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    fn moment(self, power: i32) -> f64 {
        let scores = (0..5).map(|half_points| (f64::from(half_points) / 4.0).powi(power));
        scores.zip(self.0).map(|(score, count)| score * f64::from(count)).sum::<f64>() / self.count()
    }

    /// Of one pair's score, with an imagined pair won and another lost, as for games.
    fn variance(mut self) -> f64 {
        (self.0[0], self.0[4]) = (self.0[0] + 1, self.0[4] + 1);
        self.moment(2) - self.moment(1).powi(2)
    }

    pub fn report(self) -> Value {
        let (score, margin) = (self.moment(1), DEVIATIONS * (self.variance() / self.count()).sqrt());
        let interval = [score - margin, score + margin].map(|score| elo(score).round());
        json!({ "counts": self.0, "elo": elo(score).round(), "elo_95": interval })
    }
}

/// A sequential probability ratio test (SPRT) between two leads in Elo.
#[derive(Debug, Clone, Copy)]
pub struct Sprt {
    low: f64,
    high: f64,
    /// Whether the bounds are in normalised Elo, in which a test takes as long however many games are drawn.
    is_normalised: bool,
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let bounds = text.split_once(',').and_then(|(low, high)| number(low).zip(number(high)));
        let (low, high) =
            bounds.filter(|(low, high)| low < high).context("give two numbers, the lower first, like 0,10")?;
        Ok(Self { low, high, is_normalised: false })
    }
}

impl Sprt {
    pub fn normalised_if(self, is_normalised: bool) -> Self {
        Self { is_normalised, ..self }
    }

    /// By the normal approximation.
    pub fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        let variance = pairs.variance();
        let normalised = |elo: f64| 0.5 + elo * (2.0 * variance).sqrt() * std::f64::consts::LN_10 / 800.0;
        let [low, high] =
            [self.low, self.high].map(|elo| if self.is_normalised { normalised(elo) } else { expected_score(elo) });
        let ratio = pairs.count() * (high - low) * (2.0 * pairs.moment(1) - low - high) / (2.0 * variance);
        if pairs.count() > 0.0 { ratio } else { 0.0 }
    }

    pub fn verdict(self, pairs: Pairs) -> Option<&'static str> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln()).then_some(if ratio > 0.0 { "high" } else { "low" })
    }

    pub fn report(self, pairs: Pairs) -> Value {
        let ratio = (self.log_likelihood_ratio(pairs) * 100.0).round() / 100.0;
        json!({ "low": self.low, "high": self.high, "llr": ratio, "verdict": self.verdict(pairs) })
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
        let verdict = |counts| "0,20".parse::<Sprt>().unwrap().verdict(Pairs(counts));
        assert_eq!([[0; 5], [0, 0, 0, 0, 3], [0, 0, 9, 0, 0], [1, 4, 5, 4, 2]].map(verdict), [None; 4]);
        assert_eq!([[5, 20, 40, 40, 20], [60, 250, 380, 250, 60]].map(verdict), [Some("high"), Some("low")]);
    }

    /// The counts and their ratios are those of fastchess's tests.
    #[test]
    fn the_ratio_agrees_with_the_exact_one() {
        let ratio = |bounds: &str, is_normalised, counts| {
            Sprt { is_normalised, ..bounds.parse().unwrap() }.report(Pairs(counts))["llr"].as_f64().unwrap()
        };
        assert!((ratio("0.5,2.5", false, [223, 9_863, 21_279, 10_037, 246]) + 3.07).abs() < 0.015);
        assert!((ratio("0,2", true, [365, 16_618, 36_229, 16_974, 390]) - 2.25).abs() < 0.015);
    }
}
