//! Bodies that do something in a session.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Problem, checked_name};
use crate::rules::Seat;
use crate::service::Service;
use crate::session::{Action, Command, Token};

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
}

impl JoinRequest {
    /// The seat, the name and the token.
    pub fn check(self) -> Result<(Option<String>, Option<String>, Token), Problem> {
        let (shortest, longest) = Token::LENGTHS.into_inner();
        let token = self.token.map_or_else(|| Some(Service::new_token()), Token::from_client);
        let token = token.ok_or_else(|| {
            Problem::out_of_range(format!(
                "token must be {shortest} to {longest} printable ASCII characters, with no spaces"
            ))
        })?;
        Ok((self.seat, checked_name(self.name)?, token))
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
    pub fn command(self, seat: Seat) -> Command {
        Command::Move { seat, text: self.text, revision: self.revision, thought_ms: None }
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
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"type": "offer_draw"})))]
pub struct ActionRequest {
    #[serde(rename = "type")]
    pub kind: ActionType,
    /// The revision that you decided on. It makes a retry safe.
    pub revision: Option<u32>,
    /// For `setup`; a good random one when absent.
    pub layout: Option<String>,
}

impl ActionRequest {
    pub fn check(self) -> Result<impl FnOnce(Seat) -> Command, Problem> {
        let action = match self.kind {
            ActionType::Setup => Action::Setup(self.layout),
            _ if self.layout.is_some() => {
                return Err(Problem::malformed("unknown field `layout`, which only setup takes"));
            }
            ActionType::Resign => Action::Resign,
            ActionType::OfferDraw => Action::OfferDraw,
            ActionType::AcceptDraw => Action::AcceptDraw,
            ActionType::DeclineDraw => Action::DeclineDraw,
            ActionType::RequestUndo => Action::RequestUndo,
            ActionType::AcceptUndo => Action::AcceptUndo,
            ActionType::DeclineUndo => Action::DeclineUndo,
            ActionType::Rematch => Action::Rematch,
        };
        Ok(move |seat| Command::Act { seat, action, revision: self.revision })
    }
}
