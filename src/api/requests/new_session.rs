//! The body that creates a session.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use utoipa::ToSchema;

use super::clock::ClockSettings;
use super::setup::{Moves, SetupRequest};
use super::{BadField, Problem, checked_name, within};
use crate::ai::{AiSettings, Budget, Params};
use crate::api::limits::{MAX_METADATA_BYTES, MAX_SESSION_TAG_BYTES, MAX_SESSION_TAGS};
use crate::community::Denial;
use crate::rules::record::{Fault, Tags, check_tag_names};
use crate::rules::{Options, Seat, find_game};
use crate::service::{AiSeat, LONGEST_PAUSE_MS, Manners, NewSeat, NewSession, SeatRequest};
use crate::session::{Allow, HouseRules, Metadata, PlayerId, SeatKind};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "game": "xiangqi", "seats": {"red": {"type": "human", "name": "Ann"}, "black": {"type": "ai", "level": 4}},
    "clock": {"initial_ms": 600000, "increment_ms": 5000}
})))]
pub struct SessionRequest {
    game: String,
    variant: Option<String>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    position: Option<String>,
    moves: Option<Moves>,
    /// Seats left out are `ai`; with none at all, the first is `human`.
    #[schema(value_type = Option<HashMap<String, SeatSettings>>)]
    seats: Option<IndexMap<String, Option<SeatSettings>>>,
    clock: Option<ClockSettings>,
    /// Whether it is listed.
    public: Option<bool>,
    /// By default, only when every other seat is `ai`.
    hints: Option<bool>,
    /// What its record says of it, named as in PGN: `Event`, `Round`…
    #[schema(value_type = Option<HashMap<String, String>>)]
    tags: Option<Tags>,
    /// Every seat must then be a player's, an AI level's, or open.
    rated: Option<bool>,
    allow: Option<AllowSettings>,
    /// Whether a rematch moves everyone on one seat, as it does by default unless the game has a handicap.
    swap_sides: Option<bool>,
    /// Your own, of up to 4 KiB. Whoever can see the session sees it.
    #[schema(value_type = Option<Object>)]
    metadata: Option<Metadata>,
}

/// Each is allowed by default, but for an undo in a rated game.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AllowSettings {
    undo: Option<bool>,
    draw: Option<bool>,
    rematch: Option<bool>,
}

/// An `ai` seat also takes the fields of an `ai` object.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatSettings {
    #[serde(rename = "type")]
    kind: SeatKind,
    #[schema(max_length = 64)]
    name: Option<String>,
    /// For a `human` seat, which then has that player's name. Naming another needs a key with the `sessions` scope.
    player: Option<PlayerId>,
    #[schema(minimum = 0, maximum = 8)]
    level: Option<i64>,
    #[schema(value_type = Option<crate::ai::Algorithm>)]
    algorithm: Option<String>,
    budget: Option<Budget>,
    #[schema(value_type = Option<u64>)]
    seed: Option<serde_json::Number>,
    threads: Option<i64>,
    params: Option<Params>,
    book: Option<bool>,
    conventions: Option<bool>,
    /// Whether an `ai` seat gives up a hopeless game. Off by default.
    resign: Option<bool>,
    /// An `ai` seat moves no sooner than this.
    #[schema(minimum = 0, maximum = 10000)]
    min_think_ms: Option<i64>,
}

