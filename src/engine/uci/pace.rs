//! Time management by best-move stability: on a clock, a move in doubt gets the time that plain ones save.

use std::time::Duration;

/// No new depth starts after this much of a turn's share, by the depths for which the best move has stood.
const PATIENCE: [f64; 7] = [1.7, 1.3, 1.0, 0.85, 0.7, 0.6, 0.55];
/// A fall in value of this much since the last depth adds half as much time again, which is the most.
const ALARMING_FALL: f64 = 0.06;
const MOST_SHARES: u32 = 4;
/// No turn takes more than this part of the clock, unless its share is more.
const MOST_OF_THE_CLOCK: u32 = 5;

pub struct Pace {
    share: Duration,
    left: Duration,
    /// The last depth's best move and its value.
    best: Option<(String, f64)>,
    stability: usize,
}

impl Pace {
    /// `share` is a turn's fair part of the time that is `left`.
    pub fn new(share: Duration, left: Duration) -> Self {
        Self { share, left, best: None, stability: 0 }
    }

    /// When the search must end, even within a depth.
    pub fn longest(&self) -> Duration {
        (self.share * MOST_SHARES).min(self.left / MOST_OF_THE_CLOCK).max(self.share)
    }

    /// Notes a finished depth, and returns the time past which no other should start.
    pub fn after_depth(&mut self, best_move: &str, value: f64) -> Duration {
        let last = self.best.replace((best_move.into(), value));
        self.stability = if last.as_ref().is_some_and(|(mv, _)| mv == best_move) { self.stability + 1 } else { 0 };
        let alarm = last.map_or(0.0, |(_, last)| ((last - value) / ALARMING_FALL).clamp(0.0, 1.0));
        self.share.mul_f64(PATIENCE[self.stability.min(PATIENCE.len() - 1)] * (1.0 + alarm / 2.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_steady_move_saves_time_and_a_new_move_or_a_falling_score_spends_it() {
        let mut pace = Pace::new(SECOND, 60 * SECOND);
        let steady = [0; 20].map(|_| pace.after_depth("h2e2", 0.1));
        assert!(steady.iter().rev().is_sorted() && steady[19] < SECOND);
        assert!(pace.after_depth("h2e2", -0.2) > steady[19]);
        assert!(pace.after_depth("b2e2", 0.1) > SECOND);
    }

    #[test]
    fn a_turn_never_risks_the_clock() {
        let longest = |left| Pace::new(SECOND, left * SECOND).longest();
        assert_eq!([1, 10, 60].map(longest), [1, 2, 4].map(|seconds| seconds * SECOND));
    }
}
