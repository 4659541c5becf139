//! `qiyuan bot`: an outside engine as a player on a server. It is a client like any other, and knows only the public API.

mod engine;
mod game;
mod link;
mod lobby;
mod remote;
mod table;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use uuid::Uuid;

use self::engine::Engines;
use self::lobby::Lobby;
use self::remote::Remote;
use self::table::Pace;
use crate::lab::arena::program::Description;
use crate::rules::{Options, Spec, find_game};

#[derive(clap::Args)]
pub struct Arguments {
    /// The server's URL
    #[arg(long, env = "QIYUAN_SERVER", default_value = "http://127.0.0.1:8080")]
    server: String,
    /// The player's token
    #[arg(long, env = "QIYUAN_TOKEN", hide_env_values = true)]
    token: String,
    /// Takes challenges only in this game, and tries the engine at once
    #[arg(long, value_parser = |id: &str| find_game(id))]
    game: Option<&'static Spec>,
    /// Signs up if need be, takes no challenges, and exits once this tournament is over
    #[arg(long, value_name = "ID")]
    tournament: Option<Uuid>,
    /// Declines challenges while it is playing this many games. Each game has an engine of its own
    #[arg(long, default_value_t = 1)]
    max_games: usize,
    /// Time a turn in a game with no clock, or with one of over three hours
    #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
    think_ms: u32,
    /// Time kept back from the engine for the network
    #[arg(long, default_value_t = 100)]
    lag_ms: u32,
    #[command(flatten)]
    description: Description,
    /// The engine's command line
    #[arg(last = true, required = true)]
    engine: Vec<String>,
}

/// What the lobby and every game share.
struct Bot {
    remote: Remote,
    engines: Engines,
    pace: Pace,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let Arguments { server, token, game, tournament, max_games, think_ms, lag_ms, description, engine } = arguments;
    let pace = Pace { think: Duration::from_millis(think_ms.into()), lag: Duration::from_millis(lag_ms.into()) };
    let bot =
        Arc::new(Bot { remote: Remote::new(&server, &token)?, engines: Engines::new(engine, description)?, pace });
    if let Some(spec) = game {
        bot.try_engine(spec.configure(None, &Options::new())?).await?;
    }
    if let Some(id) = tournament {
        bot.enter(id).await.with_context(|| format!("cannot play in the tournament {id}"))?;
    }
    Lobby::new(bot, game, if tournament.is_some() { 0 } else { max_games }).attend(tournament).await
}
