//! The JSON record, which every game reads and writes.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Entries, Entry, File, ReadFormat, Record, Replay, Sheet, Stated, WriteFormat, invalid};

/// Twice what our longest game takes. Parsed, JSON can be a hundred times its size, so it is parsed a game at a time.
const MAX_RECORD_BYTES: usize = 256 << 10;

pub const READ: ReadFormat = ReadFormat { id: "json", read };
pub const WRITE: WriteFormat = WriteFormat { id: "json", extension: "json", media_type: "application/json", write };

fn write(sheet: &Sheet) -> String {
    let record = json!({
        "game": sheet.referee.config().spec.id,
        "setup": sheet.referee.setup(sheet.viewer),
        "result": sheet.result,
        "tags": sheet.tags,
        "details": sheet.referee.scene(sheet.viewer).details,
    });
    format!("{record:#}\n")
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
        Err(error) => entries.take_from([Err(invalid(format!("broken JSON: {error}")))]),
    }
}

fn read_one(file: &File, text: &str) -> Entry {
    if text.len() > MAX_RECORD_BYTES {
        return Err(invalid(format!("a game in JSON is at most {MAX_RECORD_BYTES} bytes long, not {}", text.len())));
    }
    let value: Value = serde_json::from_str(text).map_err(|error| invalid(format!("broken JSON: {error}")))?;
    if let Some(game) = value["game"].as_str().filter(|game| !game.eq_ignore_ascii_case(file.spec.id)) {
        return Err(invalid(format!("this is a record of {}, not of {}", crate::rules::excerpt(game), file.spec.id)));
    }
    let mut record = Record::deserialize(value).map_err(|error| invalid(error.to_string()))?;
    record.setup.variant = record.setup.variant.or(file.variant.map(String::from));
    let stated = record.result.map(|result| Stated { winners: result.winners, reason: Some(result.reason) });
    Ok(Replay::new(file.spec, &record.setup)?.finish(stated, record.tags))
}
