//! A result as a file states it.

use crate::rules::{Outcome, Reason, Referee, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The first seat and its partner, whom `1-0` favours.
    First,
    Second,
    /// Whoever made the record's first move: 先手.
    Opener,
    /// Whoever is to move at its end.
    Mover,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Win(Side),
    Loss(Side),
    Draw,
    /// Unfinished, or not known.
    Open,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stated {
    pub score: Score,
    pub reason: Option<Reason>,
}

const REASON_WORDS: [(Reason, &[&str]); 3] = [
    (Reason::Resignation, &["resign", "认输", "认负", "投", "中盘"]),
    (Reason::Timeout, &["time", "超时"]),
    (Reason::Agreement, &["agree", "议和"]),
];

/// The reason in a remark such as `R`, `time forfeit` or `double_three`.
pub fn reason_in(remark: &str) -> Option<Reason> {
    let remark = remark.trim().to_lowercase();
    let worded = || REASON_WORDS.iter().find(|(_, words)| words.iter().any(|word| remark.contains(word)));
    match remark.as_str() {
        "r" | "resigned" => Some(Reason::Resignation),
        "t" => Some(Reason::Timeout),
        name => name.parse().ok().or_else(|| Some(worded()?.0)),
    }
}

impl From<Score> for Stated {
    fn from(score: Score) -> Self {
        Self { score, reason: None }
    }
}

impl Stated {
    /// `1`, `2` and `3`, as XQF and CCBridge both number them.
    pub fn of_byte(byte: u8) -> Option<Self> {
        let scores = [Score::Win(Side::First), Score::Win(Side::Second), Score::Draw];
        scores.get(usize::from(byte).checked_sub(1)?).map(|score| Self::from(*score))
    }

    /// As it would be if the players had each other's colours.
    pub fn swapped(self) -> Self {
        let score = match self.score {
            Score::Win(side) => Score::Loss(side),
            Score::Loss(side) if side != Side::Mover => Score::Win(side),
            score => score,
        };
        Self { score, ..self }
    }

    /// In a game that `opener` began, and that ended as `referee` stands.
    pub(super) fn outcome(self, opener: Seat, referee: &Referee) -> Option<Outcome> {
        let seats = referee.seats();
        let team_of = |side| match side {
            Side::First => 0,
            Side::Second => 1,
            Side::Opener => seats.iter().position(|seat| *seat == opener).unwrap_or(0),
            Side::Mover => seats.iter().position(|seat| *seat == referee.mover()).unwrap_or(0),
        };
        let team = |team: usize| seats.iter().skip(team % 2).step_by(2).copied().collect();
        let winners = match self.score {
            Score::Win(side) => team(team_of(side)),
            Score::Loss(side) => team(team_of(side) + 1),
            Score::Open if self.reason != Some(Reason::Aborted) => return None,
            Score::Draw | Score::Open => Vec::new(),
        };
        Some(Outcome { winners, reason: self.reason.unwrap_or(Reason::Recorded) })
    }
}
