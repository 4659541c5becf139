//! DhtmlXQ, the UBB form that Chinese sites and forums use.

use super::{Move, Square, listed_position, replay};
use crate::rules::Seat;
use crate::rules::record::{Entries, Entry, File, MAX_GAMES, Stated, Tags, invalid};
use crate::rules::text::narrowed;

const OPENING: &str = "[dhtmlxq_";

const FIELDS: [&str; 3] = ["movelist", "unclosed movelist", "binit"];
const TAG_NAMES: [(&str, &str); 10] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("result", "Result"),
];

pub fn read(file: &File, entries: &mut Entries) {
    let text = narrowed(file.text);
    let lower = text.to_ascii_lowercase();
    let mut games: Vec<Tags> = Vec::new();
    let mut starts: Vec<_> = lower.match_indices(OPENING).map(|(start, _)| start).collect();
    // A field inside a PGN tag is only somebody's name.
    if starts.is_empty()
        || !(lower.contains("[/dhtmlxq") || lower.contains("[dhtmlxq]"))
        || lower.trim_start().starts_with("[game \"")
    {
        return;
    }
    starts.push(text.len());
    let mut is_new_game = true;
    for field in starts.windows(2).map(|ends| ends[0] + OPENING.len()..ends[1]) {
        let Some((name, rest)) = text[field.clone()].split_once(']') else { continue };
        let name = name.to_ascii_lowercase();
        if is_new_game || (name == "movelist" && games.last().is_some_and(|game| game.contains_key(&name))) {
            games.push(Tags::new());
        }
        is_new_game = lower[field.clone()].contains("[/dhtmlxq]") || lower[field].contains("[dhtmlxq]");
        // Closing tags are often misspelt, so any one ends the value.
        let (name, value) = rest.split_once("[/").map_or((format!("unclosed {name}"), ""), |(value, _)| (name, value));
        if games.len() > MAX_GAMES {
            break;
        } else if FIELDS.contains(&&*name) || TAG_NAMES.iter().any(|(known, _)| *known == name) {
            games.last_mut().map(|game| game.insert(name, value.trim().into()));
        }
    }
    entries.take_from(games.iter().map(read_game));
}

fn read_game(fields: &Tags) -> Entry {
    if fields.contains_key("unclosed movelist") || !(fields.contains_key("movelist") || fields.contains_key("binit")) {
        return Err(invalid("the movelist field is missing or breaks off"));
    }
    let digits = |name: &str| {
        fields.get(name).map_or(Vec::new(), |value| value.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect())
    };
    let square = |digits: &[u8]| match digits {
        [x @ b'0'..=b'9', y @ b'0'..=b'9'] => Square::new((x - b'0') as i8, (b'9' - y) as i8),
        _ => None,
    };
    let read_move = |digits: &[u8]| Some(Move { from: square(digits.get(..2)?)?, to: square(digits.get(2..)?)? });
    let moves: Vec<_> = digits("movelist").chunks(4).map(read_move).collect();
    let position = match digits("binit") {
        points if points.is_empty() => None,
        points if points.len() == 64 && points.iter().all(u8::is_ascii_digit) => {
            Some(listed_position(&points.chunks(2).map(square).collect::<Vec<_>>(), moves.first().copied().flatten())?)
        }
        _ => return Err(invalid("the binit field must hold 64 digits")),
    };
    let stated = match fields.get("result").map(String::as_str) {
        Some("红胜" | "紅勝") => Some(Stated::win(Seat::Red)),
        Some("黑胜" | "黑勝") => Some(Stated::win(Seat::Black)),
        Some("和棋") => Some(Stated::draw()),
        _ => None,
    };
    let tags = TAG_NAMES.iter().filter_map(|(name, tag)| {
        Some((tag.to_string(), fields.get(*name).filter(|value| !value.is_empty())?.clone()))
    });
    Ok(replay(position, &moves)?.finish(stated, tags.collect()))
}
