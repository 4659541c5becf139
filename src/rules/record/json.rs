//! The JSON record, which every game reads and writes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{
    Cursor, Draft, Entries, Fault, File, Line, ReadFormat, Record, Replay, Sheet, Style, Warning, WriteFormat,
};
use crate::rules::{Excerpt, Outcome, Reason, Referee, RuleError, Seat, Setup};

/// Twice what our longest game takes. Parsed, JSON of no fixed shape can be a hundred times its size.
const MAX_FIELD_BYTES: usize = 256 << 10;

pub const READ: ReadFormat = ReadFormat::text("json", read);
pub const WRITE: WriteFormat = WriteFormat { id: "json", extension: "json", media_type: "application/json", write };

fn write(sheet: &Sheet, _: &Style) -> String {
    let head = json!({
        "game": sheet.referee.config().spec.id,
        "setup": sheet.referee.setup(sheet.viewer),
        "result": sheet.result,
        "tags": sheet.dated_tags("."),
        "details": sheet.referee.scene(sheet.viewer).details,
    });
    #[derive(serde::Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        head: Value,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        tree: &'a [Line],
    }
    serde_json::to_string_pretty(&Whole { head, tree: sheet.tree }).expect("records have only string keys") + "\n"
}

/// Takes one record, a list of them, or a reply of the records route.
fn read(file: &File, entries: &mut Entries) {
    #[derive(Deserialize)]
    struct Reply<'a> {
        #[serde(borrow)]
        records: &'a RawValue,
    }
    let mut opening = file.text.chars().filter(|c| !c.is_whitespace()).skip_while(|c| *c == '[');
    if (opening.next(), opening.next()) != (Some('{'), Some('"')) {
        return;
    }
    match serde_json::from_str::<&RawValue>(file.text) {
        Ok(whole) => {
            let reply = whole.get().starts_with('{').then(|| serde_json::from_str::<Reply>(whole.get()).ok()).flatten();
            let list = reply.map_or(whole, |reply| reply.records);
            let records = serde_json::from_str(list.get()).unwrap_or_else(|_| vec![whole]);
            entries.take_from(records.into_iter().map(|record| read_one(file, record.get())));
        }
        Err(error) => entries.take_from([Err::<Record, _>(broken(error))]),
    }
}

fn broken(error: serde_json::Error) -> RuleError {
    Fault::BrokenRecordJson { fault: error.to_string() }.into()
}

#[derive(Deserialize)]
struct Fields<'a> {
    game: Option<String>,
    #[serde(borrow)]
    setup: &'a RawValue,
    result: Option<Ending>,
    #[serde(borrow)]
    tags: Option<&'a RawValue>,
    tree: Option<Vec<Line>>,
}

#[derive(Deserialize)]
struct Ending {
    winners: Vec<Seat>,
    reason: Option<Reason>,
}

fn parse_field<T: DeserializeOwned>(field: &'static str, json: &RawValue) -> Result<T, RuleError> {
    match json.get().len() {
        length @ MAX_FIELD_BYTES.. => Err(Fault::JsonFieldTooLong { field, length, limit: MAX_FIELD_BYTES }.into()),
        _ => serde_json::from_str(json.get()).map_err(broken),
    }
}

fn read_one(file: &File, text: &str) -> Result<Record, RuleError> {
    let fields: Fields = serde_json::from_str(text).map_err(broken)?;
    if let Some(game) = fields.game.filter(|game| !game.eq_ignore_ascii_case(file.spec.id)) {
        return Err(Fault::AnotherGame { text: Excerpt::of(&game), game: file.spec.id }.into());
    }
    let mut setup: Value = parse_field("setup", fields.setup)?;
    // As in a request, the moves may be one string.
    if let Some(moves) = setup.get_mut("moves").filter(|moves| moves.is_string()) {
        *moves = json!([moves]);
    }
    let mut setup = Setup::deserialize(setup).map_err(broken)?;
    setup.variant = setup.variant.or(file.hints.variant.map(String::from));
    let referee = Referee::new(file.spec, &setup)?;
    let result =
        fields.result.map(|Ending { winners, reason }| Outcome { winners, reason: reason.unwrap_or(Reason::Recorded) });
    for winner in result.iter().flat_map(|result| &result.winners) {
        Seat::find(winner.name(), referee.seats())?;
    }
    let mut draft = Draft::default();
    draft.tags = fields.tags.map_or(Ok(Default::default()), |tags| parse_field("tags", tags))?;
    let tree = fields.tree.unwrap_or_default();
    if tree.is_empty() {
        return Replay::new(referee).finish(&draft, &(), result);
    }
    plant(&tree, &mut draft)?;
    let record = Replay::new(referee.rewound(0)).finish(&draft, &(), result)?;
    // A program wrote this tree, and would rather hear of its mistake than lose a line.
    for warning in &record.warnings {
        if let Warning::VariationCut { fault } = warning {
            return Err(fault.clone());
        }
    }
    let agrees = referee.ply() == 0 || itertools::equal(referee.moves(), &record.setup.moves);
    agrees.then_some(record).ok_or(Fault::TreeDisagrees.into())
}

fn plant(tree: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    // For each line, the place before each of its moves and after the last.
    let mut places: Vec<Vec<Cursor>> = Vec::new();
    for (index, line) in tree.iter().enumerate() {
        let start = match line.parent {
            None => (index == 0 && line.ply == 0).then_some(Cursor::START),
            Some(parent) => places
                .get(parent)
                .filter(|_| !line.moves.is_empty())
                .and_then(|places| places[..places.len() - 1].get(line.ply.checked_sub(tree[parent].ply)?).copied()),
        };
        let adrift = Fault::LineAdrift { line: index };
        let mut own = vec![start.ok_or(adrift.clone())?];
        line.moves.iter().for_each(|text| own.push(draft.play(own[own.len() - 1], text, None)));
        match own.get(1) {
            Some(first) => draft.introduce(*first, &line.comment),
            None => draft.comment(Cursor::START, &line.comment),
        }
        for note in &line.notes {
            let step = note.ply.checked_sub(line.ply).filter(|step| *step > 0);
            let place = *step.and_then(|step| own.get(step)).ok_or(adrift.clone())?;
            draft.comment(place, &note.comment);
            note.marks.iter().for_each(|mark| draft.mark(place, *mark));
        }
        places.push(own);
    }
    Ok(())
}
