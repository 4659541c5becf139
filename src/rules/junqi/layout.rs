//! One side's secret arrangement of its 25 pieces.

use itertools::Itertools;

use super::board::{CAMP_SLOTS, HEADQUARTERS_SLOTS, SLOTS};
use super::refusal::InvalidLayout;
use super::{ARMY, Kind};
use crate::rules::RuleError;

/// The pieces slot by slot, camps left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout(pub [Kind; ARMY]);

/// The slots that hold a piece at the start.
pub fn slots() -> impl Iterator<Item = usize> {
    (0..SLOTS).filter(|slot| !CAMP_SLOTS.contains(slot))
}

pub fn may_start(kind: Kind, slot: usize) -> bool {
    match kind {
        Kind::Flag => HEADQUARTERS_SLOTS.contains(&slot),
        Kind::Mine => slot >= 20,
        Kind::Bomb => slot >= 5,
        _ => true,
    }
}

/// Six rows of five from the front, with one symbol for each piece in turn.
pub fn rows(symbols: impl IntoIterator<Item = char>) -> String {
    let mut all = ['.'; SLOTS];
    slots().zip(symbols).for_each(|(slot, symbol)| all[slot] = symbol);
    all.chunks(5).map(String::from_iter).join("/")
}

impl Layout {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let invalid = |why: InvalidLayout| Err(RuleError::layout(why));
        let is_row = |row: &str| {
            row.len() == 5 && row.chars().all(|symbol| symbol == '.' || Kind::from_symbol(symbol).is_some())
        };
        if text.split('/').count() != 6 || !text.split('/').all(is_row) {
            return invalid(InvalidLayout::BadFormat);
        }
        let contents: Vec<_> = text.chars().filter(|symbol| *symbol != '/').map(Kind::from_symbol).collect();
        let place = |slot: usize| (slot / 5 + 1, slot % 5 + 1);
        if let Some(camp) = CAMP_SLOTS.into_iter().find(|camp| contents[*camp].is_some()) {
            let (row, column) = place(camp);
            return invalid(InvalidLayout::CampOccupied { row, column });
        }
        let pieces: Vec<Kind> = contents.into_iter().flatten().collect();
        for kind in Kind::ALL {
            let count = pieces.iter().filter(|piece| **piece == kind).count();
            if count != kind.count() {
                return invalid(InvalidLayout::WrongCounts { piece: kind, count, expected: kind.count() });
            }
        }
        let misplaced = |kind: Kind| {
            let found = slots().zip(&pieces).find(|(slot, piece)| **piece == kind && !may_start(kind, *slot));
            found.map(|(slot, _)| place(slot))
        };
        if let Some((row, column)) = misplaced(Kind::Flag) {
            invalid(InvalidLayout::FlagNotInHeadquarters { row, column })
        } else if let Some((row, column)) = misplaced(Kind::Mine) {
            invalid(InvalidLayout::MineTooFarForward { row, column })
        } else if let Some((row, column)) = misplaced(Kind::Bomb) {
            invalid(InvalidLayout::BombInFrontRow { row, column })
        } else {
            Ok(Self(std::array::from_fn(|number| pieces[number])))
        }
    }
}

impl std::fmt::Display for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&rows(self.0.map(Kind::symbol)))
    }
}
