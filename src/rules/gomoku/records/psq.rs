//! Piskvork's `.psq`, the format of the Gomocup archives.

use itertools::Itertools;

use super::{Found, variant_named};
use crate::rules::record::{Entries, Entry, File, MAX_WORDS, invalid};
use crate::rules::text::narrowed;
use crate::rules::{Point, excerpt};

const HEADER: &str = "piskvorky";

pub fn read(file: &File, entries: &mut Entries) {
    let text = narrowed(file.text);
    let is_header = |line: &&str| line.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER));
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).skip_while(|line| !is_header(line));
    entries.take_from(lines.peekable().batching(|lines| {
        let header = lines.next()?;
        Some(read_game(file, header, &lines.peeking_take_while(|line| !is_header(line)).collect_vec()))
    }));
}

fn read_game(file: &File, header: &str, lines: &[&str]) -> Entry {
    let size = board_size(header)
        .ok_or_else(|| invalid(format!("the header {} gives no square board size", excerpt(header))))?;
    let count = lines.iter().take_while(|line| numbers(line).is_some()).count();
    let (moves, trailer) = lines.split_at(count);
    let is_cut_move = |line: &&&str| line.contains(',') && line.chars().all(|c| c.is_ascii_digit() || c == ',');
    if let Some(damaged) =
        trailer.first().filter(|line| is_cut_move(line) || trailer.iter().any(|line| numbers(line).is_some()))
    {
        return Err(invalid(format!("move {}: {} is not x,y,milliseconds", count + 1, excerpt(damaged))));
    }
    let point = |(number, line): (usize, &&str)| match numbers(line) {
        Some([x, y, _]) if (1..=size).contains(&x) && (1..=size).contains(&y) => {
            Ok((None, Point::new(x as u8 - 1, (size - y + 1) as u8).to_string()))
        }
        _ => Err(invalid(format!("move {number}: {} is off the board", excerpt(line)))),
    };
    let league = trailer.iter().filter_map(|line| line.split_once(',')).find_map(|(_, league)| variant_named(league));
    let names = trailer.iter().take(2).take_while(|line| line.parse::<i32>().is_err());
    let found = Found {
        variant: league.or(file.variant),
        size: Some(size as usize),
        moves: (1..).zip(moves).take(MAX_WORDS).map(point).collect::<Result<_, _>>()?,
        tags: ["Black", "White"].into_iter().zip(names).map(|(tag, name)| (tag.into(), name.to_string())).collect(),
        ..Found::default()
    };
    found.replay()
}

fn board_size(header: &str) -> Option<i64> {
    let (columns, rows) = header[HEADER.len()..].split(',').next()?.split_once(['x', 'X'])?;
    columns.trim().parse::<u8>().ok().filter(|size| *size <= 26 && columns.trim() == rows.trim()).map(i64::from)
}

fn numbers(line: &str) -> Option<[i64; 3]> {
    let [x, y, time] = line.split(',').collect_array()?.map(|field| field.trim().parse().ok());
    Some([x?, y?, time?])
}
