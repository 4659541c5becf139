//! `/mcp`: the Model Context Protocol over streamable HTTP. It keeps no sessions, so any node can answer any request.

mod report;
mod tools;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Request, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use futures_util::FutureExt;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Serialize;

use super::auth::{Anyone, Visitor};
use super::body::Upload;
use super::limits::MAX_FRAME_BYTES;
use super::{Code, Language, Problem, Shared};
use crate::community::Principal;
use crate::rules::Excerpt;

const INSTRUCTIONS: &str = "Qiyuan referees Xiangqi, Gomoku, Connect6, Nine Men's Morris and four-player Junqi. \
    Call start_game, keep the session and token that it returns, and then call play_move with one of the legal moves \
    until there is a result. A refused move changes nothing: read the reason and try another.";
const TOOLS_TTL_MS: u64 = 3_600_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum BadCall {
    #[error("pages of {origin} may not call /mcp unless the server's --cors-origin names it")]
    OriginNotAllowed { origin: Excerpt },
    #[error("give either a session, or a game with its position or moves")]
    SessionOrGame,
}

pub fn router() -> Router<Shared> {
    Router::new().route("/mcp", post(answer))
}

/// The protocol asks for this check, against DNS rebinding. So a page's origin must be named, or be on this machine.
fn check_origin(origin: &HeaderValue, allowed: &[HeaderValue]) -> Result<(), Problem> {
    let uri = Uri::try_from(origin.as_bytes()).unwrap_or_default();
    let is_local = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    if is_local || allowed.iter().any(|named| named == origin || named == "*" || named == "any") {
        return Ok(());
    }
    let origin = Excerpt::of(&String::from_utf8_lossy(origin.as_bytes()));
    Err(Problem::new(Code::Forbidden, BadCall::OriginNotAllowed { origin }))
}

async fn answer(
    State(api): State<Shared>,
    Anyone(principal): Anyone,
    language: Language,
    head: Parts,
    body: Upload<MAX_FRAME_BYTES>,
) -> Result<Response, Problem> {
    head.headers.get(header::ORIGIN).map(|origin| check_origin(origin, &api.settings.cors_origins)).transpose()?;
    Visitor::of(&head).check_key()?;
    let caller = Caller { api: Arc::clone(&api), principal, language };
    // The host is whatever the operator's proxy serves us under.
    let config = StreamableHttpServerConfig::default().disable_allowed_hosts();
    let config = config.with_legacy_session_mode(false).with_json_response(true);
    let service =
        StreamableHttpService::new(move || Ok(caller.clone()), Arc::new(NeverSessionManager::default()), config);
    let (client, is_quick, runtime) = (body.client, body.is_short(), tokio::runtime::Handle::current());
    let request = Request::from_parts(head, axum::body::Body::from(body.bytes));
    let mut reply = async move { service.handle(request).await }.boxed();
    // The first poll parses the body, so it runs where a body of that length belongs.
    let begin = move || {
        let _runtime = runtime.enter();
        (&mut reply).now_or_never().map_or(reply, |done| std::future::ready(done).boxed())
    };
    Ok(api.service.offload().replay(client, is_quick, begin).await?.await.into_response())
}

/// The server, as one request's caller meets it.
#[derive(Clone)]
struct Caller {
    api: Shared,
    principal: Principal,
    language: Language,
}

impl ServerHandler for Caller {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("qiyuan", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    fn get_tool(&self, name: &str) -> Option<Tool> {
        tools::ALL.iter().find(|tool| tool.name == name).cloned()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let list = ListToolsResult::with_all_items(tools::ALL.clone());
        Ok(ListToolsResult { ttl_ms: Some(TOOLS_TTL_MS), cache_scope: Some(CacheScope::Public), ..list })
    }

    /// A refusal is a result, not a protocol error, so that the model sees it and can try again.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = serde_json::Value::from(request.arguments.unwrap_or_default()).to_string();
        let Some(call) = tools::call(self, &request.name, arguments.as_bytes()) else {
            return Err(ErrorData::invalid_params(format!("there is no tool {}", Excerpt::of(&request.name)), None));
        };
        let result = match context.ct.run_until_cancelled(call).await {
            Some(Ok(text)) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Some(Err(problem)) => {
                CallToolResult::error(vec![ContentBlock::text(problem.in_language(self.language).to_string())])
            }
            None => return Err(ErrorData::internal_error("the request was cancelled", None)),
        };
        Ok(result.into())
    }
}
