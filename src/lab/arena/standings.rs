//! A match's running totals, and its report.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::game::Played;
use super::statistics::{Pairs, Sprt, Tally};

pub struct Standings {
    pub names: [String; 2],
    sprt: Option<Sprt>,
    /// For the first player: the games decided on the board, and all games.
    fair: Tally,
    all: Tally,
    /// Those with no forfeit.
    pairs: Pairs,
    /// By pair: the half points of the game that ended first, unless it was forfeited.
    halves: BTreeMap<usize, Option<usize>>,
    forfeits: [BTreeMap<&'static str, u32>; 2],
    endings: BTreeMap<String, u32>,
    times: [Times; 2],
}

#[derive(Default)]
struct Times {
    turns: u32,
    total: Duration,
    longest: Duration,
}

impl Standings {
    pub fn new(names: [String; 2], sprt: Option<Sprt>) -> Self {
        let (fair, all, pairs, halves, forfeits, endings, times) = Default::default();
        Self { names, sprt, fair, all, pairs, halves, forfeits, endings, times }
    }

    pub fn add(&mut self, played: &Played) {
        let count = |tally: &mut Tally| match played.winner() {
            Some(0) => tally.wins += 1,
            Some(_) => tally.losses += 1,
            None => tally.draws += 1,
        };
        count(&mut self.all);
        if let (Some(fault), Some(winner)) = (&played.forfeit, played.winner()) {
            *self.forfeits[1 - winner].entry(fault.into()).or_default() += 1;
        } else {
            count(&mut self.fair);
            *self.endings.entry(played.outcome.reason.to_string()).or_default() += 1;
        }
        let half = played.forfeit.is_none().then(|| played.half_points());
        match self.halves.remove(&(played.number / 2)) {
            Some(other) => other.zip(half).into_iter().for_each(|(one, other)| self.pairs.0[one + other] += 1),
            None => _ = self.halves.insert(played.number / 2, half),
        }
        for (times, turns) in self.times.iter_mut().zip(&played.times) {
            times.turns += turns.len() as u32;
            times.total += turns.iter().sum();
            times.longest = turns.iter().copied().fold(times.longest, Duration::max);
        }
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(self.pairs).is_some())
    }

    pub fn summary(&self) -> String {
        let (Tally { wins, draws, losses }, forfeits) = (self.fair, self.all.games() - self.fair.games());
        let mut summary = format!("+{wins} ={draws} -{losses}");
        if self.fair.games() > 0 {
            let [low, high] = self.fair.interval();
            summary +=
                &format!(", {:.1}%, Elo {:+.0} ({low:+.0} to {high:+.0})", 100.0 * self.fair.score(), self.fair.elo());
            summary.extend(self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.log_likelihood_ratio(self.pairs))));
        }
        summary.extend((forfeits > 0).then(|| format!(", {forfeits} forfeited")));
        summary
    }

    pub fn report(&self) -> Value {
        let in_ms = |time: Duration| (time.as_secs_f64() * 1e5).round() / 100.0;
        let player = |index: usize| {
            let Times { turns, total, longest } = self.times[index];
            json!({
                "name": self.names[index],
                "forfeits": self.forfeits[index],
                "mean_turn_ms": in_ms(total / turns.max(1)),
                "longest_turn_ms": in_ms(longest),
            })
        };
        json!({
            "players": [player(0), player(1)],
            "games": self.all.games(),
            "result": self.fair.report(),
            "with_forfeits": self.all.report(),
            "pairs": self.pairs.report(),
            "endings": self.endings,
            "sprt": self.sprt.map(|sprt| sprt.report(self.pairs)),
        })
    }
}
