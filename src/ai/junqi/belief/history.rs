//! Each piece's public history in a word, and each seat's last turn.

use super::layouts::FIRST_REAR_SLOT;
use crate::rules::junqi::{Battle, Field, PieceId, Side, Station, Step};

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

#[derive(Clone, Copy)]
pub struct Turn {
    pub from: Station,
    pub to: Station,
    pub battle: Option<Battle>,
}

#[derive(Clone)]
pub struct Histories {
    /// By piece.
    words: [History; PieceId::COUNT],
    /// By piece: its seat's count of turns when it last moved.
    moved_at: [u16; PieceId::COUNT],
    /// By side.
    turns: [u16; 4],
    last_turns: [Option<Turn>; 4],
}

impl Histories {
    pub fn new(start: &Field) -> Self {
        let mut words = [History::Unmoved; PieceId::COUNT];
        for (piece, station) in start.sides().flat_map(|side| start.pieces(side)) {
            if station.is_headquarters() {
                words[piece.index()] = History::InHeadquarters;
            } else if station.slot().is_some_and(|(home, slot)| home == piece.side() && slot >= FIRST_REAR_SLOT) {
                words[piece.index()] = History::Rear;
            }
        }
        Self { words, moved_at: [0; PieceId::COUNT], turns: [0; 4], last_turns: [None; 4] }
    }

    pub fn of(&self, piece: PieceId) -> History {
        self.words[piece.index()]
    }

    /// The moves that `side` has made.
    pub fn turns(&self, side: Side) -> u16 {
        self.turns[side.index()]
    }

    /// The moves that its seat has made since the piece last moved, or since the start.
    pub fn rest(&self, piece: PieceId) -> u16 {
        self.turns(piece.side()) - self.moved_at[piece.index()]
    }

    pub fn last_turn(&self, side: Side) -> Option<Turn> {
        self.last_turns[side.index()]
    }

    pub fn note(&mut self, step: &Step) {
        let (Some(piece), Some((from, to))) = (step.piece, step.action.stations()) else { return };
        self.turns[step.side.index()] += 1;
        self.moved_at[piece.index()] = self.turns(step.side);
        self.last_turns[step.side.index()] = Some(Turn { from, to, battle: step.fight.map(|fight| fight.battle) });
        self.words[piece.index()] = match () {
            () if to.is_headquarters() => History::InHeadquarters,
            () if step.turned_corner => History::Engineer,
            () => self.of(piece).after_move(),
        };
        if let Some(fight) = step.fight.filter(|fight| fight.battle != Battle::Both) {
            let winner = if fight.battle == Battle::Win { fight.attacker } else { fight.defender };
            self.words[winner.index()] = self.of(winner).after_win();
        }
    }
}
