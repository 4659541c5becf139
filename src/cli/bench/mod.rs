//! `qiyuan bench`. Each benchmark starts a server of its own on loopback, and is bounded.

mod client;
mod load;
mod process;
mod scale;
mod statistics;
mod thinking;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Two-socket Gomoku sessions: moves a second and a CPU-second, latency, and memory
    Load(load::Arguments),
    /// Latency of people's moves and of AI replies while long analyses hold every worker
    Thinking(thinking::Arguments),
    /// Cost of a move, a listing and a start-up as the database grows tenfold
    Scale(scale::Arguments),
}

/// Prints one JSON object.
pub fn run(command: Command) -> Result<()> {
    super::system::raise_file_limit();
    // One thread, so that the driver leaves the other cores to the server.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = runtime.block_on(async {
        match command {
            Command::Load(arguments) => load::run(arguments).await,
            Command::Thinking(arguments) => thinking::run(arguments).await,
            Command::Scale(arguments) => scale::run(arguments).await,
        }
    });
    runtime.shutdown_background();
    println!("{:#}", report?);
    Ok(())
}
