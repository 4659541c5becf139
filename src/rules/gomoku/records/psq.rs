//! Piskvork's `.psq`, the format of the Gomocup archives.

use itertools::Itertools;

use super::{replay, variant_named};
use crate::rules::grid::MAX_SIZE;
use crate::rules::record::{Cursor, Draft, Entries, Fault, File, Record};
use crate::rules::text::narrowed;
use crate::rules::{Excerpt, Point, RuleError};

const HEADER: &str = "piskvorky";

pub fn read(file: &File, entries: &mut Entries) {
    let text = narrowed(file.text);
    let is_header = |line: &&str| line.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER));
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    entries.take_from(lines.peekable().batching(|lines| {
        let mut draft = Draft::default();
        lines.peeking_take_while(|line| !is_header(line)).for_each(|line| draft.skip(line));
        let header = lines.next()?;
        Some(read_game(file, header, &lines.peeking_take_while(|line| !is_header(line)).collect_vec(), draft))
    }));
}

fn read_game(file: &File, header: &str, lines: &[&str], mut draft: Draft) -> Result<Record, RuleError> {
    let size = board_size(header).ok_or_else(|| Fault::BadBoardSize { text: Excerpt::of(header), limit: MAX_SIZE })?;
    let (moves, trailer) = lines.split_at(lines.iter().take_while(|line| numbers(line).is_some()).count());
    let mut cursor = Cursor::START;
    for [x, y, _] in moves.iter().filter_map(|line| numbers(line)) {
        cursor = match (1..=size).contains(&x) && (1..=size).contains(&y) {
            true => draft.play(cursor, &Point::new(x as u8 - 1, (size - y + 1) as u8).to_string(), None),
            false => draft.spoil(cursor, Fault::PointsOffBoard),
        };
    }
    let is_cut_move = |line: &str| line.contains(',') && line.chars().all(|c| c.is_ascii_digit() || c == ',');
    let is_damaged = |line: &&&str| is_cut_move(line) || trailer.iter().any(|line| numbers(line).is_some());
    if let Some(damaged) = trailer.first().filter(is_damaged) {
        draft.spoil(cursor, Fault::BadMoveEntry { text: Excerpt::of(damaged), example: "8,8,250" });
    }
    let names = trailer.iter().take(2).take_while(|line| line.parse::<i32>().is_err()).collect_vec();
    // The header's last field is the index of the player who began.
    let second_began = header.split(',').nth(2).is_some_and(|field| field.trim() == "1");
    let colours = if second_began { ["White", "Black"] } else { ["Black", "White"] };
    colours.into_iter().zip(&names).for_each(|(tag, name)| draft.add_tag(tag, name));
    let is_status = |line: &str| line.split(',').next().is_some_and(|field| field.trim().parse::<i32>().is_ok());
    trailer[names.len()..].iter().filter(|line| !is_status(line)).for_each(|line| draft.skip(line));
    let league = trailer.iter().filter_map(|line| line.split_once(',')).find_map(|(_, league)| variant_named(league));
    replay(draft, league.or(file.hints.variant), Some(size as usize))
}

fn board_size(header: &str) -> Option<i64> {
    let (columns, rows) = header[HEADER.len()..].split(',').next()?.split_once(['x', 'X'])?;
    let size = columns.trim().parse::<u8>().ok().filter(|size| usize::from(*size) <= MAX_SIZE)?;
    (columns.trim() == rows.trim()).then_some(size.into())
}

fn numbers(line: &str) -> Option<[i64; 3]> {
    let [x, y, time] = line.split(',').collect_array()?.map(|field| field.trim().parse().ok());
    Some([x?, y?, time?])
}
