//! The benchmarks of a server. Each starts its own, on loopback.

mod client;
mod community;
mod load;
mod neighbours;
mod opponents;
mod process;
mod scale;
mod soak;
pub(super) mod statistics;
mod swiss;
mod thinking;

use anyhow::Result;
use serde_json::Value;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Two-socket Gomoku sessions: moves a second and a CPU-second, latency, and memory
    Load(load::Arguments),
    /// Latency of people's moves and of AI replies while long analyses hold every worker
    Thinking(thinking::Arguments),
    /// Many people against one level: replies a CPU-second, and how long each is awaited
    Opponents(opponents::Arguments),
    /// Latency of one client's moves, and memory, while another sends the worst legal requests
    Neighbours(neighbours::Arguments),
    /// Cost of a move, a listing and a start-up as the database grows tenfold
    Scale(scale::Arguments),
    /// A player's games and a leaderboard among many, and the cost of pairing a large pool
    Community(community::Arguments),
    /// A large Swiss: how long each round takes to pair and start, and whether a pairing repeats
    Swiss(swiss::Arguments),
    /// Kill a loaded server again and again, and fail if an acknowledged move is lost or doubled
    Soak(soak::Arguments),
}

pub fn run(command: Command) -> Result<Value> {
    match command {
        Command::Load(arguments) => drive(load::run(arguments)),
        Command::Thinking(arguments) => drive(thinking::run(arguments)),
        Command::Opponents(arguments) => drive(opponents::run(arguments)),
        Command::Neighbours(arguments) => drive(neighbours::run(arguments)),
        Command::Scale(arguments) => drive(scale::run(arguments)),
        Command::Community(arguments) => drive(community::run(arguments)),
        Command::Swiss(arguments) => drive(swiss::run(arguments)),
        Command::Soak(arguments) => drive(soak::run(arguments)),
    }
}

/// On one thread, so that the driver leaves the other cores to the server.
fn drive(benchmark: impl Future<Output = Result<Value>>) -> Result<Value> {
    crate::cli::server::system::raise_file_limit();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = runtime.block_on(benchmark);
    runtime.shutdown_background();
    report
}
