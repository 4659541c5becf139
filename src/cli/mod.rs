//! The command line.

mod bench;
mod copy;
mod games;
mod health;
mod logging;
mod serve;
mod system;
mod tables;
mod worker;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};

use crate::store::{Location, sqlite};

/// Referees and plays Xiangqi, Gomoku, Connect6, Nine Men's Morris and four-player Junqi.
///
/// With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(Box<serve::Arguments>),
    /// Think for the API nodes of a PostgreSQL database
    Worker(worker::Arguments),
    /// Copy every session to another database
    Copy(copy::Arguments),
    /// Exit with 0 if the server at --listen is ready
    Health(health::Arguments),
    /// Copy a SQLite database, even while it is in use
    Backup {
        #[arg(long, env = "QIYUAN_DATABASE", default_value = serve::DEFAULT_DATABASE, hide_env_values = true)]
        database: Location,
        /// The new file
        target: PathBuf,
    },
    /// Print the API's OpenAPI description
    Openapi,
    #[command(flatten)]
    Game(Box<games::Command>),
    /// Build Morris endgame tables
    Tables(tables::Arguments),
    /// Measure performance
    #[command(subcommand)]
    Bench(bench::Command),
}

pub fn run() -> ExitCode {
    let (cli, engine) = (Cli::parse(), games::Command::by_program_name().map(Box::new).map(Command::Game));
    match dispatch(cli.command.or(engine).unwrap_or(Command::Serve(Box::new(cli.serve)))) {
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

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Serve(arguments) => block_on(serve::run(*arguments)),
        Command::Worker(arguments) => block_on(worker::run(arguments)),
        Command::Copy(arguments) => block_on(copy::run(arguments)),
        Command::Health(arguments) => health::run(&arguments),
        Command::Backup { database: Location::Sqlite(source), target } => sqlite::backup(&source, &target),
        Command::Backup { .. } => bail!("only a SQLite database can be backed up this way"),
        Command::Openapi => Ok(std::io::stdout().write_all(crate::api::openapi_yaml().as_bytes())?),
        Command::Game(command) => command.run(),
        Command::Tables(arguments) => tables::run(&arguments),
        Command::Bench(command) => bench::run(command),
    }
}

fn block_on(task: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(task);
    // Whatever is still running has nothing left to save.
    runtime.shutdown_background();
    result
}
