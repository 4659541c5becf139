//! `qiyuan bench`. Each benchmark is bounded, and prints one JSON object.

mod agreement;
mod beliefs;
mod morris;
mod perft;
#[cfg(feature = "server")]
mod pictures;
mod proofs;
mod search;
#[cfg(feature = "server")]
mod server;
mod study;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "server")]
    #[command(flatten)]
    Server(server::Command),
    /// Count the lines of play to a depth, and time the move generator
    Perft(perft::Arguments),
    /// Search fixed positions: a node count, nodes and iterations a second, and overrun of time budgets
    Search(search::Arguments),
    /// Time a PNG of each game's board and a GIF of a whole game
    #[cfg(feature = "server")]
    Pictures(pictures::Arguments),
    /// Count the forced wins that the AI proves, and time each
    Proofs(proofs::Arguments),
    /// Count how often the AI plays the master's move
    Agreement(agreement::Arguments),
    /// Play Junqi, and score the AI's guesses at hidden ranks beside piece counts alone
    Beliefs(beliefs::Arguments),
    /// Time the analysis of every move from Morris's tables
    Tables(morris::Sample),
    /// Count how often the Morris engine keeps a position's value without the tables
    Accuracy(morris::Accuracy),
    /// Time reviews, and check their blunders by a search ten times as deep
    Review(study::Arguments),
    /// Fit the factor that turns the AI's values into winning chances
    Calibration(study::Arguments),
    /// Time the explorer
    Explorer(study::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    let report = match command {
        #[cfg(feature = "server")]
        Command::Server(command) => server::run(command),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Search(arguments) => search::run(&arguments),
        #[cfg(feature = "server")]
        Command::Pictures(arguments) => pictures::run(&arguments),
        Command::Proofs(arguments) => proofs::run(&arguments),
        Command::Agreement(arguments) => agreement::run(&arguments),
        Command::Beliefs(arguments) => beliefs::run(&arguments),
        Command::Tables(sample) => morris::tables(&sample),
        Command::Accuracy(arguments) => morris::accuracy(&arguments),
        Command::Review(arguments) => study::review(&arguments),
        Command::Calibration(arguments) => study::calibration(&arguments),
        Command::Explorer(arguments) => study::explorer(&arguments),
    };
    super::games::print_report(&report?)
}
