//! Starting engines, and asking them for turns, through the arena's drivers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use parking_lot::Mutex;

use super::Bot;
use crate::engine::protocol::Protocol;
use crate::lab::arena::player::{Fault, Player};
use crate::lab::arena::program::{Description, Program};
use crate::lab::arena::time_control::TimeControl;
use crate::rules::{Config, Referee};

/// An engine that is this late has hung.
const GRACE: Duration = Duration::from_secs(2);

pub struct Engines {
    words: Vec<String>,
    description: Description,
    /// The one that the engine last answered in, which is tried first.
    protocol: Mutex<Option<Protocol>>,
}

/// One process, for one game.
pub struct Engine(Box<dyn Player>);

impl Engines {
    pub fn new(words: Vec<String>, description: Description) -> Result<Self> {
        description.check_command(&words).with_context(|| format!("cannot start {}", words[0]))?;
        Ok(Self { words, description, protocol: None.into() })
    }

    /// Unless a protocol was given, it greets the engine in each of the game's.
    pub fn start(&self, config: &Config, control: TimeControl) -> Result<Engine> {
        let choices = self.description.protocol.map_or(Protocol::all_for(config.spec)?.into(), |given| vec![given]);
        let (last, mut faults) = (*self.protocol.lock(), Vec::new());
        for protocol in choices.into_iter().sorted_by_key(|protocol| Some(*protocol) != last) {
            let mut description = self.description.clone();
            description.protocol = Some(protocol);
            let mut player = Program::of_words(self.words.clone(), description, config, control, GRACE)?.seat();
            match player.new_game() {
                Ok(()) => {
                    *self.protocol.lock() = Some(protocol);
                    return Ok(Engine(Box::new(player)));
                }
                Err(fault) => faults.push(format!("over {protocol} it {fault}")),
            }
        }
        Err(anyhow!("{} does not play {}: {}", self.words[0], config.spec.id, faults.join("; ")))
    }
}

impl Engine {
    /// A legal turn. An engine that crashes is started again, once.
    pub fn choose(&mut self, referee: &Referee, controls: [TimeControl; 2]) -> Result<String, Fault> {
        let choice = self.0.choose(referee, controls).or_else(|fault| match fault {
            Fault::Crash(_) => self.0.new_game().and_then(|()| self.0.choose(referee, controls)),
            fault => Err(fault),
        })?;
        referee.rule_on(&choice.turn).map_err(|error| Fault::IllegalMove(error.to_string()))?;
        Ok(choice.turn)
    }
}

impl Bot {
    pub async fn try_engine(self: &Arc<Self>, config: Config) -> Result<()> {
        let bot = Arc::clone(self);
        tokio::task::spawn_blocking(move || bot.engines.start(&config, TimeControl::Turn(bot.pace.think)).map(drop))
            .await?
    }
}
