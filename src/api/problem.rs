//! The one error type of every route and socket.

use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::language::{Explanation, Language};
use super::refusal::BadRequest;
use crate::community::Denial;
use crate::community::tournament::TournamentRefusal;
use crate::rules::{Excerpt, Objection, RuleError, Why};
use crate::service::{ServiceError, Unserved};
use crate::session::Refusal;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Clients must tolerate new codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    InvalidRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    NotYourTurn,
    StaleRevision,
    GameOver,
    SeatTaken,
    WrongStatus,
    NameTaken,
    CursorExpired,
    TooLarge,
    UnreadableMove,
    AmbiguousMove,
    IllegalMove,
    InvalidPosition,
    InvalidLayout,
    InvalidRecord,
    InvalidOption,
    RateLimited,
    Internal,
    Overloaded,
    StorageUnavailable,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::InvalidRequest => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::NotYourTurn
            | Self::StaleRevision
            | Self::GameOver
            | Self::SeatTaken
            | Self::WrongStatus
            | Self::NameTaken => StatusCode::CONFLICT,
            Self::CursorExpired => StatusCode::GONE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnreadableMove
            | Self::AmbiguousMove
            | Self::IllegalMove
            | Self::InvalidPosition
            | Self::InvalidLayout
            | Self::InvalidRecord
            | Self::InvalidOption => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded | Self::StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Why a request was refused. A refused request changes nothing.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(examples(json!({"status": 422, "code": "illegal_move", "title": "Illegal move", "detail": "b0d1: the horse is blocked at c0", "reason": "horse_blocked", "move": "b0d1", "point": "c0"})))]
pub struct Problem {
    status: u16,
    code: Code,
    title: String,
    #[serde(flatten)]
    #[schema(inline)]
    explanation: Box<Explanation>,
    /// For `ambiguous_move`: the moves that it could mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<String>>,
    #[serde(skip)]
    why: Why,
    #[serde(skip)]
    retry_after_s: u64,
}

impl Problem {
    /// In English. The gate puts a reply's problem into its request's language.
    pub fn new(code: Code, why: impl Objection) -> Self {
        Self::worded(code, Why::new(why), Language::English)
    }

    pub fn in_language(self, language: Language) -> Self {
        if language == Language::English { self } else { Self::worded(self.code, self.why, language) }
    }

    fn worded(code: Code, why: Why, language: Language) -> Self {
        let mut explanation = Box::new(language.explain(&why));
        let candidates =
            explanation.parts.shift_remove("candidates").and_then(|list| serde_json::from_value(list).ok());
        Self {
            status: code.status().as_u16(),
            code,
            title: language.title(code),
            explanation,
            candidates,
            why,
            retry_after_s: 1,
        }
    }

    pub fn malformed(why: impl Objection) -> Self {
        Self::new(Code::InvalidRequest, why)
    }

    pub fn out_of_range(why: impl Objection) -> Self {
        Self::new(Code::InvalidOption, why)
    }

    pub fn no_route(uri: &Uri) -> Self {
        Self::new(Code::NotFound, BadRequest::NoRoute { path: Excerpt::of(uri.path()) })
    }

    /// The cause goes to the log, not to the client.
    pub fn internal(cause: &str) -> Self {
        tracing::error!(cause, "a request failed");
        Self::new(Code::Internal, Unserved::Internal)
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", <&str>::from(self.code), self.explanation.detail)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let extra = match self.code {
            Code::Unauthorized => Some([(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]),
            Code::RateLimited | Code::Overloaded | Code::StorageUnavailable => {
                Some([(header::RETRY_AFTER, self.retry_after_s.into())])
            }
            _ => None,
        };
        let headers = [(header::CONTENT_TYPE, MEDIA_TYPE), (header::VARY, "accept-language")];
        let mut response = (self.code.status(), extra, headers, axum::Json(&self)).into_response();
        response.extensions_mut().insert(self);
        response
    }
}

/// Words `response` in `language`, if it is a problem.
pub fn translate(response: &mut Response, language: Language) {
    let Some(problem) = response.extensions_mut().remove::<Problem>() else { return };
    response.headers_mut().insert(header::CONTENT_LANGUAGE, HeaderValue::from_static(language.tag()));
    if language != Language::English {
        response.headers_mut().remove(header::CONTENT_LENGTH);
        *response.body_mut() = serde_json::json!(problem.in_language(language)).to_string().into();
    }
}

impl From<&RuleError> for Code {
    fn from(error: &RuleError) -> Self {
        match error {
            RuleError::UnreadableMove { .. } => Self::UnreadableMove,
            RuleError::AmbiguousMove { .. } => Self::AmbiguousMove,
            RuleError::IllegalMove { .. } => Self::IllegalMove,
            RuleError::InvalidPosition(_) => Self::InvalidPosition,
            RuleError::InvalidLayout(_) => Self::InvalidLayout,
            RuleError::InvalidRecord(_) => Self::InvalidRecord,
            RuleError::InvalidOption(_) => Self::InvalidOption,
            RuleError::At { error, .. } => Self::from(&**error),
        }
    }
}

