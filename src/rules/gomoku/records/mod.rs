//! Gomoku's record formats.

mod plain;
mod psq;
mod rif;

use itertools::Itertools;

use super::{Gomoku, PASS, RENJU_SIZE, SIZE, SPEC};
use crate::rules::grid::{records as stones, split_points};
use crate::rules::record::text::{self, Dialect, Kind};
use crate::rules::record::{
    Draft, Entries, File, ReadFormat, Reading, Record, Sheet, Style, Warning, WriteFormat, Written, contest, json, sgf,
};
use crate::rules::text::narrowed;
use crate::rules::{Excerpt, Game, Outcome, Point, Referee, RuleError, Seat};

const USUAL_SIZE: usize = 15;

pub const READS: &[ReadFormat] = &[
    json::READ,
    ReadFormat::text("sgf", |file, entries| entries.take_from(sgf::games(file.text).map(|game| read_sgf(file, &game)))),
    ReadFormat::text("rif", rif::read),
    ReadFormat::text("psq", psq::read),
    ReadFormat::text("contest", |file, entries| {
        entries.take_from(contest::games(file, "C5").map(|draft| replay(draft?, file.hints.variant, None)));
    }),
    ReadFormat::text("text", read_text),
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "sgf", extension: "sgf", media_type: sgf::MEDIA_TYPE, write: write_sgf }, json::WRITE];

/// After a swap opening PlayOK writes the colour that was chosen, and `--` for the turn that it leaves empty.
pub static DIALECT: Dialect = Dialect::new(
    stones::SIDES,
    &[stones::PATTERNS, &[(Kind::Move, r"pass\b"), (Kind::Choice, r"--(?: |(?m:$))|(?:black|white|swap)\b")]],
    stones::spell,
);

/// In tournaments Black may play a forbidden point, and loses by it.
struct Fouls;

impl Reading for Fouls {
    fn foul(&self, referee: &Referee, text: &str) -> Option<Outcome> {
        let situation = referee.situation(Seat::Black);
        let game = situation.get::<Gomoku>()?;
        let cell = game
            .grid
            .read_cell(text)
            .ok()
            .filter(|cell| game.grid.is_empty(*cell) && game.board_outcome().is_none())?;
        Some(Outcome::win(Seat::White, game.foul(cell)?))
    }
}

fn replay(mut draft: Draft, variant: Option<&str>, size: Option<usize>) -> Result<Record, RuleError> {
    draft.setup.variant = variant.map(String::from);
    draft.setup.options.extend(size.map(|size| (SIZE.id.into(), size.into())));
    if variant == Some("renju") && draft.has_move("pass") {
        draft.setup.options.insert(PASS.id.into(), true.into());
    }
    draft.replay(&SPEC, &Fouls)
}

/// The variant that a rule's name, a league's name or a Gomocup rule number stands for.
fn variant_named(name: &str) -> Option<&'static str> {
    const RENJU: [&str; 7] = ["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"];
    const RENJU_IN_CHINESE: [&str; 7] = ["连珠", "連珠", "有禁", "禁手", "山口", "索索夫", "塔拉"];
    let name = narrowed(name.trim()).to_lowercase();
    let says = |word: &str| name.split(|c: char| !c.is_ascii_alphabetic()).any(|part| part == word);
    // 五子连珠 is only the game's everyday name.
    let has = |word: &str| name.replace("五子连珠", "").contains(word);
    match name.as_str() {
        "0" => Some("freestyle"),
        "1" => Some("standard"),
        "2" | "4" => Some("renju"),
        "8" => Some("caro"),
        "9" => Some("caro_exact"),
        _ if says("caro") => Some(if has("exact") { "caro_exact" } else { "caro" }),
        _ if has("无禁") || has("無禁") => Some("freestyle"),
        _ if RENJU.into_iter().any(says) || RENJU_IN_CHINESE.into_iter().any(has) => Some("renju"),
        _ if says("freestyle") || has("free-style") || has("free style") => Some("freestyle"),
        _ => (says("standard") || has("标准") || has("exactly five")).then_some("standard"),
    }
}

