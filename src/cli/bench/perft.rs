//! The speed of the move generators that have no bound on their moves but the rules.

use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::cli::games::GameChoice;
use crate::rules::morris::Morris;
use crate::rules::xiangqi::Xiangqi;
use crate::rules::{Referee, Setup};

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).default_value("xiangqi")))]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[arg(long)]
    position: Option<String>,
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=12))]
    depth: u32,
}

pub fn run(Arguments { game, position, depth }: Arguments) -> Result<Value> {
    let referee = Referee::new(game.game, &Setup { position, ..game.setup() })?;
    let started = Instant::now();
    let situation = referee.situation(referee.mover());
    let nodes = (situation.get::<Xiangqi>().map(|game| game.position().perft(depth)))
        .or_else(|| situation.get::<Morris>().map(|game| game.position.perft(depth)))
        .context("perft is for xiangqi and morris")?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(json!({ "game": game.game.id, "depth": depth, "nodes": nodes, "nodes_per_s": (nodes as f64 / seconds) as u64 }))
}
