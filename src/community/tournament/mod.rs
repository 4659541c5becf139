//! Tournaments: who is in one, who meets whom, and who leads.

mod cross_table;
mod game;
mod refusal;
mod round;
mod round_robin;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;
mod view;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::game::{Game, Report, Verdict};
pub use self::refusal::TournamentRefusal;
pub use self::round::Fixture;
pub use self::view::{GameView, TournamentSummary, TournamentView};
use super::{Entrant, Sponsor, Terms};
use crate::session::{Credentials, PlayerId, Timestamp, TokenHash};

pub const MAX_ENTRANTS: usize = 512;
/// Their games wait for nobody, so they keep the workers busy.
const MAX_AI_ENTRANTS: usize = 32;
const MAX_GAMES: usize = 10_000;

/// An entrant's place in the order of entry, from 1. It is also its seed.
pub type Number = usize;

/// This is the stored form: add to it, but never change it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub id: Uuid,
    pub owner: TokenHash,
    pub sponsor: Sponsor,
    pub created_at: Timestamp,
    pub starts_at: Option<Timestamp>,
    pub status: TournamentStatus,
    /// From 1, and 0 before the first is paired.
    pub round: usize,
    pub regulations: Regulations,
    pub competitors: Vec<Competitor>,
}

/// What the organiser has laid down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regulations {
    pub name: Option<String>,
    pub format: Format,
    pub terms: Terms,
    pub games_per_pairing: usize,
    pub concurrency: usize,
    /// Of a Swiss.
    pub rounds: Option<usize>,
    pub openings: Vec<Opening>,
    pub sign_up: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentFormat)]
pub enum Format {
    RoundRobin,
    Swiss,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TournamentStatus {
    Open,
    Running,
    Finished,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Opening {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    pub moves: Vec<String>,
}

/// One entrant: a player or a level, or at a table of four a pair of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Competitor {
    /// Lets a repeated request find its entry.
    pub id: Uuid,
    pub members: Vec<Entrant>,
    /// The round under way when it withdrew.
    pub withdrawn_in: Option<usize>,
}

/// What the feed is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TournamentChange {
    Created,
    Round,
    Overruled,
    Finished,
    Deleted,
}

impl Competitor {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().filter_map(|member| member.player())
    }

    /// One that withdrew before the first round was never in it.
    fn is_in_field(&self) -> bool {
        self.withdrawn_in != Some(0)
    }
}

impl Tournament {
    /// Whether the caller organises it. A wrong token is refused, never taken for a spectator's.
    pub fn is_run_by(&self, credentials: Credentials) -> Result<bool, TournamentRefusal> {
        match credentials.token {
            _ if credentials.app.is_some_and(|app| app != self.sponsor.app) => Err(TournamentRefusal::NoSuchTournament),
            Some(token) if token != self.owner => Err(TournamentRefusal::OrganiserTokenNeeded),
            token => Ok(token.is_some() || credentials.is_admin),
        }
    }

    pub fn require_organiser(&self, credentials: Credentials) -> Result<(), TournamentRefusal> {
        match self.is_run_by(credentials)? {
            true => Ok(()),
            false if credentials.player.is_some() => Err(TournamentRefusal::NotTheOrganiser),
            false => Err(TournamentRefusal::OrganiserTokenNeeded),
        }
    }

    fn numbered(&self) -> impl Iterator<Item = (Number, &Competitor)> {
        (1..).zip(&self.competitors)
    }

    fn competitor(&self, number: Number) -> &Competitor {
        &self.competitors[number - 1]
    }

    /// Those who began it, or would if it began now.
    fn field(&self) -> Vec<Number> {
        self.numbered().filter(|(_, competitor)| competitor.is_in_field()).map(|(number, _)| number).collect()
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.competitors.iter().flat_map(Competitor::players)
    }

    pub fn has_ai(&self) -> bool {
        self.competitors.iter().flat_map(|competitor| &competitor.members).any(|member| member.player().is_none())
    }

    /// A Swiss has two more by default than it takes to find a winner, and never more than a round robin.
    fn rounds(&self) -> usize {
        let size = self.field().len();
        let all = round_robin::rounds(size);
        match self.regulations.format {
            Format::RoundRobin => all,
            Format::Swiss => self.regulations.rounds.unwrap_or(size.next_power_of_two().ilog2() as usize + 2).min(all),
        }
    }

    pub fn number_of(&self, entry: Uuid) -> Option<Number> {
        self.numbered().find(|(_, competitor)| competitor.id == entry).map(|(number, _)| number)
    }

    /// Entering the same players again changes nothing, or takes back their withdrawal.
    pub fn enter(&mut self, new: Competitor) -> Result<Number, TournamentRefusal> {
        if self.status != TournamentStatus::Open {
            return Err(TournamentRefusal::TournamentBegun);
        }
        let has_players = new.players().next().is_some();
        let same = self.competitors.iter().position(|other| has_players && other.members == new.members);
        let index = same.unwrap_or(self.competitors.len());
        match self.competitors.get_mut(index) {
            Some(known) => known.withdrawn_in = None,
            None => self.competitors.push(new),
        }
        self.check_field().map(|()| index + 1)
    }

    pub fn check_field(&self) -> Result<(), TournamentRefusal> {
        let field = self.competitors.iter().filter(|competitor| competitor.is_in_field()).collect_vec();
        let byes = usize::from(self.regulations.format == Format::Swiss) * (field.len() % 2);
        let games = self.rounds() * (field.len() / 2 + byes) * self.regulations.games_per_pairing;
        if self.competitors.len() > MAX_ENTRANTS {
            Err(TournamentRefusal::TooManyEntrants { limit: MAX_ENTRANTS })
        } else if field.iter().filter(|competitor| competitor.players().next().is_none()).count() > MAX_AI_ENTRANTS {
            Err(TournamentRefusal::TooManyAiEntrants { limit: MAX_AI_ENTRANTS })
        } else if !field.iter().flat_map(|competitor| competitor.players()).all_unique() {
            Err(TournamentRefusal::EnteredTwice)
        } else if games > MAX_GAMES {
            Err(TournamentRefusal::TournamentTooLong { games, limit: MAX_GAMES })
        } else {
            Ok(())
        }
    }

    /// For the organiser, or for one of the entrant's own players.
    pub fn withdraw(&mut self, number: Number, credentials: Credentials) -> Result<(), TournamentRefusal> {
        let by_organiser = self.require_organiser(credentials);
        let competitor = number.checked_sub(1).and_then(|index| self.competitors.get_mut(index));
        if competitor.as_ref().is_none_or(|it| it.players().all(|player| Some(player) != credentials.player)) {
            by_organiser?;
        }
        match competitor.ok_or(TournamentRefusal::NoSuchEntrant)? {
            Competitor { withdrawn_in: Some(_), .. } => {}
            _ if self.status == TournamentStatus::Finished => return Err(TournamentRefusal::TournamentOver),
            competitor => competitor.withdrawn_in = Some(self.round),
        }
        Ok(())
    }

    pub fn is_under_way(&self, now: Timestamp) -> bool {
        match self.status {
            TournamentStatus::Open => self.starts_at.is_some_and(|time| time <= now),
            status => status == TournamentStatus::Running,
        }
    }

    /// Starting one that has started changes nothing.
    pub fn start(&mut self, now: Timestamp) -> Result<(), TournamentRefusal> {
        if self.status == TournamentStatus::Open {
            if self.field().len() < 2 {
                return Err(TournamentRefusal::TooFewEntrants);
            }
            (self.status, self.starts_at) = (TournamentStatus::Running, Some(now));
        }
        Ok(())
    }
}
