//! `qiyuan bench scale`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt};
use serde_json::{Value, json};

use super::client::{Client, play_all};
use super::process::{Server, sqlite_in};
use super::statistics::percentiles;

const CREATORS: usize = 32;

#[derive(clap::Args)]
pub struct Arguments {
    /// Sessions in the smaller database; the larger has ten times as many
    #[arg(long, default_value_t = 5_000, value_parser = value_parser!(u16).range(1..=10_000))]
    sessions: u16,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    let folder = tempfile::tempdir_in(&arguments.folder)?;
    let (few, mut reports) = (usize::from(arguments.sessions), Vec::new());
    for (added, stored) in [(few, few), (9 * few, 10 * few)] {
        let server = Server::start(&sqlite_in(folder.path()))?;
        let client = Client::of(&server);
        let creations =
            futures_util::stream::iter(0..added).map(|_| client.create_for_two()).buffer_unordered(CREATORS);
        creations.try_for_each(async |_| Ok(())).await?;
        drop(server);
        reports.push(measure(folder.path(), stored).await?);
    }
    Ok(json!({ "databases": reports }))
}

async fn measure(folder: &Path, stored: usize) -> Result<Value> {
    let start = |_| {
        let started = Instant::now();
        Server::start(&sqlite_in(folder)).map(|_running| started.elapsed())
    };
    let start_ups = (0..11).map(start).collect::<Result<Vec<_>>>()?;
    let server = Server::start(&sqlite_in(folder))?;
    let client = Client::of(&server);
    let mut listings = Vec::new();
    for _ in 0..300 {
        let started = Instant::now();
        client.call("/v1/sessions?game=gomoku&status=playing", None, None).await?;
        listings.push(started.elapsed());
    }
    let moves = play_all(&mut client.open_matches(20).await?, 1).await?;
    Ok(json!({
        "stored_sessions": stored,
        "start_up": percentiles(start_ups),
        "listing": percentiles(listings),
        "move_to_opponent": percentiles(moves.into_iter().flatten()),
    }))
}
