//! Morris move lists: ours, Sanmill's and PlayOK's.

use serde_json::{Number, Value};

use super::{FLYING, NO_MILL_LIMIT, Position, SEATS, SPEC, board};
use crate::rules::record::{
    Entries, Entry, File, MAX_GAMES, ReadFormat, Replay, Sheet, WriteFormat, invalid, json, pgn,
};
use crate::rules::text::narrowed;
use crate::rules::{Point, RuleError, Setup, excerpt};

pub const READS: &[ReadFormat] = &[json::READ, ReadFormat { id: "text", read }];
pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "text", extension: "txt", media_type: "text/plain; charset=utf-8", write }, json::WRITE];

const OPTION_TAGS: [(&str, &str); 2] = [("Flying", FLYING.id), ("NoMillLimit", NO_MILL_LIMIT.id)];
const SEPARATORS: [char; 3] = ['-', 'x', 'X'];

fn read(file: &File, entries: &mut Entries) {
    let is_lettered: fn(&str) -> bool = |word| is_move(word, |part| Point::parse(part).is_some());
    // Bare numbers are moves only in PlayOK's notation; elsewhere they are move numbers or prose.
    let is_either = |word: &str| is_move(word, |part| Point::parse(part).is_some() || numbered_point(part).is_some());
    let lettered = || pgn::games(file.text, is_lettered).take(MAX_GAMES);
    let is_playok = |game: pgn::Game| game.tag("Site").is_some_and(|site| site.eq_ignore_ascii_case("PlayOK"));
    let is_numbered = (file.text.to_ascii_lowercase().contains("playok") && lettered().any(is_playok))
        || !lettered().any(|game| game.moves.iter().any(|word| is_lettered(word)));
    entries.take_from(pgn::games(file.text, if is_numbered { is_either } else { is_lettered }).map(read_game));
}

fn is_move(word: &str, is_point: fn(&str) -> bool) -> bool {
    word.strip_prefix(['x', 'X']).unwrap_or(word).split(SEPARATORS).all(is_point)
}

/// PlayOK numbers the points from 1, row by row.
fn numbered_point(text: &str) -> Option<Point> {
    text.parse::<u8>().ok().filter(|number| (1..=24).contains(number)).map(|number| board::point(number - 1))
}

fn read_game(game: pgn::Game) -> Entry {
    let option = |(tag, option): &(&str, &str)| {
        game.tag(tag).map(|text| {
            let flag = text.to_lowercase().parse::<bool>().map(Value::from);
            (option.to_string(), flag.or_else(|_| text.parse::<Number>().map(Value::from)).unwrap_or(text.into()))
        })
    };
    let setup = Setup {
        options: OPTION_TAGS.iter().filter_map(option).collect(),
        position: game.tag("FEN").map(|fen| start_position(&narrowed(fen))).transpose()?,
        ..Setup::default()
    };
    let mut moves: Vec<String> = Vec::new();
    for word in &game.moves {
        let lettered = word.split_inclusive(SEPARATORS).map(|part| {
            let number = part.trim_end_matches(SEPARATORS);
            numbered_point(number).map_or(part.into(), |point| format!("{point}{}", &part[number.len()..]))
        });
        // Engines send a removal as a word of its own.
        match moves.last_mut().filter(|_| word.starts_with(['x', 'X'])) {
            Some(last) => last.extend(lettered),
            None => moves.push(lettered.collect()),
        }
    }
    let mut replay = Replay::new(&SPEC, &setup)?;
    moves.iter().try_for_each(|text| replay.play(text))?;
    game.check_text()?;
    Ok(replay.finish(game.stated(SEATS), game.tags))
}

/// Our position text, from itself or from Sanmill's FEN.
fn start_position(fen: &str) -> Result<String, RuleError> {
    /// Sanmill's rings, inner to outer, each clockwise from its top middle point.
    const ORDER: [u8; 24] = [7, 8, 12, 17, 16, 15, 11, 6, 4, 5, 13, 20, 19, 18, 10, 3, 1, 2, 14, 23, 22, 21, 9, 0];
    if !fen.contains('/') {
        return Ok(fen.into());
    }
    let read = || {
        let [rings, side, _, _, _, white_hand, _, black_hand, ..] =
            fen.split_whitespace().take(8).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let points = Some(rings.replace('/', "")).filter(|points| points.len() == ORDER.len())?;
        let men = ['O', '@'].map(|mark| {
            points
                .chars()
                .zip(ORDER)
                .filter(|(symbol, _)| symbol.eq_ignore_ascii_case(&mark))
                .fold(0, |men, (_, index)| men | 1 << index)
        });
        let in_hand = [white_hand.parse().ok()?, black_hand.parse().ok()?];
        Some(
            Position { men, in_hand, turn: usize::from(side.eq_ignore_ascii_case("b")), ..Position::start(true) }
                .to_string(),
        )
    };
    read().ok_or_else(|| invalid(format!("the FEN {} is not in Sanmill's form", excerpt(fen))))
}

fn write(sheet: &Sheet) -> String {
    let setup = sheet.referee.setup(sheet.viewer);
    let mut tags = vec![("Game", SPEC.names.en.to_string())];
    tags.extend(OPTION_TAGS.map(|(tag, option)| (tag, setup.options[option].to_string())));
    tags.extend(setup.position.map(|position| ("FEN", position)));
    pgn::write(sheet, &tags, &sheet.referee.score_sheet(None))
}
