//! Bodies that make or change a tournament.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::clock::ClockSettings;
use super::matchmaking::LONGEST_WAIT_MS;
use super::matchmaking::start;
use super::players::{checked_name, checked_text};
use super::setup::{Moves, SetupRequest};
use super::{Problem, within};
use crate::ai::TOP_LEVEL;
use crate::community::tournament::{Format, MAX_ENTRANTS, Opening, Regulations, Verdict};
use crate::community::{Entrant, Terms};
use crate::rules::{Options, Place, Referee, RuleError, Viewer};
use crate::service::{Application, Member, NewTournament, QUICK_PLIES};
use crate::session::{FirstMoveMiss, PlayerId, plain_name};

const MAX_TITLE_CHARS: usize = 120;
const MAX_GAMES_A_PAIRING: usize = 1_000;
const MAX_SWISS_ROUNDS: usize = 50;
const MAX_OPENINGS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum BadTournament {
    #[error("an entrant has exactly one of player, name, level or pair, and a pair is of two such members")]
    BadEntrant,
    #[error("only a Swiss takes rounds; for a double round robin, see games_per_pairing")]
    RoundsOfRoundRobin,
    #[error("there may be at most {limit} openings")]
    TooManyOpenings { limit: usize },
    #[error("a game with hidden pieces takes no openings")]
    OpeningsWithSecrets,
    #[error("an opening is at most {limit} moves long")]
    OpeningTooLong { limit: usize },
    #[error("the game is over, or in the middle of a turn")]
    OpeningUnplayable,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "game": "gomoku", "format": "round_robin", "clock": {"initial_ms": 60000, "increment_ms": 1000},
    "entrants": [{"name": "Team Ann"}, {"name": "Team Bo"}, {"level": 3}]
})))]
pub struct TournamentRequest {
    game: String,
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    format: Format,
    /// Here `first_move_ms` is a minute by default, and `first_move_miss` is `lose`.
    clock: ClockSettings,
    #[schema(min_length = 1, max_length = 120)]
    name: Option<String>,
    /// In order of seeding. More can be added until the start.
    entrants: Option<Vec<EntrantRequest>>,
    /// Whether players may enter themselves.
    sign_up: Option<bool>,
    /// They are played in a row, with the seats swapped each time.
    #[schema(minimum = 1, maximum = 1000, default = 2)]
    games_per_pairing: Option<i64>,
    /// Of a Swiss. By default, two more than the binary logarithm of the entrants.
    #[schema(minimum = 1, maximum = 50)]
    rounds: Option<i64>,
    /// Taken in turn, each for two games of every pairing.
    openings: Option<Vec<OpeningRequest>>,
    /// The most games that run at once.
    #[schema(minimum = 1, maximum = 256, default = 256)]
    concurrency: Option<i64>,
    /// It starts by itself after this long, up to two weeks. When absent, it waits for its organiser.
    starts_in_ms: Option<i64>,
    /// Whether it and its games are listed.
    public: Option<bool>,
}

/// Exactly one of these.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Team Cy"})))]
pub struct EntrantRequest {
    /// Makes a new player, whose token comes back.
    name: Option<String>,
    /// Naming another than yourself needs a key with the `sessions` scope.
    player: Option<PlayerId>,
    /// The AI.
    #[schema(minimum = 0, maximum = 8)]
    level: Option<i64>,
    /// Partners, at a table of four.
    #[schema(min_items = 2, max_items = 2)]
    pair: Option<Vec<MemberRequest>>,
}

/// Exactly one of these, as in an entrant.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MemberRequest {
    name: Option<String>,
    player: Option<PlayerId>,
    #[schema(minimum = 0, maximum = 8)]
    level: Option<i64>,
}

/// Moves from the usual start, or from a position.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected moves, or an object with moves and a position")]
enum OpeningRequest {
    Moves(Moves),
    Setup(OpeningSetup),
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OpeningSetup {
    position: Option<String>,
    moves: Option<Moves>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"result": "draw"})))]
pub struct OverruleRequest {
    pub result: Verdict,
}

