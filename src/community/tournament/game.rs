//! One game of a tournament, and how it comes by its result.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Number, TournamentRefusal};
use crate::rules::{Outcome, Reason, Seat};

/// This is the stored form: add to it, but never change it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// From 1, through all the rounds.
    pub number: usize,
    pub round: usize,
    /// Who has the first seat.
    pub first: Number,
    /// Nobody, in a bye.
    pub second: Option<Number>,
    /// An index into the openings.
    pub opening: Option<usize>,
    pub session: Option<Uuid>,
    /// Whether its session is yet to be seen finished. It may have a result all the same, which is then to be imposed.
    pub is_live: bool,
    pub result: Option<(Verdict, Ending)>,
    /// How its session ended.
    pub reason: Option<Reason>,
}

/// Who won. With `neither`, both have lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    First,
    Second,
    Draw,
    Neither,
}

/// How a game came by its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Played,
    NoShow,
    Withdrawal,
    Overruled,
    Bye,
}

/// What has become of a game's session. One that was deleted counts as aborted.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub session: Uuid,
    pub outcome: Outcome,
    pub ply: usize,
}

impl Verdict {
    pub(super) fn in_favour_of(winners: [bool; 2]) -> Self {
        match winners {
            [true, true] => Self::Draw,
            [true, false] => Self::First,
            [false, true] => Self::Second,
            [false, false] => Self::Neither,
        }
    }

    /// `seats` are in turn order, so the first side has every other one.
    pub fn of(outcome: &Outcome, seats: &[Seat]) -> Self {
        match outcome.winners.contains(&seats[0]) {
            _ if outcome.reason == Reason::Aborted => Self::Neither,
            _ if outcome.winners.is_empty() => Self::Draw,
            has_first_won => Self::in_favour_of([has_first_won, !has_first_won]),
        }
    }

    pub fn outcome(self, seats: &[Seat]) -> Outcome {
        let winners = match self {
            Self::First => seats.iter().copied().step_by(2).collect(),
            Self::Second => seats.iter().copied().skip(1).step_by(2).collect(),
            Self::Draw | Self::Neither => Vec::new(),
        };
        Outcome { winners, reason: if self == Self::Neither { Reason::Aborted } else { Reason::Adjudication } }
    }

    pub(super) fn half_points(self) -> [u32; 2] {
        match self {
            Self::First => [2, 0],
            Self::Second => [0, 2],
            Self::Draw => [1, 1],
            Self::Neither => [0, 0],
        }
    }
}

impl Game {
    pub fn verdict(&self) -> Option<Verdict> {
        self.result.map(|(verdict, _)| verdict)
    }

    /// `None` for a bye.
    pub(super) fn sides(&self) -> Option<[Number; 2]> {
        Some([self.first, self.second?])
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some() && !self.is_live
    }

    pub fn overrule(&mut self, verdict: Verdict) -> Result<(), TournamentRefusal> {
        self.second.ok_or(TournamentRefusal::ByeOverruled)?;
        self.result = Some((verdict, Ending::Overruled));
        Ok(())
    }
}
