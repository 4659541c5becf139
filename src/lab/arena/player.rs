//! What a game asks of a player.

use std::time::Duration;

use super::time_control::TimeControl;
use crate::rules::Referee;

pub trait Player: Send {
    fn new_game(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// `controls` are as they stand now: the mover's, then its opponent's.
    fn choose(&mut self, referee: &Referee, controls: [TimeControl; 2]) -> Result<Choice, Fault>;
}

pub struct Choice {
    /// A whole turn.
    pub turn: String,
    /// From -1 to 1 for the mover, where the player's scale is known.
    pub value: Option<f64>,
    /// Without any pause that the arena itself made.
    pub time: Duration,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Fault {
    #[error("crashed: {0}")]
    Crash(String),
    #[error("did not answer in time")]
    Hang,
    #[error("ran out of time")]
    Timeout,
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("checked perpetually")]
    PerpetualCheck,
    #[error("chased perpetually")]
    PerpetualChase,
}
