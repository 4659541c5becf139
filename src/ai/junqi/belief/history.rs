//! Each piece's public history, in a word.

use super::layouts::FIRST_REAR_SLOT;
use crate::rules::junqi::{Battle, Field, PieceId, Step};

/// The more fearsome come later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum History {
    InHeadquarters,
    /// It has turned a corner.
    Engineer,
    /// Unmoved in the last two rows, where it may be a mine.
    Rear,
    /// The same, and it has beaten an attacker.
    Wall,
    Unmoved,
    Moved,
    Winner,
    /// It has won twice or more.
    Champion,
}

impl History {
    pub const COUNT: usize = 8;

    pub fn may_be_mine(self) -> bool {
        matches!(self, Self::Rear | Self::Wall | Self::InHeadquarters)
    }

    fn after_win(self) -> Self {
        match self {
            Self::Rear => Self::Wall,
            Self::Unmoved | Self::Moved => Self::Winner,
            Self::Winner => Self::Champion,
            _ => self,
        }
    }

    fn after_move(self) -> Self {
        match self {
            Self::Rear | Self::Unmoved => Self::Moved,
            Self::Wall => Self::Winner,
            _ => self,
        }
    }
}

#[derive(Clone)]
pub struct Histories([History; PieceId::COUNT]);

impl Histories {
    pub fn new(start: &Field) -> Self {
        let mut histories = [History::Unmoved; PieceId::COUNT];
        for (piece, station) in start.sides().flat_map(|side| start.pieces(side)) {
            if station.is_headquarters() {
                histories[piece.index()] = History::InHeadquarters;
            } else if station.slot().is_some_and(|(home, slot)| home == piece.side() && slot >= FIRST_REAR_SLOT) {
                histories[piece.index()] = History::Rear;
            }
        }
        Self(histories)
    }

    pub fn of(&self, piece: PieceId) -> History {
        self.0[piece.index()]
    }

    pub fn note(&mut self, step: &Step) {
        let (Some(piece), Some((_, to))) = (step.piece, step.action.stations()) else { return };
        self.0[piece.index()] = match () {
            () if to.is_headquarters() => History::InHeadquarters,
            () if step.turned_corner => History::Engineer,
            () => self.of(piece).after_move(),
        };
        if let Some(fight) = step.fight.filter(|fight| fight.battle != Battle::Both) {
            let winner = if fight.battle == Battle::Win { fight.attacker } else { fight.defender };
            self.0[winner.index()] = self.of(winner).after_win();
        }
    }
}
