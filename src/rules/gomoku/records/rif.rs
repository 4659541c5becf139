//! RenjuNet's XML database.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use super::Found;
use crate::rules::grid::split_points;
use crate::rules::record::{Entries, Entry, File, Stated};
use crate::rules::text::narrowed;
use crate::rules::{RuleError, Seat};

type Attributes = HashMap<String, String>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Damage {
    #[error("broken XML: {detail}")]
    BrokenXml { detail: String },
    #[error("the file breaks off before its closing tags")]
    Unclosed,
}

#[derive(Default)]
struct Database {
    /// Rules, players and tournaments by element name and id.
    entries: HashMap<(String, String), Attributes>,
    games: Vec<(Attributes, String)>,
}

pub fn read(file: &File) -> Entries {
    let lower = file.text.to_ascii_lowercase();
    let Some(start) = lower.find("<database").or_else(|| lower.find("<game")) else { return Entries::default() };
    let mut database = Database::default();
    let fault = database.load(&file.text[start..]).err();
    let games = database.games.iter().map(|(game, moves)| database.read_game(file, game, moves));
    games.chain(fault.map(|why| Err(RuleError::record(why)))).collect()
}

fn attributes(element: &BytesStart) -> Attributes {
    let read = |attribute: quick_xml::events::attributes::Attribute| {
        let raw = attribute.value.to_string();
        (
            attribute.key.as_ref().to_ascii_lowercase(),
            quick_xml::escape::unescape(&raw).map_or_else(|_| raw.clone(), String::from),
        )
    };
    element.attributes().flatten().map(read).collect()
}

impl Database {
    fn load(&mut self, text: &str) -> Result<(), Damage> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        let (mut game, mut in_moves, mut in_database) = (None, false, false);
        loop {
            match reader.read_event().map_err(|error| Damage::BrokenXml { detail: error.to_string() })? {
                Event::Start(element) => match element.name().as_ref().to_ascii_lowercase().as_str() {
                    "database" => in_database = true,
                    "game" => self.games.extend(game.replace((attributes(&element), String::new()))),
                    "move" => in_moves = true,
                    name => {
                        let attributes = attributes(&element);
                        self.entries.extend(attributes.get("id").cloned().map(|id| ((name.into(), id), attributes)));
                    }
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

    fn read_game(&self, file: &File, game: &Attributes, moves: &str) -> Entry {
        let name = |element: &str, reference: &str| {
            let entry = self.entries.get(&(element.into(), game.get(reference)?.clone()))?;
            Some(itertools::join(["name", "surname"].iter().filter_map(|part| entry.get(*part)), " "))
        };
        let by_rule =
            name("rule", "rule").map(|rule| if rule.to_lowercase().contains("gomoku") { "standard" } else { "renju" });
        let tags = [("Black", "player", "black"), ("White", "player", "white"), ("Event", "tournament", "tournament")];
        let found = Found {
            variant: by_rule.or(file.variant).or(Some("renju")),
            moves: split_points(&narrowed(moves)).into_iter().map(|point| (None, point.into())).collect(),
            stated: match game.get("bresult").map(|score| score.trim()) {
                Some("1" | "1.0") => Some(Stated::win(Seat::Black)),
                Some("0" | "0.0") => Some(Stated::win(Seat::White)),
                Some("0.5") => Some(Stated::draw()),
                _ => None,
            },
            tags: tags
                .into_iter()
                .filter_map(|(tag, element, reference)| Some((tag.into(), name(element, reference)?)))
                .collect(),
            ..Found::default()
        };
        found.replay()
    }
}
