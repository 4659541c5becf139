//! `qiyuan explorer`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::cli::games::GameChoice;
use crate::study::explorer::Builder;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// Record files, in any format that the game reads
    #[arg(required = true)]
    records: Vec<PathBuf>,
    /// A new file, for `qiyuan serve --explorer`
    #[arg(long)]
    out: PathBuf,
    /// How many moves of each game to count
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    plies: u16,
    /// Whom to credit for the games. Every reply shows it
    #[arg(long, default_value = "")]
    source: String,
}

pub fn run(Arguments { game, records, out, plies, source }: &Arguments) -> Result<Value> {
    anyhow::ensure!(!out.exists(), "{} already exists", out.display());
    let (mut builder, mut games) = (Builder::new(game.game, (*plies).into())?, 0);
    super::read_games(game, records, |game, result| {
        builder.add(&game, result.as_ref());
        games += 1;
        true
    })?;
    let bytes = builder.finish(source);
    let written = std::fs::File::create_new(out).and_then(|mut file| file.write_all(&bytes));
    written.with_context(|| format!("cannot write {}", out.display()))?;
    Ok(json!({ "games": games, "bytes": bytes.len() }))
}
