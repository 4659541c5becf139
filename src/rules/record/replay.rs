//! Turning the moves that a reader finds into a checked record.

use super::{Content, Record, Tags, invalid};
use crate::rules::referee::MAX_SETUP_MOVES;
use crate::rules::{Outcome, Place, Reason, Referee, RuleError, Seat, Setup, Spec, Viewer};

/// No legal game takes this many words or points to write, so a reader need look no further into one.
pub const MAX_WORDS: usize = 2 * MAX_SETUP_MOVES + 2;

/// A result as a file gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Stated {
    /// Empty for a draw.
    pub winners: Vec<Seat>,
    pub reason: Option<Reason>,
}

impl Stated {
    pub fn win(winner: Seat) -> Self {
        Self { winners: vec![winner], reason: None }
    }

    pub fn draw() -> Self {
        Self { winners: Vec::new(), reason: None }
    }

    /// Takes the reason from a remark such as `R`, `time forfeit` or `double_three`.
    pub fn because(self, remark: &str) -> Self {
        let remark = remark.trim().to_lowercase();
        let guessed = if remark == "r" || remark.contains("resign") {
            Some(Reason::Resignation)
        } else {
            (remark == "t" || remark.contains("time")).then_some(Reason::Timeout)
        };
        Self { reason: self.reason.or(remark.parse().ok()).or(guessed), ..self }
    }
}

pub struct Replay {
    pub referee: Referee,
}

impl Replay {
    pub fn new(spec: &'static Spec, setup: &Setup) -> Result<Self, RuleError> {
        Referee::new(spec, setup).map(|referee| Self { referee })
    }

    /// Blames the move that is to be played next.
    pub fn blame(&self, error: RuleError) -> RuleError {
        error.at(Place::Move { number: self.referee.ply() + 1 })
    }

    /// Damage to the file at that move.
    pub fn fault(&self, why: impl std::fmt::Display) -> RuleError {
        self.blame(invalid(why.to_string()))
    }

    pub fn play(&mut self, text: &str) -> Result<(), RuleError> {
        if self.referee.ply() >= MAX_SETUP_MOVES {
            return Err(self.fault(format_args!("a record holds at most {MAX_SETUP_MOVES} moves")));
        }
        self.referee.play(text).map_err(|error| self.blame(error))
    }

    /// Plays a move that the file credits to `seat`.
    pub fn play_as(&mut self, seat: Seat, text: &str) -> Result<(), RuleError> {
        let mover = self.referee.mover();
        if seat != mover && self.referee.board_outcome().is_none() {
            return Err(
                self.fault(format_args!("{seat} plays {}, but it is {mover}'s turn", crate::rules::excerpt(text)))
            );
        }
        self.play(text)
    }

    /// The file's word on who won stands; the board supplies the reason where it agrees.
    pub fn finish(self, stated: Option<Stated>, tags: Tags) -> Content {
        let on_board = self.referee.outcome();
        let result = match stated {
            Some(stated) if on_board.as_ref().is_none_or(|outcome| outcome.winners != stated.winners) => {
                Some(Outcome { winners: stated.winners, reason: stated.reason.unwrap_or(Reason::Recorded) })
            }
            _ => on_board,
        };
        Content::Game(Box::new(Record { setup: self.referee.setup(Viewer::Omniscient), result, tags }))
    }
}
