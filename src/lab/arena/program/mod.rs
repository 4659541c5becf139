//! An outside program as a player.

mod cloudict;
mod gomocup;
mod process;
mod uci;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use self::process::Process;
use super::player::{Choice, Fault, Player};
use super::time_control::TimeControl;
use crate::engine::protocol::Protocol;
use crate::rules::{Config, Referee, gomoku};

/// How long a program may take to load.
const START_UP: Duration = Duration::from_secs(10);

#[derive(Clone, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Description {
    #[arg(skip)]
    command: String,
    /// The engine's protocol, where its game has several
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// The folder to run the engine in
    #[arg(long)]
    folder: Option<PathBuf>,
    /// A line to send after the greeting; may be repeated
    #[arg(long, value_name = "LINE")]
    #[serde(default)]
    init: Vec<String>,
    /// UCI and UCCI: the line that starts a search
    #[arg(long, value_name = "LINE")]
    go: Option<String>,
    /// UCI and UCCI: send `stop` when a turn's time is up
    #[arg(long)]
    #[serde(default)]
    stop: bool,
    /// Xiangqi: the number of Red's back rank, which is 1 in Fairy-Stockfish's UCI
    #[arg(long, default_value_t = 0)]
    #[serde(default)]
    first_rank: u8,
}

impl Description {
    pub fn check_command(&self, words: &[String]) -> Result<(), Fault> {
        Process::start(words, self.folder.as_deref(), "quit").map(drop)
    }
}

#[derive(Clone)]
pub struct Program {
    description: Description,
    words: Vec<String>,
    protocol: Protocol,
    config: Config,
    /// At the start of a game.
    control: TimeControl,
    grace: Duration,
}

impl Program {
    pub fn new(description: Description, config: &Config, control: TimeControl, grace: Duration) -> Result<Self> {
        let words = split_command(&description.command, cfg!(windows)).filter(|words| !words.is_empty());
        let words = words.context("the command is empty, or a quote is not closed")?;
        Self::of_words(words, description, config, control, grace)
    }

    /// `words` stand in for the description's command.
    pub fn of_words(
        words: Vec<String>,
        description: Description,
        config: &Config,
        control: TimeControl,
        grace: Duration,
    ) -> Result<Self> {
        let protocols = Protocol::all_for(config.spec)?;
        let protocol = description.protocol.unwrap_or(protocols[0]);
        ensure!(protocols.contains(&protocol), "{} is not played over {protocol}", config.spec.id);
        let sets_search = description.go.is_some() || description.stop;
        ensure!(!sets_search || protocols.contains(&Protocol::Uci), "{protocol} has no use for go or stop");
        let counts_ranks = description.first_rank != 0;
        ensure!(description.first_rank <= 1, "first_rank is 0 or 1");
        ensure!(!counts_ranks || protocols.contains(&Protocol::Ucci), "{} has no use for first_rank", config.spec.id);
        let counts_nodes = matches!(control, TimeControl::Nodes(_));
        ensure!(!counts_nodes || protocol != Protocol::Cloudict, "{protocol} cannot limit nodes");
        let opening = (protocol == Protocol::Gomocup).then(|| gomoku::protocol(config)).flatten();
        ensure!(opening.is_none_or(|it| it == gomoku::opening::Protocol::Swap2), "{protocol} has no opening but swap2");
        Ok(Self { description, words, protocol, config: config.clone(), control, grace })
    }

    pub fn name(&self) -> &str {
        &self.description.command
    }

    pub fn seat(&self) -> impl Player + use<> {
        Seated { program: self.clone(), process: None }
    }

    fn dialect(&self) -> &'static Dialect {
        match self.protocol {
            Protocol::Uci | Protocol::Ucci => &uci::DIALECT,
            Protocol::Gomocup => &gomocup::DIALECT,
            Protocol::Cloudict => &cloudict::DIALECT,
        }
    }

    fn start(&self) -> Result<Process, Fault> {
        let mut process = Process::start(&self.words, self.description.folder.as_deref(), self.dialect().farewell)?;
        process.allow(START_UP);
        (self.dialect().greet)(self, &mut process)?;
        self.description.init.iter().try_for_each(|line| process.send(line))?;
        Ok(process)
    }
}

/// As a POSIX shell would, except that on Windows a backslash is part of a path.
fn split_command(command: &str, is_windows: bool) -> Option<Vec<String>> {
    /// No command line can hold this.
    const STAND_IN: &str = "\0";
    let words = shlex::split(&if is_windows { command.replace('\\', STAND_IN) } else { command.into() })?;
    Some(words.into_iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

/// The referee's side of one protocol.
struct Dialect {
    greet: fn(&Program, &mut Process) -> Result<(), Fault>,
    new_game: fn(&Program, &mut Process) -> Result<(), Fault>,
    /// Returns a turn in our notation.
    ask: fn(&Program, &mut Process, &Referee, [TimeControl; 2]) -> Result<String, Fault>,
    farewell: &'static str,
}

struct Seated {
    program: Program,
    /// Dropped after a fault, so that the next game has a fresh one.
    process: Option<Process>,
}

impl Seated {
    fn converse<T>(
        &mut self,
        time: Duration,
        talk: impl FnOnce(&Program, &mut Process) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut process = self.process.take().map_or_else(|| self.program.start(), Ok)?;
        process.allow(time);
        let answer = talk(&self.program, &mut process)?;
        self.process = Some(process);
        Ok(answer)
    }
}

impl Player for Seated {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.converse(START_UP, self.program.dialect().new_game)
    }

    fn choose(&mut self, referee: &Referee, controls: [TimeControl; 2]) -> Result<Choice, Fault> {
        self.converse(controls[0].longest_turn() + self.program.grace, |program, process| {
            let asked_at = Instant::now();
            let turn = (program.dialect().ask)(program, process, referee, controls)?;
            Ok(Choice { turn, value: None, time: asked_at.elapsed() })
        })
    }
}

#[test]
fn a_windows_command_keeps_its_backslashes() {
    let command = r#""C:\my engines\x.exe" --book C:\books\ '\\host\a'"#;
    assert_eq!(split_command(command, true).unwrap(), [r"C:\my engines\x.exe", "--book", r"C:\books\", r"\\host\a"]);
    assert_eq!(split_command(r"my\ engine -v", false).unwrap(), ["my engine", "-v"]);
}
