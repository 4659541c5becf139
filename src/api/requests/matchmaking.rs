//! Bodies that ask for an opponent.

use serde::Deserialize;
use utoipa::ToSchema;

use super::clock::ClockSettings;
use super::{BadField, Problem, within};
use crate::community::Terms;
use crate::rules::{Options, Referee, Seat, find_game};
use crate::service::{NewChallenge, NewSeek};
use crate::session::PlayerId;

/// Two weeks.
pub const LONGEST_WAIT_MS: u64 = 1_209_600_000;

/// It meets only seeks with the same game, variant, options, clock, `rated` and `public`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"game": "xiangqi", "clock": {"initial_ms": 600000}, "rated": true, "ai_after_ms": 20000})))]
pub struct SeekRequest {
    game: String,
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    /// Whether the game is listed.
    public: Option<bool>,
    /// At a table of four: a player whose own seek names you.
    partner: Option<PlayerId>,
    /// After this long, AIs of your strength take the other seats. Never when absent.
    ai_after_ms: Option<i64>,
    /// Ten minutes after any `ai_after_ms` by default, or a day for a clock of over three hours. At most two weeks.
    expires_ms: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"to": "0b0f6c4e-55c1-4e0c-9b5e-3f2b1f6f8a11", "game": "gomoku", "clock": {"move_ms": 86400000}})))]
pub struct ChallengeRequest {
    to: PlayerId,
    game: String,
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    /// Whether the game is listed.
    public: Option<bool>,
    /// Yours; drawn by lot when absent.
    seat: Option<String>,
    /// Ten minutes by default, or a day for a clock of over three hours. At most two weeks.
    expires_ms: Option<i64>,
}

pub(super) fn start(game: &str, variant: Option<String>, options: Option<Options>) -> Result<Referee, Problem> {
    Ok(Referee::at_start(find_game(game)?.configure(variant.as_deref(), &options.unwrap_or_default())?, None)?)
}

fn terms(
    referee: &Referee,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    public: Option<bool>,
) -> Result<Terms, Problem> {
    Ok(Terms::new(
        referee,
        clock.map(ClockSettings::check).transpose()?,
        rated.unwrap_or(false),
        public.unwrap_or(false),
    ))
}

impl SeekRequest {
    pub fn check(self) -> Result<NewSeek, Problem> {
        let terms = terms(&start(&self.game, self.variant, self.options)?, self.clock, self.rated, self.public)?;
        let ai_after_ms = within("ai_after_ms", self.ai_after_ms, 0..=LONGEST_WAIT_MS)?;
        let expires_ms = within("expires_ms", self.expires_ms, 1..=LONGEST_WAIT_MS)?;
        // Waves are a second apart, and one of them must fall between the two.
        if ai_after_ms.zip(expires_ms).is_some_and(|(ai, expiry)| expiry < ai + 2_000) {
            return Err(Problem::out_of_range(BadField::ExpiryBeforeAi));
        }
        Ok(NewSeek { terms, partner: self.partner, ai_after_ms, expires_ms })
    }
}

impl ChallengeRequest {
    pub fn check(self) -> Result<NewChallenge, Problem> {
        let referee = start(&self.game, self.variant, self.options)?;
        Ok(NewChallenge {
            to: self.to,
            terms: terms(&referee, self.clock, self.rated, self.public)?,
            seat: self.seat.map(|name| Seat::find(&name, referee.seats())).transpose()?,
            expires_ms: within("expires_ms", self.expires_ms, 1..=LONGEST_WAIT_MS)?,
        })
    }
}
