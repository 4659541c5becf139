//! SGF for the games of stones.

use std::fmt::Write;

use compact_str::CompactString;

use super::{Sheet, Stated, Tags, invalid};
use crate::rules::grid::{self, Cell, Grid, Stone};
use crate::rules::text::{narrow, narrowed};
use crate::rules::{Place, Point, Reason, RuleError, Seat, excerpt};

pub const MEDIA_TYPE: &str = "application/x-go-sgf; charset=utf-8";
const MAX_NESTING: usize = 1_000;
/// Room for much markup on each move of a full board.
const MAX_VALUES: usize = 50_000;

const TAG_NAMES: [(&str, &str); 10] = [
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackRank"),
    ("WR", "WhiteRank"),
    ("EV", "Event"),
    ("GN", "Title"),
    ("DT", "Date"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("RE", "Result"),
];

/// The properties along a game's first branch, one entry for each value.
#[derive(Debug, Default)]
pub struct Game(Vec<(CompactString, String)>);

pub fn games(mut rest: &str) -> impl Iterator<Item = Result<Game, RuleError>> {
    std::iter::from_fn(move || {
        let (start, _) = rest.char_indices().find(|(index, _)| first_property(&rest[*index..]).is_some())?;
        rest = &rest[start..];
        Some(read_tree(&mut rest))
    })
}

/// The first two characters after `(;`, if `text` opens a tree.
fn first_property(text: &str) -> Option<String> {
    let mut symbols = text.strip_prefix(|c| narrow(c) == '(')?.chars().map(narrow).filter(|c| !c.is_whitespace());
    (symbols.next()? == ';').then(|| symbols.take(2).collect::<String>().to_ascii_uppercase())
}

/// Consumes one tree from the start of `rest`.
fn read_tree(rest: &mut &str) -> Result<Game, RuleError> {
    let mut game = Game::default();
    let (mut depth, mut on_main_line) = (0, true);
    let (mut name, mut name_is_used) = (CompactString::default(), false);
    // A root's property shows that the next game has begun, however this one was left.
    while depth == 0 || !matches!(first_property(rest).as_deref(), Some("GM" | "FF")) {
        let mut symbols = rest.chars();
        let Some(symbol) = symbols.next() else { break };
        match narrow(symbol) {
            '(' => depth += 1,
            ')' => (depth, on_main_line) = (depth - 1, false),
            ';' => name.clear(),
            '[' => {
                let value = read_value(&mut symbols, if symbol == '[' { ']' } else { '］' });
                name_is_used = true;
                game.0.extend((on_main_line && game.0.len() <= MAX_VALUES).then(|| (name.clone(), value)));
            }
            letter if letter.is_ascii_alphanumeric() && (name_is_used || name.len() < 16) => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                name.push(letter.to_ascii_uppercase());
            }
            _ => {}
        }
        *rest = symbols.as_str();
        if depth == 0 && game.0.len() > MAX_VALUES {
            return Err(invalid(format!("a main line holds at most {MAX_VALUES} property values")));
        } else if depth == 0 {
            return Ok(game);
        } else if depth > MAX_NESTING {
            *rest = "";
            return Err(invalid(format!("variations nest more than {MAX_NESTING} deep")));
        }
    }
    Err(invalid(format!("the game breaks off after move {} with no closing bracket", game.moves().count())))
}

fn read_value(symbols: &mut std::str::Chars, end: char) -> String {
    let mut value = String::new();
    while let Some(symbol) = symbols.next().filter(|symbol| *symbol != end) {
        value.extend(if symbol == '\\' { symbols.next() } else { Some(symbol) });
    }
    value
}

