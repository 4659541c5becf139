//! Connect6's record formats.

use super::{Rule, SPEC};
use crate::rules::grid::{SEATS, Stone, split_points};
use crate::rules::record::{
    Entries, Entry, File, MAX_WORDS, ReadFormat, Replay, Sheet, Stated, WriteFormat, invalid, json, pgn, sgf,
};
use crate::rules::text::narrow;
use crate::rules::{Point, RuleError, Seat, Setup, excerpt};

pub const READS: &[ReadFormat] = &[
    json::READ,
    ReadFormat {
        id: "sgf",
        read: |file, entries| entries.take_from(sgf::games(file.text).map(|game| read_sgf(file, &game?))),
    },
    ReadFormat { id: "contest", read: read_contest },
    ReadFormat { id: "text", read: read_turn_lists },
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "sgf", extension: "sgf", media_type: sgf::MEDIA_TYPE, write: write_sgf }, json::WRITE];

fn start(variant: Option<&str>, position: Option<String>) -> Result<Replay, RuleError> {
    Replay::new(&SPEC, &Setup { variant: variant.map(String::from), position, ..Setup::default() })
}

/// A turn's second stone may be listed although the first had won.
fn play_stones(replay: &mut Replay, stones: &[(Seat, String)]) -> Result<(), RuleError> {
    for (index, (seat, point)) in stones.iter().enumerate() {
        let is_spare = index + 1 == stones.len() && replay.referee.won_mid_turn() && *seat == replay.referee.mover();
        if !is_spare {
            replay.play_as(*seat, point)?;
        }
    }
    Ok(())
}

fn read_sgf(file: &File, game: &sgf::Game) -> Entry {
    let rule = match game.size()? {
        Some(9) => Rule::Mini,
        None if file.variant == Some("mini") => Rule::Mini,
        None | Some(19) => Rule::Standard,
        Some(size) => return Err(invalid(format!("SZ is {size}, but Connect6 is played on 19 lines, or 9 in mini"))),
    };
    let points = |text: &str| -> Vec<String> {
        if text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            vec![sgf::point(&text[..2], rule.size()), sgf::point(&text[2..], rule.size())]
        } else {
            split_points(text).take(MAX_WORDS).map(|point| sgf::point(point, rule.size())).collect()
        }
    };
    let stones: Vec<_> = game
        .moves()
        .flat_map(|(seat, text)| points(&text).into_iter().map(move |point| (seat, point)))
        .take(MAX_WORDS)
        .collect();
    let first_turn = stones.iter().take_while(|(seat, _)| *seat == stones[0].0).count();
    let stones_left = game.get("SL").unwrap_or_else(|| first_turn.clamp(1, rule.stones_a_turn().into()).to_string());
    let position = game
        .start(rule.size())?
        .or_else(|| game.get("SL").map(|_| format!("{} b", crate::rules::grid::Grid::new(rule.size()).rows())));
    let mut replay =
        start((rule == Rule::Mini).then_some("mini"), position.map(|position| format!("{position} {stones_left}")))?;
    play_stones(&mut replay, &stones)?;
    Ok(replay.finish(game.stated(), game.tags()))
}

/// `SL`, our own property, holds the stones left in the first turn of a set-up position.
fn write_sgf(sheet: &Sheet) -> String {
    let position = sheet.referee.setup(sheet.viewer).position;
    let stones_left = position.and_then(|position| Some(format!("SL[{}]", position.chars().next_back()?)));
    sgf::write(sheet, &format!("GM[511]{}", stones_left.unwrap_or_default()))
}

/// The text of the Chinese computer-games contests: `{[C6][Black][White][result][time][event];B(J,10);…}`.
fn read_contest(file: &File, entries: &mut Entries) {
    let text: String = file.text.chars().filter(|c| *c != '\n').map(narrow).collect();
    let opens_game = |rest: &str| rest.trim_start().get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[C6]"));
    let mut starts: Vec<_> =
        text.match_indices('{').map(|(brace, _)| brace + 1).filter(|start| opens_game(&text[*start..])).collect();
    starts.push(text.len());
    entries.take_from(starts.windows(2).map(|ends| read_contest_game(&text[ends[0]..ends[1]])));
}

fn read_contest_game(mut rest: &str) -> Entry {
    let mut header = Vec::new();
    while let Some((field, after)) = rest.trim_start().strip_prefix('[').and_then(|inside| inside.split_once(']')) {
        header.extend((header.len() < MAX_WORDS).then(|| field.trim()));
        rest = after;
    }
    let (body, is_closed) = rest.split_once('}').map_or((rest, false), |(body, _)| (body, true));
    let read_stone = |(number, entry): (usize, &str)| {
        let stone = || {
            let (colour, inside) = entry.split_once('(')?;
            let point = inside.split_once(')')?.0.replace([',', ' '], "");
            Some((Stone::from_letter(colour.trim()).ok()?.seat(), point))
        };
        stone().ok_or_else(|| invalid(format!("move {number}: {} is not a stone like B(J,10)", excerpt(entry))))
    };
    let entries = body.split(';').map(str::trim).filter(|entry| !entry.is_empty());
    let stones = (1..).zip(entries).take(MAX_WORDS).map(read_stone).collect::<Result<Vec<_>, _>>()?;
    let mut replay = start(None, None)?;
    play_stones(&mut replay, &stones)?;
    if !is_closed {
        return Err(replay.fault("the game breaks off with no closing brace"));
    }
    let stated = header.get(3).and_then(|result| match *result {
        "先手胜" | "先手勝" => Some(Stated::win(Seat::Black)),
        "后手胜" | "後手勝" => Some(Stated::win(Seat::White)),
        "平局" | "和棋" | "和局" => Some(Stated::draw()),
        _ => None,
    });
    let tags = ["Black", "White", "Result", "Date", "Event"].into_iter().zip(header.into_iter().skip(1));
    Ok(replay.finish(stated, tags.map(|(tag, value)| (tag.into(), value.into())).collect()))
}

/// Little Golem's move list, a word a turn: `1.j10 2.i9l10`.
fn read_turn_lists(file: &File, entries: &mut Entries) {
    let is_turn = |word: &str| !word.is_empty() && split_points(word).all(|point| Point::parse(point).is_some());
    let read_game = |game: pgn::Game| {
        let is_by_stone = game.moves.iter().all(|word| split_points(word).count() == 1);
        let seat =
            |turn: usize| SEATS[if is_by_stone && file.variant != Some("mini") { turn.div_ceil(2) } else { turn } % 2];
        let turns = game.moves.iter().filter(|word| !word.eq_ignore_ascii_case("resign")).enumerate();
        let stones: Vec<_> = turns
            .flat_map(|(turn, word)| split_points(word).map(move |point| (seat(turn), point.into())))
            .take(MAX_WORDS)
            .collect();
        let mut replay = start(file.variant, None)?;
        play_stones(&mut replay, &stones)?;
        game.check_text()?;
        Ok(replay.finish(game.stated(SEATS), game.tags))
    };
    entries.take_from(pgn::games(file.text, is_turn).map(read_game));
}
