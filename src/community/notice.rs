//! What a player's own socket is told of the feed.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::feed::Seated;
use super::{Challenge, Happening, RatingChange, Seek, SessionEvent};
use crate::rules::{Outcome, Seat};
use crate::session::PlayerId;

/// A message on a player's socket. Ignore types that you do not know.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = PlayerNotice)]
pub enum Notice {
    /// A challenge from or to the player was made or closed.
    Challenge {
        challenge: Challenge,
    },
    /// The same for its own seek, or one that names it as partner.
    Seek {
        seek: Seek,
    },
    /// Every seat is taken.
    Start(#[schema(inline)] InGame),
    /// It is to move, or to set up.
    Turn(#[schema(inline)] InGame),
    End {
        #[serde(flatten)]
        #[schema(inline)]
        at: InGame,
        result: Outcome,
    },
    Rating(#[schema(inline)] RatingChange),
}

/// Which game a notice is about.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct InGame {
    session: Uuid,
    game: String,
    /// The player's.
    seat: Seat,
    /// The session's event that brought it about.
    seq: u32,
}

impl Happening {
    pub fn notices(&self) -> Vec<(PlayerId, Notice)> {
        match self {
            Self::Session(event) => event.notices(),
            Self::Seek(seek) => {
                let told = std::iter::once(seek.player).chain(seek.partner);
                told.map(|player| (player, Notice::Seek { seek: seek.clone() })).collect()
            }
            Self::Challenge(challenge) => {
                let notice = |player| (player, Notice::Challenge { challenge: challenge.clone() });
                [challenge.from, challenge.to].map(notice).into()
            }
            Self::Rating(change) => vec![(change.player, Notice::Rating(change.clone()))],
            Self::SessionDeleted { .. } | Self::Player { .. } | Self::SignedOut { .. } | Self::Tournament { .. } => {
                Vec::new()
            }
        }
    }
}

impl SessionEvent {
    fn notices(&self) -> Vec<(PlayerId, Notice)> {
        let mut notices = Vec::new();
        let mut tell = |players: &Seated, notice: &dyn Fn(InGame) -> Notice| {
            let at = |seat: Seat| InGame { session: self.session, game: self.game.clone(), seat, seq: self.seq };
            notices.extend(players.iter().map(|(seat, player)| (*player, notice(at(*seat)))));
        };
        tell(&self.started, &Notice::Start);
        tell(&self.turn, &Notice::Turn);
        if let Some(ending) = &self.ending {
            tell(&ending.players, &|at| Notice::End { at, result: ending.result.clone() });
        }
        notices
    }
}