/// The rule that a game names, or else the sender's, or else Renju if one of its `titles` says so.
fn variant<'a>(
    rule: Option<&str>,
    file: &File,
    titles: impl IntoIterator<Item = &'a str>,
    size: Option<usize>,
    draft: &mut Draft,
) -> Option<&'static str> {
    let is_generic = |rule: &str| ["gomoku", "五子棋", "normal"].contains(&&*rule.to_lowercase());
    if let Some(rule) = rule.filter(|rule| variant_named(rule).is_none() && !is_generic(rule)) {
        draft.warn(Warning::RuleNotRead { text: Excerpt::of(rule) });
    }
    let is_renju = |title: &str| {
        title.contains(char::is_alphabetic)
            && variant_named(title) == Some("renju")
            && !title.to_lowercase().contains("gomoku")
    };
    let hinted = || (size.is_none_or(|size| size == RENJU_SIZE) && titles.into_iter().any(is_renju)).then_some("renju");
    rule.and_then(variant_named).or(file.hints.variant).or_else(hinted)
}

/// Some programs mark the end of a game with a pass, where none could be played.
fn read_sgf(file: &File, game: &sgf::Game) -> Result<Record, RuleError> {
    let is_renju = game.get("RU").as_deref().and_then(variant_named).or(file.hints.variant) == Some("renju");
    let with_passes = is_renju.then(|| read_sgf_with(file, game, true).ok()).flatten();
    with_passes.map_or_else(|| read_sgf_with(file, game, false), Ok)
}

fn read_sgf_with(file: &File, game: &sgf::Game, has_passes: bool) -> Result<Record, RuleError> {
    let size = game.size()?.unwrap_or(USUAL_SIZE);
    let mut draft = game.draft(size, &DIALECT, has_passes)?;
    // Only Renju openings offer fifth moves.
    let titles = [game.get("5A").map(|_| "renju".into()), game.get("GN"), game.get("EV")];
    let titles = titles.iter().flatten().map(String::as_str);
    let variant = variant(game.get("RU").as_deref(), file, titles, Some(size), &mut draft);
    replay(draft, variant, Some(size))
}

fn write_sgf(sheet: &Sheet, style: &Style) -> String {
    let (mut main_line, header) = (sheet.written(None), format!("GM[4]RU[{}]", sheet.referee.config().variant));
    let comment = plain::account_of_opening(sheet.referee).map(|account| format!("{account}\n{}", main_line.comment));
    if let (Some(comment), Some(start)) = (&comment, sheet.referee.rewound(0).situation(Seat::Black).get::<Gomoku>()) {
        main_line = Written { comment: comment.trim_end(), ..plain::stones_alone(main_line, start.turn) };
    }
    sgf::write(sheet, style, &header, &main_line)
}

/// Position strings (`h8i9j10`), lists, and PlayOK's records.
fn read_text(file: &File, entries: &mut Entries) {
    let read_game = |text::Game { mut draft, heading, is_swapped }| {
        let size = stones::size(&draft)?;
        let tags = |names: &[&str]| names.iter().filter_map(|name| draft.tag(name).map(String::from)).collect_vec();
        let (rules, titles) = (tags(&["Variant", "Rule", "Rules"]), tags(&["Game", "GameType", "Title", "Event"]));
        let titles = titles.iter().chain([&heading]).map(String::as_str);
        let variant = variant(rules.first().map(String::as_str), file, titles, size, &mut draft);
        let is_playok = draft.tag("GameType").is_some()
            || draft.tag("Site").is_some_and(|site| site.eq_ignore_ascii_case("PlayOK"));
        if is_swapped && is_playok {
            swap_colours(&mut draft);
        }
        replay(draft, variant, size)
    };
    // A file of whole games run together holds one a line.
    let lines = || file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_whole_game = |line: &str| {
        !line.contains([' ', ','])
            && split_points(line).all(|it| Point::parse(it).is_some())
            && split_points(line).nth(2).is_some()
    };
    if lines().all(is_whole_game) && !lines().flat_map(split_points).all_unique() {
        text::read(&lines().map(|line| format!("1. {line} *\n")).join(""), &DIALECT, entries, read_game);
    } else {
        text::read(file.text, &DIALECT, entries, read_game);
    }
}

/// PlayOK's tags and score name the seats, and the first seat is `Black` whichever colour it ends up with.
fn swap_colours(draft: &mut Draft) {
    let swapped = |name: &str| match (name.strip_prefix("Black"), name.strip_prefix("White")) {
        (Some(rest), _) => format!("White{rest}"),
        (_, Some(rest)) => format!("Black{rest}"),
        _ => name.into(),
    };
    draft.tags = draft.tags.drain(..).map(|(name, value)| (swapped(&name), value)).collect();
    draft.results.iter_mut().for_each(|stated| *stated = stated.swapped());
    draft.warn(Warning::ColoursSwapped);
}
