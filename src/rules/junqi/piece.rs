//! Sides, kinds of piece, and how two kinds fight.

use serde::Serialize;

use crate::rules::{PieceSpec, Seat};

pub const SEATS: [Seat; 4] = [Seat::South, Seat::East, Seat::North, Seat::West];

/// A seat's place in the turn order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Side(u8);

impl Side {
    pub const ALL: [Side; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn of(seat: Seat) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.seat() == seat)
    }

    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }

    pub fn seat(self) -> Seat {
        SEATS[self.index()]
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % 4)
    }

    pub fn opposite(self) -> Self {
        self.next().next()
    }

    /// All four in the order of play, from this one.
    pub fn round(self) -> [Self; 4] {
        [self, self.next(), self.opposite(), self.opposite().next()]
    }
}

/// The fighting ranks come first, weakest to strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Engineer,
    Lieutenant,
    Captain,
    Major,
    Colonel,
    Brigadier,
    MajorGeneral,
    General,
    Marshal,
    Bomb,
    Mine,
    Flag,
}

/// In the order of [`Kind`].
pub const PIECES: &[PieceSpec] = &[
    PieceSpec { id: "engineer", symbol: "1", faces: &["工兵"] },
    PieceSpec { id: "lieutenant", symbol: "2", faces: &["排长"] },
    PieceSpec { id: "captain", symbol: "3", faces: &["连长"] },
    PieceSpec { id: "major", symbol: "4", faces: &["营长"] },
    PieceSpec { id: "colonel", symbol: "5", faces: &["团长"] },
    PieceSpec { id: "brigadier", symbol: "6", faces: &["旅长"] },
    PieceSpec { id: "major_general", symbol: "7", faces: &["师长"] },
    PieceSpec { id: "general", symbol: "8", faces: &["军长"] },
    PieceSpec { id: "marshal", symbol: "9", faces: &["司令"] },
    PieceSpec { id: "bomb", symbol: "B", faces: &["炸弹"] },
    PieceSpec { id: "mine", symbol: "M", faces: &["地雷"] },
    PieceSpec { id: "flag", symbol: "F", faces: &["军旗"] },
];

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Kind; 12] = [
        Self::Engineer, Self::Lieutenant, Self::Captain, Self::Major, Self::Colonel, Self::Brigadier,
        Self::MajorGeneral, Self::General, Self::Marshal, Self::Bomb, Self::Mine, Self::Flag,
    ];

    pub fn id(self) -> &'static str {
        PIECES[self as usize].id
    }

    pub fn symbol(self) -> char {
        char::from(PIECES[self as usize].symbol.as_bytes()[0])
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.symbol() == symbol)
    }

    /// How many each side starts with.
    pub fn count(self) -> usize {
        [3, 3, 3, 2, 2, 2, 2, 1, 1, 2, 3, 1][self as usize]
    }

    pub fn can_move(self) -> bool {
        !matches!(self, Self::Mine | Self::Flag)
    }

    pub fn attack(self, defender: Kind) -> Battle {
        match (self, defender) {
            (Self::Bomb, _) | (_, Self::Bomb) => Battle::Both,
            (_, Self::Flag) | (Self::Engineer, Self::Mine) => Battle::Win,
            (_, Self::Mine) => Battle::Loss,
            _ if self == defender => Battle::Both,
            _ if self > defender => Battle::Win,
            _ => Battle::Loss,
        }
    }
}

/// A battle's outcome for the attacker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Battle {
    Win,
    Loss,
    Both,
}

impl Battle {
    pub fn attacker_dies(self) -> bool {
        self != Self::Win
    }

    pub fn defender_dies(self) -> bool {
        self != Self::Loss
    }
}

pub const ARMY: usize = 25;

/// A piece by its side and its place in that side's set-up, which says nothing of its rank.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceId(u8);

impl PieceId {
    pub const COUNT: usize = 4 * ARMY;

    pub fn army(side: Side) -> impl Iterator<Item = Self> + Clone {
        (0..ARMY).map(move |number| Self::new(side, number))
    }

    pub fn new(side: Side, number: usize) -> Self {
        Self((side.index() * ARMY + number) as u8)
    }

    /// The reverse of [`PieceId::index`].
    pub fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn side(self) -> Side {
        Side(self.0 / ARMY as u8)
    }
}