impl From<RuleError> for Problem {
    fn from(error: RuleError) -> Self {
        Self::new(Code::from(&error), error)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Rule(error) => return error.into(),
            Refusal::OfAnotherApp => return ServiceError::NotFound.into(),
            Refusal::SeatTokenNeeded
            | Refusal::OwnerTokenNeeded
            | Refusal::UnknownToken
            | Refusal::RatedNeedsPlayer => Code::Unauthorized,
            Refusal::NotASeat
            | Refusal::NotTheOwner
            | Refusal::OwnerTokenAsSeat
            | Refusal::HintsOff
            | Refusal::AbortInTournament
            | Refusal::OfferNotAllowed { .. }
            | Refusal::PlayerNotSeated
            | Refusal::SeatBarred
            | Refusal::RatedNeedsAdmin
            | Refusal::NoUndoWithSecrets => Code::Forbidden,
            Refusal::NotYourTurn { .. } => Code::NotYourTurn,
            Refusal::StaleRevision { .. } => Code::StaleRevision,
            Refusal::GameOver => Code::GameOver,
            Refusal::AlreadySeated { .. } | Refusal::SeatTaken { .. } | Refusal::NoOpenSeat => Code::SeatTaken,
            Refusal::WrongStatus(_) => Code::WrongStatus,
            Refusal::TooManyEvents { .. } => Code::TooLarge,
            Refusal::OpenSeatWithPosition | Refusal::WinnersOfBothSides | Refusal::AbortedWithWinners => {
                Code::InvalidOption
            }
        };
        Self::new(code, refusal)
    }
}

impl From<Denial> for Problem {
    fn from(denial: Denial) -> Self {
        use Denial::*;
        let code = match denial {
            AiBudgetSpent { retry_after_s, .. } | TooManyTries { retry_after_s, .. } => {
                return Self { retry_after_s, ..Self::new(Code::RateLimited, denial) };
            }
            Tournament(refusal) => return refusal.into(),
            UnknownCursor | BadIdempotencyKey { .. } => Code::InvalidRequest,
            ApiKeyNeeded | UnknownKey | PlayerTokenNeeded | UnknownPlayerToken | TokenOfAnotherApp | WrongPassword => {
                Code::Unauthorized
            }
            ScopeNeeded { .. }
            | SponsorRevoked
            | AnotherPlayer
            | PlayerBanned
            | CurrentPasswordNeeded
            | NotYourAnswer => Code::Forbidden,
            NoSuchPlayer | NoSuchToken | NoSuchSeek | NoSuchChallenge | NoSuchWebhook => Code::NotFound,
            SeekMatched | ChallengeClosed { .. } => Code::WrongStatus,
            UsernameTaken { .. } => Code::NameTaken,
            CursorExpired { .. } => Code::CursorExpired,
            KeyRateLimited { .. } | TooManySeeks { .. } | TooManyChallenges { .. } | TooManyWebhooks { .. } => {
                Code::RateLimited
            }
            BadUsername { .. }
            | BadPassword { .. }
            | BadText { .. }
            | PlayerSeatedTwice
            | RatedWithHelp
            | RatedWithSetup
            | RatedWithOdds
            | RatedWithoutPlayer
            | UnratedAi { .. }
            | UnratedVariant { .. }
            | NoPartners
            | BadWebhookUrl { .. }
            | PrivateAddress
            | UnknownEventType { .. }
            | IdempotencyKeyReused => Code::InvalidOption,
        };
        Self::new(code, denial)
    }
}

impl From<TournamentRefusal> for Problem {
    fn from(refusal: TournamentRefusal) -> Self {
        use TournamentRefusal::*;
        let code = match refusal {
            OrganiserTokenNeeded => Code::Unauthorized,
            NotTheOrganiser => Code::Forbidden,
            NoSuchTournament | NoSuchEntrant | NoSuchTournamentGame => Code::NotFound,
            TournamentBegun | TournamentOver | TooFewEntrants | ByeOverruled => Code::WrongStatus,
            EnteredTwice => Code::SeatTaken,
            TooManyTournaments { .. } => Code::RateLimited,
            PairNeeded
            | PairWithoutPartners
            | TooManyEntrants { .. }
            | TooManyAiEntrants { .. }
            | TournamentTooLong { .. } => Code::InvalidOption,
        };
        Self::new(code, refusal)
    }
}

impl From<ServiceError> for Problem {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::Refused(refusal) => refusal.into(),
            ServiceError::Denied(denial) => denial.into(),
            ServiceError::NotFound => Self::new(Code::NotFound, Unserved::NoSuchSession),
            ServiceError::Overloaded(why) => Self::new(Code::Overloaded, why),
            ServiceError::OverQuota(why) => Self::new(Code::RateLimited, why),
            ServiceError::Internal(cause) => Self::internal(&cause),
            ServiceError::Storage(cause) => {
                tracing::debug!(%cause, "the store failed a request");
                Self::new(Code::StorageUnavailable, Unserved::StorageUnavailable)
            }
        }
    }
}
