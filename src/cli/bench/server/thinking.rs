//! `qiyuan bench thinking`.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::client::{Client, play_all};
use super::process::Server;
use super::statistics::percentiles;

const MATCHES: usize = 30;
/// Bounds each flooding client to ten minutes.
const ANALYSES_EACH: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    /// Ten-second analyses kept waiting or running
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u8).range(1..=48))]
    flood: u8,
    /// Level-4 Xiangqi replies timed, on the idle server and again under the flood
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..=1_000))]
    replies: u16,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    let server = Server::start("memory")?;
    let client = Client::of(&server);
    let idle = measure(&client, arguments.replies).await?;
    for client in std::iter::repeat_n(client.clone(), arguments.flood.into()) {
        tokio::spawn(async move {
            for _ in 0..ANALYSES_EACH {
                _ = client
                    .call(
                        "/v1/games/xiangqi/analysis",
                        None,
                        Some(json!({ "ai": { "budget": { "time_ms": 10_000 } } })),
                    )
                    .await;
            }
        });
    }
    tokio::time::sleep(Duration::from_millis(500)).await;
    Ok(json!({ "flood": arguments.flood, "idle": idle, "busy": measure(&client, arguments.replies).await? }))
}

async fn measure(client: &Client, replies: u16) -> Result<Value> {
    let moves = play_all(&mut client.open_matches(MATCHES).await?, 1).await?;
    let mut waits = Vec::new();
    for seed in 0..replies {
        let seats = json!({ "red": { "type": "human" }, "black": { "type": "ai", "level": 4, "seed": seed } });
        let session = client.call("/v1/sessions", None, Some(json!({ "game": "xiangqi", "seats": seats }))).await?;
        let path = format!("/v1/sessions/{}/moves?wait=true", session["id"].as_str().unwrap_or_default());
        let started = Instant::now();
        client.call(&path, session["tokens"]["red"].as_str(), Some(json!({ "move": "h2e2" }))).await?;
        waits.push(started.elapsed());
    }
    Ok(json!({ "person_to_opponent": percentiles(moves.into_iter().flatten()), "level_4_reply": percentiles(waits) }))
}
