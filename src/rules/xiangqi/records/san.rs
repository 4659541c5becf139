//! Chess-style moves, as XBoard (ranks from 0) and pychess (ranks from 1) write them: `Che2`, `exe6`, `h3e3`.

use std::borrow::Cow;

use compact_str::{CompactString, ToCompactString};

use super::super::Xiangqi;
use super::super::notation::only_move;
use super::super::objection::objection;
use super::super::refusal::{Expected, IllegalMove};
use super::{Kind, Move, Position, Square};
use crate::rules::record::Reading;
use crate::rules::{Referee, RuleError, excerpt};

/// What stands before the destination, and the destination's file and printed rank.
fn split(text: &str) -> Option<(CompactString, i8, i8)> {
    let plain: CompactString =
        text.trim_end_matches(['+', '#']).chars().filter(|c| !matches!(c, 'x' | 'X' | '-')).collect();
    let at = plain.rfind(|c: char| c.is_ascii_alphabetic()).filter(|at| *at <= 4 && plain.is_ascii())?;
    let point = crate::rules::Point::parse(&plain[at..]).filter(|point| point.column < 9 && point.row <= 10)?;
    Some((plain[..at].into(), point.column as i8, point.row as i8))
}

pub struct San {
    pub first_rank: i8,
}

impl Reading for San {
    fn spell<'a>(&self, referee: &Referee, text: &'a str) -> Result<Cow<'a, str>, RuleError> {
        let situation = referee.situation(referee.mover());
        let game = situation.get::<Xiangqi>().expect("only Xiangqi's records are read so");
        Ok(read(game.position(), text, self.first_rank)?.to_string().into())
    }
}

fn read(position: &Position, text: &str, first_rank: i8) -> Result<Move, RuleError> {
    let (head, file, rank) = split(text).ok_or_else(|| RuleError::unreadable(text, Expected::SanMove))?;
    let matching = |kind: Option<Kind>, origin: &str| -> Vec<Move> {
        let (origin_file, origin_rank) = origin.split_at(usize::from(origin.starts_with(char::is_alphabetic)));
        let starts_at = |from: Square| {
            origin_file.chars().all(|letter| letter.eq_ignore_ascii_case(&from.point().letter()))
                && (origin_rank.is_empty() || origin_rank == (from.rank() + first_rank).to_compact_string())
        };
        let Some(to) = Square::new(file, rank - first_rank) else { return Vec::new() };
        let pieces = kind.map_or(position.side(position.turn()), |kind| position.squares(position.turn(), kind));
        let reaches =
            |from: Square| position.piece(from).is_some_and(|piece| position.reach(from, piece) & to.bit() != 0);
        let moves =
            Square::each(pieces).filter(|from| reaches(*from) && starts_at(*from)).map(|from| Move { from, to });
        moves.filter(|mv| objection(position, *mv).is_none()).collect()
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
