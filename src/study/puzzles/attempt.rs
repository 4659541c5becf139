//! Checking a solver's turns against a puzzle's line.

use serde::Serialize;
use utoipa::ToSchema;

use super::Puzzle;
use crate::ai::{Analysis, Plan, Profile};
use crate::rules::{Place, Referee, RuleError, Spec, Viewer};

/// For the search that looks at a turn which the line does not have.
const WORK: u64 = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PuzzleStatus)]
pub enum Progress {
    /// Right so far, and it is the solver's turn again.
    Continue,
    Solved,
    Wrong,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Misstep {
    #[error("the attempt has already ended; give only the solver's own turns, and none after a wrong one")]
    AttemptOver,
}

pub struct Attempt {
    /// After the solver's last turn, and any reply.
    pub game: Referee,
    pub reply: Option<String>,
    /// `None` for a turn that has left the line, until a search has been heard.
    pub progress: Option<Progress>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle, spec: &'static Spec, turns: &[String]) -> Result<Self, RuleError> {
        let mut attempt = Self { game: puzzle.start(spec)?, reply: None, progress: Some(Progress::Continue) };
        let mut line = puzzle.line.chunks(2);
        for (index, turn) in turns.iter().enumerate() {
            let expected = line.next().filter(|_| attempt.progress == Some(Progress::Continue));
            let step = expected.ok_or(RuleError::option(Misstep::AttemptOver)).and_then(|it| attempt.step(turn, it));
            step.map_err(|error| error.at(Place::Move { number: index + 1 }))?;
        }
        Ok(attempt)
    }

    /// `expected` is the line's turn, and its reply if it goes on.
    fn step(&mut self, turn: &str, expected: &[String]) -> Result<(), RuleError> {
        let (solver, mut by_line) = (self.game.mover(), self.game.clone());
        by_line.play_turn(&expected[0])?;
        self.game.play_turn(turn)?;
        // By the board, since a turn's stones may come in either order.
        let is_in_line = self.game.board(Viewer::Omniscient) == by_line.board(Viewer::Omniscient);
        self.reply = expected.get(1).filter(|_| is_in_line).cloned();
        self.progress = match (&self.reply, self.game.outcome()) {
            (Some(reply), _) => Some(self.game.play_turn(reply).map(|()| Progress::Continue)?),
            (None, _) if is_in_line => Some(Progress::Solved),
            (None, Some(outcome)) if outcome.winners.contains(&solver) => Some(Progress::Solved),
            (None, outcome) => outcome.map(|_| Progress::Wrong),
        };
        Ok(())
    }

    /// The search of `game` that it needs, if any.
    pub fn question(&self) -> Option<Plan> {
        let plan = || Plan { seed: Some(0), ..Plan::sober(&Profile::of(self.game.config().spec), WORK) };
        self.progress.is_none().then(plan)
    }

    /// Any other proven win is accepted. A wrong turn gets its refutation.
    pub fn hear(&mut self, analysis: &Analysis) -> Result<(), RuleError> {
        if analysis.score.mate.is_some_and(|plies| plies < 0) {
            self.progress = Some(Progress::Solved);
            return Ok(());
        }
        self.progress = Some(Progress::Wrong);
        let reply = self.game.first_turn(&analysis.pv);
        self.game.play_turn(self.reply.insert(reply))
    }
}
