//! `qiyuan bench`. Each benchmark is bounded, and one that needs a server starts its own on loopback.

mod beliefs;
mod client;
mod load;
mod perft;
mod process;
mod scale;
mod search;
mod statistics;
mod thinking;

use anyhow::Result;
use serde_json::Value;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Two-socket Gomoku sessions: moves a second and a CPU-second, latency, and memory
    Load(load::Arguments),
    /// Latency of people's moves and of AI replies while long analyses hold every worker
    Thinking(thinking::Arguments),
    /// Cost of a move, a listing and a start-up as the database grows tenfold
    Scale(scale::Arguments),
    /// Count the lines of play to a depth, and time the move generator
    Perft(perft::Arguments),
    /// Search fixed positions: a node count, nodes and iterations a second, and overrun of time budgets
    Search(search::Arguments),
    /// Play Junqi, and score the AI's guesses at hidden ranks beside piece counts alone
    Beliefs(beliefs::Arguments),
}

/// Prints one JSON object.
pub fn run(command: Command) -> Result<()> {
    let report = match command {
        Command::Load(arguments) => drive(load::run(arguments)),
        Command::Thinking(arguments) => drive(thinking::run(arguments)),
        Command::Scale(arguments) => drive(scale::run(arguments)),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Beliefs(arguments) => beliefs::run(&arguments),
    };
    super::games::print_report(&report?)
}

/// On one thread, so that the driver leaves the other cores to the server.
fn drive(benchmark: impl Future<Output = Result<Value>>) -> Result<Value> {
    super::system::raise_file_limit();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = runtime.block_on(benchmark);
    runtime.shutdown_background();
    report
}
