//! A tournament as its readers see it.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::game::Ending;
use super::standings::{Scores, Standing, points};
use super::{Competitor, Format, Game, Number, Opening, Tournament, TournamentStatus, Verdict};
use crate::community::{Entrant, Terms};
use crate::rules::Reason;
use crate::session::{PlayerId, Roster, Timestamp};

#[derive(Debug, Serialize, ToSchema)]
pub struct TournamentSummary {
    id: Uuid,
    #[schema(required)]
    name: Option<String>,
    pub format: Format,
    status: TournamentStatus,
    #[serde(flatten)]
    terms: Terms,
    games_per_pairing: usize,
    concurrency: usize,
    sign_up: bool,
    created_at: Timestamp,
    /// Null while it waits for its organiser.
    #[schema(required)]
    starts_at: Option<Timestamp>,
    /// The one under way, or the last. It is 0 before the start.
    pub round: usize,
    /// How many there are to be. A Swiss ends sooner if it cannot be paired.
    rounds: usize,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView {
    #[serde(flatten)]
    pub summary: TournamentSummary,
    openings: Vec<Opening>,
    pub entrants: Vec<EntrantView>,
    /// Best first, from the games that have a result.
    pub standings: Vec<Standing>,
    /// By number: the points that each entrant has scored against each that it has met.
    #[schema(value_type = HashMap<String, HashMap<String, f64>>)]
    pub cross_table: BTreeMap<Number, BTreeMap<Number, f64>>,
    /// Those of `round`.
    games: Vec<GameView>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentEntrant)]
pub struct EntrantView {
    /// From 1, in order of entry.
    number: usize,
    name: String,
    members: Vec<MemberView>,
    pub withdrawn: bool,
}

/// A player, or a level of the AI. One who has been deleted has neither.
#[serde_with::skip_serializing_none]
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentMember)]
struct MemberView {
    name: String,
    player: Option<PlayerId>,
    level: Option<u8>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentGame)]
pub struct GameView {
    number: usize,
    round: usize,
    /// The entrant that has the first seat.
    first: usize,
    /// Null in a bye.
    #[schema(required)]
    second: Option<usize>,
    /// An index into `openings`, from 0.
    #[schema(required)]
    opening: Option<usize>,
    /// Null until it starts, and if it never does.
    #[schema(required)]
    session: Option<Uuid>,
    #[schema(required)]
    result: Option<Verdict>,
    /// The first's and the second's.
    #[schema(required, value_type = Option<Vec<f64>>)]
    points: Option<[f64; 2]>,
    #[schema(required)]
    ending: Option<Ending>,
    /// How its session ended.
    #[schema(required)]
    reason: Option<Reason>,
}

impl Game {
    pub fn view(&self) -> GameView {
        let (Self { number, round, first, second, opening, session, reason, .. }, result) = (*self, self.verdict());
        let (points, ending) = (result.map(|it| it.half_points().map(points)), self.result.map(|(_, ending)| ending));
        GameView { number, round, first, second, opening, session, result, points, ending, reason }
    }

    /// Its two sides, each with the other and with its own points.
    pub fn scores(&self) -> impl Iterator<Item = (Number, Option<Number>, Option<f64>)> {
        let (sides, scored) = ([Some(self.first), self.second], self.verdict().map(Verdict::half_points));
        (0..2).filter_map(move |side| Some((sides[side]?, sides[1 - side], scored.map(|it| points(it[side])))))
    }
}

impl Tournament {
    pub fn summary(&self) -> TournamentSummary {
        let regulations = &self.regulations;
        TournamentSummary {
            id: self.id,
            name: regulations.name.clone(),
            format: regulations.format,
            status: self.status,
            terms: regulations.terms.clone(),
            games_per_pairing: regulations.games_per_pairing,
            concurrency: regulations.concurrency,
            sign_up: regulations.sign_up,
            created_at: self.created_at,
            starts_at: self.starts_at,
            round: self.round,
            rounds: self.rounds(),
        }
    }

    pub fn view(&self, games: &[Game], roster: &Roster) -> TournamentView {
        let names: HashMap<_, _> = roster.cards().map(|card| (card.id, &card.name)).collect();
        let member = |member: &Entrant| match *member {
            Entrant::Level(level) => {
                MemberView { name: Entrant::name_of_level(level), player: None, level: Some(level) }
            }
            Entrant::Player(id) => MemberView {
                name: names.get(&id).map_or("?", |name| name).into(),
                player: names.contains_key(&id).then_some(id),
                level: None,
            },
        };
        let entrant = |(number, competitor): (Number, &Competitor)| {
            let members = competitor.members.iter().map(member).collect_vec();
            let name = members.iter().map(|member| &member.name).join(" & ");
            EntrantView { number, name, members, withdrawn: competitor.withdrawn_in.is_some() }
        };
        let (entrants, scores) = (self.numbered().map(entrant).collect_vec(), Scores::new(self, games));
        TournamentView {
            summary: self.summary(),
            openings: self.regulations.openings.clone(),
            standings: scores.standings(|number| entrants[number - 1].name.clone()),
            cross_table: scores.cross_table(),
            games: games.iter().filter(|game| game.round == self.round).map(Game::view).collect(),
            entrants,
        }
    }
}
