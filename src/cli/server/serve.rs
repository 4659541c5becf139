//! `qiyuan serve`.

use std::io::Write;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::http::{HeaderValue, Uri};
use clap::value_parser;
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket};

use super::keys::FixedKey;
use super::{logging, system};
use crate::api;
use crate::cli::tables;
use crate::community::Key;
use crate::rules::GAMES;
use crate::service::{self, Service};
use crate::session::TokenHash;
use crate::store::Location;
use crate::study::Library;

pub const DEFAULT_LISTEN: &str = "127.0.0.1:8080";
pub const DEFAULT_DATABASE: &str = "sqlite:qiyuan.db";
const CLOSE_TIMEOUT: Duration = Duration::from_millis(2_500);
const BACKLOG: u32 = 4_096;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "QIYUAN_LISTEN", default_value = DEFAULT_LISTEN)]
    listen: String,
    /// Where sessions are kept: sqlite:PATH, postgres://… or memory
    #[arg(long, env = "QIYUAN_DATABASE", default_value = DEFAULT_DATABASE, hide_env_values = true)]
    database: Location,
    /// Searches that may run at once [default: the cores available]
    #[arg(long, env = "QIYUAN_AI_WORKERS", value_parser = value_parser!(u16).range(..=1024))]
    ai_workers: Option<u16>,
    /// Threads that serve requests [default: the cores available, less one for SQLite's writer]
    #[arg(long, env = "QIYUAN_THREADS", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// No search runs longer, whatever its budget
    #[arg(long, env = "QIYUAN_MAX_THINK_MS", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    max_think_ms: u32,
    /// A key of the default app, which also turns on --require-key
    #[arg(long, env = "QIYUAN_API_KEY", hide_env_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    api_key: Option<String>,
    /// Keys beside those of `qiyuan keys`, each as APP:SCOPE+SCOPE:SECRET, separated by commas
    #[arg(long, env = "QIYUAN_APP_KEY", hide_env_values = true, value_delimiter = ',')]
    app_key: Vec<FixedKey>,
    /// Needs a key in X-Api-Key to create a session or a player, and for every POST /v1/games/…
    #[arg(long, env = "QIYUAN_REQUIRE_KEY", value_parser = clap::builder::BoolishValueParser::new())]
    require_key: bool,
    /// Private addresses or networks that webhooks may be sent to, separated by commas
    #[arg(long, env = "QIYUAN_WEBHOOK_ALLOW", value_delimiter = ',', value_parser = network)]
    webhook_allow: Vec<IpNet>,
    /// Requests and socket commands a second for each client; 0 turns it off
    #[arg(long, env = "QIYUAN_RATE_LIMIT", default_value_t = 200)]
    rate_limit: u32,
    /// Origins that browsers may call from, separated by commas [default: any]
    #[arg(long, env = "QIYUAN_CORS_ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,
    /// Addresses or networks whose X-Forwarded-For is believed, separated by commas
    #[arg(long, env = "QIYUAN_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Sessions held in memory at once
    #[arg(long, env = "QIYUAN_MAX_SESSIONS", default_value_t = 100_000)]
    max_sessions: u32,
    /// Open sockets in all
    #[arg(long, env = "QIYUAN_MAX_SOCKETS", default_value_t = 100_000)]
    max_sockets: u32,
    /// Searches waiting or running before new ones are refused; one client may hold an eighth
    #[arg(long, env = "QIYUAN_MAX_SEARCHES", default_value_t = 512)]
    max_searches: u32,
    /// Time allowed for sending a request's head, and again for its body
    #[arg(long, env = "QIYUAN_REQUEST_TIMEOUT_MS", default_value_t = 30_000, value_parser = value_parser!(u32).range(1..))]
    request_timeout_ms: u32,
    /// An idle connection is closed after this long; keep it above your load balancer's own limit
    #[arg(long, env = "QIYUAN_KEEP_ALIVE_SECS", default_value_t = 620, value_parser = value_parser!(u32).range(1..))]
    keep_alive_secs: u32,
    /// An unused session leaves memory after this long, and loads again on demand
    #[arg(long, env = "QIYUAN_IDLE_SECS", default_value_t = 60)]
    idle_secs: u32,
    /// An unfinished session is deleted after this long without an event
    #[arg(long, env = "QIYUAN_ABANDON_SECS", default_value_t = 30 * 86_400, value_parser = value_parser!(u32).range(1..))]
    abandon_secs: u32,
    /// A finished session is deleted this long after its end [default: never]
    #[arg(long, env = "QIYUAN_RETENTION_SECS")]
    retention_secs: Option<u32>,
    /// Files that `qiyuan puzzles` wrote, separated by commas. Each replaces its game's own puzzles
    #[arg(long, env = "QIYUAN_PUZZLES", value_delimiter = ',')]
    puzzles: Vec<PathBuf>,
    /// Files that `qiyuan explorer` wrote, separated by commas. Each replaces its game's own explorer
    #[arg(long, env = "QIYUAN_EXPLORER", value_delimiter = ',')]
    explorer: Vec<PathBuf>,
    #[command(flatten)]
    tables: tables::Folder,
    #[command(flatten)]
    logging: logging::Arguments,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    text.trim()
        .parse()
        .or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address or a network, like 10.0.0.0/8")
}

