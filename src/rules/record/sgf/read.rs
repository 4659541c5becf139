//! Reading an SGF game: first what it says of itself, and then, once the board's size is known, its tree.

use compact_str::CompactString;
use indexmap::IndexMap;

use super::syntax::{Event, Events, find_game};
use super::{MARKS, OTHER_MARKS, OTHER_TAGS, TAG_NAMES, point};
use crate::rules::grid::{self, Cell, Grid, Stone};
use crate::rules::record::mark::Mark;
use crate::rules::record::result::reason_in;
use crate::rules::record::tags::MAX_TAGS;
use crate::rules::record::text::Dialect;
use crate::rules::record::{Cursor, Draft, Fault, Score, Side, Stated, Tags, Warning};
use crate::rules::referee::MAX_SETUP_MOVES;
use crate::rules::text::narrowed;
use crate::rules::{Excerpt, Place, Reason, RuleError, Seat};

const MARKUP: [&str; 9] = ["LB", "TR", "SQ", "CR", "MA", "SL", "AR", "LN", "DD"];

pub struct Game<'a> {
    events: Events<'a>,
    /// The first filled value of each property along the main line.
    properties: IndexMap<CompactString, String>,
    other_tags: Tags,
    outside: [&'a str; 2],
}

pub fn games(text: &str) -> impl Iterator<Item = Game<'_>> {
    let (mut before, mut rest) = find_game(text).map_or(("", ""), |start| text.split_at(start));
    std::iter::from_fn(move || {
        let events = Some(Events::new(rest)).filter(|_| !rest.is_empty())?;
        let mut game = Game { events, properties: IndexMap::new(), other_tags: Tags::new(), outside: [before, ""] };
        let after = game.survey();
        (before, (game.outside[1], rest)) = ("", after.split_at(find_game(after).unwrap_or(after.len())));
        Some(game)
    })
}

impl<'a> Game<'a> {
    /// Returns the text after the game.
    fn survey(&mut self) -> &'a str {
        let mut events = self.events.clone();
        for event in events.by_ref().take_while(|event| !matches!(event, Event::Close)) {
            match event {
                Event::Property(name, value) if name == OTHER_TAGS && self.other_tags.len() < MAX_TAGS => {
                    self.other_tags.extend(value.split_once(':').map(|(name, value)| (name.into(), value.into())));
                }
                Event::Property(name, value) if self.properties.len() < MAX_TAGS && self.get(&name).is_none() => {
                    self.properties.insert(name, value);
                }
                _ => {}
            }
        }
        events.by_ref().for_each(drop);
        events.rest
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.properties.get(name).map(|value| narrowed(value.trim())).filter(|value| !value.is_empty())
    }

    pub fn size(&self) -> Result<Option<usize>, RuleError> {
        let read = |text: String| {
            let (columns, rows) = text.split_once(':').unwrap_or((&text, &text));
            let size = columns.parse().ok().filter(|size| columns == rows && (1..=grid::MAX_SIZE).contains(size));
            let fault = || Fault::BadBoardSize { text: Excerpt::of(&text), limit: grid::MAX_SIZE };
            size.ok_or_else(|| RuleError::from(fault()).at(Place::Property { property: "SZ" }))
        };
        self.get("SZ").map(read).transpose()
    }

    /// Its position is the rows and the side to move, unless the game starts with Black on an empty board.
    pub fn draft(&self, size: usize, dialect: &Dialect, has_passes: bool) -> Result<Draft, RuleError> {
        let mut reader = Reader { draft: Draft::default(), start: Grid::new(size), at: Path::default(), has_passes };
        reader.draft.skip(self.outside[0]);
        reader.read_tree(self.events.clone())?;
        let Reader { mut draft, start, .. } = reader;
        let turn = match draft.steps(0).first().and_then(|step| step.seat) {
            Some(Seat::White) => Stone::White,
            Some(_) => Stone::Black,
            None => self.get("PL").map_or(Ok(Stone::Black), |letter| Stone::from_letter(&letter))?,
        };
        let is_usual = start.stone_count() == 0 && turn == Stone::Black;
        draft.setup.position = (!is_usual).then(|| format!("{} {}", start.rows(), turn.letter()));
        let named =
            TAG_NAMES.iter().filter_map(|(name, tag)| Some((tag.to_string(), self.properties.get(*name)?.clone())));
        draft.tags = named.chain(self.other_tags.clone()).collect();
        self.read_result(dialect, &mut draft);
        draft.skip(self.outside[1]);
        Ok(draft)
    }

    /// We write the reason in `GC`, the game's comment, and match programs write it in `TE`.
    fn read_result(&self, dialect: &Dialect, draft: &mut Draft) {
        let ours = self.get("GC").and_then(|comment| comment.parse::<Reason>().ok());
        if let Some(comment) = self.properties.get("GC").filter(|_| ours.is_none()) {
            draft.comment(Cursor::START, comment);
        }
        self.get("RE").into_iter().for_each(|result| draft.state_result(dialect, &result));
        let reason = ours.or_else(|| reason_in(&self.get("TE")?));
        draft.results.iter_mut().for_each(|stated| stated.reason = stated.reason.or(reason));
    }
}

