//! Ways out of a game that would otherwise hang: leaving, aborting, claiming, and the owner's word.

use itertools::Itertools;

use super::{Context, Fact, MAX_EVENTS, Refusal, Session, Status, WrongStatus};
use crate::rules::{Forfeit, Outcome, Reason, Seat};

pub(super) const ABORTED: Fact = Fact::Finished { result: Outcome { winners: Vec::new(), reason: Reason::Aborted } };

impl Session {
    pub(super) fn leave(&self, seat: Seat) -> Result<Vec<Fact>, Refusal> {
        match self.status() {
            Status::Waiting if self.seq >= MAX_EVENTS => Err(Refusal::TooManyEvents { limit: MAX_EVENTS }),
            Status::Waiting => Ok(vec![Fact::Left { seat }]),
            Status::Finished => Err(Refusal::GameOver),
            Status::Setup | Status::Playing => Err(WrongStatus::TooLateToLeave.into()),
        }
    }

    pub(super) fn abort(&self, seat: Seat) -> Result<Vec<Fact>, Refusal> {
        if self.result.is_some() {
            Err(Refusal::GameOver)
        } else if self.house_rules.tournament.is_some() {
            Err(Refusal::AbortInTournament)
        } else if !self.history.movers().all_equal() {
            Err(WrongStatus::TooLateToAbort.into())
        } else if !self.is_in(seat) {
            Err(WrongStatus::OutOfGame { seat }.into())
        } else {
            Ok(vec![ABORTED])
        }
    }

    pub(super) fn claim(&self, seat: Seat, context: Context) -> Result<Vec<Fact>, Refusal> {
        self.check_in_play(seat)?;
        let mover = self.referee.mover();
        let why = match self.claimable_at(context.attendance) {
            _ if self.control.and_then(|control| self.grace.absence_ms(control)).is_none() => WrongStatus::NotClaimable,
            _ if mover == seat => WrongStatus::ClaimOnOwnTurn { seat },
            None => WrongStatus::NotAbsent { mover },
            Some(until) if context.now < until => WrongStatus::ClaimTooEarly { mover, until },
            Some(_) => {
                return Ok(match self.forfeit(mover, Forfeit::GameTime).as_slice() {
                    [Fact::Finished { result }] => {
                        vec![Fact::Finished { result: Outcome { reason: Reason::Abandonment, ..result.clone() } }]
                    }
                    elimination => elimination.to_vec(),
                });
            }
        };
        Err(why.into())
    }

    /// Partners sit two places apart, and naming one names both.
    pub(super) fn end(&self, winners: &[String], reason: Reason) -> Result<Option<Fact>, Refusal> {
        let seats = self.referee.seats();
        let named: Vec<_> = winners.iter().map(|text| Seat::find(text, seats)).try_collect()?;
        let side = named.first().map(|seat| self.place(*seat) % 2);
        let winners = seats.iter().copied().filter(|seat| Some(self.place(*seat) % 2) == side).collect_vec();
        if named.iter().any(|seat| !winners.contains(seat)) {
            return Err(Refusal::WinnersOfBothSides);
        } else if reason == Reason::Aborted && side.is_some() {
            return Err(Refusal::AbortedWithWinners);
        }
        let result = Outcome { winners, reason };
        match &self.result {
            None => Ok(Some(Fact::Finished { result })),
            Some(standing) if *standing == result => Ok(None),
            Some(_) => Err(Refusal::GameOver),
        }
    }
}
