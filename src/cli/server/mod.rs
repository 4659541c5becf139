//! The commands that run a server, look after its database, or play on it.

mod check;
mod copy;
mod health;
mod keys;
mod logging;
pub mod serve;
pub mod system;
mod worker;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::store::{Location, sqlite};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the server
    Serve(Box<serve::Arguments>),
    /// Think for the API nodes of a PostgreSQL database
    Worker(worker::Arguments),
    /// Play on a server with any UCI, UCCI, Gomocup or Cloudict engine
    Bot(Box<crate::bot::Arguments>),
    /// Make, list and revoke apps' keys
    Keys(keys::Arguments),
    /// Copy every session, player and key to another database
    Copy(copy::Arguments),
    /// Look for damage in a database, even while it is in use
    Check(check::Arguments),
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
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Serve(arguments) => block_on_with(arguments.async_threads(), serve::run(*arguments)),
            Self::Worker(arguments) => block_on(worker::run(arguments)),
            Self::Bot(arguments) => block_on_with(1, crate::bot::run(*arguments)),
            Self::Keys(arguments) => block_on(keys::run(arguments)),
            Self::Copy(arguments) => block_on(copy::run(arguments)),
            Self::Check(arguments) => block_on(check::run(arguments)),
            Self::Health(arguments) => health::run(&arguments),
            Self::Backup { database: Location::Sqlite(source), target } => {
                block_on(async { sqlite::backup(&source, &target) })
            }
            Self::Backup { .. } => bail!("only a SQLite database can be backed up this way"),
            Self::Openapi => Ok(std::io::stdout().write_all(crate::api::openapi_yaml().as_bytes())?),
        }
    }
}

fn block_on(task: impl Future<Output = Result<()>>) -> Result<()> {
    block_on_with(system::workers(None), task)
}

fn block_on_with(threads: usize, task: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let result = runtime.block_on(async {
        system::survive_file_size_limit()?;
        task.await
    });
    // Whatever is still running has nothing left to save.
    runtime.shutdown_background();
    result
}
