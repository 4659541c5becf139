//! Who plays: how a player is named on the command line, and what a game asks of it.

use std::time::Duration;

use anyhow::{Context, Result};

use super::built_in::BuiltIn;
use super::program::Program;
use crate::rules::{Config, Referee};

pub trait Player: Send {
    fn new_game(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, referee: &Referee) -> Result<Choice, Fault>;
}

pub struct Choice {
    /// A whole turn.
    pub turn: String,
    /// From -1 to 1 for the mover, where the player's scale is known.
    pub value: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Fault {
    #[error("crashed: {0}")]
    Crash(String),
    #[error("did not answer in time")]
    Hang,
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("checked perpetually")]
    PerpetualCheck,
    #[error("chased perpetually")]
    PerpetualChase,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub turn: Duration,
    pub grace: Duration,
}

/// A checked description of a player.
pub enum Entrant {
    BuiltIn(BuiltIn),
    Program(Program),
}

impl Entrant {
    pub fn parse(text: &str, config: &Config, timing: Timing) -> Result<Self> {
        let read = || -> Result<Self> {
            let is_json = text.trim_start().starts_with('{');
            let value = if is_json { serde_json::from_str(text)? } else { serde_json::json!({ "command": text }) };
            Ok(match value.get("command") {
                Some(_) => Self::Program(Program::new(serde_json::from_value(value)?, config, timing)?),
                None => Self::BuiltIn(BuiltIn::new(serde_json::from_value(value)?, config.spec, timing.turn)?),
            })
        };
        read().with_context(|| format!("player {text}"))
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(player) => player.name.clone(),
            Self::Program(program) => program.name().into(),
        }
    }

    /// A player for one table. A program that cannot even start is an error, not a forfeit.
    pub fn seat(&self) -> Result<Box<dyn Player>> {
        let mut player: Box<dyn Player> = match self {
            Self::BuiltIn(player) => Box::new(player.seat()),
            Self::Program(program) => Box::new(program.seat()),
        };
        player.new_game().with_context(|| format!("cannot start {}", self.name()))?;
        Ok(player)
    }
}