struct Reader {
    draft: Draft,
    start: Grid,
    at: Path,
    /// Whether a pass is a move like any other.
    has_passes: bool,
}

/// How far one path through the tree has come.
#[derive(Clone, Default)]
struct Path {
    cursor: Cursor,
    /// Whether it has left the first branch of some fork.
    is_variation: bool,
    has_forked: bool,
    /// A pass or a resignation, which is no move unless play goes on after it.
    ending: Option<(Seat, &'static str)>,
}

/// A node's notes, held until it is known whether the node has a move.
#[derive(Default)]
struct Pending {
    comment: String,
    marks: Vec<Mark>,
    /// What a variation says before its first move.
    introduction: Option<String>,
}

impl Reader {
    fn read_tree(&mut self, mut events: Events) -> Result<(), RuleError> {
        let (mut forks, mut pending) = (Vec::<Path>::new(), Pending::default());
        for event in events.by_ref() {
            if !matches!(event, Event::Property(..)) {
                self.end_node(&mut pending);
            }
            match event {
                Event::Open if forks.len() > MAX_SETUP_MOVES => {
                    return Err(Fault::NestedTooDeep { limit: MAX_SETUP_MOVES }.into());
                }
                Event::Open => {
                    self.draft.comment(self.at.cursor, &pending.introduction.take().unwrap_or_default());
                    forks.push(Path { has_forked: true, ..self.at.clone() });
                    pending.introduction = self.at.has_forked.then(String::new);
                    self.at.is_variation |= std::mem::take(&mut self.at.has_forked);
                }
                Event::Close => {
                    self.draft.comment(self.at.cursor, &pending.introduction.take().unwrap_or_default());
                    self.end_path();
                    self.at = forks.pop().unwrap_or_default();
                }
                Event::Node => {}
                Event::Property(name, value) => self.read_property(&name, &value, &mut pending)?,
            }
        }
        if events.depth > 0 {
            self.draft.spoil(self.draft.end(), Fault::UnclosedGame);
        }
        Ok(())
    }

    fn end_node(&mut self, pending: &mut Pending) {
        let comment = std::mem::take(&mut pending.comment);
        match &mut pending.introduction {
            Some(introduction) => introduction.push_str(&comment),
            None => self.draft.comment(self.at.cursor, &comment),
        }
        pending.marks.drain(..).for_each(|mark| self.draft.mark(self.at.cursor, mark));
    }

    fn end_path(&mut self) {
        match self.at.ending.filter(|_| !self.at.has_forked) {
            Some((seat, "resign")) if !self.at.is_variation => {
                let side = if seat == Seat::Black { Side::First } else { Side::Second };
                self.draft.results.push(Stated { score: Score::Loss(side), reason: Some(Reason::Resignation) });
            }
            Some((_, text)) => self.draft.warn(Warning::MoveSkipped { text: Excerpt::of(text) }),
            None => {}
        }
    }

