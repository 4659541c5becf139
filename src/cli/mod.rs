//! The command line.

mod bench;
mod games;
#[cfg(feature = "server")]
mod server;
mod study;
mod tables;

use std::panic::resume_unwind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::ai::STACK_SIZE;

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
    /// Find puzzles in record files or in self-play
    Puzzles(Box<study::puzzles::Arguments>),
    /// Count the opening moves in record files
    Explorer(Box<study::explorer::Arguments>),
    /// Solve Morris, or its endgames alone
    Tables(tables::Arguments),
    /// Measure performance
    #[command(subcommand)]
    Bench(Box<bench::Command>),
}

pub fn run() -> ExitCode {
    // Some commands search on this thread, and Windows gives a main thread only 1 MiB of stack.
    let thread =
        std::thread::Builder::new().name("main".into()).stack_size(STACK_SIZE).spawn(|| dispatch(Cli::parse()));
    match thread.map_err(Into::into).and_then(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))) {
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
    if cfg!(feature = "train") {
        crate::ai::check_weights()?;
    }
    match cli.command.or_else(|| games::Command::by_program_name().map(Box::new).map(Command::Game)) {
        Some(Command::Game(command)) => command.run(),
        Some(Command::Puzzles(arguments)) => games::print_report(&study::puzzles::run(&arguments)?),
        Some(Command::Explorer(arguments)) => games::print_report(&study::explorer::run(&arguments)?),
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
