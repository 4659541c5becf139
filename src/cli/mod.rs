//! The command line.

mod bench;
mod games;
#[cfg(feature = "server")]
mod server;
mod tables;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Referees and plays Xiangqi, Gomoku, Connect6, Nine Men's Morris and four-player Junqi.
///
/// With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "server")]
    #[command(flatten)]
    serve: server::serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "server")]
    #[command(flatten)]
    Server(server::Command),
    #[command(flatten)]
    Game(Box<games::Command>),
    /// Build Morris endgame tables
    Tables(tables::Arguments),
    /// Measure performance
    #[command(subcommand)]
    Bench(Box<bench::Command>),
}

pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("qiyuan: {}", one_line(&error));
            ExitCode::FAILURE
        }
    }
}

/// The context and its first cause; deeper ones only repeat it.
fn one_line(error: &anyhow::Error) -> String {
    itertools::join(error.chain().take(2), ": ").replace('\n', " ")
}

fn dispatch(cli: Cli) -> Result<()> {
    match cli.command.or_else(|| games::Command::by_program_name().map(Box::new).map(Command::Game)) {
        Some(Command::Game(command)) => command.run(),
        Some(Command::Tables(arguments)) => tables::run(&arguments),
        Some(Command::Bench(command)) => bench::run(*command),
        #[cfg(feature = "server")]
        Some(Command::Server(command)) => command.run(),
        #[cfg(feature = "server")]
        None => server::Command::Serve(Box::new(cli.serve)).run(),
        #[cfg(not(feature = "server"))]
        None => anyhow::bail!("this build has no server: give a command, or see --help"),
    }
}
