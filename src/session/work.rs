//! What a session is waiting for. It is derived from the state, so a crash loses none of it.

use std::ops::Range;

use super::exits::ABORTED;
use super::offers::OfferKind;
use super::{Context, Event, Fact, FirstMoveMiss, Player, Session, Status, Timestamp};
use crate::rules::{Forfeit, Seat};

/// How long a clocked game waits for layouts before it deals random ones.
const SETUP_TIME_MS: u64 = 120_000;

/// Equal work is the same job: it goes on undisturbed while other things happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    AiMove { seat: Seat, revision: u32 },
    AiDrawAnswer { seat: Seat, revision: u32 },
    Deadline(Timestamp),
}

impl Session {
    pub fn pending_work(&self) -> Vec<Work> {
        let revision = self.history.revision();
        let mut work: Vec<_> = self.deadline().map(Work::Deadline).into_iter().collect();
        work.extend(self.ai_to_move().map(|seat| Work::AiMove { seat, revision }));
        work.extend(self.ais_to_answer().map(|seat| Work::AiDrawAnswer { seat, revision }));
        work
    }

    /// When the first of it is due. An AI's work is due at once.
    pub fn work_due_at(&self) -> Option<Timestamp> {
        self.pending_work()
            .into_iter()
            .map(|work| if let Work::Deadline(time) = work { time } else { self.updated_at })
            .min()
    }

    fn ai_to_move(&self) -> Option<Seat> {
        self.mover().filter(|seat| self.player(*seat).is_ai())
    }

    fn ais_to_answer(&self) -> impl Iterator<Item = Seat> + '_ {
        self.open_offer(OfferKind::Draw).into_iter().flat_map(|offer| {
            let undecided =
                self.players.iter().filter(|player| player.is_ai() && !offer.accepted.contains(&player.seat));
            undecided.filter(|player| self.has_a_say(player, OfferKind::Draw)).map(|player| player.seat)
        })
    }

    pub fn awaits_ai_answer(&self) -> bool {
        self.ais_to_answer().next().is_some()
    }

    /// Whether `seat` is still in and waiting for an AI to move.
    pub fn keeps_waiting(&self, seat: Seat) -> bool {
        self.ai_to_move().is_some() && self.is_in(seat)
    }

    pub fn has_person_in_play(&self) -> bool {
        self.players.iter().any(|player| !player.is_ai() && self.is_in(player.seat))
    }

    /// Partners sit two places apart.
    pub fn partner(&self, seat: Seat) -> Option<&Player> {
        self.players.get(self.place(seat) ^ 2)
    }

    pub fn has_person_as_partner(&self, seat: Seat) -> bool {
        self.partner(seat).is_some_and(|partner| !partner.is_ai() && self.is_in(partner.seat))
    }

    /// Whether the game began as usual and has had fewer than `ply` moves.
    pub fn is_before_ply(&self, ply: usize) -> bool {
        !self.has_position && self.referee.ply() < ply
    }

    /// How long an AI in `seat` may think, if there is a clock.
    pub fn allowance_ms(&self, seat: Seat) -> Option<u64> {
        self.clock.map(|clock| clock.allowance_ms(self.place(seat), self.control_at(self.place(seat))))
    }

    /// When a person's time runs out. An AI keeps within its allowance, so it has no deadline.
    pub fn deadline(&self) -> Option<Timestamp> {
        let flag_falls = self.flag_at().filter(|_| self.ai_to_move().is_none());
        self.clock.and(flag_falls.into_iter().chain(self.opening_deadline()).min())
    }

    /// The end of the time for layouts, or for a person's first move.
    pub(super) fn opening_deadline(&self) -> Option<Timestamp> {
        if self.status() == Status::Setup {
            return Some(self.waiting_since.plus(SETUP_TIME_MS));
        }
        let (limit, seat) = (self.grace.first_move_ms?, self.mover()?);
        let is_awaited = !self.player(seat).is_ai() && self.history.movers().all(|mover| mover != self.origin(seat));
        is_awaited.then(|| self.waiting_since.plus(limit.into()))
    }

    /// What follows from a deadline that has passed, if one has.
    pub fn expire(&self, context: Context) -> Vec<Event> {
        let Some(clock) = self.clock.filter(|_| self.deadline().is_some_and(|deadline| deadline <= context.now)) else {
            return Vec::new();
        };
        match self.mover() {
            Some(seat) if self.deadline() == self.opening_deadline() => match self.grace.first_move_miss {
                Some(FirstMoveMiss::Lose) => context.stamp(self.forfeit(seat, Forfeit::GameTime)),
                Some(FirstMoveMiss::Abort) | None => context.stamp([ABORTED]),
            },
            Some(seat) => {
                let place = self.place(seat);
                context.stamp(self.forfeit(seat, clock.forfeit(place, self.control_at(place))))
            }
            None => context.stamp(
                self.referee
                    .layouts_due()
                    .into_iter()
                    .map(|seat| Fact::Arranged { seat, layout: (context.deal_layout)() }),
            ),
        }
    }

    pub fn is_counting_time(&self) -> bool {
        self.deadline().is_some() || self.flag_at().is_some()
    }

    /// Gives back the part of `outages` that came after the last event, if any time is being counted.
    pub fn resume(&self, outages: impl IntoIterator<Item = Range<Timestamp>>, now: Timestamp) -> Option<Event> {
        let down_ms = outages.into_iter().map(|outage| outage.end.since(outage.start.max(self.updated_at))).sum();
        (down_ms > 0 && self.is_counting_time()).then(|| Fact::Resumed { down_ms }.at(now))
    }
}
