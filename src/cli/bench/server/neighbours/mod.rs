//! `qiyuan bench neighbours`.

mod neighbour;
mod requests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use self::neighbour::Flood;
use super::client::Client;
use super::process::{Server, sqlite_in};
use super::statistics::percentiles;

/// Keeps the player inside the default rate limit.
const PAUSE: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct Arguments {
    /// The neighbour's connections
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u8).range(1..))]
    connections: u8,
    /// Games of 100 moves timed beside each kind of request
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    games: u8,
    /// The server's; 0 lets the neighbour send without any
    #[arg(long, default_value_t = 200)]
    rate_limit: u32,
    /// Only the kinds of request whose names hold this
    #[arg(long, default_value = "")]
    only: String,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    let folder = tempfile::tempdir_in(&arguments.folder)?;
    let rate_limit = arguments.rate_limit.to_string();
    let server =
        Server::start_with(&sqlite_in(folder.path()), &["--trusted-proxy", "127.0.0.1", "--rate-limit", &rate_limit])?;
    let player = Client::of(&server);
    let idle = play(&player, arguments.games).await?;
    let (mut beside, mut worst_p99_ms) = (serde_json::Map::new(), 0.0f64);
    for (name, requests) in requests::worst(&server.address, &arguments.only)? {
        let (started, cpu_before) = (Instant::now(), server.cpu_time()?);
        let flood = Flood::start(&server.address, requests, arguments.connections);
        let played = play(&player, arguments.games).await;
        let answers = flood.stop();
        let mut report = played?;
        worst_p99_ms = worst_p99_ms.max(report["p99_ms"].as_f64().unwrap_or(0.0));
        let cores = (server.cpu_time()? - cpu_before).as_secs_f64() / started.elapsed().as_secs_f64();
        report["server_cores"] = ((cores * 100.0).round() / 100.0).into();
        report["peak_rss_mb"] = peak_mb(&server)?.into();
        report["answers"] = json!(answers);
        beside.insert(name.into(), report);
    }
    Ok(json!({ "idle": idle, "beside": beside, "worst_p99_ms": worst_p99_ms, "peak_rss_mb": peak_mb(&server)? }))
}

/// Each move's time to reach the opponent.
async fn play(player: &Client, games: u8) -> Result<Value> {
    let mut latencies = Vec::new();
    for _ in 0..games {
        for mut game in player.open_matches(1).await? {
            latencies.extend(game.play_with_pauses(PAUSE).await?);
        }
    }
    Ok(percentiles(latencies))
}

fn peak_mb(server: &Server) -> Result<u64> {
    Ok((server.peak_resident_kib()? * 1024.0 / 1e6).ceil() as u64)
}
