//! What a request's credentials make of it in one session.

use super::{App, Player, PlayerId, Refusal, Session, TokenHash};
use crate::rules::{Seat, Viewer};

#[derive(Debug, Clone, Copy, Default)]
pub struct Credentials {
    /// A seat's or the owner's.
    pub token: Option<TokenHash>,
    pub player: Option<PlayerId>,
    /// That of its key or its player, if it has either.
    pub app: Option<App>,
    pub is_admin: bool,
}

impl From<TokenHash> for Credentials {
    fn from(token: TokenHash) -> Self {
        Self { token: Some(token), ..Self::default() }
    }
}

/// Who a request comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Anyone,
    /// A player who has no seat here.
    Onlooker,
    /// The owner of a rated game, who may be one of its players, and so has no say in its result.
    Creator,
    /// Or an administrator of its app.
    Owner,
    Seat(Seat),
}

impl Caller {
    pub fn viewer(self) -> Viewer {
        self.seat().map_or(Viewer::Spectator, Viewer::Seat)
    }

    pub fn seat(self) -> Result<Seat, Refusal> {
        match self {
            Self::Seat(seat) => Ok(seat),
            Self::Owner | Self::Creator => Err(Refusal::NotASeat),
            Self::Onlooker => Err(Refusal::PlayerNotSeated),
            Self::Anyone => Err(Refusal::SeatTokenNeeded),
        }
    }

    pub fn require_owner(self) -> Result<(), Refusal> {
        match self {
            Self::Owner => Ok(()),
            Self::Creator => Err(Refusal::RatedNeedsAdmin),
            Self::Seat(_) | Self::Onlooker => Err(Refusal::NotTheOwner),
            Self::Anyone => Err(Refusal::OwnerTokenNeeded),
        }
    }
}

impl Session {
    /// A wrong token is refused, never taken for a spectator.
    pub fn identify(&self, credentials: Credentials) -> Result<Caller, Refusal> {
        let Credentials { token, player, app, is_admin } = credentials;
        let is_theirs = |seated: &&Player| {
            token.is_some_and(|token| seated.holds(token)) || (player.is_some() && seated.id == player)
        };
        let is_barred = |id: PlayerId| self.roster.card(id).is_none_or(|card| card.is_banned);
        match (self.players.iter().find(is_theirs), token) {
            _ if app.is_some_and(|app| app != self.app) => Err(Refusal::OfAnotherApp),
            (Some(seated), _) if seated.id.is_some_and(is_barred) => Err(Refusal::SeatBarred),
            (Some(seated), _) => Ok(Caller::Seat(seated.seat)),
            (None, Some(token)) if token != self.owner => Err(Refusal::UnknownToken),
            (None, _) if is_admin => Ok(Caller::Owner),
            (None, Some(_)) => Ok(if self.house_rules.rated { Caller::Creator } else { Caller::Owner }),
            (None, None) => Ok(if player.is_some() { Caller::Onlooker } else { Caller::Anyone }),
        }
    }
}
