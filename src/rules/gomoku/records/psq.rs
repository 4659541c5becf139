//! Piskvork's `.psq`, the format of the Gomocup archives.

use super::{Found, variant_named};
use crate::rules::record::{Entries, Entry, File, invalid};
use crate::rules::text::narrowed;
use crate::rules::{Point, excerpt};

const HEADER: &str = "piskvorky";

pub fn read(file: &File) -> Entries {
    let text = narrowed(file.text);
    let mut games: Vec<Vec<&str>> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER)) {
            games.push(Vec::new());
        }
        games.last_mut().into_iter().for_each(|game| game.push(line));
    }
    games.iter().map(|lines| read_game(file, lines[0], &lines[1..])).collect()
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
        moves: (1..).zip(moves).map(point).collect::<Result<_, _>>()?,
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
    line.split(',').map(|field| field.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
