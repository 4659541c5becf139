//! The JSON record, which every game reads and writes.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Entries, Entry, File, ReadFormat, Record, Replay, Sheet, Stated, WriteFormat, invalid};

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
fn read(file: &File) -> Entries {
    let mut opening = file.text.chars().filter(|c| !c.is_whitespace()).skip_while(|c| *c == '[');
    if (opening.next(), opening.next()) != (Some('{'), Some('"')) {
        return Entries::default();
    }
    match serde_json::from_str::<Value>(file.text) {
        Ok(value) => {
            let records =
                value.get("records").unwrap_or(&value).as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
            records.iter().map(|record| read_one(file, record)).collect()
        }
        Err(error) => Entries::from_iter([Err(invalid(format!("broken JSON: {error}")))]),
    }
}

fn read_one(file: &File, value: &Value) -> Entry {
    if let Some(game) = value["game"].as_str().filter(|game| !game.eq_ignore_ascii_case(file.spec.id)) {
        return Err(invalid(format!("this is a record of {}, not of {}", crate::rules::excerpt(game), file.spec.id)));
    }
    let mut record = Record::deserialize(value).map_err(|error| invalid(error.to_string()))?;
    record.setup.variant = record.setup.variant.or(file.variant.map(String::from));
    let stated = record.result.map(|result| Stated { winners: result.winners, reason: Some(result.reason) });
    Ok(Replay::new(file.spec, &record.setup)?.finish(stated, record.tags))
}
