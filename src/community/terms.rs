//! The game that a seek, a challenge or a tournament asks for, and the table that is to play it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::tournament::Fixture;
use super::{Entrant, Happening, Sponsor};
use crate::rules::{Options, Referee, RuleError, find_game};
use crate::session::{Grace, TimeControl};

/// In canonical form, so that equal terms are written alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Terms {
    pub game: String,
    pub variant: String,
    #[schema(value_type = Object)]
    pub options: Options,
    /// Also with `first_move_ms`, and whatever else a session's clock was given.
    #[schema(required, value_type = Option<TimeControl>)]
    pub clock: Option<ClockTerms>,
    pub rated: bool,
    pub public: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ClockTerms {
    #[serde(flatten)]
    pub control: TimeControl,
    #[serde(flatten)]
    pub grace: Grace,
}

impl Terms {
    /// A clock starts with the first move, so that move is given a limit: someone who has gone holds nobody up.
    pub fn new(referee: &Referee, clock: Option<(TimeControl, Grace)>, rated: bool, public: bool) -> Self {
        const FIRST_MOVE_MS: u64 = 60_000;
        let clock = clock.map(|(control, grace)| {
            let usual = if control.is_one_sitting() { FIRST_MOVE_MS } else { control.first_turn_ms() };
            ClockTerms {
                control,
                grace: Grace { first_move_ms: grace.first_move_ms.or(usual.try_into().ok()), ..grace },
            }
        });
        let config = referee.config();
        Self {
            game: config.spec.id.into(),
            variant: config.variant.into(),
            options: config.options(),
            clock,
            rated,
            public,
        }
    }

    pub fn referee(&self) -> Result<Referee, RuleError> {
        Referee::at_start(find_game(&self.game)?.configure(Some(&self.variant), &self.options)?, None)
    }

    /// How long an offer of this game stands, unless it says otherwise.
    pub fn usual_life_ms(&self) -> u64 {
        if self.clock.is_none_or(|clock| clock.control.is_one_sitting()) { 600_000 } else { 86_400_000 }
    }
}

/// A table that has been agreed. It is stored until its session is, so a crash in between loses no game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub session: Uuid,
    pub sponsor: Sponsor,
    pub terms: Terms,
    /// In turn order.
    pub table: Vec<Entrant>,
    /// For the feed, once the session exists.
    pub news: Vec<Happening>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixture: Option<Box<Fixture>>,
}
