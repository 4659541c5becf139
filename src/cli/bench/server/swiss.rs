//! `qiyuan bench swiss`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::value_parser;
use itertools::Itertools;
use serde_json::{Value, json};

use super::client::Client;
use super::process::{Server, sqlite_in};

const POLL: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u16).range(2..=512))]
    entrants: u16,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

/// One side of each game resigns, by lot. A round is timed from the last result before it until all its sessions exist.
pub async fn run(arguments: Arguments) -> Result<Value> {
    let folder = tempfile::tempdir_in(&arguments.folder)?;
    let server = Server::start(&sqlite_in(folder.path()))?;
    let (client, entrants) = (Client::of(&server), vec![json!({ "name": "p" }); arguments.entrants.into()]);
    let body = json!({
        "game": "gomoku", "format": "swiss", "clock": { "move_ms": 60_000 }, "games_per_pairing": 1, "entrants": entrants
    });
    let created = client.call("/v1/tournaments", None, Some(body)).await?;
    let path = format!("/v1/tournaments/{}", created["id"].as_str().context("it has no id")?);
    let (mut since, mut rounds_ms, mut met, mut repeats) = (Instant::now(), Vec::new(), HashSet::new(), 0);
    client.call(&format!("{path}/start"), created["owner_token"].as_str(), Some(json!({}))).await?;
    loop {
        let view = client.call(&path, None, None).await?;
        let games =
            view["games"].as_array().into_iter().flatten().filter(|game| !game["second"].is_null()).collect_vec();
        if view["status"] == "finished" {
            return Ok(json!({ "games": met.len() + repeats, "repeats": repeats, "rounds_ms": rounds_ms }));
        } else if view["round"] == rounds_ms.len() || games.iter().any(|game| game["session"].is_null()) {
            tokio::time::sleep(POLL).await;
            continue;
        }
        rounds_ms.push(since.elapsed().as_millis() as u64);
        for game in games {
            let sides = ["first", "second"].map(|side| game[side].as_u64().unwrap_or(1) as usize);
            repeats += usize::from(!met.insert((sides[0].min(sides[1]), sides[0].max(sides[1]))));
            let loser = created["tokens"][sides[rand::random_range(0..2)] - 1]["token"].as_str();
            let actions = format!("/v1/sessions/{}/actions", game["session"].as_str().unwrap_or_default());
            since = Instant::now();
            client.call(&actions, loser, Some(json!({ "type": "resign" }))).await?;
        }
    }
}
