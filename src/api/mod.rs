//! The HTTP and WebSocket face of the service.

mod assets;
mod auth;
mod body;
mod drawing;
mod extract;
mod gate;
mod idempotency;
mod language;
mod limits;
mod mcp;
mod mismatch;
mod openapi;
mod problem;
mod refusal;
mod requests;
mod routes;
mod server;
mod socket;
mod web_registry;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, Method, Uri, header};
use tokio_util::task::TaskTracker;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, Any, CorsLayer};

use self::language::Language;
use self::limits::RateLimit;
pub use self::openapi::openapi_yaml;
use self::problem::{Code, Problem};
use self::refusal::BadRequest;
pub use self::server::serve;
use crate::rules::Excerpt;
use crate::service::{Client, Held, Service, Shares};
use crate::session::KeyId;

#[derive(Debug, Clone)]
pub struct Settings {
    /// Whether those with no key are kept from making sessions and players, and from what needs no session.
    pub is_key_required: bool,
    /// Requests and socket commands a second for each client; 0 is no limit.
    pub rate_limit: u32,
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
    pub trusted_proxies: Vec<ipnet::IpNet>,
    pub max_sockets: usize,
    pub request_timeout: std::time::Duration,
    /// How long a connection may be idle between requests.
    pub keep_alive: std::time::Duration,
}

struct Api {
    service: Arc<Service>,
    settings: Settings,
    rate_limit: RateLimit,
    sockets: Arc<Shares>,
    /// Those that are not sockets, and not from a trusted proxy.
    connections: Arc<Shares>,
    /// Connections and sockets, which shutdown waits for.
    tasks: TaskTracker,
}

type Shared = Arc<Api>;

impl Api {
    fn new(service: Arc<Service>, settings: Settings) -> Shared {
        /// Room for a school or an office behind one address, however few sockets there are in all.
        const LEAST_SHARE: usize = 1_024;
        let share = if settings.rate_limit == 0 { usize::MAX } else { (settings.max_sockets / 8).max(LEAST_SHARE) };
        Arc::new(Self {
            service,
            rate_limit: RateLimit::new(settings.rate_limit),
            sockets: Shares::new(Held::Sockets, settings.max_sockets, share),
            connections: Shares::new(Held::Connections, usize::MAX, share),
            tasks: TaskTracker::new(),
            settings,
        })
    }

    /// Counts a request or a socket's command, by its key's own rate if there is one.
    fn check_rate(&self, client: Client, key: Option<KeyId>) -> Result<(), Problem> {
        match key.and_then(|id| self.service.check_key_rate(id)) {
            Some(allowed) => Ok(allowed?),
            None => self.rate_limit.check(client),
        }
    }
}

fn router(api: Shared) -> Router {
    let origins = &api.settings.cors_origins;
    let allows_any = origins.is_empty() || origins.iter().any(|origin| origin == "*" || origin == "any");
    let cors = CorsLayer::new()
        .allow_origin(if allows_any { Any.into() } else { AllowOrigin::list(origins.clone()) })
        .allow_methods([Method::GET, Method::POST, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, header::LOCATION, header::CONTENT_DISPOSITION, gate::REQUEST_ID])
        .max_age(std::time::Duration::from_secs(3_600));
    Router::from(routes::router())
        .merge(mcp::router())
        .merge(assets::router())
        .fallback(async |uri: Uri| Problem::no_route(&uri))
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(Code::MethodNotAllowed, BadRequest::MethodNotAllowed { method: Excerpt::of(method.as_str()) })
        })
        .layer(CatchPanicLayer::custom(|_| {
            axum::response::IntoResponse::into_response(Problem::internal("a request's handler panicked"))
        }))
        .layer(axum::middleware::from_fn_with_state(Arc::clone(&api), gate::admit))
        .layer(cors)
        .with_state(api)
}
