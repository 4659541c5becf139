//! `qiyuan bench load`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::{Value, json};

use super::client::{Client, PLIES, play_all};
use super::process::{Server, sqlite_in};
use super::statistics::percentiles;

const WARM_UP_MATCHES: usize = 20;
const LONE_MATCHES: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// memory, sqlite, or the URL of a PostgreSQL database that may be filled with sessions
    #[arg(long, default_value = "memory")]
    store: String,
    /// Seats White on a second node, for PostgreSQL
    #[arg(long)]
    two_nodes: bool,
    /// Seats players, who play with their own tokens, so that each move also goes to the feed
    #[arg(long)]
    players: bool,
    /// Sessions opened beforehand, each with two sockets; each is then played for 100 moves
    #[arg(long, default_value_t = 1_500, value_parser = value_parser!(u16).range(1..=12_000))]
    sessions: u16,
    /// Sessions played at once
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u16).range(1..))]
    concurrency: u16,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    let folder = tempfile::tempdir_in(&arguments.folder)?;
    let kind = arguments.store.split(':').next().unwrap_or_default();
    let is_shared = kind.starts_with("postgres");
    ensure!(
        is_shared || ["memory", "sqlite"].contains(&&*arguments.store),
        "--store is memory, sqlite or postgres://…"
    );
    ensure!(is_shared || !arguments.two_nodes, "--two-nodes needs PostgreSQL");
    let database = if kind == "sqlite" { sqlite_in(folder.path()) } else { arguments.store.clone() };
    let servers = (0..=u8::from(arguments.two_nodes)).map(|_| Server::start(&database)).collect::<Result<Vec<_>>>()?;
    let client = Client::of(&servers[0]).with_white_on(&servers[servers.len() - 1]).with_players(arguments.players);
    let resident_kib = || servers.iter().map(Server::resident_kib).sum::<Result<f64>>();
    let cpu_time = || servers.iter().map(Server::cpu_time).sum::<Result<Duration>>();
    let (mut warm_up, mut lone) =
        (client.open_matches(WARM_UP_MATCHES).await?, client.open_matches(LONE_MATCHES).await?);
    let empty_kib = resident_kib()?;
    let mut matches = client.open_matches(arguments.sessions.into()).await?;
    let kib_a_session = (resident_kib()? - empty_kib) / f64::from(arguments.sessions);
    play_all(&mut warm_up, WARM_UP_MATCHES).await?;

    let (started, cpu_before) = (Instant::now(), cpu_time()?);
    let loaded = play_all(&mut matches, arguments.concurrency.into()).await?;
    let (wall, cpu) = (started.elapsed(), cpu_time()? - cpu_before);
    let moves = (loaded.len() * PLIES) as f64;
    let alone = play_all(&mut lone, 1).await?;
    let of_plies =
        |plies: std::ops::Range<usize>| percentiles(alone.iter().flat_map(|game| &game[plies.clone()]).copied());
    Ok(json!({
        "store": kind,
        "nodes": servers.len(),
        "players": arguments.players,
        "sessions": arguments.sessions,
        "concurrency": arguments.concurrency,
        "moves": moves as u64,
        "moves_per_s": (moves / wall.as_secs_f64()) as u64,
        "moves_per_cpu_s": (moves / cpu.as_secs_f64()) as u64,
        "move_to_opponent": percentiles(loaded.into_iter().flatten()),
        "one_session": { "all_moves": of_plies(0..PLIES), "first_20": of_plies(0..20), "last_20": of_plies(PLIES - 20..PLIES) },
        "rss_kib_per_idle_session": (kib_a_session * 10.0).round() / 10.0,
        "fsync": (kind == "sqlite").then(|| time_fsync(folder.path())).transpose()?,
    }))
}

/// The disk's own time to make one appended page durable.
fn time_fsync(folder: &Path) -> Result<Value> {
    let mut file = tempfile::tempfile_in(folder)?;
    let append = |_| {
        let started = Instant::now();
        file.write_all(&[0; 4096]).and_then(|()| file.sync_all()).map(|()| started.elapsed())
    };
    Ok(percentiles((0..500).map(append).collect::<Result<Vec<_>, _>>()?))
}
