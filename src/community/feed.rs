//! What an app's feed records. An entry holds ids, and never a name, a board or a secret.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use uuid::Uuid;

use super::tournament::TournamentChange;
use super::{Challenge, ChallengeStatus, Entrant, RatingChange, Seek, SeekStatus};
use crate::rules::{Outcome, Seat};
use crate::session::{App, Event, PlayerId, Session, Status, Timestamp, UpdateKind};

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Rises in the order of commits, across all apps.
    pub number: i64,
    pub app: App,
    pub at: Timestamp,
    pub happening: Happening,
}

/// This is the stored form: add to it, but never change it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Session(SessionEvent),
    SessionDeleted { session: Uuid },
    Seek(Seek),
    Challenge(Challenge),
    Rating(RatingChange),
    Player { player: PlayerId, change: PlayerChange },
    SignedOut { player: PlayerId, tokens: Vec<Uuid> },
    Tournament { tournament: Uuid, change: TournamentChange, round: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PlayerChange {
    Created,
    Renamed,
    Banned,
    Unbanned,
    Deleted,
}

pub type Seated = IndexMap<Seat, PlayerId>;

/// Points to an event in a session's log, and says what it means for the players there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SessionEvent {
    pub session: Uuid,
    pub seq: u32,
    pub kind: UpdateKind,
    pub game: String,
    /// Everyone, if it filled the table.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub started: Seated,
    /// Those who are now to move, or to set up.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub turn: Seated,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Box<Ending>>,
}

/// All that rating a game needs, so that deleting its session takes nothing back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub result: Outcome,
    pub players: Seated,
    /// In turn order, if the game is rated and its table was full.
    pub rated: Option<Vec<(Seat, Entrant)>>,
}

impl SessionEvent {
    /// For the `events` of one commit, which made `after` out of `before`. The last carries what they came to.
    pub fn of_commit(before: Option<&Session>, after: &Session, events: &[Event]) -> Vec<Self> {
        let (was, is, seats) = (before.map(Session::status), after.status(), after.referee().seats());
        let seated = |seats: &[Seat]| seats.iter().filter_map(|seat| Some((*seat, after.player(*seat).id?))).collect();
        let bare = |(seq, event): (u32, &Event)| Self {
            session: after.id(),
            seq,
            kind: UpdateKind::of(&event.fact),
            game: after.referee().config().spec.id.into(),
            started: Seated::new(),
            turn: Seated::new(),
            ending: None,
        };
        let mut told: Vec<_> = (before.map_or(0, Session::seq) + 1..).zip(events).map(bare).collect();
        let Some(last) = told.last_mut() else { return told };
        if matches!((was, is), (None | Some(Status::Waiting), Status::Setup | Status::Playing)) {
            last.started = seated(seats);
        }
        let was_awaited = |seat: &Seat| {
            before.is_some_and(|it| was == Some(is) && it.awaited().contains(&it.seat_of(after.origin(*seat))))
        };
        let mut awaited = after.awaited();
        awaited.retain(|seat| !was_awaited(seat));
        last.turn = seated(&awaited);
        last.ending = after.result().filter(|_| was != Some(Status::Finished)).map(|result| {
            let table = seats.iter().map(|seat| Some((*seat, Entrant::of(after.player(*seat))?)));
            let rated = table.collect::<Option<_>>().filter(|_| after.is_rated());
            Box::new(Ending { result: result.clone(), players: seated(seats), rated })
        });
        told
    }
}

impl Happening {
    /// The `type` that readers see.
    pub fn kind(&self) -> String {
        match self {
            Self::Session(event) => format!("session.{}", event.kind),
            Self::SessionDeleted { .. } => "session.deleted".into(),
            Self::Seek(seek) => format!("seek.{}", seek.status),
            Self::Challenge(challenge) => format!("challenge.{}", challenge.status),
            Self::Rating(_) => "player.rated".into(),
            Self::Player { change, .. } => format!("player.{change}"),
            Self::SignedOut { .. } => "player.signed_out".into(),
            Self::Tournament { change, .. } => format!("tournament.{change}"),
        }
    }

    /// Whether `text` is a `type`, or what comes before the dot in one.
    pub fn is_kind_or_group(text: &str) -> bool {
        let (group, name) = text.split_once('.').map_or((text, None), |(group, name)| (group, Some(name)));
        let names = match group {
            "session" => [UpdateKind::VARIANTS, &["deleted"]].concat(),
            "seek" => SeekStatus::VARIANTS.into(),
            "challenge" => ChallengeStatus::VARIANTS.into(),
            "tournament" => TournamentChange::VARIANTS.into(),
            "player" => [PlayerChange::VARIANTS, &["rated", "signed_out"]].concat(),
            _ => return false,
        };
        name.is_none_or(|name| names.contains(&name))
    }

    /// What it is about. A webhook gets the events of one subject in order.
    pub fn subject(&self) -> Uuid {
        match self {
            Self::Session(SessionEvent { session, .. }) | Self::SessionDeleted { session } => *session,
            Self::Seek(Seek { id, .. })
            | Self::Challenge(Challenge { id, .. })
            | Self::Tournament { tournament: id, .. } => *id,
            Self::Rating(RatingChange { player, .. })
            | Self::Player { player, .. }
            | Self::SignedOut { player, .. } => player.0,
        }
    }
}
