//! One player's offer of a game to another.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Denial, Entrant, Terms};
use crate::rules::Seat;
use crate::session::{PlayerId, Timestamp};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Challenge {
    pub id: Uuid,
    pub status: ChallengeStatus,
    pub from: PlayerId,
    pub to: PlayerId,
    /// The challenger's; drawn by lot if null.
    #[schema(required)]
    pub seat: Option<Seat>,
    #[serde(flatten)]
    pub terms: Terms,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
    /// The game, once it is `accepted`.
    #[schema(required)]
    pub session: Option<Uuid>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ChallengeStatus {
    Open,
    Accepted,
    Declined,
    Cancelled,
    Expired,
}

impl Challenge {
    /// It has expired on time, whether or not that is stored yet.
    pub fn seen_at(self, now: Timestamp) -> Self {
        let has_expired = self.status == ChallengeStatus::Open && self.expires_at <= now;
        Self { status: if has_expired { ChallengeStatus::Expired } else { self.status }, ..self }
    }

    /// Whether `player`'s giving it `status` changes it. Giving the same answer again does not.
    pub fn takes(&self, player: PlayerId, status: ChallengeStatus) -> Result<bool, Denial> {
        if player != if status == ChallengeStatus::Cancelled { self.from } else { self.to } {
            return Err(Denial::NotYourAnswer);
        }
        match self.status {
            ChallengeStatus::Open => Ok(true),
            state if state == status => Ok(false),
            state => Err(Denial::ChallengeClosed { state }),
        }
    }

    /// In turn order. The two are opponents, and at a table of four each has an AI for a partner.
    pub fn table(&self, seats: &[Seat], lot: usize) -> Vec<Entrant> {
        const PARTNER: Entrant = Entrant::Level(4);
        let mut table = vec![Entrant::Player(self.from), Entrant::Player(self.to)];
        table.resize(seats.len(), PARTNER);
        table.rotate_right(seats.iter().position(|seat| Some(*seat) == self.seat).unwrap_or(lot % seats.len()));
        table
    }
}