    fn read_property(&mut self, name: &str, value: &str, pending: &mut Pending) -> Result<(), RuleError> {
        let plain = || narrowed(value.trim()).to_lowercase();
        match name {
            "B" => self.play(Seat::Black, &plain(), pending),
            "W" => self.play(Seat::White, &plain(), pending),
            "AB" => self.set_up("AB", &plain(), Some(Stone::Black))?,
            "AW" => self.set_up("AW", &plain(), Some(Stone::White))?,
            "AE" => self.set_up("AE", &plain(), None)?,
            "C" | "N" => pending.comment.extend([value, "\n"]),
            OTHER_MARKS => pending.marks.extend(value.parse().map(Mark)),
            "SL" if value.parse::<u8>().is_ok() => {}
            _ if MARKUP.contains(&name) => self.draft.warn(Warning::MarkupSkipped { property: Excerpt::of(name) }),
            _ => {
                let is_named = |(_, property, emphasis): &&(Mark, &str, &str)| {
                    *property == name && (*emphasis == value || (value.is_empty() && *emphasis == "1"))
                };
                pending.marks.extend(MARKS.iter().find(is_named).map(|(mark, ..)| *mark));
            }
        }
        Ok(())
    }

    /// Two points may share a value, as Connect6's turns do.
    fn play(&mut self, seat: Seat, value: &str, pending: &mut Pending) {
        let size = self.start.size();
        let text = match value.split_at_checked(2) {
            _ if value == "resign" => return self.at.ending = Some((seat, "resign")),
            _ if matches!(value, "" | "pass") || (value == "tt" && size < 20) => {
                if !self.has_passes {
                    return self.at.ending = Some((seat, "pass"));
                }
                "pass".into()
            }
            Some((first, second)) if second.len() == 2 && value.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                point(first, size) + &point(second, size)
            }
            _ => itertools::join(grid::split_points(value).map(|text| point(text, size)), " "),
        };
        if self.at.is_variation && self.at.cursor == self.draft.end() {
            self.draft.warn(Warning::VariationAdrift { text: Excerpt::of(&text) });
            self.at.cursor = Cursor::LOST;
        }
        if let Some((_, ending)) = self.at.ending.take() {
            self.at.cursor = self.draft.play(self.at.cursor, ending, None);
        }
        self.at.cursor = self.draft.play(self.at.cursor, &text, Some(seat));
        pending.introduction.take().into_iter().for_each(|text| self.draft.introduce(self.at.cursor, &text));
    }

    /// A value is a point, or two corners of a rectangle.
    fn set_up(&mut self, property: &'static str, value: &str, stone: Option<Stone>) -> Result<(), RuleError> {
        let place = Place::Property { property };
        if value.is_empty() {
            return Ok(());
        } else if self.at.cursor != Cursor::START || self.at.is_variation {
            let fault = RuleError::from(Fault::SetupAfterMoves).at(place);
            if !self.at.is_variation {
                self.draft.spoil(self.at.cursor, fault);
            } else {
                self.draft.warn(Warning::VariationCut { fault });
            }
            self.at.cursor = Cursor::LOST;
            return Ok(());
        }
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let corner = |text| self.start.read_cell(&point(text, self.start.size())).map_err(|error| error.at(place));
        let (first, last) = (corner(first)?, corner(last)?);
        let between = |one: usize, other: usize| one.min(other)..=one.max(other);
        for (column, row) in
            itertools::iproduct!(between(first.column(), last.column()), between(first.row(), last.row()))
        {
            let cell = Cell::new(column, row);
            if !self.start.is_empty(cell) {
                self.start.remove(cell);
            }
            stone.into_iter().for_each(|stone| self.start.place(cell, stone));
        }
        Ok(())
    }
}