/// As a browser sends it (RFC 6454): in small letters, with no path and no default port.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let serialised = |text: String| {
        if ["", "*", "any", "null"].contains(&&*text) {
            return Some(text);
        }
        let uri = text.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && text.is_ascii())?;
        let (scheme, authority) = (uri.scheme_str()?, uri.authority()?.as_str());
        let default_port = [("http", ":80"), ("https", ":443")].into_iter().find(|(name, _)| *name == scheme);
        let authority = default_port.and_then(|(_, port)| authority.strip_suffix(port)).unwrap_or(authority);
        (!text.contains(['@', '?', '#', '*'])).then(|| format!("{scheme}://{authority}"))
    };
    serialised(text.trim().to_ascii_lowercase())
        .and_then(|origin| origin.parse().ok())
        .ok_or("expected an origin in ASCII with no path or wildcard, like https://games.example.com")
}

impl Arguments {
    /// With more busy threads than cores, each move pays for their taking turns.
    pub fn async_threads(&self) -> usize {
        let has_writer = matches!(self.database, Location::Sqlite(_));
        self.threads.map_or_else(|| (system::workers(None) - usize::from(has_writer)).max(1), usize::from)
    }

    fn service_settings(&self, library: Library) -> service::Settings {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let server_wide = self.api_key.as_deref().map(|secret| (TokenHash::of(secret), Key::server_wide()));
        let keys = self.app_key.iter().map(|FixedKey(hash, key)| (*hash, key.clone())).chain(server_wide).collect();
        service::Settings {
            ai_workers: system::workers(self.ai_workers),
            max_think: Duration::from_millis(self.max_think_ms.into()),
            max_live_sessions: self.max_sessions as usize,
            max_searches: self.max_searches as usize,
            is_metered: self.rate_limit > 0,
            idle_time: seconds(self.idle_secs),
            abandon_time: seconds(self.abandon_secs),
            retention: self.retention_secs.map(seconds),
            community: service::CommunitySettings { keys, webhook_networks: self.webhook_allow.clone() },
            library,
        }
    }

    fn api_settings(self) -> api::Settings {
        api::Settings {
            is_key_required: self.require_key || self.api_key.is_some(),
            rate_limit: self.rate_limit,
            cors_origins: self.cors_origin,
            trusted_proxies: self.trusted_proxy,
            max_sockets: self.max_sockets as usize,
            request_timeout: Duration::from_millis(self.request_timeout_ms.into()),
            keep_alive: Duration::from_secs(self.keep_alive_secs.into()),
        }
    }
}

pub async fn run(arguments: Arguments) -> Result<()> {
    logging::start(&arguments.logging);
    arguments.tables.map()?;
    let library = Library::open(&arguments.puzzles, &arguments.explorer)?;
    system::raise_file_limit();
    system::return_large_blocks();
    std::thread::Builder::new().spawn(|| GAMES.into_iter().for_each(crate::ai::warm_up))?;
    let mut stop_signal = std::pin::pin!(system::stop_signal()?);
    let listener = listen(&arguments.listen).await.with_context(|| format!("cannot listen on {}", arguments.listen))?;
    let start = async {
        let store = arguments.database.open().await?;
        Service::start(store, arguments.service_settings(library)).await.context("cannot take up the stored sessions")
    };
    let service = tokio::select! {
        service = start => service?,
        () = &mut stop_signal => return Ok(()),
    };
    _ = writeln!(std::io::stdout(), "listening on http://{}", listener.local_addr()?);
    let stop = async {
        stop_signal.await;
        service.begin_stopping();
    };
    tokio::join!(stop, api::serve(listener, Arc::clone(&service), arguments.api_settings()));
    // Everything acknowledged is already durable, so a store that hangs is no reason to stay.
    _ = tokio::time::timeout(CLOSE_TIMEOUT, service.close()).await;
    Ok(())
}

async fn listen(address: &str) -> std::io::Result<TcpListener> {
    let address = tokio::net::lookup_host(address).await?.next().ok_or(std::io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
