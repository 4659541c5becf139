//! Judging commands: each becomes events or a refusal, and the session itself is left as it was.

use uuid::Uuid;

use super::offers::OfferKind;
use super::{
    Action, Attendance, Caller, Charter, Command, Event, Fact, PlayerId, Refusal, Session, Status, Timestamp,
    TokenHash, Whereabouts, WrongStatus,
};
use crate::rules::{Forfeit, Ruling, Seat};

/// Only offers, undos and leaving can make a log this long, so only they are refused past it.
pub const MAX_EVENTS: u32 = 20_000;

/// What a decision needs from the outside world.
#[derive(Clone, Copy)]
pub struct Context {
    pub now: Timestamp,
    pub deal_layout: fn() -> String,
    pub attendance: Attendance,
}

impl Context {
    pub(super) fn stamp(self, facts: impl IntoIterator<Item = Fact>) -> Vec<Event> {
        facts.into_iter().map(|fact| fact.at(self.now)).collect()
    }
}

impl Session {
    /// The events that begin a session. Its AI seats set up at once, and a finished setup is a finished game.
    pub fn open(id: Uuid, charter: Charter, context: Context) -> Result<Vec<Event>, Refusal> {
        let session = Self::chartered(id, &charter, context.now)?;
        let referee = &session.referee;
        if session.has_position && referee.config().spec.private_moves && session.status() == Status::Waiting {
            return Err(Refusal::OpenSeatWithPosition);
        }
        let due = referee.layouts_due().into_iter().filter(|seat| session.player(*seat).is_ai());
        let layouts = due.map(|seat| Fact::Arranged { seat, layout: (context.deal_layout)() });
        let finish = referee.outcome().map(|result| Fact::Finished { result });
        Ok(context.stamp(std::iter::once(Fact::Created(Box::new(charter))).chain(layouts).chain(finish)))
    }

    /// No events means that the command had already been carried out.
    pub fn decide(&self, command: &Command, context: Context) -> Result<Vec<Event>, Refusal> {
        match command {
            Command::Join { seat, name, token, player } => {
                Ok(context.stamp(self.join(seat.as_deref(), name.clone(), *token, *player)?))
            }
            Command::Reissue { seat, token } => Ok(context.stamp(self.reissue(*seat, *token)?)),
            Command::Unlist => Ok(context.stamp(self.public.then_some(Fact::Unlisted))),
            Command::Move { seat, text, revision, thought_ms } => {
                let is_past = |revision: &u32| *revision != self.history.revision();
                if revision
                    .filter(is_past)
                    .is_some_and(|revision| self.history.has_move(revision, self.origin(*seat), text, &self.referee))
                {
                    return Ok(Vec::new());
                }
                self.check_revision(*revision)?;
                self.check_turn(*seat)?;
                let was_connected = (self.clock.is_some() && !self.player(*seat).is_ai())
                    .then(|| context.attendance[self.place(*seat)] == Whereabouts::Connected);
                Ok(context.stamp(facts_of(*seat, self.referee.rule_on(text)?, *thought_ms, was_connected)))
            }
            Command::Act { seat, action, revision, seq } => {
                // Whoever left before had another token, so leaving is never a retry.
                if *action != Action::Leave && self.history.has_action(*revision, *seq, self.origin(*seat), action) {
                    return Ok(Vec::new());
                }
                self.check_revision(*revision)?;
                let mut events = context.stamp(self.act(*seat, action, context)?);
                events.iter_mut().take(1).for_each(|first| first.cause = Some((*seat, action.clone())));
                Ok(events)
            }
            Command::End { winners, reason, revision } => {
                self.check_revision(*revision)?;
                Ok(context.stamp(self.end(winners, *reason)?))
            }
            Command::Answer { seat, action, revision } => {
                self.check_revision(Some(*revision))?;
                Ok(context.stamp(self.act(*seat, action, context)?))
            }
        }
    }

    /// Whether `command` names a revision so old that going back to it may take long. It can then only be a retry, or stale.
    pub fn is_long_past(&self, command: &Command) -> bool {
        const RECENT: u32 = 64;
        matches!(command, Command::Move { revision: Some(given), .. } if *given < self.history.revision().saturating_sub(RECENT))
    }

    fn join(
        &self,
        wanted: Option<&str>,
        name: Option<String>,
        token: TokenHash,
        id: Option<PlayerId>,
    ) -> Result<Option<Fact>, Refusal> {
        let wanted = wanted.map(|text| Seat::find(text, self.referee.seats())).transpose()?;
        if let Some(held) = self.players.iter().find(|player| player.holds(token)) {
            let is_repeat = wanted.is_none_or(|seat| seat == held.seat);
            return if is_repeat { Ok(None) } else { Err(Refusal::AlreadySeated { seat: held.seat }) };
        } else if token == self.owner {
            return Err(Refusal::OwnerTokenAsSeat);
        } else if let Some(held) = self.players.iter().find(|player| id.is_some() && player.id == id) {
            return Err(Refusal::AlreadySeated { seat: held.seat });
        }
        match self.players.iter().find(|player| player.is_open() && wanted.is_none_or(|seat| seat == player.seat)) {
            Some(_) if self.result.is_some() => Err(Refusal::GameOver),
            Some(_) if self.house_rules.rated && id.is_none() => Err(Refusal::RatedNeedsPlayer),
            Some(player) => {
                Ok(Some(Fact::Joined { seat: player.seat, name: name.filter(|_| id.is_none()), token, player: id }))
            }
            None => Err(wanted.map_or(Refusal::NoOpenSeat, |seat| Refusal::SeatTaken { seat })),
        }
    }

