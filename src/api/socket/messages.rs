//! What is said on the socket, besides events.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::api::Problem;
use crate::api::body::parse_object;
use crate::api::refusal::BadField;
use crate::api::requests::{ActionRequest, ActionType, MoveRequest, Order, StatedResult};

/// A client's message: a move, any action, `sync` for a fresh `state`, or `ping`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"type": "move", "move": "h2e2", "revision": 0, "id": "c1"}), json!({"type": "sync"})))]
pub struct SocketCommand {
    #[serde(rename = "type")]
    kind: CommandType,
    /// Yours to choose; it comes back in the `ack` or `error`.
    pub id: Option<Value>,
    #[serde(rename = "move")]
    text: Option<String>,
    revision: Option<u32>,
    seq: Option<u32>,
    layout: Option<String>,
    result: Option<StatedResult>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(untagged, expecting = "unknown type: expected move, sync, ping or an action")]
enum CommandType {
    Own(SocketVerb),
    Action(ActionType),
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SocketVerb {
    Move,
    Sync,
    Ping,
}

pub enum Intent {
    Order(Order),
    Sync,
    Ping,
}

impl SocketCommand {
    /// Returns the client's `id` even from a message that is otherwise wrong.
    pub fn read(bytes: &[u8]) -> (Option<Value>, Result<Intent, Problem>) {
        match parse_object::<Self>(bytes) {
            Ok(mut command) => (command.id.take(), command.intent()),
            Err(problem) => {
                (parse_object::<Value>(bytes).ok().and_then(|message| message.get("id").cloned()), Err(problem))
            }
        }
    }

    fn intent(self) -> Result<Intent, Problem> {
        let Self { kind, text, revision, seq, layout, result, .. } = self;
        let order = match (kind, text) {
            (CommandType::Own(_), _) if layout.is_some() => {
                Err(Problem::malformed(BadField::FieldOfOtherType { field: "layout", taker: "setup" }))
            }
            (CommandType::Own(_), _) if result.is_some() || seq.is_some() => {
                Err(Problem::malformed(BadField::FieldOfAction))
            }
            (CommandType::Own(SocketVerb::Move), Some(text)) => MoveRequest { text, revision }.check(),
            (CommandType::Own(SocketVerb::Move), None) => {
                Err(Problem::malformed(BadField::MissingField { field: "move" }))
            }
            (_, Some(_)) => Err(Problem::malformed(BadField::FieldOfOtherType { field: "move", taker: "move" })),
            (CommandType::Own(SocketVerb::Sync), None) => return Ok(Intent::Sync),
            (CommandType::Own(SocketVerb::Ping), None) => return Ok(Intent::Ping),
            (CommandType::Action(kind), None) => ActionRequest { kind, revision, seq, layout, result }.check(),
        }?;
        Ok(Intent::Order(order))
    }
}

/// The answer to a client's message.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples(json!({"type": "ack", "id": "c1", "seq": 2})))]
pub enum SocketAnswer {
    Error(SocketError),
    Success(SocketSuccess),
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SocketSuccess {
    /// The change is stored for good; `seq` is its last event's.
    Ack {
        id: Option<Value>,
        seq: u32,
    },
    Pong {
        id: Option<Value>,
    },
}

/// A refused command. The socket stays open.
#[derive(Serialize, ToSchema)]
pub struct SocketError {
    #[serde(rename = "type")]
    kind: SocketErrorType,
    id: Option<Value>,
    #[serde(flatten)]
    problem: Problem,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SocketErrorType {
    Error,
}

impl SocketAnswer {
    pub fn error(id: Option<Value>, problem: Problem) -> Self {
        Self::Error(SocketError { kind: SocketErrorType::Error, id, problem })
    }
}
