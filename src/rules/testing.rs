//! Test support: the folder of test vectors that `QIYUAN_VECTORS` names, and games set up in a line.

use std::path::PathBuf;

use serde_json::Value;

use super::error::Objection;
use crate::rules::record::{self, Content, Record};
use crate::rules::{Outcome, Point, Referee, RuleError, Setup, Viewer, find_game};

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("QIYUAN_VECTORS").expect("set QIYUAN_VECTORS to the folder of test vectors"))
        .join(name)
}

pub fn rows(name: &str) -> Vec<Value> {
    let rows: Vec<Value> =
        std::fs::read_to_string(path(name)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// A list of strings, or one string of words.
pub fn strings(value: &Value) -> Vec<String> {
    match value {
        Value::String(words) => words.split_whitespace().map(String::from).collect(),
        list => serde_json::from_value(list.clone()).unwrap(),
    }
}

pub fn sorted(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    itertools::sorted(items.into_iter().map(|item| item.to_string())).collect()
}

/// `name` is `game` or `game/variant`, and then perhaps `?option=value&…`; an empty `position` is the usual start.
pub fn try_game(name: &str, position: &str, moves: &str) -> Result<Referee, RuleError> {
    let (name, options) = name.split_once('?').unwrap_or((name, ""));
    let option = |(name, text): (&str, &str)| (name.into(), text.parse().unwrap_or(text.into()));
    let options = options.split('&').filter_map(|pair| pair.split_once('=')).map(option).collect();
    let (game, variant) = name.split_once('/').map_or((name, None), |(game, variant)| (game, Some(variant.into())));
    let position = (!position.is_empty()).then(|| position.into());
    Referee::new(find_game(game)?, &Setup { variant, options, position, moves: vec![moves.into()] })
}

pub fn game(name: &str, position: &str, moves: &str) -> Referee {
    try_game(name, position, moves).unwrap()
}

pub fn refusal(name: &str, position: &str, moves: &str) -> String {
    try_game(name, position, moves).err().unwrap_or_else(|| panic!("{position} {moves} was accepted")).to_string()
}

/// The typed reason for which a setup is refused.
pub fn why<T: Objection + Clone>(name: &str, position: &str, moves: &str) -> T {
    let error = try_game(name, position, moves).err().unwrap_or_else(|| panic!("{position} {moves} was accepted"));
    error.why().cloned().unwrap_or_else(|| panic!("{error:?} has another type of reason"))
}

pub fn point(name: &str) -> Point {
    Point::parse(name).unwrap()
}

pub fn position(referee: &Referee) -> String {
    referee.scene(Viewer::Omniscient).position
}

/// The first winner's name, `draw` or `ongoing`, and the reason if there is one.
pub fn verdict(outcome: Option<Outcome>) -> String {
    outcome.map_or("ongoing".into(), |outcome| {
        format!("{} {}", outcome.winners.first().map_or("draw", |seat| seat.name()), outcome.reason)
    })
}

pub fn expected_verdict(result: &Value, reason: &Value) -> String {
    format!("{} {}", result.as_str().unwrap_or("ongoing"), reason.as_str().unwrap_or_default()).trim().into()
}

pub fn records(game: &str, bytes: &[u8]) -> Vec<Record> {
    let games =
        record::read(find_game(game).unwrap(), bytes, Default::default()).unwrap().into_iter().map(|entry| match entry
            .unwrap()
        {
            Content::Game(record) => *record,
            Content::Layout(layout) => panic!("{layout} is not a game"),
        });
    games.collect()
}

/// The game that a row of `expected.jsonl` describes.
pub fn record_of(game: &str, row: &Value) -> (Record, Referee) {
    let bytes = std::fs::read(path(&format!("{game}/records/{}", text(&row["file"])))).unwrap();
    let record = records(game, &bytes).swap_remove(row["game"].as_u64().unwrap_or(0) as usize);
    let referee = Referee::new(find_game(game).unwrap(), &record.setup).unwrap();
    (record, referee)
}
