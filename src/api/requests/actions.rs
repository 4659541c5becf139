//! Bodies that do something in a session.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{BadField, Code, Problem, checked_name, checked_word};
use crate::community::{Need, Principal};
use crate::rules::Reason;
use crate::service::Joiner;
use crate::session::{Action, Caller, Command, PlayerId, Refusal, Token};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Bo"})))]
pub struct JoinRequest {
    /// The first open seat when absent.
    seat: Option<String>,
    #[schema(max_length = 64)]
    name: Option<String>,
    /// A random token of your own. Repeating the join with it returns the same seat.
    #[schema(min_length = 32, max_length = 256)]
    token: Option<String>,
    /// Whom to seat, for an app's server. A player's own token seats it without this.
    player: Option<PlayerId>,
}

impl JoinRequest {
    pub fn named(name: Option<String>) -> Self {
        Self { seat: None, name, token: None, player: None }
    }

    /// Also returns the request's own token, if it has one.
    pub fn check(self, principal: &Principal) -> Result<(Joiner, Option<Token>), Problem> {
        let (min, max) = Token::LENGTHS.into_inner();
        let token = self.token.map(|text| Token::from_client(text).ok_or(BadField::BadToken { min, max }));
        let (token, own) = (token.transpose().map_err(Problem::out_of_range)?, principal.player().ok());
        if self.player.is_some() && self.player != own {
            principal.may(Need::Backend)?;
        }
        Ok((Joiner { seat: self.seat, name: checked_name(self.name)?, player: self.player.or(own) }, token))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"move": "h2e2", "revision": 0})))]
pub struct MoveRequest {
    #[serde(rename = "move")]
    pub text: String,
    /// The revision that you decided on. It makes a retry safe.
    pub revision: Option<u32>,
}

impl MoveRequest {
    pub fn check(self) -> Result<Order, Problem> {
        Ok(Order::Move { text: checked_word("move", Code::UnreadableMove, &self.text)?, revision: self.revision })
    }
}

/// A command, before it is known whose it is.
pub enum Order {
    Move { text: String, revision: Option<u32> },
    Act { action: Action, revision: Option<u32>, seq: Option<u32> },
    End { winners: Vec<String>, reason: Reason, revision: Option<u32> },
}

impl Order {
    pub fn given_by(self, caller: Caller) -> Result<Command, Refusal> {
        Ok(match self {
            Self::Move { text, revision } => Command::Move { seat: caller.seat()?, text, revision, thought_ms: None },
            Self::Act { action, revision, seq } => Command::Act { seat: caller.seat()?, action, revision, seq },
            Self::End { winners, reason, revision } => {
                caller.require_owner().map(|()| Command::End { winners, reason, revision })?
            }
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionType {
    Setup,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    RequestUndo,
    AcceptUndo,
    DeclineUndo,
    Rematch,
    DeclineRematch,
    Leave,
    Abort,
    Claim,
    End,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"type": "offer_draw"})))]
pub struct ActionRequest {
    #[serde(rename = "type")]
    pub kind: ActionType,
    /// The revision that you decided on. It makes a retry safe.
    pub revision: Option<u32>,
    /// The last event that you have seen. Only what your seat has done since counts as this action, so an offer can be
    /// made again at one revision.
    pub seq: Option<u32>,
    /// For `setup`; a good random one when absent.
    pub layout: Option<String>,
    /// For `end`, which needs the owner's token.
    pub result: Option<StatedResult>,
}

/// The result that the owner gives a game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"winners": ["red"]})))]
pub struct StatedResult {
    /// Empty for a draw. Naming a seat names its partner too.
    #[schema(max_items = 4)]
    winners: Vec<String>,
    reason: Option<StatedReason>,
}

/// `adjudication` by default. The reason always shows that the result was not reached in play.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StatedReason {
    Adjudication,
    Aborted,
}

impl ActionRequest {
    pub fn check(self) -> Result<Order, Problem> {
        let Self { kind, revision, seq, layout, result } = self;
        if layout.is_some() && kind != ActionType::Setup {
            return Err(Problem::malformed(BadField::FieldOfOtherType { field: "layout", taker: "setup" }));
        } else if result.is_some() && kind != ActionType::End {
            return Err(Problem::malformed(BadField::FieldOfOtherType { field: "result", taker: "end" }));
        }
        let action = match kind {
            ActionType::Setup => {
                Action::Setup(layout.map(|text| checked_word("layout", Code::InvalidLayout, &text)).transpose()?)
            }
            ActionType::Resign => Action::Resign,
            ActionType::OfferDraw => Action::OfferDraw,
            ActionType::AcceptDraw => Action::AcceptDraw,
            ActionType::DeclineDraw => Action::DeclineDraw,
            ActionType::RequestUndo => Action::RequestUndo,
            ActionType::AcceptUndo => Action::AcceptUndo,
            ActionType::DeclineRematch => Action::DeclineRematch,
            ActionType::DeclineUndo => Action::DeclineUndo,
            ActionType::Rematch => Action::Rematch,
            ActionType::Leave => Action::Leave,
            ActionType::Abort => Action::Abort,
            ActionType::Claim => Action::Claim,
            ActionType::End => {
                return result
                    .ok_or_else(|| Problem::malformed(BadField::MissingField { field: "result" }))?
                    .check(revision);
            }
        };
        Ok(Order::Act { action, revision, seq })
    }
}

impl StatedResult {
    fn check(self, revision: Option<u32>) -> Result<Order, Problem> {
        let reason = match self.reason {
            Some(StatedReason::Aborted) => Reason::Aborted,
            Some(StatedReason::Adjudication) | None => Reason::Adjudication,
        };
        match self.winners.len() {
            ..=4 => Ok(Order::End { winners: self.winners, reason, revision }),
            count => Err(Problem::out_of_range(BadField::TooManyWinners { count })),
        }
    }
}