impl TournamentRequest {
    pub fn check(self) -> Result<NewTournament, Problem> {
        let (start, clock) = (start(&self.game, self.variant, self.options)?, self.clock.check()?);
        if self.rounds.is_some() && self.format == Format::RoundRobin {
            return Err(Problem::out_of_range(BadTournament::RoundsOfRoundRobin));
        }
        let mut terms = Terms::new(&start, Some(clock), false, self.public.unwrap_or(false));
        terms.clock.iter_mut().for_each(|clock| _ = clock.grace.first_move_miss.get_or_insert(FirstMoveMiss::Lose));
        let title = |name: String| checked_text("name", plain_name(&name).trim().into(), MAX_TITLE_CHARS);
        let regulations = Regulations {
            name: self.name.map(title).transpose()?,
            format: self.format,
            terms,
            games_per_pairing: within("games_per_pairing", self.games_per_pairing, 1..=MAX_GAMES_A_PAIRING)?
                .unwrap_or(2),
            concurrency: within("concurrency", self.concurrency, 1..=MAX_ENTRANTS / 2)?.unwrap_or(MAX_ENTRANTS / 2),
            rounds: within("rounds", self.rounds, 1..=MAX_SWISS_ROUNDS)?,
            openings: checked_openings(self.openings.unwrap_or_default(), &start)?,
            sign_up: self.sign_up.unwrap_or(false),
        };
        Ok(NewTournament {
            regulations,
            applications: self.entrants.into_iter().flatten().map(EntrantRequest::check).collect::<Result<_, _>>()?,
            starts_in_ms: within("starts_in_ms", self.starts_in_ms, 0..=LONGEST_WAIT_MS)?,
        })
    }
}

fn checked_openings(openings: Vec<OpeningRequest>, start: &Referee) -> Result<Vec<Opening>, RuleError> {
    if openings.len() > MAX_OPENINGS {
        return Err(RuleError::option(BadTournament::TooManyOpenings { limit: MAX_OPENINGS }));
    } else if !openings.is_empty() && start.config().spec.private_moves {
        return Err(RuleError::option(BadTournament::OpeningsWithSecrets));
    }
    let check = |(number, opening): (usize, OpeningRequest)| {
        opening.check(start).map_err(|error| error.at(Place::Opening { number }))
    };
    (1..).zip(openings).map(check).collect()
}

impl OpeningRequest {
    fn check(self, start: &Referee) -> Result<Opening, RuleError> {
        let (position, moves) = match self {
            Self::Moves(moves) => (None, Some(moves)),
            Self::Setup(OpeningSetup { position, moves }) => (position, moves),
        };
        let config = start.config();
        let (variant, options) = (Some(config.variant.into()), Some(config.options()));
        let referee = SetupRequest { variant, options, position, moves }.referee(config.spec)?;
        if referee.ply() > QUICK_PLIES {
            return Err(RuleError::option(BadTournament::OpeningTooLong { limit: QUICK_PLIES }));
        } else if referee.outcome().is_some() || referee.is_mid_turn() {
            return Err(RuleError::option(BadTournament::OpeningUnplayable));
        }
        let setup = referee.setup(Viewer::Omniscient);
        Ok(Opening { position: setup.position, moves: setup.moves })
    }
}

impl EntrantRequest {
    pub fn check(self) -> Result<Application, Problem> {
        let members = match self {
            Self { pair: None, name, player, level } => vec![MemberRequest { name, player, level }],
            Self { pair: Some(pair), name: None, player: None, level: None } if pair.len() == 2 => pair,
            _ => return Err(Problem::malformed(BadTournament::BadEntrant)),
        };
        members.into_iter().map(MemberRequest::check).collect::<Result<_, _>>().map(Application)
    }
}

impl MemberRequest {
    fn check(self) -> Result<Member, Problem> {
        match (self.name, self.player, within("level", self.level, 0..=TOP_LEVEL as u8)?) {
            (Some(name), None, None) => Ok(Member::New(checked_name(name)?)),
            (None, Some(id), None) => Ok(Member::Known(Entrant::Player(id))),
            (None, None, Some(level)) => Ok(Member::Known(Entrant::Level(level))),
            _ => Err(Problem::malformed(BadTournament::BadEntrant)),
        }
    }
}
