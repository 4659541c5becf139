//! The text of the Chinese computer-games contests: `{[C6][Black][White][result][time][event];B(J,10);…}`.

use itertools::Itertools;

use super::text::Dialect;
use super::{Cursor, Draft, Fault, File};
use crate::rules::grid::Stone;
use crate::rules::text::narrow;
use crate::rules::{Excerpt, RuleError};

const HEADER: [&str; 5] = ["Black", "White", "Result", "Date", "Event"];

/// `code` names the game: `C5` or `C6`.
pub fn games<'a>(file: &'a File, code: &'a str) -> impl Iterator<Item = Result<Draft, RuleError>> + 'a {
    let text: String = file.text.chars().filter(|c| *c != '\n').map(narrow).collect();
    let opens_game = |start: &usize| code_of(&text[start + 1..]).is_some();
    let starts = text.match_indices('{').map(|(brace, _)| brace).filter(opens_game).chain([text.len()]).collect_vec();
    starts.into_iter().tuple_windows().enumerate().map(move |(index, (start, end))| {
        let game = &text[start + 1..end];
        if let Some(other) = code_of(game).filter(|other| !other.eq_ignore_ascii_case(code)) {
            return Err(Fault::AnotherGame { text: Excerpt::of(other), game: file.spec.id }.into());
        }
        let mut draft = Draft::default();
        draft.skip(if index == 0 { &text[..start] } else { "" });
        let body = read_header(game, file.spec.dialect, &mut draft);
        read_stones(body, &mut draft);
        Ok(draft)
    })
}

fn code_of(game: &str) -> Option<&str> {
    let code = game.trim_start().strip_prefix('[')?.get(..3)?.strip_suffix(']')?;
    ["C5", "C6"].iter().any(|known| known.eq_ignore_ascii_case(code)).then_some(code)
}

/// Returns what follows it.
fn read_header<'a>(mut rest: &'a str, dialect: &Dialect, draft: &mut Draft) -> &'a str {
    let fields = std::iter::from_fn(|| {
        let field;
        (field, rest) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        Some(field.trim())
    });
    for (index, field) in fields.skip(1).enumerate() {
        match HEADER.get(index) {
            Some(tag) => _ = draft.tags.insert(tag.to_string(), field.into()),
            None => draft.skip(field),
        }
    }
    if let Some(result) = draft.tags.get("Result").cloned() {
        draft.state_result(dialect, &result);
    }
    rest
}

fn read_stones(body: &str, draft: &mut Draft) {
    let (stones, after) = body.split_once('}').map_or((body, None), |(stones, after)| (stones, Some(after)));
    let mut cursor = Cursor::START;
    for mut entry in stones.split(';').map(str::trim) {
        while let Some((stone, point, rest)) = leading_stone(entry) {
            (cursor, entry) = (draft.play(cursor, &point, Some(stone.seat())), rest);
        }
        if entry.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("MARK[")) && entry.ends_with(']') {
            draft.comment(cursor, entry);
        } else if !entry.is_empty() {
            cursor = draft.spoil(cursor, Fault::BadMoveEntry { text: Excerpt::of(entry), example: "B(J,10)" });
        }
    }
    match after {
        Some(text) => draft.skip(text),
        None => _ = draft.spoil(cursor, Fault::UnclosedGame),
    }
}

fn leading_stone(entry: &str) -> Option<(Stone, String, &str)> {
    let (colour, inside) = entry.split_once('(')?;
    let (point, rest) = inside.split_once(')')?;
    Some((Stone::from_letter(colour.trim()).ok()?, point.replace([',', ' '], ""), rest.trim_start_matches([' ', ','])))
}
