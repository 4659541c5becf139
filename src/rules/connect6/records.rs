//! Connect6's record formats.

use std::borrow::Cow;

use super::{Rule, SPEC};
use crate::rules::grid::{Grid, records as stones, split_points};
use crate::rules::record::text::{self, Dialect, Kind, Rounds};
use crate::rules::record::{Draft, File, ReadFormat, Reading, Record, Sheet, Style, WriteFormat, contest, json, sgf};
use crate::rules::{IllegalMove, Referee, RuleError, excerpt};

/// Our own SGF property, for the stones left in the first turn of a set-up position.
const STONES_LEFT: &str = "LEFT";
/// Its name in the files that we used to write. To SGF, that is a list of selected points.
const OLD_STONES_LEFT: &str = "SL";

pub const READS: &[ReadFormat] = &[
    json::READ,
    ReadFormat::text("sgf", |file, entries| entries.take_from(sgf::games(file.text).map(|game| read_sgf(file, &game)))),
    ReadFormat::text("contest", |file, entries| {
        entries.take_from(contest::games(file, "C6").map(|draft| draft?.replay(&SPEC, &())));
    }),
    ReadFormat::text("text", |file, entries| text::read(file.text, &DIALECT, entries, |it| read_list(file, it.draft))),
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "sgf", extension: "sgf", media_type: sgf::MEDIA_TYPE, write: write_sgf }, json::WRITE];

/// A turn's two stones may be one word, as in Little Golem's `1.j10 2.i9l10`.
pub static DIALECT: Dialect =
    Dialect::new(stones::SIDES, &[&[(Kind::Move, r"(?:[a-t][0-9]{1,2}){2}\b")], stones::PATTERNS], stones::spell)
        .with_rounds(Rounds::EvenAfterFirst);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("the board's size is {size}, but Connect6 is played on 19 lines, or 9 in mini")]
    UnplayedSize { size: usize },
}

fn rule(size: Option<usize>, variant: Option<&str>) -> Result<Rule, RuleError> {
    match size {
        Some(9) => Ok(Rule::Mini),
        None if variant == Some("mini") => Ok(Rule::Mini),
        None | Some(19) => Ok(Rule::Standard),
        Some(size) => Err(RuleError::record(Damage::UnplayedSize { size })),
    }
}

fn read_sgf(file: &File, game: &sgf::Game) -> Result<Record, RuleError> {
    let rule = rule(game.size()?, file.hints.variant)?;
    let mut draft = game.draft(rule.size(), &DIALECT, false)?;
    let stated = game.get(STONES_LEFT).or_else(|| game.get(OLD_STONES_LEFT).filter(|left| left.parse::<u8>().is_ok()));
    let start =
        draft.setup.position.take().or_else(|| stated.as_ref().map(|_| format!("{} b", Grid::new(rule.size()).rows())));
    let steps = draft.steps(0);
    let first_turn =
        steps.iter().take_while(|step| step.seat == steps[0].seat).flat_map(|step| split_points(&step.text));
    let stones_left = stated.unwrap_or_else(|| first_turn.take(rule.stones_a_turn().into()).count().max(1).to_string());
    draft.setup.position = start.map(|start| format!("{start} {stones_left}"));
    replay(draft, rule, &())
}

fn write_sgf(sheet: &Sheet, style: &Style) -> String {
    let position = sheet.referee.setup(sheet.viewer).position;
    let stones_left = position.and_then(|position| Some(format!("{STONES_LEFT}[{}]", position.chars().next_back()?)));
    sgf::write(sheet, style, &format!("GM[511]{}", stones_left.unwrap_or_default()), &sheet.written(None))
}

/// A word of two stones is one whole turn, so a stone that is missing cannot shift the colours unseen.
struct WholeTurns;

impl Reading for WholeTurns {
    fn spell<'a>(&self, referee: &Referee, text: &'a str) -> Result<Cow<'a, str>, RuleError> {
        match referee.is_mid_turn() && split_points(text).nth(1).is_some() {
            true => Err(RuleError::illegal(excerpt(text), IllegalMove::TurnTooLong)),
            false => Ok(text.into()),
        }
    }
}

fn read_list(file: &File, draft: Draft) -> Result<Record, RuleError> {
    let named = draft.tag("Variant").and_then(|name| SPEC.variant(name).ok());
    let rule = rule(stones::size(&draft)?, named.or(file.hints.variant))?;
    replay(draft, rule, &WholeTurns)
}

fn replay(mut draft: Draft, rule: Rule, reading: &impl Reading) -> Result<Record, RuleError> {
    draft.setup.variant = (rule == Rule::Mini).then(|| "mini".into());
    draft.replay(&SPEC, reading)
}