impl Game {
    fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = String> + 'a {
        self.0.iter().filter(move |(property, _)| property == name).map(|(_, value)| narrowed(value.trim()))
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.values(name).find(|value| !value.is_empty())
    }

    pub fn size(&self) -> Result<Option<usize>, RuleError> {
        let read = |text: String| {
            let (columns, rows) = text.split_once(':').unwrap_or((&text, &text));
            let size = columns.parse().ok().filter(|size| columns == rows && (1..=grid::MAX_SIZE).contains(size));
            size.ok_or_else(|| {
                invalid(format!("SZ is {}, but a board is square and at most {} wide", excerpt(&text), grid::MAX_SIZE))
            })
        };
        self.get("SZ").map(read).transpose()
    }

    /// Each move's colour and text. Passes and a resignation at the very end are left out.
    pub fn moves(&self) -> impl Iterator<Item = (Seat, String)> {
        let colour = |name: &str| {
            [("B", Seat::Black), ("W", Seat::White)].into_iter().find(|colour| colour.0 == name).map(|colour| colour.1)
        };
        let mut moves: Vec<_> = self
            .0
            .iter()
            .filter_map(|(name, value)| Some((colour(name)?, narrowed(value.trim()).to_lowercase())))
            .collect();
        while moves.pop_if(|(_, text)| matches!(text.as_str(), "" | "pass" | "resign")).is_some() {}
        moves.into_iter()
    }

    /// The rows and the side to move, unless the game starts with Black on an empty board.
    pub fn start(&self, size: usize) -> Result<Option<String>, RuleError> {
        let mut grid = Grid::new(size);
        for (name, stone) in [("AB", Stone::Black), ("AW", Stone::White)] {
            for value in self.values(name) {
                let (first, last) = value.split_once(':').unwrap_or((&value, &value));
                let corner = |text| {
                    grid.read_cell(&point(text, size)).map_err(|error| error.at(Place::Property { property: name }))
                };
                let (first, last) = (corner(first)?, corner(last)?);
                for (column, row) in itertools::iproduct!(first.column()..=last.column(), last.row()..=first.row()) {
                    grid.check_empty(Cell::new(column, row))
                        .map_err(|error| error.at(Place::Property { property: name }))?;
                    grid.place(Cell::new(column, row), stone);
                }
            }
        }
        let first_mover = self.moves().next().map(|(seat, _)| seat.name()[..1].into());
        let turn =
            first_mover.or_else(|| self.get("PL")).map_or(Ok(Stone::Black), |letter| Stone::from_letter(&letter))?;
        Ok((grid.stone_count() > 0 || turn == Stone::White).then(|| format!("{} {}", grid.rows(), turn.letter())))
    }

    pub fn stated(&self) -> Option<Stated> {
        let result = self.get("RE")?.to_lowercase();
        let stated = match result.split_once('+') {
            Some((winner, remark)) => Stated::win(Stone::from_letter(winner.get(..1)?).ok()?.seat()).because(remark),
            None => matches!(result.as_str(), "0" | "draw" | "jigo").then(Stated::draw)?,
        };
        Some(stated.because(&self.get("TE").or_else(|| self.get("GC")).unwrap_or_default()))
    }

    pub fn tags(&self) -> Tags {
        let value = |name: &str| self.0.iter().find(|(property, _)| property == name).map(|(_, value)| value.clone());
        TAG_NAMES.iter().filter_map(|(name, tag)| Some((tag.to_string(), value(name)?))).collect()
    }
}

/// Turns two letters, counted from the top left, into a point's name. Other text is left as it is.
pub fn point(text: &str, size: usize) -> String {
    match text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] if usize::from(row - b'a') < size => {
            Point::new(column - b'a', size as u8 - (row - b'a')).to_string()
        }
        _ => text.into(),
    }
}

/// `header` holds the properties that name the game and its rules.
pub fn write(sheet: &Sheet, header: &str) -> String {
    let size = sheet.referee.config().geometry().width + 1;
    let letters = |point: Point| format!("[{}{}]", point.letter(), char::from(b'a' + size - point.row));
    let colour = |seat: Seat| if seat == Seat::Black { 'B' } else { 'W' };
    let mut text = format!("(;FF[4]CA[UTF-8]{header}SZ[{size}]");
    for (name, value) in TAG_NAMES.iter().filter_map(|(name, tag)| Some((name, sheet.tags.get(*tag)?))) {
        _ = write!(text, "{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " "));
    }
    if let Some(result) = sheet.result {
        let how = match result.reason {
            Reason::Resignation => "R",
            Reason::Timeout => "T",
            Reason::Abandonment => "F",
            _ => "",
        };
        let no_winner = if result.reason == Reason::Aborted { "Void" } else { "0" };
        let score = result.winners.first().map_or(no_winner.into(), |winner| format!("{}+{how}", colour(*winner)));
        _ = write!(text, "RE[{score}]GC[{}]", result.reason);
    }
    let start = sheet.referee.rewound(0);
    let board = start.scene(sheet.viewer).board;
    for seat in grid::SEATS {
        let stones: String =
            board.iter().filter(|(_, piece)| piece.seat == *seat).map(|(point, _)| letters(point)).collect();
        if !stones.is_empty() {
            _ = write!(text, "A{}{stones}", colour(*seat));
        }
    }
    _ = write!(text, "PL[{}]", colour(start.mover()));
    for (index, (seat, name)) in sheet.referee.score_sheet(None).into_iter().enumerate() {
        let line_break = if index % 10 == 0 { "\n" } else { "" };
        _ = write!(text, "{line_break};{}{}", colour(seat), Point::parse(&name).map(letters).unwrap_or_default());
    }
    text + ")\n"
}
