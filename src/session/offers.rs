//! Draws, undos and rematches, each of which needs everyone's consent.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Charter, Fact, MAX_EVENTS, Player, Refusal, Session, Status, WrongStatus};
use crate::rules::{Outcome, Reason, Seat, Setup, Viewer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Offer {
    #[serde(rename = "type")]
    pub kind: OfferKind,
    pub by: Seat,
    /// Every seat that has agreed so far, starting with `by`.
    pub accepted: Vec<Seat>,
}

impl Session {
    pub(super) fn open_offer(&self, kind: OfferKind) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.kind == kind)
    }

    /// Whether an offer awaits `seat`'s answer.
    pub fn is_asked(&self, seat: Seat) -> bool {
        self.offers.iter().any(|offer| !offer.accepted.contains(&seat) && self.has_a_say(self.player(seat), offer.kind))
    }

    pub(super) fn add_consent(&mut self, seat: Seat, kind: OfferKind) {
        match self.offers.iter_mut().find(|offer| offer.kind == kind) {
            Some(offer) => offer.accepted.push(seat),
            None => self.offers.push(Offer { kind, by: seat, accepted: vec![seat] }),
        }
    }

    fn allows(&self, kind: OfferKind) -> bool {
        match kind {
            OfferKind::Draw => self.house_rules.allow.draw,
            OfferKind::Undo => self.house_rules.allow.undo,
            OfferKind::Rematch => self.house_rules.allow.rematch,
        }
    }

    /// Offering a draw or a rematch that is already on offer agrees to it.
    pub(super) fn offer(&self, seat: Seat, kind: OfferKind) -> Result<Vec<Fact>, Refusal> {
        match kind {
            _ if !self.allows(kind) => return Err(Refusal::OfferNotAllowed { offer: kind }),
            OfferKind::Draw => self.check_in_play(seat)?,
            OfferKind::Undo => self.check_undo(seat)?,
            OfferKind::Rematch if self.next_session.is_some() => return Ok(Vec::new()),
            OfferKind::Rematch => self.check_status(Status::Finished)?,
        }
        // A game that filled its log may still have its rematch, but not an endless round of refusals.
        if self.seq >= if kind == OfferKind::Rematch { 2 * MAX_EVENTS } else { MAX_EVENTS } {
            return Err(Refusal::TooManyEvents { limit: MAX_EVENTS });
        }
        Ok(self.consent(seat, kind))
    }

    pub(super) fn answer(&self, seat: Seat, kind: OfferKind, agrees: bool) -> Result<Vec<Fact>, Refusal> {
        match kind {
            OfferKind::Rematch => self.check_status(Status::Finished)?,
            _ => self.check_in_play(seat)?,
        }
        match self.open_offer(kind) {
            None => Err(WrongStatus::NoOffer { offer: kind }.into()),
            Some(offer) if offer.by == seat => Err(WrongStatus::OwnOffer { offer: kind, seat }.into()),
            Some(_) if agrees => Ok(self.consent(seat, kind)),
            Some(_) => Ok(vec![Fact::Declined { seat, offer: kind }]),
        }
    }

    fn check_undo(&self, seat: Seat) -> Result<(), Refusal> {
        self.check_in_play(seat)?;
        if self.referee.has_secrets() {
            return Err(Refusal::NoUndoWithSecrets);
        }
        let why = match (self.open_offer(OfferKind::Undo), self.history.last_turn_of(self.origin(seat))) {
            (Some(offer), _) if offer.by != seat => WrongStatus::UndoPending { seat: offer.by },
            (_, None) => WrongStatus::NothingToUndo { seat },
            (_, Some(ply)) if self.referee.rewound(ply).eliminated() != self.referee.eliminated() => {
                WrongStatus::UndoPastElimination
            }
            _ => return Ok(()),
        };
        Err(why.into())
    }

    fn consent(&self, seat: Seat, kind: OfferKind) -> Vec<Fact> {
        let offer = self.open_offer(kind);
        let has_agreed = |other: Seat| offer.is_some_and(|offer| offer.accepted.contains(&other));
        if has_agreed(seat) {
            return Vec::new();
        }
        let offered = Fact::Offered { seat, offer: kind };
        if self
            .players
            .iter()
            .any(|player| player.seat != seat && self.has_a_say(player, kind) && !has_agreed(player.seat))
        {
            return vec![offered];
        }
        let by = offer.map_or(seat, |offer| offer.by);
        vec![match kind {
            OfferKind::Draw => Fact::Finished { result: Outcome::draw(Reason::Agreement) },
            OfferKind::Undo => {
                Fact::Undone { seat: by, ply: self.history.last_turn_of(self.origin(by)).unwrap_or(self.referee.ply()) }
            }
            OfferKind::Rematch => Fact::Rematched { session: self.rematch_id },
        }]
    }

    /// An AI grants every undo and rematch.
    pub(super) fn has_a_say(&self, player: &Player, kind: OfferKind) -> bool {
        match kind {
            OfferKind::Draw => self.is_in(player.seat),
            OfferKind::Undo => self.is_in(player.seat) && !player.is_ai(),
            OfferKind::Rematch => !player.is_ai() && !player.is_open(),
        }
    }

    /// The same table with everyone moved on one seat unless it keeps its sides. Secret layouts are made afresh.
    pub fn rematch_charter(&self, rematch_id: Uuid) -> Charter {
        let config = self.referee.config();
        let start = self.referee.rewound(self.history.first_ply());
        let setup = if config.spec.private_moves || start.outcome().is_some() {
            Setup { variant: Some(config.variant.into()), options: config.options(), ..Setup::default() }
        } else {
            start.setup(Viewer::Omniscient)
        };
        let mut players = self.players.clone();
        players.rotate_right(self.house_rules.swap_sides.into());
        players.iter_mut().zip(self.referee.seats()).for_each(|(player, seat)| player.seat = *seat);
        Charter {
            game: config.spec.id.into(),
            setup,
            players,
            owner: self.owner,
            clock: self.control,
            grace: self.grace,
            public: self.public,
            hints: self.hints,
            // They describe one game, with its players in their seats.
            tags: None,
            rematch_id,
            sponsor: self.sponsor,
            app: self.app,
            key: self.key,
            house_rules: self.house_rules,
            metadata: self.metadata.clone(),
        }
    }
}
