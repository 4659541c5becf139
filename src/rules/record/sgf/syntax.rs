//! SGF's brackets, nodes and properties.

use compact_str::CompactString;

use crate::rules::text::narrow;

/// Longer than any that a program writes, such as `PlayerBlack`.
const MAX_NAME_BYTES: usize = 24;

pub enum Event {
    Open,
    Close,
    Node,
    /// One for each of a property's values.
    Property(CompactString, String),
}

/// The events of one game. They end when its brackets close, or where it breaks off.
#[derive(Clone)]
pub struct Events<'a> {
    pub rest: &'a str,
    pub depth: usize,
    has_begun: bool,
    name: CompactString,
}

/// Where the next game opens.
pub fn find_game(text: &str) -> Option<usize> {
    text.match_indices(['(', '（']).map(|(index, _)| index).find(|index| first_letters(&text[*index..]).is_some())
}

/// The first two characters after `(;`, if `text` opens a tree.
fn first_letters(text: &str) -> Option<CompactString> {
    let mut symbols = text.strip_prefix(|c| narrow(c) == '(')?.chars().map(narrow).filter(|c| !c.is_whitespace());
    (symbols.next()? == ';').then(|| symbols.take(2).map(|c| c.to_ascii_uppercase()).collect())
}

impl<'a> Events<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, depth: 0, has_begun: false, name: CompactString::default() }
    }

    fn take_symbol(&mut self) -> Option<char> {
        let symbol = self.rest.chars().next()?;
        self.rest = &self.rest[symbol.len_utf8()..];
        Some(symbol)
    }

    /// Before FF[4], small letters only spelt a name out: `AddBlack` is `AB`. A name of two letters has been recased.
    fn take_name(&mut self) {
        let end = self.rest.find(|c| !narrow(c).is_ascii_alphanumeric()).unwrap_or(self.rest.len());
        let name: CompactString = self.rest[..end].chars().take(MAX_NAME_BYTES).map(narrow).collect();
        self.rest = &self.rest[end..];
        self.name = if name.len() > 2 && name.contains(|c: char| c.is_ascii_uppercase()) {
            name.chars().filter(|c| !c.is_ascii_lowercase()).collect()
        } else {
            name.to_uppercase()
        };
    }

    fn take_value(&mut self, end: char) -> String {
        let mut value = String::new();
        while let Some(symbol) = self.take_symbol().filter(|symbol| *symbol != end) {
            // An escaped line break only wraps the file.
            value.extend(if symbol == '\\' { self.take_symbol().filter(|c| *c != '\n') } else { Some(symbol) });
        }
        value
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        // A root's property shows that the next game has begun, however this one was left.
        while !self.has_begun || (self.depth > 0 && !matches!(first_letters(self.rest).as_deref(), Some("GM" | "FF"))) {
            self.has_begun = true;
            if self.rest.starts_with(|c| narrow(c).is_ascii_alphanumeric()) {
                self.take_name();
                continue;
            }
            let symbol = self.take_symbol()?;
            return Some(match narrow(symbol) {
                '(' => {
                    self.depth += 1;
                    Event::Open
                }
                ')' => {
                    self.depth -= 1;
                    Event::Close
                }
                ';' => {
                    self.name.clear();
                    Event::Node
                }
                '[' => Event::Property(self.name.clone(), self.take_value(if symbol == '[' { ']' } else { '］' })),
                _ => continue,
            });
        }
        None
    }
}
