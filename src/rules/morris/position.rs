//! A Morris position: its moves, and its text.

use std::fmt;

use super::board::{self, ALL, Points};
use super::refusal::{IllegalMove, InvalidPosition};
use super::{Move, Rule, SEATS};
use crate::rules::{Excerpt, Reason, RuleError};

/// Plies without a removal that draw Morabaraba, once both sides are down to three men.
const SHORT_DRAW: u16 = 20;

/// Sides are indices: 0 is White.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub men: [Points; 2],
    pub in_hand: [u8; 2],
    pub turn: usize,
    /// Plies since the last placement or removal.
    pub quiet: u16,
    pub flying_allowed: bool,
    pub rule: Rule,
    /// In Morabaraba, each side's move that would take a man straight back from one mill to another.
    pub barred: [Option<Step>; 2],
}

/// From one point to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub from: u8,
    pub to: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Placing,
    Sliding,
    Flying,
}

impl Position {
    pub fn start(rule: Rule, flying_allowed: bool) -> Self {
        let in_hand = [rule.men_a_side(); 2];
        Self { men: [0; 2], in_hand, turn: 0, quiet: 0, flying_allowed, rule, barred: [None; 2] }
    }

    pub fn empty(&self) -> Points {
        ALL & !(self.men[0] | self.men[1])
    }

    /// The mover's men, then the other side's.
    pub fn mover_first(&self) -> [Points; 2] {
        [self.men[self.turn], self.men[1 - self.turn]]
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

    /// The plies without a placement or a removal that draw here, in a game whose limit is `usual`.
    pub fn quiet_limit(&self, usual: u16) -> u16 {
        let is_short = self.rule == Rule::Morabaraba && self.total(0) == 3 && self.total(1) == 3;
        if is_short { usual.min(SHORT_DRAW) } else { usual }
    }

    /// Equal for positions that count as a repetition, and for no others of one game: a bar lasts only for the two
    /// plies after a removal, so one bit tells it.
    pub fn identity(&self) -> u64 {
        u64::from(self.men[0])
            | u64::from(self.men[1]) << 24
            | u64::from(self.in_hand[0]) << 48
            | u64::from(self.in_hand[1]) << 52
            | (self.turn as u64) << 56
            | u64::from(self.rule == Rule::Morabaraba && self.barred != [None; 2]) << 57
    }

    /// The position with this identity, under the same rules.
    pub fn with_identity(self, identity: u64) -> Self {
        let men = [0, 24].map(|shift| (identity >> shift) as Points & ALL);
        let in_hand = [48, 52].map(|shift| (identity >> shift & 15) as u8);
        Self { men, in_hand, turn: (identity >> 56 & 1) as usize, ..self }
    }

    /// Why the mover cannot go on, if it cannot. Any reason but a full board is a loss.
    #[inline(always)]
    pub fn dead_end(&self) -> Option<Reason> {
        if self.total(self.turn) < 3 {
            Some(Reason::TwoPieces)
        } else if self.phase(self.turn) != Phase::Sliding
            || board::each(self.men[self.turn]).any(|from| self.slides(from) != 0)
        {
            None
        } else {
            Some(if self.empty() == 0 { Reason::FullBoard } else { Reason::Blocked })
        }
    }

    /// The empty points that the mover's man on `from` is not barred from.
    #[inline(always)]
    fn flights(&self, from: u8) -> Points {
        let barred = self.barred[self.turn].filter(|step| self.rule == Rule::Morabaraba && step.from == from);
        self.empty() & !barred.map_or(0, |step| 1 << step.to)
    }

    #[inline(always)]
    fn slides(&self, from: u8) -> Points {
        self.rule.layout().neighbours(from) & self.flights(from)
    }

    #[inline(always)]
    fn removable(&self) -> Points {
        self.rule.layout().removable(self.men[1 - self.turn])
    }

    #[inline(always)]
    pub fn closes_mill(&self, from: Option<u8>, to: u8) -> bool {
        let left = from.map_or(0, |from| 1 << from);
        self.rule.layout().has_mill_through(self.men[self.turn] & !left | 1 << to, to)
    }

    /// Whether `side` could make `step`, and would close a mill by it.
    fn swings(&self, side: usize, Step { from, to }: Step) -> bool {
        self.men[side] >> from & self.empty() >> to & 1 == 1 && Self { turn: side, ..*self }.closes_mill(Some(from), to)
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
            Phase::Placing => {
                arrive(None, self.empty());
                if self.rule == Rule::Lasker {
                    men.for_each(|from| arrive(Some(from), self.slides(from)));
                }
            }
            Phase::Sliding => men.for_each(|from| arrive(Some(from), self.slides(from))),
            Phase::Flying => men.for_each(|from| arrive(Some(from), self.flights(from))),
        }
    }

