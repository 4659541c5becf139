//! Ways out of a game that would otherwise hang: leaving, aborting, claiming, and the owner's word.

use itertools::Itertools;

use super::{Context, Fact, MAX_EVENTS, Refusal, Session, Status};
use crate::rules::{Forfeit, Outcome, Reason, RuleError, Seat};

pub(super) const ABORTED: Fact = Fact::Finished { result: Outcome { winners: Vec::new(), reason: Reason::Aborted } };

impl Session {
    pub(super) fn leave(&self, seat: Seat) -> Result<Vec<Fact>, Refusal> {
        match self.status() {
            Status::Waiting if self.seq >= MAX_EVENTS => Err(Refusal::TooManyEvents),
            Status::Waiting => Ok(vec![Fact::Left { seat }]),
            Status::Finished => Err(Refusal::GameOver),
            Status::Setup | Status::Playing => Err(Refusal::WrongStatus("the table is full: abort or resign".into())),
        }
    }

    pub(super) fn abort(&self, seat: Seat) -> Result<Vec<Fact>, Refusal> {
        if self.result.is_some() {
            Err(Refusal::GameOver)
        } else if !self.history.movers().all_equal() {
            Err(Refusal::WrongStatus("both sides have moved: resign, or offer a draw".into()))
        } else if !self.is_in(seat) {
            Err(Refusal::WrongStatus(format!("{seat} is out of the game")))
        } else {
            Ok(vec![ABORTED])
        }
    }

    pub(super) fn claim(&self, seat: Seat, context: Context) -> Result<Vec<Fact>, Refusal> {
        self.check_in_play(seat)?;
        let mover = self.referee.mover();
        let why = match self.claimable_at(context.attendance) {
            _ if self.clock.and_then(|clock| self.grace.absence_ms(clock.control)).is_none() => {
                "only a game with a clock of up to three hours, or with clock.absence_ms, can be claimed".into()
            }
            _ if mover == seat => format!("it is {seat}'s own turn"),
            None => format!("{mover} has not left the game"),
            Some(time) if context.now < time => format!("{mover} has until {time} to come back"),
            Some(_) => {
                return Ok(match self.forfeit(mover, Forfeit::GameTime).as_slice() {
                    [Fact::Finished { result }] => {
                        vec![Fact::Finished { result: Outcome { reason: Reason::Abandonment, ..result.clone() } }]
                    }
                    elimination => elimination.to_vec(),
                });
            }
        };
        Err(Refusal::WrongStatus(why))
    }

    /// Partners sit two places apart, and naming one names both.
    pub(super) fn end(&self, winners: &[String], reason: Reason) -> Result<Option<Fact>, Refusal> {
        let seats = self.referee.seats();
        let named: Vec<_> = winners.iter().map(|text| Seat::find(text, seats)).try_collect()?;
        let side = named.first().map(|seat| self.place(*seat) % 2);
        let winners = seats.iter().copied().filter(|seat| Some(self.place(*seat) % 2) == side).collect_vec();
        let invalid = |why: &str| Err(RuleError::InvalidOption(why.into()).into());
        if named.iter().any(|seat| !winners.contains(seat)) {
            return invalid("result.winners are of one side; for a draw, name none");
        } else if reason == Reason::Aborted && side.is_some() {
            return invalid("an aborted game has no winners");
        }
        let result = Outcome { winners, reason };
        match &self.result {
            None => Ok(Some(Fact::Finished { result })),
            Some(standing) if *standing == result => Ok(None),
            Some(_) => Err(Refusal::GameOver),
        }
    }
}
