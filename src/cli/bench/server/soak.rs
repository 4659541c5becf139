//! `qiyuan bench soak`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use futures_util::future::{join_all, try_join_all};
use serde_json::{Value, json};

use super::client::{Client, Match, PLIES, scripted_move};
use super::process::{Server, sqlite_in};

const LONGEST_ROUND: Duration = Duration::from_millis(60);

#[derive(clap::Args)]
pub struct Arguments {
    /// sqlite, or the URL of a PostgreSQL database that may be filled with sessions; that gets two nodes, one for each seat
    #[arg(long, default_value = "sqlite")]
    store: String,
    /// [default: 1000 on SQLite, 200 on PostgreSQL]
    #[arg(long, value_parser = value_parser!(u16).range(1..=10_000))]
    kills: Option<u16>,
    /// Sessions played at once
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u16).range(1..=200))]
    concurrency: u16,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

struct Game {
    created: Value,
    /// Moves that the server has answered with `ack`.
    acknowledged: usize,
}

/// Fails at the first move that is lost or doubled.
pub async fn run(arguments: Arguments) -> Result<Value> {
    let (folder, started) = (tempfile::tempdir_in(&arguments.folder)?, Instant::now());
    let is_shared = arguments.store.starts_with("postgres");
    ensure!(is_shared || arguments.store == "sqlite", "--store is sqlite or postgres://…");
    let database = if is_shared { arguments.store.clone() } else { sqlite_in(folder.path()) };
    let kills = usize::from(arguments.kills.unwrap_or(if is_shared { 200 } else { 1_000 }));
    let mut servers = (0..=u8::from(is_shared)).map(|_| Server::start(&database)).collect::<Result<Vec<_>>>()?;
    let client_of = |servers: &[Server]| Client::of(&servers[0]).with_white_on(&servers[servers.len() - 1]);
    let (mut playing, mut played, mut unacknowledged) = (Vec::<Game>::new(), Vec::new(), 0);
    for kill in 0..kills {
        let client = client_of(&servers);
        while playing.len() < arguments.concurrency.into() {
            playing.push(Game::create(&client, (playing.len() + played.len()) % 2 == 0).await?);
        }
        let matches = try_join_all(playing.iter().map(|game| client.sit_at(&game.created))).await?;
        let play = join_all(playing.iter_mut().zip(matches).map(|(game, sockets)| game.play(sockets)));
        let doomed = servers.remove(kill % servers.len());
        let strike = async {
            tokio::time::sleep(LONGEST_ROUND.mul_f64(rand::random())).await;
            drop(doomed);
        };
        tokio::join!(play, strike).0.into_iter().collect::<Result<()>>()?;
        servers.insert(kill % (servers.len() + 1), Server::start(&database)?);

        let client = client_of(&servers);
        let checks = try_join_all(playing.iter().map(|game| game.verify(&client))).await;
        unacknowledged += checks.with_context(|| format!("after kill {}", kill + 1))?.iter().sum::<usize>();
        for game in playing.extract_if(.., |game| game.acknowledged == PLIES) {
            game.resign(&client).await?;
            played.push(game);
        }
    }
    played.extend(playing);
    let client = client_of(&servers);
    for game in &played {
        game.verify(&client).await.context("at the end")?;
    }
    Ok(json!({
        "store": if is_shared { "postgres" } else { "sqlite" },
        "nodes": servers.len(),
        "kills": kills,
        "sessions": played.len(),
        "acknowledged_moves": played.iter().map(|game| game.acknowledged).sum::<usize>(),
        "moves_stored_before_their_acknowledgement": unacknowledged,
        "seconds": started.elapsed().as_secs(),
    }))
}

impl Game {
    /// A clock gives each start-up something to recover.
    async fn create(client: &Client, is_clocked: bool) -> Result<Self> {
        let (human, clock) = (json!({ "type": "human" }), is_clocked.then(|| json!({ "initial_ms": 3_600_000 })));
        let body = json!({ "game": "gomoku", "seats": { "black": human, "white": human }, "clock": clock });
        Ok(Self { created: client.call("/v1/sessions", None, Some(body)).await?, acknowledged: 0 })
    }

    fn path(&self, rest: &str) -> String {
        format!("/v1/sessions/{}/{rest}", self.created["id"].as_str().unwrap_or_default())
    }

    /// Until a socket is cut. It starts with the move that had no answer last time, which may already be stored.
    async fn play(&mut self, mut sockets: Match) -> Result<()> {
        while self.acknowledged < PLIES && sockets.is_acknowledged(self.acknowledged).await? {
            self.acknowledged += 1;
        }
        Ok(())
    }

    /// Returns how many moves are stored but not acknowledged: none, or the one that was under way.
    async fn verify(&self, client: &Client) -> Result<usize> {
        let log = client.call(&self.path("events"), None, None).await?;
        let stored: Vec<_> =
            log["events"].as_array().into_iter().flatten().filter_map(|it| it["move"].as_str()).collect();
        ensure!(
            (self.acknowledged..=self.acknowledged + 1).contains(&stored.len())
                && stored.iter().enumerate().all(|(ply, text)| scripted_move(ply).to_string() == *text),
            "session {} had {} moves acknowledged, and holds {stored:?}",
            self.created["id"],
            self.acknowledged
        );
        Ok(stored.len() - self.acknowledged)
    }

    async fn resign(&self, client: &Client) -> Result<Value> {
        client
            .call(&self.path("actions"), self.created["tokens"]["black"].as_str(), Some(json!({ "type": "resign" })))
            .await
    }
}
