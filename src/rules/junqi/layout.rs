//! One side's secret arrangement of its 25 pieces.

use itertools::Itertools;

use super::board::{CAMP_SLOTS, HEADQUARTERS_SLOTS, SLOTS};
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
    /// Each error starts with a code that a program can match.
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let invalid = |code: &str, why: String| RuleError::InvalidLayout(format!("{code}: {why}"));
        let is_row = |row: &str| {
            row.len() == 5 && row.chars().all(|symbol| symbol == '.' || Kind::from_symbol(symbol).is_some())
        };
        if text.split('/').count() != 6 || !text.split('/').all(is_row) {
            return Err(invalid(
                "bad_format",
                "a layout is six rows of five characters from 987654321BMF. joined by /".into(),
            ));
        }
        let contents: Vec<_> = text.chars().filter(|symbol| *symbol != '/').map(Kind::from_symbol).collect();
        let place = |slot: usize| format!("row {}, column {}", slot / 5 + 1, slot % 5 + 1);
        if let Some(camp) = CAMP_SLOTS.into_iter().find(|camp| contents[*camp].is_some()) {
            return Err(invalid("camp_occupied", format!("the camp at {} must start empty", place(camp))));
        }
        let pieces: Vec<Kind> = contents.into_iter().flatten().collect();
        for kind in Kind::ALL {
            let count = pieces.iter().filter(|piece| **piece == kind).count();
            if count != kind.count() {
                return Err(invalid(
                    "wrong_counts",
                    format!("there must be {} of kind {}, not {count}", kind.count(), kind.id()),
                ));
            }
        }
        for (kind, code, rule) in [
            (Kind::Flag, "flag_not_in_headquarters", "must stand in a headquarters"),
            (Kind::Mine, "mine_too_far_forward", "must stand in the last two rows"),
            (Kind::Bomb, "bomb_in_front_row", "must not stand in the front row"),
        ] {
            if let Some((slot, _)) =
                slots().zip(&pieces).find(|(slot, piece)| **piece == kind && !may_start(kind, *slot))
            {
                return Err(invalid(code, format!("the {} at {} {rule}", kind.id(), place(slot))));
            }
        }
        Ok(Self(std::array::from_fn(|number| pieces[number])))
    }
}

impl std::fmt::Display for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&rows(self.0.map(Kind::symbol)))
    }
}
