//! The game falls into subspaces by how many men stand on the board and how many are still in hand.

use std::fmt;

use super::index::Index;
use crate::rules::morris::board::Layout;
use crate::rules::morris::{Position, Rule};

pub const FEWEST_MEN: usize = 3;
pub const MOST_MEN: usize = 9;
/// The plies of the placing phase.
pub const PLACEMENTS: usize = 2 * MOST_MEN;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subspace {
    /// On the board: the mover's, and the other side's.
    pub men: [usize; 2],
    /// How many men have been placed.
    pub ply: usize,
}

impl Subspace {
    pub fn moving(men: [usize; 2]) -> Self {
        Self { men, ply: PLACEMENTS }
    }

    /// `None` under rules that the tables were not solved for.
    pub fn of(position: &Position) -> Option<Self> {
        let in_hand = usize::from(position.in_hand[0] + position.in_hand[1]);
        let is_solved =
            if in_hand == 0 { position.rule.layout() == Layout::Plain } else { position.rule == Rule::Standard };
        let men = position.mover_first().map(|men| men.count_ones() as usize);
        let is_solved = is_solved && position.flying_allowed && men.iter().all(|men| *men <= MOST_MEN);
        is_solved.then(|| Self { men, ply: PLACEMENTS - in_hand })
    }

    /// Every one in which the game is not over. Some can only be set up, not reached.
    pub fn at(ply: usize) -> impl Iterator<Item = Self> {
        let [own, other] = Self::hands(ply).map(|hand| FEWEST_MEN.saturating_sub(hand)..=MOST_MEN - hand);
        // The side that has just placed a man still has it.
        itertools::iproduct!(own, other.filter(move |men| *men > 0 || ply == 0))
            .map(move |(own, other)| Self { men: [own, other], ply })
    }

    fn hands(ply: usize) -> [usize; 2] {
        [(PLACEMENTS - ply).div_ceil(2), (PLACEMENTS - ply) / 2]
    }

    pub fn is_moving(self) -> bool {
        self.ply == PLACEMENTS
    }

    /// Where a move without a mill leads.
    pub fn after_quiet_move(self) -> Self {
        let placed = usize::from(!self.is_moving());
        Self { men: [self.men[1], self.men[0] + placed], ply: self.ply + placed }
    }

    /// Where a mill leads, unless it ends the game.
    pub fn after_removal(self) -> Option<Self> {
        let Self { men: [own, other], ply } = self.after_quiet_move();
        (own > 0 && own + Self::hands(ply)[0] > FEWEST_MEN).then(|| Self { men: [own - 1, other], ply })
    }

    pub fn index(self) -> Index {
        Index::new(self.men)
    }
}

/// `5v4` is five men to move against four, and `5v4-ply-11` the same while men are placed.
impl fmt::Display for Subspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.men[0], self.men[1])?;
        if self.is_moving() { Ok(()) } else { write!(f, "-ply-{}", self.ply) }
    }
}
