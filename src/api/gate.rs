//! What every request passes through: identification, the rate limit, translation, metrics and the log.

use std::net::SocketAddr;
use std::time::Instant;

use axum::Extension;
use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tracing::Instrument;

use super::auth::Visitor;
use super::{BadRequest, Code, Language, Problem, Shared, limits, problem};
use crate::service::Client;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub async fn admit(
    State(api): State<Shared>,
    Extension(peer): Extension<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let address = limits::identify_client(peer.ip(), request.headers(), &api.settings.trusted_proxies);
    let language = Language::asked_for(request.uri(), request.headers());
    // Only the route's pattern is recorded: a path holds a session's id, and a query may hold a token.
    let route = request.extensions().get::<MatchedPath>().map_or("unmatched", MatchedPath::as_str).to_string();
    let is_usual = [Method::GET, Method::HEAD, Method::POST, Method::PATCH, Method::DELETE].contains(request.method());
    let method = if is_usual { request.method().to_string() } else { "other".into() };
    let id = request_id(&request);
    let span = tracing::info_span!("request", request_id = id.to_str().unwrap_or_default());
    let (is_limited, is_read) =
        (route.starts_with("/v1/") || ["/mcp", "unmatched"].contains(&&*route), request.method() == Method::GET);
    let allowed = if is_limited { let_in(&api, address, &mut request).await } else { Ok(()) };
    let client = request.extensions().get().copied().unwrap_or(address);
    let mut response = match allowed {
        Ok(()) => next.run(request).instrument(span.clone()).await,
        Err(problem) => problem.into_response(),
    };
    if is_limited && response.body().size_hint().lower() > limits::UNCOUNTED_BYTES as u64 {
        response = count_until_sent(&api, client, response, is_read).await;
    }
    problem::translate(&mut response, language);
    let (status, elapsed) = (response.status(), started.elapsed());
    span.in_scope(|| {
        tracing::info!(method, route, status = status.as_u16(), time_ms = elapsed.as_millis() as u64, "answered")
    });
    let metrics = api.service.metrics();
    metrics.request_seconds.observe(elapsed.as_secs_f64());
    metrics.requests.get_or_create(&[("method", method), ("route", route), ("status", status.as_str().into())]).inc();
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // A view depends on the token and on the moment, so no cache may keep one.
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Counts a request against its key or else its address, and leaves who it is from for the extractors.
async fn let_in(api: &Shared, address: Client, request: &mut Request) -> Result<(), Problem> {
    let visitor = match Visitor::identify(api, address, request.headers()).await {
        Ok(visitor) => visitor,
        Err(problem) => return api.rate_limit.check(address).and(Err(problem)),
    };
    if let Some(key) = &visitor.key {
        api.service.metrics().key_requests.of(key).inc();
    }
    api.check_rate(visitor.client(), visitor.key.as_ref().map(|key| key.id))?;
    request.extensions_mut().insert(visitor.client());
    request.extensions_mut().insert(visitor);
    Ok(())
}

/// A client that reads no replies must not fill memory with them. Only a request that changed nothing can be refused now.
async fn count_until_sent(api: &Shared, client: Client, response: Response, may_refuse: bool) -> Response {
    let (head, body) = response.into_parts();
    match api.service.offload().hold(client, axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default()) {
        (_, true) if may_refuse => Problem::new(Code::RateLimited, BadRequest::RepliesUnread).into_response(),
        (bytes, _) => Response::from_parts(head, bytes.into()),
    }
}

/// A proxy's id is kept if it is plain and short.
fn request_id(request: &Request) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| (rand::random::<u64>() >> 1).into())
}
