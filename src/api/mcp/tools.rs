//! The tools. Each is a struct of arguments, whose documentation is what the model reads.

use std::sync::LazyLock;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rmcp::model::{Tool, ToolAnnotations};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{BadCall, Caller, report};
use crate::ai::{AiSettings, Budget};
use crate::api::Problem;
use crate::api::body::parse_object;
use crate::api::requests::{
    ActionRequest, ActionType, JoinRequest, MoveRequest, Moves, SessionRequest, SetupRequest, within,
};
use crate::community::{Need, Scope};
use crate::rules::{Seat, find_game};
use crate::service::{Access, Mint, Question};
use crate::session::{Token, TokenHash};

trait Call: DeserializeOwned + ToSchema + Send + 'static {
    const NAME: &str;
    const IS_READ_ONLY: bool;

    fn run(self, caller: &Caller) -> impl Future<Output = Result<String, Problem>> + Send;

    fn tool() -> Tool {
        let mut schema = json!(Self::schema()).as_object().cloned().unwrap_or_default();
        let description = schema.shift_remove("description").and_then(|text| Some(text.as_str()?.replace('\n', " ")));
        let hints = ToolAnnotations::new().read_only(Self::IS_READ_ONLY).destructive(false).open_world(false);
        Tool::new(Self::NAME, description.unwrap_or_default(), schema).with_annotations(hints)
    }
}

macro_rules! tools {
    ($($tool:ident),*) => {
        pub static ALL: LazyLock<Vec<Tool>> = LazyLock::new(|| vec![$($tool::tool()),*]);

        /// `None` if there is no such tool.
        pub fn call<'a>(caller: &'a Caller, name: &str, json: &'a [u8]) -> Option<BoxFuture<'a, Result<String, Problem>>> {
            match name {
                $($tool::NAME => Some(async { parse_object::<$tool>(json)?.run(caller).await }.boxed()),)*
                _ => None,
            }
        }
    };
}

tools!(StartGame, JoinGame, ShowGame, PlayMove, TakeAction, Analyse, ReviewGame);

impl Caller {
    /// With no token of its own, a call has the request's player, if there is one.
    async fn access(&self, session: Uuid, token: Option<&str>) -> Result<Access, Problem> {
        let mut principal = self.principal.clone();
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        let Some(token) = token else { return Ok(Access::new(session, &principal, None)) };
        principal.pass = None;
        if !Token::is_of_kind(Token::PLAYER, token) {
            return Ok(Access::new(session, &principal, Some(TokenHash::of(token))));
        }
        Ok(Access::new(session, &principal.with_pass(self.api.service.find_pass(TokenHash::of(token)).await?)?, None))
    }

    /// The game once the AI has moved, with the token of the seat just taken.
    async fn seated(&self, session: Uuid, token: &Token) -> Result<String, Problem> {
        let access = self.access(session, Some(token.as_str())).await?;
        let view = self.api.service.await_turn(access, false).await?;
        Ok(format!("token: {}\n{}", token.as_str(), report::game(view)?))
    }
}

/// Starts a game, and seats you. Returns the `session` and your secret `token`, which the other tools take, with the
/// board and your legal moves. The AI has every other seat, unless you leave them open for someone to join.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StartGame {
    /// `xiangqi` (seats red and black), `gomoku` or `connect6` (black, white), `morris` (white, black), or `junqi`
    /// (south, east, north, west; opposite seats are partners).
    game: String,
    /// Yours. By default the first, which moves first.
    seat: Option<String>,
    /// The AI's strength, from 0 (a child) to 8. It is 4 by default.
    #[schema(minimum = 0, maximum = 8)]
    level: Option<i64>,
    /// Leaves the other seats to people or programs, who join by the session's id.
    open: Option<bool>,
    /// For Gomoku: `freestyle` (the default), `standard` or `renju`.
    variant: Option<String>,
    /// A position to start from, as show_game writes it.
    position: Option<String>,
    /// Moves to start after, separated by spaces.
    moves: Option<String>,
}

impl Call for StartGame {
    const NAME: &str = "start_game";
    const IS_READ_ONLY: bool = false;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let (service, principal) = (&caller.api.service, &caller.principal);
        principal.sponsor()?;
        let is_quick = self.moves.is_none();
        let new = service.offload().replay(principal.client, is_quick, move || self.request()?.check(None)).await??;
        let created = service.create(principal, new, Mint::random()).await?;
        caller.seated(created.view.id, &created.tokens[0]).await
    }
}

impl StartGame {
    fn request(self) -> Result<SessionRequest, Problem> {
        let Self { game, seat, level, open, variant, position, moves } = self;
        let setup = SetupRequest { variant: variant.clone(), options: None, position: position.clone(), moves: None };
        let seats = setup.referee(find_game(&game)?)?.seats();
        let own = seat.map_or(Ok(seats[0]), |name| Seat::find(&name, seats))?;
        let other = json!({ "type": if open == Some(true) { "open" } else { "ai" }, "level": level });
        let holder = |seat: &Seat| (seat.name(), if *seat == own { json!({ "type": "human" }) } else { other.clone() });
        let seats: serde_json::Value = seats.iter().map(holder).collect();
        let body = json!({ "game": game, "variant": variant, "position": position, "moves": moves, "seats": seats });
        parse_object(body.to_string().as_bytes())
    }
}

/// Takes an open seat in a game that someone else has started. Returns your secret `token`, and the board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct JoinGame {
    session: Uuid,
    /// What the others see you as.
    name: Option<String>,
}

