//! The `go` command in both dialects.

use super::Dialect;
use super::pace::Pace;
use crate::engine::thinker::{Limits, milliseconds};
use crate::rules::Referee;

pub struct Go {
    pub limits: Limits,
    /// For a search that a clock alone limits in time.
    pub pace: Option<Pace>,
    /// Whether the answer must wait for `stop` or `ponderhit`.
    pub waits: bool,
    /// The moves to choose from, or none for all.
    pub only: Vec<String>,
}

impl Go {
    pub fn parse(text: &str, referee: &Referee, counts_seconds: bool, dialect: Dialect) -> Self {
        let words: Vec<_> = text.split_whitespace().collect();
        let after = |key: &str| words.iter().skip_while(move |word| **word != key).skip(1).copied().collect::<Vec<_>>();
        let count = |key: &str| after(key).first()?.parse::<u32>().ok().map(|count| count.max(1));
        let time = |key: &str| milliseconds(after(key).first()?);
        let ucci_time = |key: &str| time(key).map(|time| if counts_seconds { time * 1000 } else { time });
        let mut limits = Limits {
            time: time("movetime"),
            depth: count("depth").or(count("mate").map(|moves| moves.saturating_mul(4))),
            nodes: after("nodes").first().and_then(|text| text.parse().ok()),
            wants_score: true,
        };
        let [clock, increment] =
            if referee.mover() == referee.seats()[0] { ["wtime", "winc"] } else { ["btime", "binc"] };
        let (is_infinite, mut pace) = (words.contains(&"infinite"), None);
        if let Some(left) = time(clock).or(ucci_time("time")) {
            let increment = time(increment).or(ucci_time("increment")).unwrap_or_default();
            let is_free = limits.time.is_none() && !is_infinite;
            limits = limits.on_clock(left, increment, count("movestogo"));
            pace = limits.time.filter(|_| is_free).map(|share| Pace::new(share, left));
        }
        let legal = referee.legal_moves();
        Self {
            limits: if is_infinite { Limits::ENDLESS } else { limits },
            pace,
            waits: is_infinite || words.contains(&"ponder"),
            only: after("searchmoves")
                .into_iter()
                .map(|word| dialect.read(word))
                .filter(|word| legal.iter().any(|mv| mv == word))
                .collect(),
        }
    }
}
