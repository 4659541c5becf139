//! A Morris position: its moves, and its text.

use std::fmt;

use super::board::{self, ALL, NEIGHBOURS, Points};
use super::refusal::{IllegalMove, InvalidPosition};
use super::{Move, SEATS};
use crate::rules::{Excerpt, Reason, RuleError};

const MEN_A_SIDE: u8 = 9;

/// Sides are indices: 0 is White.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub men: [Points; 2],
    pub in_hand: [u8; 2],
    pub turn: usize,
    /// Plies since the last placement or removal.
    pub quiet: u16,
    pub flying_allowed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Placing,
    Sliding,
    Flying,
}

impl Position {
    pub fn start(flying_allowed: bool) -> Self {
        Self { men: [0; 2], in_hand: [MEN_A_SIDE; 2], turn: 0, quiet: 0, flying_allowed }
    }

    pub fn empty(&self) -> Points {
        ALL & !(self.men[0] | self.men[1])
    }

    /// On the board and in hand.
    pub fn total(&self, side: usize) -> u32 {
        self.men[side].count_ones() + u32::from(self.in_hand[side])
    }

    pub fn phase(&self, side: usize) -> Phase {
        if self.in_hand[side] > 0 {
            Phase::Placing
        } else if self.flying_allowed && self.total(side) == 3 {
            Phase::Flying
        } else {
            Phase::Sliding
        }
    }

    /// Equal for positions that count as a repetition, and for no others.
    pub fn identity(&self) -> u64 {
        u64::from(self.men[0])
            | u64::from(self.men[1]) << 24
            | u64::from(self.in_hand[0]) << 48
            | u64::from(self.in_hand[1]) << 52
            | (self.turn as u64) << 56
    }

    /// The position with this identity, under the same rules.
    pub fn with_identity(self, identity: u64) -> Self {
        let men = [0, 24].map(|shift| (identity >> shift) as Points & ALL);
        let in_hand = [48, 52].map(|shift| (identity >> shift & 15) as u8);
        Self { men, in_hand, turn: (identity >> 56) as usize, ..self }
    }

    /// Why the mover has lost, if it has.
    pub fn defeat(&self) -> Option<Reason> {
        let can_slide =
            || board::each(self.men[self.turn]).any(|from| NEIGHBOURS[usize::from(from)] & self.empty() != 0);
        if self.total(self.turn) < 3 {
            Some(Reason::TwoPieces)
        } else {
            (self.phase(self.turn) == Phase::Sliding && !can_slide()).then_some(Reason::Blocked)
        }
    }

    fn removable(&self) -> Points {
        board::removable(self.men[1 - self.turn])
    }

    pub fn closes_mill(&self, from: Option<u8>, to: u8) -> bool {
        let left = from.map_or(0, |from| 1 << from);
        board::has_mill_through(self.men[self.turn] & !left | 1 << to, to)
    }

