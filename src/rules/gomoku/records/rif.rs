//! RenjuNet's XML database.

use std::collections::HashMap;

use compact_str::CompactString;
use quick_xml::events::{BytesStart, Event};

use super::{DIALECT, replay};
use crate::rules::RuleError;
use crate::rules::grid::split_points;
use crate::rules::record::{Cursor, Draft, Entries, File, Record, Score, Side};
use crate::rules::text::narrowed;

/// Every game that refers to a name repeats it.
const MAX_NAME_BYTES: usize = 1 << 10;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("broken XML: {detail}")]
    BrokenXml {
        #[serde(rename = "fault")]
        detail: String,
    },
    #[error("the file breaks off before its closing tags")]
    Unclosed,
    #[error("a name is at most {MAX_NAME_BYTES} bytes long, not {length}")]
    LongName { length: usize },
}

#[derive(Default)]
struct Database {
    /// Of rules, players and tournaments, by element name and id.
    names: HashMap<(CompactString, CompactString), CompactString>,
    games: Vec<(Attributes, String)>,
}

pub fn read(file: &File, entries: &mut Entries) {
    let lower = file.text.to_ascii_lowercase();
    let Some(start) = lower.find("<database").or_else(|| lower.find("<game")) else { return };
    let mut database = Database::default();
    let fault = database.load(&file.text[start..], file.hints.most_games()).err();
    let games = database.games.iter().map(|(game, moves)| database.read_game(file, game, moves));
    entries.take_from(games.chain(fault.map(|why| Err(RuleError::record(why)))));
}

/// Those of an element's attributes that mean something to us.
struct Attributes(Vec<(&'static str, CompactString)>);

impl Attributes {
    fn of(element: &BytesStart) -> Self {
        const KNOWN: [&str; 8] = ["id", "name", "surname", "rule", "black", "white", "tournament", "bresult"];
        let read = |attribute: quick_xml::events::attributes::Attribute| {
            let name = KNOWN.into_iter().find(|name| attribute.key.as_ref().eq_ignore_ascii_case(name))?;
            let raw = &*attribute.value;
            Some((name, quick_xml::escape::unescape(raw).map_or_else(|_| raw.into(), CompactString::from)))
        };
        Self(element.attributes().with_checks(false).flatten().filter_map(read).collect())
    }

    fn get(&self, name: &str) -> Option<&CompactString> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

impl Database {
    fn load(&mut self, text: &str, most_games: usize) -> Result<(), Damage> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        let (mut game, mut in_moves, mut in_database) = (None, false, false);
        loop {
            self.games.truncate(most_games + 1);
            match reader.read_event().map_err(|error| Damage::BrokenXml { detail: error.to_string() })? {
                Event::Start(element) => match element.name().as_ref().to_ascii_lowercase().as_str() {
                    "database" => in_database = true,
                    "game" => self.games.extend(game.replace((Attributes::of(&element), String::new()))),
                    "move" => in_moves = true,
                    kind @ ("rule" | "player" | "tournament") => {
                        let attributes = Attributes::of(&element);
                        let name =
                            itertools::join(["name", "surname"].iter().filter_map(|part| attributes.get(part)), " ");
                        self.names.extend(attributes.get("id").map(|id| ((kind.into(), id.clone()), name.into())));
                    }
                    _ => {}
                },
                Event::Text(text) if in_moves => game.iter_mut().for_each(|(_, moves)| moves.push_str(&text)),
                Event::End(element) => match element.name().as_ref().to_ascii_lowercase().as_str() {
                    "game" => self.games.extend(game.take()),
                    "move" => in_moves = false,
                    "database" => return Ok(()),
                    _ => {}
                },
                Event::Eof if game.is_some() || in_database => return Err(Damage::Unclosed),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_game(&self, file: &File, game: &Attributes, moves: &str) -> Result<Record, RuleError> {
        let name = |element: &str, reference: &str| self.names.get(&(element.into(), game.get(reference)?.clone()));
        let tags = [("Black", "player", "black"), ("White", "player", "white"), ("Event", "tournament", "tournament")];
        let tags = tags.into_iter().filter_map(|(tag, element, reference)| Some((tag, name(element, reference)?)));
        let rule = name("rule", "rule");
        if let Some(long) = tags.clone().map(|(_, name)| name).chain(rule).find(|name| name.len() > MAX_NAME_BYTES) {
            return Err(RuleError::record(Damage::LongName { length: long.len() }));
        }
        let by_rule = rule.map(|rule| if rule.to_lowercase().contains("gomoku") { "standard" } else { "renju" });
        let mut draft = Draft::default();
        split_points(&narrowed(moves)).fold(Cursor::START, |cursor, point| draft.play(cursor, point, None));
        match game.get("bresult").map_or("", |score| score.trim()) {
            "1" | "1.0" => draft.results.push(Score::Win(Side::First).into()),
            "0" | "0.0" => draft.results.push(Score::Win(Side::Second).into()),
            other => draft.state_result(&DIALECT, other),
        }
        draft.tags = tags.map(|(tag, name)| (tag.into(), name.to_string())).collect();
        replay(draft, by_rule.or(file.hints.variant).or(Some("renju")), None)
    }
}
