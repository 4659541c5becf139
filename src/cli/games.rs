//! The commands that play or study one game without a server.

use std::path::Path;

use anyhow::Result;

use super::tables;
use crate::ai::AiSettings;
use crate::rules::{GAMES, Setup, Spec, find_game};

#[derive(clap::Args)]
pub struct GameChoice {
    #[arg(long, value_parser = find_game)]
    pub game: &'static Spec,
    #[arg(long)]
    variant: Option<String>,
    /// The game's options, as a JSON object
    #[arg(long, default_value = "{}", value_parser = from_json::<crate::rules::Options>)]
    options: crate::rules::Options,
}

impl GameChoice {
    pub fn setup(&self) -> Setup {
        Setup { variant: self.variant.clone(), options: self.options.clone(), ..Setup::default() }
    }
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(text)
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play as an engine over standard input and output: UCI, UCCI, Gomocup or Cloudict's protocol
    Engine {
        #[command(flatten)]
        game: GameChoice,
        /// An ai object. With no level or budget, it plays at full strength
        #[arg(long, default_value = "{}", value_parser = from_json::<AiSettings>)]
        ai: AiSettings,
        #[command(flatten)]
        tables: tables::Folder,
    },
    /// Play a match between two AIs or engines, and report the first one's score
    Arena {
        #[command(flatten)]
        game: GameChoice,
        #[command(flatten)]
        arguments: crate::lab::arena::Arguments,
        #[command(flatten)]
        tables: tables::Folder,
    },
    /// Make the fitted weights
    #[cfg(feature = "train")]
    Train {
        #[arg(long, value_parser = find_game)]
        game: &'static Spec,
        /// For Morris, whose other variants share a network of their own
        #[arg(long)]
        variant: Option<String>,
        #[command(flatten)]
        tables: tables::Folder,
        #[command(subcommand)]
        step: crate::lab::train::Step,
    },
    /// Tune the search parameters by SPSA
    #[cfg(feature = "train")]
    Tune {
        #[command(flatten)]
        game: GameChoice,
        #[command(flatten)]
        arguments: crate::lab::tune::Arguments,
    },
}

impl Command {
    /// Many GUIs pass no arguments, so a copy named `qiyuan-xiangqi` or `pbrain-…` is that game's engine.
    pub fn by_program_name() -> Option<Self> {
        let [program] = &std::env::args_os().collect::<Vec<_>>()[..] else { return None };
        let name = Path::new(program).file_stem()?.to_str()?;
        let id = if name.starts_with("pbrain-") { "gomoku" } else { name.strip_prefix("qiyuan-")? };
        let game = GAMES.into_iter().find(|spec| spec.id == id)?;
        Some(Self::Engine {
            game: GameChoice { game, variant: None, options: Default::default() },
            ai: AiSettings::default(),
            tables: tables::Folder::default(),
        })
    }

    pub fn run(self) -> Result<()> {
        match self {
            Self::Engine { game, ai, tables } => {
                tables.map().and_then(|()| crate::engine::run(game.game, game.setup(), ai))
            }
            Self::Arena { game, arguments, tables } => {
                tables.map()?;
                print_report(&crate::lab::arena::run(game.game, &game.setup(), &arguments)?)
            }
            #[cfg(feature = "train")]
            Self::Train { game, variant, tables, step } => {
                tables.map().and_then(|()| crate::lab::train::run(game, variant.as_deref(), &step))
            }
            #[cfg(feature = "train")]
            Self::Tune { game, arguments } => {
                print_report(&crate::lab::tune::run(game.game, &game.setup(), &arguments)?)
            }
        }
    }
}

/// Unlike `println!`, it does not panic when the reader has gone.
pub fn print_report(report: &serde_json::Value) -> Result<()> {
    use std::io::Write;
    Ok(writeln!(std::io::stdout(), "{report:#}")?)
}
