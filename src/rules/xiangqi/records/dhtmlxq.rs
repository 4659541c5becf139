//! DhtmlXQ, the UBB form that Chinese sites and forums use.

use std::collections::HashMap;

use compact_str::CompactString;
use indexmap::IndexMap;
use itertools::Itertools;

use super::{DIALECT, Damage, SPEC, Square, listed_position, play, start_from};
use crate::rules::record::{Cursor, Draft, Entries, Fault, File, Record, Warning};
use crate::rules::text::{narrow, narrowed};
use crate::rules::{Excerpt, RuleError};

const LONGEST_NAME: usize = 40;
const MAIN_LINE: &str = "movelist";
const TAG_NAMES: [(&str, &str); 17] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("group", "Group"),
    ("table", "Table"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedRating"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackRating"),
    ("result", "Result"),
    ("open", "Opening"),
    ("remark", "Annotator"),
    ("author", "Author"),
];

#[derive(Clone, PartialEq)]
enum Bracket {
    /// `[DhtmlXQ]`
    Game,
    /// `[DhtmlXQ_name]`
    Field(CompactString),
    /// Closing tags are often misspelt, so any one closes any field.
    End,
    FileEnd,
}

/// A bracket, and the text from it to the next.
type Piece<'a> = (Bracket, &'a str);

fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    let brackets = text.match_indices(['[', '［']).filter_map(|(start, opening)| {
        let inside = &text[start + opening.len()..];
        let (length, closing) = inside.char_indices().take(LONGEST_NAME).find(|(_, c)| narrow(*c) == ']')?;
        let bracket = bracket_named(&narrowed(&inside[..length]).to_ascii_lowercase())?;
        Some((bracket, start, start + opening.len() + length + closing.len_utf8()))
    });
    let brackets = [(Bracket::End, 0, 0)].into_iter().chain(brackets).chain([(Bracket::FileEnd, text.len(), 0)]);
    let pieces = brackets.tuple_windows().map(|((bracket, _, start), (_, end, _))| (bracket, &text[start..end]));
    pieces.chain([(Bracket::FileEnd, "")])
}

fn bracket_named(name: &str) -> Option<Bracket> {
    let (is_end, name) = name.strip_prefix('/').map_or((false, name), |name| (true, name));
    let field = match name.strip_prefix("dhtmlxq_") {
        _ if matches!(name, "dhtmlxq" | "dhtmlxqiframe" | "dhtmlxqhtml") => None,
        Some(field) if field.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => Some(field.into()),
        // Web pages put their branches inside the movelist, as `[0_5_1]`.
        _ => Some(compact_str::format_compact!("move_{}", numbers::<3>(name).map(|_| name)?)),
    };
    Some(match field {
        _ if is_end => Bracket::End,
        Some(field) if field == "move_0_1_0" => Bracket::Field(MAIN_LINE.into()),
        Some(field) => Bracket::Field(field),
        None => Bracket::Game,
    })
}

fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: [_; N] = text.split('_').map(str::parse).collect_array()?;
    numbers.into_iter().flatten().collect_array()
}

#[derive(Default)]
struct Game<'a> {
    /// Those that are filled.
    fields: IndexMap<CompactString, &'a str>,
    has_play: bool,
    is_bracketed: bool,
    draft: Draft,
}

pub fn read(file: &File, entries: &mut Entries) {
    let kinds = || pieces(file.text).skip(1).map(|(bracket, _)| bracket);
    let is_field = |bracket: Bracket| matches!(bracket, Bracket::Field(_));
    // A field inside our own PGN is only somebody's name or comment.
    if file.text.starts_with("[Game \"")
        || !kinds().any(is_field)
        || !kinds().any(|it| matches!(it, Bracket::Game | Bracket::End))
    {
        return;
    }
    let mut pieces = pieces(file.text).tuple_windows().peekable();
    entries.take_from(std::iter::from_fn(|| {
        let mut game = pieces.peek().map(|_| Game::default())?;
        while let Some((piece, (next, _))) = pieces.next_if(|(piece, _)| !game.is_ended_by(piece)) {
            game.add(piece, &next);
        }
        Some(game.replay())
    }));
}

impl<'a> Game<'a> {
    /// Web pages keep the moves in a script outside the game's brackets, and an empty field inside them.
    fn is_ended_by(&self, (bracket, text): &Piece) -> bool {
        match bracket {
            Bracket::Game => {
                let is_move_or_note = |name: &CompactString| name.starts_with("move") || name.starts_with("comment");
                self.is_bracketed || !self.fields.keys().all(is_move_or_note)
            }
            Bracket::Field(name) if self.has_play && [MAIN_LINE, "binit", "title"].contains(&name.as_str()) => {
                self.fields.contains_key(name) && !text.trim().is_empty()
            }
            _ => false,
        }
    }

