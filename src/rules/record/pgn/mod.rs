//! PGN and its kin: optional tags, then numbered moves. Each game says what its moves look like.

mod movetext;
mod write;

pub use self::write::write;
use super::{Stated, Tags, invalid};
use crate::rules::text::narrow;
use crate::rules::{RuleError, Seat};

const MAX_TAGS: usize = 1_000;

/// A game as written, its main line not yet checked.
#[derive(Debug, Default)]
pub struct Game {
    pub tags: Tags,
    pub moves: Vec<String>,
    result: Option<Score>,
    /// A fault in the text itself, after the last of `moves`.
    fault: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Score {
    FirstWins,
    SecondWins,
    Draw,
    Open,
}

impl Score {
    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "1-0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" => Self::FirstWins,
            "0-1" | "黑胜" | "黑勝" | "红先负" | "紅先負" => Self::SecondWins,
            "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "和棋" | "和局" | "红先和" | "紅先和" => Self::Draw,
            "*" => Self::Open,
            _ => return None,
        })
    }
}

impl Game {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
            .filter(|value| !value.is_empty())
    }

    pub fn check_text(&self) -> Result<(), RuleError> {
        self.fault.as_ref().map_or(Ok(()), |fault| Err(invalid(format!("after move {}: {fault}", self.moves.len()))))
    }

    /// `1-0` is a win for the first of `seats` and for every second one after it.
    pub fn stated(&self, seats: &[Seat]) -> Option<Stated> {
        let tagged = self.tag("Result").and_then(|value| Score::parse(&crate::rules::text::narrowed(value)));
        let winners = match self.result.filter(|score| *score != Score::Open).or(tagged)? {
            Score::FirstWins => seats.iter().step_by(2).copied().collect(),
            Score::SecondWins => seats.iter().skip(1).step_by(2).copied().collect(),
            Score::Draw => Vec::new(),
            Score::Open => return None,
        };
        Some(Stated { winners, reason: None }.because(self.tag("Termination").unwrap_or_default()))
    }
}

/// Finds the games in `text`. `is_move` tells a word shaped like a move from the prose round a game.
pub fn games(text: &str, is_move: fn(&str) -> bool) -> impl Iterator<Item = Game> {
    let (mut lines, mut next_tags, mut line) = (text.lines(), Some(Tags::new()), None);
    // Each is some tags and the text after them.
    let sections = std::iter::from_fn(move || {
        let (mut tags, mut body) = (next_tags.take()?, String::new());
        while let Some(rest) = line.take().or_else(|| lines.next()) {
            let Some((name, value, after)) = leading_tag(rest) else {
                body.extend([rest, "\n"]);
                continue;
            };
            line = Some(after);
            // Tags always start a game, so an unclosed comment cannot swallow the next one.
            if tags.contains_key(&name) || movetext::holds_a_game(&body, is_move) {
                next_tags = Some(Tags::from([(name, value)]));
                break;
            }
            body.clear();
            if tags.len() <= MAX_TAGS {
                tags.insert(name, value);
            }
        }
        Some((tags, body))
    });
    let checked = |game: Game| match game.tags.len() {
        ..=MAX_TAGS => game,
        _ => Game { fault: Some(format!("a game has at most {MAX_TAGS} tags")), ..game },
    };
    sections.flat_map(move |(tags, body)| movetext::games(tags, &body, is_move)).map(checked)
}

/// Splits `[Name "value"]` off the start of a line. The value is kept exactly as written.
fn leading_tag(line: &str) -> Option<(String, String, &str)> {
    let inside = line.trim_start().strip_prefix(|c| narrow(c) == '[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !(narrow(c).is_ascii_alphanumeric() || c == '_'))?);
    let mut symbols = rest.trim_start().chars();
    let quote = match symbols.next().filter(|_| !name.is_empty())? {
        '“' => '”',
        quote @ ('"' | '＂') => quote,
        _ => return None,
    };
    let (name, mut value) = (crate::rules::text::narrowed(name), String::new());
    while let Some(symbol) = symbols.next() {
        if symbol == '\\' && symbols.as_str().starts_with(['"', '\\']) {
            value.extend(symbols.next());
        } else if let Some(rest) =
            (symbol == quote).then(|| symbols.as_str().trim_start().strip_prefix(|c| narrow(c) == ']')).flatten()
        {
            return Some((name, value, rest));
        } else {
            value.push(symbol);
        }
    }
    Some((name, value.trim_end_matches([']', quote]).into(), ""))
}
