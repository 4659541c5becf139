//! Why something above a session was refused.

use serde::Serialize;

use super::tournament::TournamentRefusal;
use super::{ChallengeStatus, Scope};
use crate::rules::{Excerpt, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Denial {
    #[error("this route needs an API key in X-Api-Key")]
    ApiKeyNeeded,
    #[error("the API key is unknown, or has been revoked")]
    UnknownKey,
    #[error("this needs an app's key with the {scope} scope")]
    ScopeNeeded { scope: Scope },
    #[error("the key that this would be charged to has been revoked")]
    SponsorRevoked,
    #[error("the key's rate limit is {limit} requests and socket commands a second")]
    KeyRateLimited { limit: u32 },
    #[error("the key has used its {budget_ms} ms of AI time for today; the next day starts at midnight UTC")]
    AiBudgetSpent { budget_ms: u64, retry_after_s: u64 },

    #[error("this needs a player's token")]
    PlayerTokenNeeded,
    #[error("the player's token is unknown, or has been revoked")]
    UnknownPlayerToken,
    #[error("the player's token and the API key are of different apps")]
    TokenOfAnotherApp,
    #[error("this belongs to another player")]
    AnotherPlayer,
    #[error("the player is banned")]
    PlayerBanned,
    #[error("this app has no such player")]
    NoSuchPlayer,
    #[error("the player has no such token")]
    NoSuchToken,
    #[error("the user name or the password is wrong")]
    WrongPassword,
    #[error("changing a user name or a password needs the right current_password")]
    CurrentPasswordNeeded,
    #[error("a user name allows {limit} tries at its password in a minute")]
    TooManyTries { limit: u32, retry_after_s: u64 },
    #[error("the user name {username} is taken")]
    UsernameTaken { username: Excerpt },
    #[error("a user name is {min} to {max} letters, digits or signs from {signs}")]
    BadUsername { min: usize, max: usize, signs: &'static str },
    #[error("a password is {min} to {max} characters long")]
    BadPassword { min: usize, max: usize },
    #[error("{field} must be 1 to {limit} characters long, with no control characters")]
    BadText { field: &'static str, limit: usize },
    #[error("one player cannot take two seats")]
    PlayerSeatedTwice,

    #[error("a rated game has no hints and no undo")]
    RatedWithHelp,
    #[error(
        "a rated game starts from the usual position, with the default options or, between people, an opening rule"
    )]
    RatedWithSetup,
    #[error("in a rated game every seat has the same clock")]
    RatedWithOdds,
    #[error("a rated game needs a player, and has one in every seat that is not an AI's")]
    RatedWithoutPlayer,
    #[error("the AI in {seat} has no rating: give it a level and nothing else")]
    UnratedAi { seat: Seat },
    #[error("the AI is rated only in the variant {variant}")]
    UnratedVariant { variant: &'static str },

    #[error("the player has no such seek")]
    NoSuchSeek,
    #[error("the seek has already found its game")]
    SeekMatched,
    #[error("only a game of four seats has partners")]
    NoPartners,
    #[error("a player may have at most {limit} open seeks")]
    TooManySeeks { limit: usize },
    #[error("the player has no such challenge")]
    NoSuchChallenge,
    #[error("the challenge is no longer open: it is {state}")]
    ChallengeClosed { state: ChallengeStatus },
    #[error("only the challenged player can accept or decline, and only the challenger can cancel")]
    NotYourAnswer,
    #[error("a player may have at most {limit} open challenges to others")]
    TooManyChallenges { limit: usize },

    #[error("this cursor is not one that the feed gave")]
    UnknownCursor,
    #[error("events after this cursor are over {days} days old, and are gone: read again without after")]
    CursorExpired { days: u64 },
    #[error("this app has no such webhook")]
    NoSuchWebhook,
    #[error("an app may have at most {limit} webhooks")]
    TooManyWebhooks { limit: usize },
    #[error("url must be an http or https address of at most {limit} bytes, with no user name or password")]
    BadWebhookUrl { limit: usize },
    #[error("url leads to a private address, which the server's --webhook-allow does not cover")]
    PrivateAddress,
    #[error("{text} is not a type of event, or a group of them such as session")]
    UnknownEventType { text: Excerpt },

    #[error("an Idempotency-Key is 1 to {limit} bytes long")]
    BadIdempotencyKey { limit: usize },
    #[error("this Idempotency-Key has been used for another request")]
    IdempotencyKeyReused,

    #[error(transparent)]
    #[serde(untagged)]
    Tournament(#[from] TournamentRefusal),
}
