//! Puzzles: positions with one good line, and the files that hold them.

mod attempt;
mod miner;
#[cfg(test)]
mod tests;
mod themes;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::attempt::{Attempt, Progress};
pub use self::miner::Miner;
pub use self::themes::themes_of;
use crate::rules::{Options, Referee, RuleError, Setup, Spec, find_game, zobrist};

/// A line of a file. This is a stored form: add to it, but never change it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: String,
    pub variant: String,
    pub options: Options,
    pub position: String,
    /// Whole turns, the solver's first and last.
    pub line: Vec<String>,
    pub themes: Vec<String>,
    pub rating: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Puzzle {
    pub fn start(&self, spec: &'static Spec) -> Result<Referee, RuleError> {
        let (variant, position) = (Some(self.variant.clone()), Some(self.position.clone()));
        Referee::new(spec, &Setup { variant, options: self.options.clone(), position, moves: Vec::new() })
    }

    pub fn difficulty(&self) -> Difficulty {
        match self.rating {
            ..1_100 => Difficulty::Easy,
            1_100..1_350 => Difficulty::Medium,
            1_350.. => Difficulty::Hard,
        }
    }
}

/// A file's first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    /// Whom to credit for the games that they come from.
    pub source: String,
}

/// A file of JSON lines.
#[derive(Clone)]
pub struct Collection {
    pub spec: &'static Spec,
    pub source: String,
    pub puzzles: Vec<Puzzle>,
}

impl Collection {
    pub fn read(text: &str) -> Result<Self> {
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, it)| !it.trim().is_empty());
        let header = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok());
        let Header { game, source } = header.context("its first line does not name a game and a source")?;
        let puzzles = lines.map(|(number, line)| serde_json::from_str(line).with_context(|| format!("line {number}")));
        Ok(Self { spec: find_game(&game)?, source, puzzles: puzzles.try_collect()? })
    }

    /// Plays every line, so that a fault shows at once and not to a solver.
    pub fn checked(self) -> Result<Self> {
        ensure!(!self.spec.private_moves, "{} has no puzzles", self.spec.id);
        if let Some(id) = self.puzzles.iter().map(|puzzle| &puzzle.id).duplicates().next() {
            anyhow::bail!("two puzzles have the id {id}");
        }
        for puzzle in &self.puzzles {
            let play = || {
                ensure!(puzzle.line.len() % 2 == 1, "its line does not end with the solver's turn");
                let mut game = puzzle.start(self.spec)?;
                Ok(puzzle.line.iter().try_for_each(|turn| game.play_turn(turn))?)
            };
            play().with_context(|| format!("puzzle {}", puzzle.id))?;
        }
        Ok(self)
    }

    pub fn find(&self, id: &str) -> Option<&Puzzle> {
        self.puzzles.iter().find(|puzzle| puzzle.id == id)
    }
}

/// The same all day and on every node. None comes again until all have had their day.
pub fn of_the_day<'a>(puzzles: &[&'a Puzzle], day: usize) -> Option<&'a Puzzle> {
    let shuffled = (0..puzzles.len()).sorted_by_key(|index| zobrist::key(*index));
    shuffled.skip(day.checked_rem(puzzles.len())?).map(|index| puzzles[index]).next()
}
