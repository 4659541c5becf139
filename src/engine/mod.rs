//! The AI as an engine for a GUI or a tournament manager, over standard input and output.

mod cloudict;
mod gomocup;
mod input;
pub mod protocol;
mod thinker;
mod uci;

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;

use self::input::{Input, Line};
use self::protocol::Protocol;
pub use self::thinker::Limits;
use self::thinker::Thinker;
use crate::ai::AiSettings;
use crate::rules::{Referee, Setup, Spec};

const NAME: &str = "Qiyuan";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Qiyuan authors";

/// The engine's side of one protocol.
trait Speaker {
    /// A search that `line` starts listens to `input`.
    fn hear(&mut self, line: &Line, input: &mut Input) -> ControlFlow<()>;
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
    let mut input = Input::start()?;
    while input.next().is_some_and(|line| speaker.hear(&line, &mut input).is_continue()) {}
    Ok(())
}

/// A listener that has gone will close our input too, so a failed write needs no handling.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}
