//! Reads any position's value from the packed files. They hold only some values, and the rest lie a move further on.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::files::{self, TableFile};
use super::packed::{Packed, Unpacker, Volume};
use super::subspace::Subspace;
use super::value::{Merit, Value};
use crate::rules::morris::Position;

/// The opening is part of the program.
static OPENING: LazyLock<Packed> = LazyLock::new(|| {
    Packed::new(Volume::Opening.subspaces(), files::embedded(include_bytes!("../weights/morris-opening.bin")))
});
static MAPPED: OnceLock<Solution> = OnceLock::new();

pub struct Solution(pub(super) HashMap<Volume, Packed>);

impl Solution {
    /// Checks the folder's files. `None` if it has none yet.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        // Placing leads into moving, so is of no use without it.
        let files = [Volume::Moving, Volume::Placing].map(|volume| (volume, TableFile::packed(folder, volume)));
        let present = files.iter().take_while(|(_, file)| file.path().exists());
        let volumes: HashMap<_, _> = present
            .map(|(volume, file)| Ok((*volume, Packed::new(volume.subspaces(), file.read()?))))
            .collect::<Result<_>>()?;
        Ok((!volumes.is_empty()).then_some(Self(volumes)))
    }

    /// Has every later search use it.
    pub fn adopt(self) {
        _ = MAPPED.set(self);
    }
}

/// One search's way into the solution. It keeps the blocks that it has unpacked.
pub struct Probe<'a> {
    solution: Option<&'a Solution>,
    unpacker: Unpacker,
}

impl<'a> Probe<'a> {
    pub fn new(solution: Option<&'a Solution>) -> Self {
        Self { solution, unpacker: Unpacker::default() }
    }

    pub fn of_mapped() -> Self {
        Self::new(MAPPED.get())
    }

    /// Whether it knows the game to its end, and not only the opening.
    pub fn is_whole(&self) -> bool {
        self.solution.is_some_and(|solution| solution.0.contains_key(&Volume::Placing))
    }

    /// Before the last placement, a [`Value`] tells who wins and not how soon.
    pub fn knows_distance(position: &Position) -> bool {
        position.in_hand[0] + position.in_hand[1] <= 1
    }

    /// So far, in units of about a microsecond.
    pub fn work(&self) -> usize {
        self.unpacker.work()
    }

    /// `None` if no file covers the position.
    pub fn value(&mut self, position: &Position) -> Option<Value> {
        let subspace = Subspace::of(position)?;
        if subspace.is_moving() {
            // Only losses are stored. A win is a move to one.
            let loss = self.stored(position).filter(|value| value.is_loss());
            loss.or_else(|| Some(self.best_move(position, Self::stored)?.max(Merit::DRAW).value()))
        } else if subspace.ply % 2 == 0 {
            self.stored(position)
        } else {
            self.best_move(position, Self::value).map(Merit::value)
        }
    }

    fn best_move(&mut self, position: &Position, reply: fn(&mut Self, &Position) -> Option<Value>) -> Option<Merit> {
        let mut best = Some(Merit::NONE);
        position.for_each_move(|mv| {
            best = best.and_then(|best| Some(best.max(Merit::of(reply(self, &position.after(mv))?))));
        });
        best
    }

    fn stored(&mut self, position: &Position) -> Option<Value> {
        let subspace = Subspace::of(position)?;
        let packed = match Volume::of(subspace) {
            Volume::Opening => &*OPENING,
            volume => self.solution?.0.get(&volume)?,
        };
        if position.total(position.turn) < 3 {
            return Some(Value::ending_in(0));
        }
        self.unpacker.value(packed, subspace, subspace.index().slot(position.mover_first()))
    }
}
