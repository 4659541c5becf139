//! Chess-style moves, as XBoard (ranks from 0) and pychess (ranks from 1) write them: `Che2`, `exe6`, `h3e3`.

use super::super::notation::only_move;
use super::super::refusal::{Expected, IllegalMove};
use super::{Kind, Move, Position, Square};
use crate::rules::{RuleError, excerpt};

/// What stands before the destination, and the destination's file and printed rank.
fn split(text: &str) -> Option<(String, i8, i8)> {
    let plain = text.trim_end_matches(['+', '#']).replace(['x', 'X', '-'], "");
    let at = plain.rfind(|c: char| c.is_ascii_alphabetic()).filter(|at| *at <= 4 && plain.is_ascii())?;
    let point = crate::rules::Point::parse(&plain[at..]).filter(|point| point.column < 9 && point.row <= 10)?;
    Some((plain[..at].into(), point.column as i8, point.row as i8))
}

pub fn is_move(text: &str) -> bool {
    split(text).is_some_and(|(head, ..)| {
        head.chars().all(|c| c.is_ascii_digit() || "abcdefghiknpr".contains(c.to_ascii_lowercase()))
    })
}

pub fn read(position: &Position, text: &str, first_rank: i8) -> Result<Move, RuleError> {
    let (head, file, rank) = split(text).ok_or_else(|| RuleError::unreadable(text, Expected::SanMove))?;
    let matching = |kind: Option<Kind>, origin: &str| -> Vec<Move> {
        let starts_at = |from: Square| {
            let (file, rank) = (from.point().letter().to_string(), (from.rank() + first_rank).to_string());
            ["", &file, &rank, &format!("{file}{rank}")].iter().any(|name| name.eq_ignore_ascii_case(origin))
        };
        let is_kind = |from: Square| kind.is_none() || position.piece(from).map(|piece| piece.kind) == kind;
        let target = Square::new(file, rank - first_rank).map_or(0, Square::bit);
        position
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.to.bit() & target != 0 && is_kind(mv.from) && starts_at(mv.from))
            .collect()
    };
    let by_letter = head
        .chars()
        .next()
        .and_then(Kind::from_letter)
        .map(|kind| matching(Some(kind), &head[1..]))
        .unwrap_or_default();
    let by_origin = matching((head.len() < 2).then_some(Kind::Pawn), &head);
    // Some letters name both a piece and a file; their case is only a hint, since files get recased.
    let readings = if head.starts_with(char::is_uppercase) { [by_letter, by_origin] } else { [by_origin, by_letter] };
    readings
        .iter()
        .find_map(|moves| only_move(text, moves))
        .unwrap_or_else(|| Err(RuleError::illegal(excerpt(text), IllegalMove::NoPieceFits)))
}
