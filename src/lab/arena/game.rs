//! One game of a match.

use std::time::Duration;

use super::player::{Fault, Player};
use super::time_control::TimeControl;
use crate::rules::{Outcome, Reason, Referee, Seat};

/// Engine matches draw a game of Renju at this many stones, as Gomocup does.
const RENJU_LIMIT: usize = 200;

#[derive(Clone, Copy)]
pub struct Conditions {
    /// For each player.
    pub controls: [TimeControl; 2],
    pub adjudicates: bool,
}

pub struct Played {
    /// From 0. The first player starts in the first seat in even games.
    pub number: usize,
    pub referee: Referee,
    pub outcome: Outcome,
    /// The loser's.
    pub forfeit: Option<Fault>,
    /// For each player, how long each of its turns took.
    pub times: [Vec<Duration>; 2],
}

impl Played {
    /// Which player has `seat` now. Partners sit opposite each other.
    pub fn player(&self, seat: Seat) -> usize {
        let place = self.referee.seats().iter().position(|other| *other == seat).unwrap_or(0);
        (place + self.number + usize::from(self.referee.is_exchanged())) % 2
    }

    pub fn winner(&self) -> Option<usize> {
        self.outcome.winners.first().map(|seat| self.player(*seat))
    }

    /// The first player's score, in halves.
    pub fn half_points(&self) -> usize {
        self.winner().map_or(1, |winner| 2 - 2 * winner)
    }

    pub fn describe(&self) -> String {
        const ORDINALS: [&str; 2] = ["the first player", "the second player"];
        match (self.winner(), &self.forfeit) {
            (Some(winner), Some(fault)) => format!("{} {fault}", ORDINALS[1 - winner]),
            (Some(winner), None) => format!("{} won ({})", ORDINALS[winner], self.outcome.reason),
            (None, _) => format!("drawn ({})", self.outcome.reason),
        }
    }

    fn won_by(&self, player: usize, reason: Reason) -> Outcome {
        Outcome {
            winners: self.referee.seats().iter().copied().filter(|seat| self.player(*seat) == player).collect(),
            reason,
        }
    }
}

pub fn play(number: usize, opening: &Referee, players: &mut [Box<dyn Player>; 2], conditions: Conditions) -> Played {
    let outcome = Outcome::draw(Reason::Recorded);
    let mut game = Played { number, referee: opening.clone(), outcome, forfeit: None, times: Default::default() };
    (game.outcome, game.forfeit) = match play_out(&mut game, players, conditions) {
        Ok(outcome) if outcome.reason == Reason::PerpetualCheck => (outcome, Some(Fault::PerpetualCheck)),
        Ok(outcome) if outcome.reason == Reason::PerpetualChase => (outcome, Some(Fault::PerpetualChase)),
        Ok(outcome) => (outcome, None),
        Err((loser, fault @ (Fault::Hang | Fault::Timeout))) => (game.won_by(1 - loser, Reason::Timeout), Some(fault)),
        Err((loser, fault)) => (game.won_by(1 - loser, Reason::Recorded), Some(fault)),
    };
    game
}

/// An error names the player at fault.
fn play_out(
    game: &mut Played,
    players: &mut [Box<dyn Player>; 2],
    Conditions { mut controls, adjudicates }: Conditions,
) -> Result<Outcome, (usize, Fault)> {
    for (index, player) in players.iter_mut().enumerate() {
        player.new_game().map_err(|fault| (index, fault))?;
    }
    // For the first player.
    let mut values = Vec::new();
    loop {
        let is_too_long = game.referee.config().variant == "renju" && game.referee.ply() >= RENJU_LIMIT;
        let agreed = || adjudicates.then(|| adjudicate(game, &values)).flatten();
        if let Some(outcome) =
            game.referee.outcome().or(is_too_long.then(|| Outcome::draw(Reason::FullBoard))).or_else(agreed)
        {
            return Ok(outcome);
        }
        let mover = game.player(game.referee.mover());
        let choice = players[mover]
            .choose(&game.referee, [controls[mover], controls[1 - mover]])
            .map_err(|fault| (mover, fault))?;
        game.times[mover].push(choice.time);
        controls[mover] = controls[mover].after_turn(choice.time).ok_or((mover, Fault::Timeout))?;
        game.referee.play_turn(&choice.turn).map_err(|error| (mover, Fault::IllegalMove(error.to_string())))?;
        values.push(choice.value.map(|value| if mover == 0 { value } else { -value }));
    }
}

/// A win once both players have seen one for two turns each, and a draw once neither has seen a lead for long.
fn adjudicate(game: &Played, values: &[Option<f64>]) -> Option<Outcome> {
    let have_been = |turns: usize, holds: fn(f64) -> bool| {
        values.len() >= turns && values.iter().rev().take(turns).all(|value| value.is_some_and(holds))
    };
    if have_been(4, |value| value > 0.93) {
        Some(game.won_by(0, Reason::Resignation))
    } else if have_been(4, |value| value < -0.93) {
        Some(game.won_by(1, Reason::Resignation))
    } else {
        (values.len() >= 70 && have_been(20, |value| value.abs() < 0.1)).then(|| Outcome::draw(Reason::Agreement))
    }
}