    #[inline(always)]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let mut removable = None;
        let mut arrive = |from: Option<u8>, targets: Points| {
            for to in board::each(targets) {
                let victims =
                    if self.closes_mill(from, to) { *removable.get_or_insert_with(|| self.removable()) } else { 0 };
                if victims == 0 {
                    visit(Move { from, to, removes: None });
                }
                board::each(victims).for_each(|victim| visit(Move { from, to, removes: Some(victim) }));
            }
        };
        let men = board::each(self.men[self.turn]);
        match self.phase(self.turn) {
            Phase::Placing => arrive(None, self.empty()),
            Phase::Sliding => men.for_each(|from| arrive(Some(from), NEIGHBOURS[usize::from(from)] & self.empty())),
            Phase::Flying => men.for_each(|from| arrive(Some(from), self.empty())),
        }
    }

    /// How many lines of `depth` moves there are.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut lines = u64::from(depth == 0);
        if depth > 0 && self.defeat().is_none() {
            self.for_each_move(|mv| lines += if depth == 1 { 1 } else { self.after(mv).perft(depth - 1) });
        }
        lines
    }

    pub fn after(mut self, mv: Move) -> Self {
        let (own, enemy) = (self.turn, 1 - self.turn);
        match mv.from {
            Some(from) => self.men[own] &= !(1 << from),
            None => self.in_hand[own] = self.in_hand[own].saturating_sub(1),
        }
        self.men[own] |= 1 << mv.to;
        self.men[enemy] &= !mv.removes.map_or(0, |victim| 1 << victim);
        self.quiet = if mv.from.is_none() || mv.removes.is_some() { 0 } else { self.quiet.saturating_add(1) };
        self.turn = enemy;
        self
    }

    /// What is wrong with `mv`, if anything.
    pub fn objection(&self, mv: Move) -> Option<IllegalMove> {
        let (own, enemy) = (SEATS[self.turn], SEATS[1 - self.turn]);
        let holds = |points: Points, index: u8| points >> index & 1 == 1;
        let to = board::point(mv.to);
        Some(match (mv.from, self.phase(self.turn)) {
            (Some(_), Phase::Placing) => IllegalMove::MustPlace { seat: own },
            (None, Phase::Sliding | Phase::Flying) => IllegalMove::MustMove { seat: own },
            (Some(from), _) if !holds(self.men[self.turn], from) => {
                IllegalMove::NoMan { seat: own, point: board::point(from) }
            }
            _ if !holds(self.empty(), mv.to) => IllegalMove::Occupied { point: to },
            (Some(from), Phase::Sliding) if !holds(NEIGHBOURS[usize::from(from)], mv.to) => {
                IllegalMove::NotAdjacent { seat: own, from: board::point(from), to }
            }
            _ => match (mv.removes, self.closes_mill(mv.from, mv.to)) {
                (None, true) if self.removable() != 0 => IllegalMove::MustRemove { seat: enemy },
                (None, _) => return None,
                (Some(_), false) => IllegalMove::NoMill,
                (Some(victim), true) if holds(self.removable(), victim) => return None,
                (Some(victim), true) if holds(self.men[1 - self.turn], victim) => {
                    IllegalMove::ProtectedByMill { seat: enemy, point: board::point(victim) }
                }
                (Some(victim), true) => IllegalMove::NoMan { seat: enemy, point: board::point(victim) },
            },
        })
    }

    pub fn parse(text: &str, flying_allowed: bool) -> Result<Self, RuleError> {
        Self::read_fields(text, flying_allowed).and_then(Self::validated).map_err(RuleError::position)
    }

    fn read_fields(text: &str, flying_allowed: bool) -> Result<Self, InvalidPosition> {
        let [points, side, white_hand, black_hand, quiet] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(InvalidPosition::FieldCount);
        };
        if points.len() != 24 || !points.bytes().all(|symbol| b"WBwb.".contains(&symbol)) {
            return Err(InvalidPosition::BadBoard { text: Excerpt::of(points) });
        }
        let men = [b'W', b'B'].map(|letter| {
            points.bytes().rev().fold(0, |men, symbol| men << 1 | Points::from(symbol.eq_ignore_ascii_case(&letter)))
        });
        let hand = |text: &str| text.parse().map_err(|_| InvalidPosition::BadHand { text: Excerpt::of(text) });
        Ok(Self {
            men,
            in_hand: [hand(white_hand)?, hand(black_hand)?],
            turn: match side {
                "w" | "W" => 0,
                "b" | "B" => 1,
                _ => return Err(InvalidPosition::UnknownSide { text: Excerpt::of(side) }),
            },
            quiet: quiet.parse().map_err(|_| InvalidPosition::BadCounter { text: Excerpt::of(quiet) })?,
            flying_allowed,
        })
    }

    fn validated(self) -> Result<Self, InvalidPosition> {
        let waiting = 1 - self.turn;
        let [white_hand, black_hand] = self.in_hand.map(u32::from);
        let hands_alternate = if self.turn == 0 {
            white_hand == black_hand
        } else {
            black_hand == white_hand + 1 || self.in_hand == [0, 0]
        };
        if let Some(side) = (0..2).find(|side| self.total(*side) > MEN_A_SIDE.into()) {
            Err(InvalidPosition::TooManyMen { seat: SEATS[side], men: self.total(side), most: MEN_A_SIDE })
        } else if self.total(waiting) < 3 {
            Err(InvalidPosition::TooFewMen { seat: SEATS[waiting] })
        } else if self.men[waiting] == 0 && self != Self::start(self.flying_allowed) {
            Err(InvalidPosition::NoManPlaced { seat: SEATS[waiting] })
        } else if self.quiet > 0 && self.in_hand != [0, 0] {
            Err(InvalidPosition::CounterWhilePlacing)
        } else if !hands_alternate {
            Err(InvalidPosition::HandsOutOfStep { white_hand, black_hand, mover: SEATS[self.turn] })
        } else {
            Ok(self)
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for index in 0..24 {
            let owner = self.men.iter().position(|men| men >> index & 1 == 1);
            f.write_str(owner.map_or(".", |side| ["W", "B"][side]))?;
        }
        write!(f, " {} {} {} {}", ["w", "b"][self.turn], self.in_hand[0], self.in_hand[1], self.quiet)
    }
}