impl Call for JoinGame {
    const NAME: &str = "join_game";
    const IS_READ_ONLY: bool = false;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let (joiner, _) = JoinRequest::named(self.name).check(&caller.principal)?;
        let token = Mint::random().token("", "seat");
        caller.api.service.join(caller.access(self.session, None).await?, joiner, token.hash()).await?;
        caller.seated(self.session, &token).await
    }
}

/// Shows a game: the board, the last moves, whose turn it is and the legal moves, or else the result.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ShowGame {
    session: Uuid,
    /// Your seat's. Without it you are a spectator.
    token: Option<String>,
    /// First waits up to 25 seconds for your turn.
    wait: Option<bool>,
}

impl Call for ShowGame {
    const NAME: &str = "show_game";
    const IS_READ_ONLY: bool = true;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let (service, access) = (&caller.api.service, caller.access(self.session, self.token.as_deref()).await?);
        let view = match self.wait {
            Some(true) => service.await_turn(access, true).await?,
            _ => service.inspect(access, false, |session, caller, _| Ok(session.view(caller.viewer()))).await?,
        };
        Ok(report::game(view)?)
    }
}

/// Plays your move, waits for the AI's reply, and shows the game. An illegal move changes nothing and comes back with
/// its reason, so you can try another.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayMove {
    session: Uuid,
    /// Your seat's.
    token: Option<String>,
    /// One of the legal moves, such as `h2e2` in Xiangqi or `h8` in Gomoku. In Connect6, a turn's two stones may be
    /// given together: `j10 k11`.
    #[serde(rename = "move")]
    text: String,
}

impl Call for PlayMove {
    const NAME: &str = "play_move";
    const IS_READ_ONLY: bool = false;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let order = MoveRequest { text: self.text, revision: None }.check()?;
        let access = caller.access(self.session, self.token.as_deref()).await?;
        Ok(report::game(caller.api.service.act(access, true, |caller| order.given_by(caller)).await?)?)
    }
}

/// Does something other than move, and shows the game: resigns, makes or answers an offer of a draw or an undo, or
/// arranges your pieces before a game of Junqi.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TakeAction {
    session: Uuid,
    /// Your seat's.
    token: Option<String>,
    #[schema(schema_with = actions)]
    action: ActionType,
    /// For `setup`. Leave it out for a good random one.
    layout: Option<String>,
}

fn actions() -> utoipa::openapi::ObjectBuilder {
    let names = "setup resign offer_draw accept_draw decline_draw request_undo accept_undo decline_undo";
    utoipa::openapi::ObjectBuilder::new().schema_type(utoipa::openapi::Type::String).enum_values(Some(names.split(' ')))
}

impl Call for TakeAction {
    const NAME: &str = "take_action";
    const IS_READ_ONLY: bool = false;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let request = ActionRequest { kind: self.action, revision: None, seq: None, layout: self.layout, result: None };
        let (order, access) = (request.check()?, caller.access(self.session, self.token.as_deref()).await?);
        Ok(report::game(caller.api.service.act(access, true, |caller| order.given_by(caller)).await?)?)
    }
}

/// Asks the engine for the best moves, each with its value and expected line. Give `session` and `token` for a hint on
/// your turn, which a game against people or in a tournament refuses. Or give `game`, with `position` or `moves`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Analyse {
    session: Option<Uuid>,
    token: Option<String>,
    game: Option<String>,
    variant: Option<String>,
    /// As show_game writes it. By default the usual start.
    position: Option<String>,
    /// Played from the position, separated by spaces.
    moves: Option<String>,
    /// How many moves to give; 3 by default.
    #[schema(minimum = 1, maximum = 20)]
    candidates: Option<i64>,
    /// How long to think; about 500 by default.
    #[schema(minimum = 1)]
    time_ms: Option<i64>,
}

impl Call for Analyse {
    const NAME: &str = "analyse";
    const IS_READ_ONLY: bool = true;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let Self { session, token, game, variant, position, moves, candidates, time_ms } = self;
        let (service, principal) = (&caller.api.service, &caller.principal);
        let budget = time_ms.map(|time_ms| Budget { time_ms: Some(time_ms), ..Budget::default() });
        let candidates = within("candidates", candidates, 1..=20)?.unwrap_or(3);
        let question = Question { settings: AiSettings { budget, ..AiSettings::default() }, candidates };
        let analysis = match (session, game) {
            (Some(session), _) if position.is_none() && moves.is_none() => {
                service.hint(caller.access(session, token.as_deref()).await?, &question).await?
            }
            (None, Some(game)) => {
                principal.may(Need::Scope(Scope::Analysis))?;
                let (spec, is_quick) = (find_game(&game)?, moves.is_none());
                let setup = SetupRequest { variant, options: None, position, moves: moves.map(Moves::Text) };
                let referee = service.offload().replay(principal.client, is_quick, || setup.arranged_referee(spec));
                service.analyse(principal, referee.await??, &question, None).await?
            }
            _ => return Err(Problem::malformed(BadCall::SessionOrGame)),
        };
        Ok(report::analysis(&analysis))
    }
}

/// Goes over a finished game with the engine, and lists each inaccuracy, mistake, blunder and missed win with a better
/// move. It takes a few seconds: use analyse to go deeper.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReviewGame {
    session: Uuid,
}

impl Call for ReviewGame {
    const NAME: &str = "review_game";
    const IS_READ_ONLY: bool = true;

    async fn run(self, caller: &Caller) -> Result<String, Problem> {
        let access = caller.access(self.session, None).await?;
        Ok(report::review(&caller.api.service.review_session(access, Default::default()).await?.0))
    }
}
