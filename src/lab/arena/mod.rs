//! Matches between two players, each an ai object or an outside program, with our rules as the referee.

mod archive;
mod beginner;
pub(super) mod built_in;
mod entrant;
pub(super) mod game;
pub mod player;
pub mod program;
mod standings;
mod statistics;
pub mod time_control;
#[cfg(feature = "train")]
mod trial;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use self::archive::Archive;
use self::entrant::Entrant;
use self::game::{Conditions, Played};
use self::standings::Standings;
use self::statistics::Sprt;
use super::openings;
use crate::ai::STACK_SIZE;
use crate::rules::{Referee, Setup, Spec};

#[derive(clap::Args)]
pub struct Arguments {
    /// An ai object, a program's command line, a JSON object with a "command", or {"script": "beginner"}
    first: String,
    second: String,
    /// A line of moves for each opening, or JSON with "moves". Each is played with both colours
    #[arg(long)]
    openings: Option<PathBuf>,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    time: time_control::Arguments,
    /// The second player gets this many times the time or the nodes
    #[arg(long, default_value_t = 1.0, value_parser = odds)]
    odds: f64,
    /// A program that is this late has hung
    #[arg(long, default_value_t = 5_000)]
    grace_ms: u32,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Stop once it is clear whether the first player's lead in Elo is LOW or HIGH
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Take the bounds of --sprt as normalised Elo
    #[arg(long, requires = "sprt")]
    normalised: bool,
    /// End a game between ai objects once both agree on its result
    #[arg(long)]
    adjudicate: bool,
    /// Save the games to a new .json, .pgn or .sgf file
    #[arg(long)]
    out: Option<PathBuf>,
}

fn odds(text: &str) -> Result<f64> {
    text.parse().ok().filter(|odds| (0.001..=1000.0).contains(odds)).context("give a number from 0.001 to 1000")
}

/// `setup` gives the variant and options. Returns the report.
pub fn run(spec: &'static Spec, setup: &Setup, arguments: &Arguments) -> Result<serde_json::Value> {
    let start = Referee::new(spec, setup)?;
    let (control, grace) = (arguments.time.control(), Duration::from_millis(arguments.grace_ms.into()));
    let controls = [control, control.with_odds(arguments.odds)];
    let conditions = Conditions { controls, adjudicates: arguments.adjudicate };
    let entrant = |text: &str, control| Entrant::parse(text, start.config(), control, grace);
    let entrants = [entrant(&arguments.first, controls[0])?, entrant(&arguments.second, controls[1])?];
    let openings = openings::load(arguments.openings.as_deref(), &start, arguments.games.div_ceil(2) as usize)?;
    let seat_both = || Ok([entrants[0].seat()?, entrants[1].seat()?]);
    let tables = (0..arguments.jobs).map(|_| seat_both()).collect::<Result<Vec<_>>>()?;
    let mut archive = arguments.out.as_deref().map(|path| Archive::create(path, spec)).transpose()?;
    let sprt = arguments.sprt.map(|sprt| sprt.normalised_if(arguments.normalised));
    let mut standings = Standings::new(entrants.each_ref().map(Entrant::name), sprt);
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left: {msg}")?;
    let progress = ProgressBar::new(arguments.games.into()).with_style(style);
    let (next, games) = (AtomicUsize::new(0), arguments.games as usize);
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::channel::<Played>();
        for mut players in tables {
            let (sender, openings) = (sender.clone(), &openings);
            let numbers =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(move |number| *number < games);
            let play = move |number: usize| game::play(number, &openings[number / 2], &mut players, conditions);
            let work = move || numbers.map(play).try_for_each(|played| sender.send(played).ok());
            std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
        }
        drop(sender);
        for played in finished {
            standings.add(&played);
            archive.iter_mut().try_for_each(|archive| archive.add(&played, &standings.names))?;
            show(&progress, &played, &standings);
            if standings.is_decided() {
                next.store(games, Relaxed);
                break;
            }
        }
        progress.finish_and_clear();
        Ok(standings.report())
    })
}

/// A bar on a terminal, and a line for each game elsewhere.
fn show(progress: &ProgressBar, played: &Played, standings: &Standings) {
    let line = format!("game {}: {}; {}", played.number + 1, played.describe(), standings.summary());
    progress.inc(1);
    progress.set_message(standings.summary());
    if progress.is_hidden() || played.forfeit.is_some() {
        progress.suspend(|| eprintln!("{line}"));
    }
}
