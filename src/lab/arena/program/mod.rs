//! An outside program as a player.

mod cloudict;
mod gomocup;
mod process;
mod uci;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use self::process::Process;
use super::player::{Choice, Fault, Player, Timing};
use crate::engine::protocol::Protocol;
use crate::rules::{Config, Referee};

/// How long a program may take to load.
const START_UP: Duration = Duration::from_secs(10);

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    command: String,
    protocol: Option<Protocol>,
    /// The folder to run it in.
    folder: Option<PathBuf>,
    /// Lines sent after the greeting.
    #[serde(default)]
    init: Vec<String>,
    /// UCI and UCCI: the line that starts a search.
    go: Option<String>,
    /// UCI and UCCI: whether to send `stop` when a turn's time is up.
    #[serde(default)]
    stop: bool,
}

#[derive(Clone)]
pub struct Program {
    description: Description,
    words: Vec<String>,
    protocol: Protocol,
    config: Config,
    timing: Timing,
}

impl Program {
    pub fn new(description: Description, config: &Config, timing: Timing) -> Result<Self> {
        let words = shlex::split(&description.command).filter(|words| !words.is_empty());
        let words = words.context("the command is empty, or a quote is not closed")?;
        let protocols = Protocol::all_for(config.spec)?;
        let protocol = description.protocol.unwrap_or(protocols[0]);
        ensure!(protocols.contains(&protocol), "{} is not played over {protocol}", config.spec.id);
        let sets_search = description.go.is_some() || description.stop;
        ensure!(!sets_search || protocols.contains(&Protocol::Uci), "{protocol} has no use for go or stop");
        Ok(Self { description, words, protocol, config: config.clone(), timing })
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

/// The referee's side of one protocol.
struct Dialect {
    greet: fn(&Program, &mut Process) -> Result<(), Fault>,
    new_game: fn(&Program, &mut Process) -> Result<(), Fault>,
    /// Returns a turn in our notation.
    ask: fn(&Program, &mut Process, &Referee) -> Result<String, Fault>,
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

    fn choose(&mut self, referee: &Referee) -> Result<Choice, Fault> {
        let (Timing { turn, grace }, ask) = (self.program.timing, self.program.dialect().ask);
        let turn = self.converse(turn + grace, |program, process| ask(program, process, referee))?;
        Ok(Choice { turn, value: None })
    }
}