    fn reissue(&self, seat: Seat, token: TokenHash) -> Result<Option<Fact>, Refusal> {
        match self.player(seat) {
            player if player.is_ai() || player.is_open() => Err(WrongStatus::NobodySeated { seat }.into()),
            player if player.holds(token) => Ok(None),
            _ if self.seq >= MAX_EVENTS => Err(Refusal::TooManyEvents { limit: MAX_EVENTS }),
            _ => Ok(Some(Fact::Reissued { seat, token })),
        }
    }

    fn act(&self, seat: Seat, action: &Action, context: Context) -> Result<Vec<Fact>, Refusal> {
        match action {
            Action::Setup(layout) => self.arrange(seat, layout.clone().unwrap_or_else(context.deal_layout)),
            Action::Resign => self.check_in_play(seat).map(|()| self.forfeit(seat, Forfeit::Resignation)),
            Action::OfferDraw => self.offer(seat, OfferKind::Draw),
            Action::AcceptDraw => self.answer(seat, OfferKind::Draw, true),
            Action::DeclineDraw => self.answer(seat, OfferKind::Draw, false),
            Action::RequestUndo => self.offer(seat, OfferKind::Undo),
            Action::AcceptUndo => self.answer(seat, OfferKind::Undo, true),
            Action::DeclineUndo => self.answer(seat, OfferKind::Undo, false),
            Action::Rematch => self.offer(seat, OfferKind::Rematch),
            Action::DeclineRematch => self.answer(seat, OfferKind::Rematch, false),
            Action::Leave => self.leave(seat),
            Action::Abort => self.abort(seat),
            Action::Claim => self.claim(seat, context),
        }
    }

    fn arrange(&self, seat: Seat, layout: String) -> Result<Vec<Fact>, Refusal> {
        self.check_status(Status::Setup)?;
        if !self.referee.layouts_due().contains(&seat) {
            return Err(WrongStatus::AlreadySetUp { seat }.into());
        }
        self.referee().clone().set_layout(seat, &layout)?;
        Ok(vec![Fact::Arranged { seat, layout }])
    }

    pub(super) fn forfeit(&self, seat: Seat, forfeit: Forfeit) -> Vec<Fact> {
        match self.referee.rule_on_forfeit(seat, forfeit) {
            Ok(ruling) => facts_of(seat, vec![ruling], None, None),
            Err(result) => vec![Fact::Finished { result }],
        }
    }

    fn check_revision(&self, given: Option<u32>) -> Result<(), Refusal> {
        let current = self.history.revision();
        given.filter(|given| *given != current).map_or(Ok(()), |given| Err(Refusal::StaleRevision { given, current }))
    }

    pub(super) fn check_status(&self, needed: Status) -> Result<(), Refusal> {
        let why = match self.status() {
            status if status == needed => return Ok(()),
            Status::Finished => return Err(Refusal::GameOver),
            Status::Waiting => WrongStatus::SeatStillOpen,
            Status::Setup => WrongStatus::LayoutsDue,
            Status::Playing => WrongStatus::GameInPlay,
        };
        Err(why.into())
    }

    pub(super) fn check_in_play(&self, seat: Seat) -> Result<(), Refusal> {
        self.check_status(Status::Playing)?;
        self.is_in(seat).then_some(()).ok_or(WrongStatus::OutOfGame { seat }.into())
    }

    fn check_turn(&self, seat: Seat) -> Result<(), Refusal> {
        self.check_status(Status::Playing)?;
        let mover = self.referee.mover();
        (mover == seat).then_some(()).ok_or(Refusal::NotYourTurn { seat, mover })
    }

    /// Before the end, a review is one more kind of hint. With hidden pieces it would tell what the others know.
    pub fn check_review(&self, caller: Caller) -> Result<(), Refusal> {
        match self.result {
            Some(_) => Ok(()),
            None if !self.hints || self.referee.config().spec.private_moves => Err(WrongStatus::NotYetFinished.into()),
            None => caller.seat().map(drop),
        }
    }

    pub fn check_hint(&self, seat: Seat) -> Result<(), Refusal> {
        if !self.hints {
            return Err(Refusal::HintsOff);
        }
        self.check_turn(seat)
    }
}

fn facts_of(seat: Seat, rulings: Vec<Ruling>, mut thought_ms: Option<u64>, was_connected: Option<bool>) -> Vec<Fact> {
    let mut facts = Vec::new();
    for Ruling { canonical, eliminated, outcome } in rulings {
        facts.push(Fact::Moved {
            seat,
            text: canonical,
            is_last: outcome.is_some(),
            thought_ms: thought_ms.take(),
            was_connected,
        });
        facts.extend(eliminated.into_iter().map(|(seat, reason)| Fact::Eliminated { seat, reason }));
        facts.extend(outcome.map(|result| Fact::Finished { result }));
    }
    facts
}
