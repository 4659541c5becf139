//! Why something about a tournament was refused.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum TournamentRefusal {
    #[error("there is no such tournament; it may have been deleted or have expired")]
    NoSuchTournament,
    #[error("the tournament has no entrant of that number")]
    NoSuchEntrant,
    #[error("the tournament has no game of that number")]
    NoSuchTournamentGame,
    #[error("this needs the tournament's owner_token")]
    OrganiserTokenNeeded,
    #[error("only the organiser can do this")]
    NotTheOrganiser,

    #[error("the tournament has begun, and takes no more entrants")]
    TournamentBegun,
    #[error("the tournament is over")]
    TournamentOver,
    #[error("a tournament needs two entrants to start")]
    TooFewEntrants,
    #[error("a bye has no result to overrule")]
    ByeOverruled,

    #[error("a player can be in only one entrant")]
    EnteredTwice,
    #[error("at a table of four, an entrant is a pair or a level")]
    PairNeeded,
    #[error("only a game of four seats has pairs")]
    PairWithoutPartners,
    #[error("a tournament has at most {limit} entrants")]
    TooManyEntrants { limit: usize },
    #[error("at most {limit} entrants may be the AI alone")]
    TooManyAiEntrants { limit: usize },
    #[error("that would make {games} games, and a tournament has at most {limit}")]
    TournamentTooLong { games: usize, limit: usize },
    #[error("one client may have at most {limit} unfinished tournaments")]
    TooManyTournaments { limit: usize },
}