    fn add(&mut self, (bracket, text): Piece<'a>, next: &Bracket) {
        let Bracket::Field(name) = bracket else {
            self.is_bracketed |= bracket == Bracket::Game;
            return self.draft.skip(text);
        };
        let cut_at_any_end = || text.split_once("[/").map(|(value, _)| value);
        let value = if *next == Bracket::End { Some(text) } else { cut_at_any_end() };
        if name == MAIN_LINE && value.is_none() && (*next == Bracket::FileEnd || !text.trim().is_empty()) {
            self.draft.spoil(Cursor::START, Fault::MissingRecordField { field: MAIN_LINE });
        }
        self.has_play |= name.starts_with("move") || name == "binit" || name == "fen";
        let value = value.unwrap_or(text).trim();
        self.fields.extend((!value.is_empty()).then_some((name, value)));
    }

    fn replay(mut self) -> Result<Record, RuleError> {
        if !self.has_play {
            return Err(Fault::MissingRecordField { field: MAIN_LINE }.into());
        }
        let branches = self.play_branches();
        self.add_comments(&branches);
        let Self { fields, mut draft, .. } = self;
        for (name, tag) in TAG_NAMES {
            draft.add_tag(tag, &narrowed(fields.get(name).unwrap_or(&"")));
        }
        fields.get("result").into_iter().for_each(|result| draft.state_result(&DIALECT, result));
        match (fields.get("fen"), fields.get("binit").map(|value| digits(value))) {
            (Some(fen), _) => draft.setup.position = Some(narrowed(fen)),
            (_, Some(points)) if points.len() == 64 && points.iter().all(u8::is_ascii_digit) => {
                start_from(listed_position(&points.chunks(2).map(square).collect_vec())?, &mut draft);
            }
            (_, Some(_)) => return Err(RuleError::record(Damage::BadBinit)),
            (None, None) => {}
        }
        draft.replay(&SPEC, &())
    }

    /// `move_P_N_B` is branch B, which leaves branch P at ply N. The main line is branch 0.
    fn play_branches(&mut self) -> HashMap<usize, Branch> {
        let variations =
            self.fields.iter().filter_map(|(name, moves)| Some((numbers(name.strip_prefix("move_")?)?, *moves)));
        let main_line = ([0, 1, 0], self.fields.get(MAIN_LINE).copied().unwrap_or_default());
        let mut branches = HashMap::<usize, Branch>::new();
        for ([parent, ply, number], moves) in
            [main_line].into_iter().chain(variations.sorted_by_key(|([_, _, number], _)| *number))
        {
            let before = ply.checked_sub(1);
            let start = match branches.get(&parent) {
                None if branches.is_empty() => Some(Cursor::START),
                parent => parent.zip(before).and_then(|(parent, before)| parent.after(before)),
            };
            let Some((mut cursor, ply)) = start.zip(before) else {
                self.draft.warn(Warning::VariationAdrift { text: Excerpt::of(moves) });
                continue;
            };
            let mut places = vec![cursor];
            for digits in digits(moves).chunks(4) {
                let (from, to) = digits.split_at(digits.len().min(2));
                cursor = play(&mut self.draft, cursor, square(from), square(to));
                places.extend((cursor != Cursor::LOST).then_some(cursor));
            }
            branches.entry(number).or_insert(Branch { ply, places });
        }
        branches
    }

    /// `commentN` is on ply N of the main line, and `commentB_N` on that of branch B. `||` breaks a line.
    fn add_comments(&mut self, branches: &HashMap<usize, Branch>) {
        for (name, text) in &self.fields {
            let Some(name) = name.strip_prefix("comment") else { continue };
            let place = numbers(name).or_else(|| Some([0, name.parse().ok()?]));
            match place.and_then(|[branch, ply]| branches.get(&branch)?.after(ply)) {
                Some(cursor) => self.draft.comment(cursor, &text.replace("||", "\n")),
                None => self.draft.warn(Warning::CommentAdrift { text: Excerpt::of(text) }),
            }
        }
    }
}

struct Branch {
    /// The moves that come before it.
    ply: usize,
    /// Before each of its moves, and after the last.
    places: Vec<Cursor>,
}

impl Branch {
    fn after(&self, ply: usize) -> Option<Cursor> {
        self.places.get(ply.checked_sub(self.ply)?).copied()
    }
}

fn digits(value: &str) -> Vec<u8> {
    narrowed(value).bytes().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

fn square(digits: &[u8]) -> Option<Square> {
    match digits {
        [x @ b'0'..=b'9', y @ b'0'..=b'9'] => Square::new((x - b'0') as i8, (b'9' - y) as i8),
        _ => None,
    }
}
