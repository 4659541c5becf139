//! The AI as an engine for a GUI or a tournament manager, over standard input and output.

mod cloudict;
mod gomocup;
pub mod protocol;
mod thinker;
mod uci;

use std::io::{BufRead, Write};
use std::ops::ControlFlow;

use anyhow::Result;

use self::protocol::Protocol;
use self::thinker::Thinker;
use crate::ai::AiSettings;
use crate::rules::{Referee, Setup, Spec};

const NAME: &str = "Qiyuan";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Qiyuan authors";

/// The engine's side of one protocol.
trait Speaker {
    /// `command` is the line's first word in lower case.
    fn hear(&mut self, command: &str, rest: &str) -> ControlFlow<()>;

    /// Called when the input ends with no command to quit.
    fn finish(&mut self) {}
}

/// `setup` gives the variant and options.
pub fn run(spec: &'static Spec, setup: Setup, settings: AiSettings) -> Result<()> {
    let protocol = Protocol::all_for(spec)?[0];
    let (start, thinker) = (Referee::new(spec, &setup)?, Thinker::new(spec, settings)?);
    let mut speaker: Box<dyn Speaker> = match protocol {
        Protocol::Uci | Protocol::Ucci => Box::new(uci::Uci::new(start, thinker)),
        Protocol::Gomocup => Box::new(gomocup::Gomocup::new(&start, thinker)),
        Protocol::Cloudict => Box::new(cloudict::Cloudict::new(start, thinker)),
    };
    for line in std::io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim_start_matches('\u{feff}').trim().to_owned();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        if !command.is_empty() && speaker.hear(&command.to_ascii_lowercase(), rest.trim()).is_break() {
            return Ok(());
        }
    }
    speaker.finish();
    Ok(())
}

/// A listener that has gone will close our input too, so a failed write needs no handling.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}