impl SessionRequest {
    pub fn check(self, notation: Option<&str>) -> Result<NewSession, Problem> {
        let mut house_rules = self.house_rules()?;
        let Self { game, variant, options, position, moves, hints, metadata, .. } = self;
        let referee = SetupRequest { variant, options, position, moves }.referee(find_game(&game)?)?;
        let notation = notation.map(|name| referee.config().spec.notation(name)).transpose()?;
        let mut seats: Vec<NewSeat> = Vec::new();
        for (name, settings) in self.seats.unwrap_or_default() {
            let seat = Seat::find(&name, referee.seats())?;
            if seats.iter().any(|other| other.seat == seat) {
                return Err(Problem::out_of_range(BadField::SeatGivenTwice { seat }));
            }
            seats.extend(settings.map(|settings| settings.check(seat)).transpose()?);
        }
        let length = metadata.as_ref().map_or(0, |metadata| serde_json::json!(metadata).to_string().len());
        if length > MAX_METADATA_BYTES {
            return Err(Problem::out_of_range(BadField::MetadataTooLarge { length, limit: MAX_METADATA_BYTES }));
        }
        let (clock, others) = self.clock.map(|clock| clock.check_for(referee.seats())).transpose()?.unzip();
        let ((grace, seat_clocks), public) = (others.unwrap_or_default(), self.public.unwrap_or(false));
        // Whoever gives a handicap gives it again.
        house_rules.swap_sides = self.swap_sides.unwrap_or(!referee.config().has_handicap());
        let tags = self.tags.filter(|tags| !tags.is_empty()).map(checked_tags).transpose()?;
        Ok(NewSession {
            referee,
            seats,
            clock,
            seat_clocks,
            grace,
            public,
            hints,
            tags,
            house_rules,
            metadata,
            notation,
        })
    }

    fn house_rules(&self) -> Result<HouseRules, Denial> {
        let (usual, none) = (HouseRules::usual(self.rated.unwrap_or(false)), AllowSettings::default());
        let AllowSettings { undo, draw, rematch } = self.allow.as_ref().unwrap_or(&none);
        let allow = Allow {
            undo: undo.unwrap_or(usual.allow.undo),
            draw: draw.unwrap_or(usual.allow.draw),
            rematch: rematch.unwrap_or(usual.allow.rematch),
        };
        if usual.rated && (allow.undo || self.hints == Some(true)) {
            return Err(Denial::RatedWithHelp);
        }
        Ok(HouseRules { allow, ..usual })
    }
}

fn checked_tags(tags: Tags) -> Result<Arc<Tags>, Problem> {
    let bytes: usize = tags.iter().map(|(name, value)| name.len() + value.len()).sum();
    if tags.len() > MAX_SESSION_TAGS || bytes > MAX_SESSION_TAG_BYTES {
        return Err(Problem::out_of_range(Fault::TagsTooLong { most: MAX_SESSION_TAGS, bytes: MAX_SESSION_TAG_BYTES }));
    }
    check_tag_names(&tags).map_err(Problem::out_of_range)?;
    Ok(Arc::new(tags))
}

impl SeatSettings {
    fn check(self, seat: Seat) -> Result<NewSeat, Problem> {
        let Self {
            kind,
            name,
            player,
            resign,
            min_think_ms,
            level,
            algorithm,
            budget,
            seed,
            threads,
            params,
            book,
            conventions,
        } = self;
        let ai = AiSeat {
            settings: AiSettings { level, algorithm, budget, seed, threads, params, book, conventions },
            manners: Manners { resign, min_think_ms: within("min_think_ms", min_think_ms, 0..=LONGEST_PAUSE_MS)? },
        };
        let request = match kind {
            SeatKind::Ai | SeatKind::Open if player.is_some() => {
                return Err(Problem::malformed(BadField::FieldOfHumanSeat { seat }));
            }
            SeatKind::Ai => SeatRequest::Ai(Box::new(ai)),
            _ if ai != AiSeat::default() => {
                let given = serde_json::to_value(ai).ok().and_then(|fields| fields.as_object()?.keys().next().cloned());
                return Err(Problem::malformed(BadField::FieldOfAiSeat { seat, field: given.unwrap_or_default() }));
            }
            SeatKind::Human => SeatRequest::Human(player),
            SeatKind::Open => SeatRequest::Open,
        };
        Ok(NewSeat { seat, name: checked_name(name)?, request })
    }
}