    /// How many lines of `depth` moves there are.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut lines = u64::from(depth == 0);
        if depth > 0 && self.dead_end().is_none() {
            self.for_each_move(|mv| lines += if depth == 1 { 1 } else { self.after(mv).perft(depth - 1) });
        }
        lines
    }

    #[inline(always)]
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
        if self.rule == Rule::Morabaraba {
            self.barred[own] = mv.removes.and(mv.from).map(|left| Step { from: mv.to, to: left });
            self.barred = [0, 1].map(|side| self.barred[side].filter(|step| self.swings(side, *step)));
        }
        self
    }

    /// What is wrong with `mv`, if anything.
    pub fn objection(&self, mv: Move) -> Option<IllegalMove> {
        let (own, enemy) = (SEATS[self.turn], SEATS[1 - self.turn]);
        let holds = |points: Points, index: u8| points >> index & 1 == 1;
        let to = board::point(mv.to);
        Some(match (mv.from, self.phase(self.turn)) {
            (Some(_), Phase::Placing) if self.rule != Rule::Lasker => IllegalMove::MustPlace { seat: own },
            (None, Phase::Sliding | Phase::Flying) => IllegalMove::MustMove { seat: own },
            (Some(from), _) if !holds(self.men[self.turn], from) => {
                IllegalMove::NoMan { seat: own, point: board::point(from) }
            }
            _ if !holds(self.empty(), mv.to) => IllegalMove::Occupied { point: to },
            (Some(from), Phase::Placing | Phase::Sliding) if !holds(self.rule.layout().neighbours(from), mv.to) => {
                IllegalMove::NotAdjacent { seat: own, from: board::point(from), to }
            }
            (Some(from), _) if !holds(self.flights(from), mv.to) => {
                IllegalMove::InstantReturn { from: board::point(from), to }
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

    /// The position in `text`, under the same rules.
    pub fn parse(self, text: &str) -> Result<Self, RuleError> {
        self.read_fields(text).and_then(Self::validated).map_err(RuleError::position)
    }

    fn read_fields(self, text: &str) -> Result<Self, InvalidPosition> {
        let mut fields: Vec<_> = text.split_whitespace().collect();
        let barred = fields.split_off(if self.rule == Rule::Morabaraba { fields.len().min(5) } else { fields.len() });
        let [points, side, white_hand, black_hand, quiet] = fields[..] else {
            return Err(InvalidPosition::FieldCount);
        };
        if points.len() != 24 || !points.bytes().all(|symbol| b"WBwb.".contains(&symbol)) {
            return Err(InvalidPosition::BadBoard { text: Excerpt::of(points) });
        }
        let men = [b'W', b'B'].map(|letter| {
            points.bytes().rev().fold(0, |men, symbol| men << 1 | Points::from(symbol.eq_ignore_ascii_case(&letter)))
        });
        let most = self.rule.men_a_side();
        let hand = |text: &str| text.parse().map_err(|_| InvalidPosition::BadHand { text: Excerpt::of(text), most });
        let position = Self {
            men,
            in_hand: [hand(white_hand)?, hand(black_hand)?],
            turn: match side {
                "w" | "W" => 0,
                "b" | "B" => 1,
                _ => return Err(InvalidPosition::UnknownSide { text: Excerpt::of(side) }),
            },
            quiet: quiet.parse().map_err(|_| InvalidPosition::BadCounter { text: Excerpt::of(quiet) })?,
            barred: [None; 2],
            ..self
        };
        barred.into_iter().try_fold(position, Self::with_bar)
    }

    fn with_bar(mut self, text: &str) -> Result<Self, InvalidPosition> {
        let step = Move::parse(text).ok().filter(|mv| mv.removes.is_none());
        let step = step.and_then(|mv| Some(Step { from: mv.from?, to: mv.to }));
        // The waiting side's mill must be the last move, and the mover's the one before.
        let fits = |side: &usize| {
            self.barred[*side].is_none()
                && self.in_hand == [0, 0]
                && self.quiet <= u16::from(*side == self.turn)
                && step.is_some_and(|step| self.swings(*side, step))
        };
        let side = (0..2).find(fits).ok_or_else(|| InvalidPosition::BadBar { text: Excerpt::of(text) })?;
        self.barred[side] = step;
        Ok(self)
    }

    fn validated(self) -> Result<Self, InvalidPosition> {
        let (waiting, most, places_in_turn) = (1 - self.turn, self.rule.men_a_side(), self.rule != Rule::Lasker);
        let [white_hand, black_hand] = self.in_hand.map(u32::from);
        let hands_alternate = if self.turn == 0 {
            white_hand == black_hand
        } else {
            black_hand == white_hand + 1 || self.in_hand == [0, 0]
        };
        if let Some(side) = (0..2).find(|side| self.total(*side) > most.into()) {
            Err(InvalidPosition::TooManyMen { seat: SEATS[side], men: self.total(side), most })
        } else if self.total(waiting) < 3 {
            Err(InvalidPosition::TooFewMen { seat: SEATS[waiting] })
        } else if self.men[waiting] == 0 && self != Self::start(self.rule, self.flying_allowed) {
            Err(InvalidPosition::NoManPlaced { seat: SEATS[waiting] })
        } else if places_in_turn && self.quiet > 0 && self.in_hand != [0, 0] {
            Err(InvalidPosition::CounterWhilePlacing)
        } else if places_in_turn && !hands_alternate {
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
        write!(f, " {} {} {} {}", ["w", "b"][self.turn], self.in_hand[0], self.in_hand[1], self.quiet)?;
        self.barred.iter().flatten().try_for_each(|step| write!(f, " {step}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Move { from: Some(self.from), to: self.to, removes: None }.fmt(f)
    }
}
