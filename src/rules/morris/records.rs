//! Morris move lists: ours, Sanmill's and PlayOK's.

use serde_json::{Number, Value};

use super::{FLYING, FULL_BOARD, NO_MILL_LIMIT, Position, Rule, SPEC, board};
use crate::rules::record::text::{self, Dialect, Game, Kind, Pattern};
use crate::rules::record::{Entries, File, ReadFormat, Record, Sheet, Style, Warning, WriteFormat, find_tag, json};
use crate::rules::{Excerpt, RuleError, Seat};

pub const READS: &[ReadFormat] = &[json::READ, ReadFormat::text("text", read)];
pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "text", extension: "txt", media_type: "text/plain", write }, json::WRITE];

const OPTION_TAGS: [(&str, &str); 3] =
    [("Flying", FLYING.id), ("NoMillLimit", NO_MILL_LIMIT.id), ("FullBoard", FULL_BOARD.id)];

const SIDES: [(Seat, &str); 2] = [(Seat::White, "白|white"), (Seat::Black, "黑|black")];
const LETTERED: &[Pattern] = &[
    (Kind::Position, r"[wb.]{24} +[wb](?: +[0-9]+){3}|(?:[*o@x]{8}/){2}[*o@x]{8} +[wb] [a-z] [a-z](?: -?[0-9]+\b)+"),
    // Engines send a removal as a word of its own, and GoldToken writes `d6 -> d5, take f4`.
    (Kind::Move, r"(?:place to )?[a-g][1-7](?: ?(?:->|-|→) ?[a-g][1-7])?(?:,?[ \n]*(?:[x×]|take) ?[a-g][1-7])?\b"),
];
const NUMBERED: &[Pattern] = &[
    (Kind::NUMBER, r"[0-9]{1,3}\.+"),
    (Kind::Move, r"(?:2[0-4]|1[0-9]|[1-9])(?:-[0-9]{1,2})?(?:[ \n]*x[0-9]{1,2})?\b"),
];

pub static DIALECT: Dialect = Dialect::new(SIDES, &[LETTERED], spell);
/// Bare numbers are moves only in PlayOK's notation; elsewhere they are move numbers or prose.
static PLAYOK: Dialect = Dialect::new(SIDES, &[LETTERED, NUMBERED], spell);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("the FEN {text} is not in Sanmill's form")]
    NotSanmillFen { text: Excerpt },
}

fn read(file: &File, entries: &mut Entries) {
    let is_playok =
        file.text.to_ascii_lowercase().contains("[site \"playok\"]") || !text::has_moves(file.text, &DIALECT);
    text::read(file.text, if is_playok { &PLAYOK } else { &DIALECT }, entries, |game| read_game(file, game));
}

fn spell(text: &str) -> String {
    let respellings = [("placeto", ""), ("take", "x"), ("×", "x"), ("->", "-"), ("→", "-"), (",", "")];
    let plain = respellings.into_iter().fold(text.to_lowercase(), |text, (from, to)| text.replace(from, to));
    // PlayOK numbers the points from 1, row by row.
    let lettered = |part: &str| {
        let (number, sign) = part.split_at(part.trim_end_matches(['-', 'x']).len());
        let index = number.parse::<u8>().ok().filter(|number| (1..=24).contains(number));
        index.map_or(part.into(), |index| format!("{}{sign}", board::point(index - 1)))
    };
    plain.split_inclusive(['-', 'x']).map(lettered).collect()
}

/// The variant that one of its names stands for.
fn variant_named(name: &str) -> Option<&'static str> {
    const NAMES: [(&str, &[&str]); 4] = [
        ("lasker", &["lasker", "ten men", "拉斯克"]),
        ("morabaraba", &["morabaraba", "umlabalaba", "莫拉巴拉巴"]),
        ("twelve", &["twelve", "12 men", "十二"]),
        ("standard", &["standard", "nine", "九"]),
    ];
    let name = name.to_lowercase();
    NAMES.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|(variant, _)| *variant)
}

fn read_game(file: &File, Game { mut draft, .. }: Game) -> Result<Record, RuleError> {
    let option = |(tag, option): &(&str, &str)| {
        draft.tag(tag).map(|text| {
            let flag = text.to_lowercase().parse::<bool>().map(Value::from);
            (option.to_string(), flag.or_else(|_| text.parse::<Number>().map(Value::from)).unwrap_or(text.into()))
        })
    };
    draft.setup.options = OPTION_TAGS.iter().filter_map(option).collect();
    draft.setup.position = draft.setup.position.as_deref().map(start_position).transpose()?;
    let named = ["Variant", "Game"].into_iter().find_map(|tag| variant_named(draft.tag(tag)?));
    draft.setup.variant = named.or(file.hints.variant).map(String::from);
    if let Some(text) = draft.tag("Variant").filter(|name| variant_named(name).is_none()).map(Excerpt::of) {
        draft.warn(Warning::RuleNotRead { text });
    }
    draft.replay(&SPEC, &())
}

/// Our position text, from itself or from Sanmill's FEN.
fn start_position(fen: &str) -> Result<String, RuleError> {
    /// Sanmill's rings, inner to outer, each clockwise from its top middle point.
    const ORDER: [u8; 24] = [7, 8, 12, 17, 16, 15, 11, 6, 4, 5, 13, 20, 19, 18, 10, 3, 1, 2, 14, 23, 22, 21, 9, 0];
    if !fen.contains('/') {
        return Ok(fen.into());
    }
    let read = || {
        let [rings, side, _, _, _, white_hand, _, black_hand, ..] =
            fen.split_whitespace().take(8).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let points = Some(rings.replace('/', "")).filter(|points| points.len() == ORDER.len())?;
        let men = ['O', '@'].map(|mark| {
            points
                .chars()
                .zip(ORDER)
                .filter(|(symbol, _)| symbol.eq_ignore_ascii_case(&mark))
                .fold(0, |men, (_, index)| men | 1 << index)
        });
        let in_hand = [white_hand.parse().ok()?, black_hand.parse().ok()?];
        Some(
            Position {
                men,
                in_hand,
                turn: usize::from(side.eq_ignore_ascii_case("b")),
                ..Position::start(Rule::Standard, true)
            }
            .to_string(),
        )
    };
    read().ok_or_else(|| RuleError::record(Damage::NotSanmillFen { text: Excerpt::of(fen) }))
}

fn write(sheet: &Sheet, _: &Style) -> String {
    let setup = sheet.referee.setup(sheet.viewer);
    let mut rules = vec![("Game", Some(SPEC.names.en.to_string()))];
    let variant = sheet.referee.config().variant;
    // A tag that says the same stays as it is.
    if find_tag(&sheet.tags, "Variant").and_then(variant_named).unwrap_or("standard") != variant {
        rules.push(("Variant", Some(variant.into())));
    }
    let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    rules.extend(OPTION_TAGS.map(|(tag, option)| (tag, setup.options.get(option).map(written))));
    rules.push(("FEN", sheet.fen()));
    text::write(sheet, &rules, &sheet.written(None))
}
