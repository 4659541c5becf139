//! Xiangqi as text, in any of its notations: PGN, WXF files, bare FENs and pasted lists.

use super::dialect::{DIALECT, WXF_DIALECT};
use super::{SPEC, san};
use crate::rules::record::text::{self, Game};
use crate::rules::record::{Draft, Entries, Fault, File, Record, Sheet, Style, find_tag};
use crate::rules::text::narrow;
use crate::rules::xiangqi::handicap::OPTION as HANDICAP;
use crate::rules::{Excerpt, Notation, Place, RuleError};

pub fn read(file: &File, entries: &mut Entries) {
    text::read(file.text, &DIALECT, entries, |game| replay(game.draft));
}

pub fn read_wxf(file: &File, entries: &mut Entries) {
    let opens_moves = |line: &str| {
        let symbols = line.chars().map(narrow).filter(|c| !c.is_whitespace());
        symbols.map(|c| c.to_ascii_lowercase()).take(6).eq("start{".chars())
    };
    // In PGN, such a line can only be part of a comment.
    if !file.text.starts_with('[') && file.text.lines().any(opens_moves) {
        text::read(file.text, &WXF_DIALECT, entries, |Game { mut draft, .. }| {
            ["Red", "Black"].into_iter().for_each(|tag| split_player(&mut draft, tag));
            replay(draft)
        });
    }
}

/// A WXF file's player is `name ; rating ;;`.
fn split_player(draft: &mut Draft, tag: &str) {
    let Some(value) = draft.tags.get(tag).cloned() else { return };
    if let Some((name, rest)) = value.split_once(';') {
        draft.tags[tag] = name.trim().into();
        draft.add_tag(&format!("{tag}Rating"), rest.trim_matches([' ', ';']));
    }
}

/// A record keeps to one notation throughout. Where none reads it all, the one that reads furthest names the fault.
fn replay(mut draft: Draft) -> Result<Record, RuleError> {
    // Other programs put words of their own in this tag, and the FEN says the rest.
    let handicap = draft.tag("Handicap").map(serde_json::Value::from).filter(|name| HANDICAP.extra(name).is_some());
    draft.setup.options.extend(handicap.map(|name| (HANDICAP.id.into(), name)));
    if let Some(other) = draft.tag("Variant").filter(|name| is_another_game(name)) {
        return Err(Fault::AnotherGame { text: Excerpt::of(other), game: SPEC.id }.into());
    }
    let reach = |error: &RuleError| match error {
        RuleError::At { place: Place::Move { number }, .. } => *number,
        _ => 0,
    };
    [0, 1].into_iter().fold(draft.replay(&SPEC, &()), |best, first_rank| {
        best.or_else(|best| {
            let reading = draft.replay(&SPEC, &san::San { first_rank });
            reading.map_err(|error| if reach(&error) > reach(&best) { error } else { best })
        })
    })
}

pub fn write(sheet: &Sheet, style: &Style) -> String {
    let mut main_line = sheet.written(style.notation);
    let format = match style.notation {
        // The programs that read a legacy encoding take each move as eight bytes.
        Some(Notation::Chinese) if style.charset != encoding_rs::UTF_8 => {
            main_line.respell(&|text| text.chars().map(widen_digit).collect());
            "Chinese"
        }
        Some(Notation::Chinese) => "Chinese",
        Some(Notation::Wxf) => "WXF",
        Some(Notation::Iccs) | None => {
            // PGN's ICCS is upper case with a dash.
            main_line.respell(&|text| format!("{}-{}", &text[..2], &text[2..]).to_uppercase());
            "ICCS"
        }
    };
    let rules = [
        ("Game", Some("Chinese Chess".into())),
        ("Format", Some(format.into())),
        ("Variant", find_tag(&sheet.tags, "Variant").filter(|name| !is_another_game(name)).map(String::from)),
        ("Handicap", sheet.referee.config().options().get(HANDICAP.id).and_then(|it| it.as_str()).map(String::from)),
        ("FEN", sheet.fen()),
    ];
    text::write(sheet, &rules, &main_line)
}

fn is_another_game(variant: &str) -> bool {
    ["chess", "shogi", "janggi", "minixiangqi", "jieqi"].iter().any(|other| other.eq_ignore_ascii_case(variant))
}

fn widen_digit(symbol: char) -> char {
    symbol.to_digit(10).and_then(|digit| char::from_u32('０' as u32 + digit)).unwrap_or(symbol)
}
