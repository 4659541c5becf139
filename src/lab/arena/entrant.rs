//! Who plays, as named on the command line.

use std::time::Duration;

use anyhow::{Context, Result};

use super::beginner::Beginner;
use super::built_in::BuiltIn;
use super::player::Player;
use super::program::Program;
use super::time_control::TimeControl;
use crate::rules::Config;

/// A checked description of a player.
pub enum Entrant {
    BuiltIn(Box<BuiltIn>),
    Program(Box<Program>),
    Beginner,
}

impl Entrant {
    pub fn parse(text: &str, config: &Config, control: TimeControl, grace: Duration) -> Result<Self> {
        let read = || -> Result<Self> {
            let is_json = text.trim_start().starts_with('{');
            let value = if is_json { serde_json::from_str(text)? } else { serde_json::json!({ "command": text }) };
            Ok(match value.get("command") {
                Some(_) => Self::Program(Program::new(serde_json::from_value(value)?, config, control, grace)?.into()),
                None if value == serde_json::json!({ "script": "beginner" }) => Self::Beginner,
                None => Self::BuiltIn(BuiltIn::new(value, config.spec)?.into()),
            })
        };
        read().with_context(|| format!("player {text}"))
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(player) => player.name.clone(),
            Self::Program(program) => program.name().into(),
            Self::Beginner => "a scripted beginner".into(),
        }
    }

    /// A player for one table. A program that cannot even start is an error, not a forfeit.
    pub fn seat(&self) -> Result<Box<dyn Player>> {
        let mut player: Box<dyn Player> = match self {
            Self::BuiltIn(player) => Box::new(player.seat()),
            Self::Program(program) => Box::new(program.seat()),
            Self::Beginner => Box::new(Beginner::new(rand::random())),
        };
        player.new_game().with_context(|| format!("cannot start {}", self.name()))?;
        Ok(player)
    }
}
