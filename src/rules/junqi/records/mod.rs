//! Junqi's record formats: QQ Games' files, and our own move text.

mod qq;

use super::{FIRST, PLAYERS, SPEC};
use crate::rules::record::text::{self, Dialect, Game, Kind, Rounds};
use crate::rules::record::{Entries, Fault, File, ReadFormat, Sheet, Style, WriteFormat, json};
use crate::rules::text::narrowed;
use crate::rules::{Seat, Setup};

pub const READS: &[ReadFormat] = &[
    ReadFormat::binary("jql", qq::read_layout),
    ReadFormat::binary("jgs", qq::read_replay),
    json::READ,
    ReadFormat::text("text", read),
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "text", extension: "txt", media_type: "text/plain", write }, json::WRITE];

/// A round gets shorter as seats go out.
pub static DIALECT: Dialect = Dialect::new(
    [(Seat::South, "南北|south"), (Seat::East, "东西|東西|east")],
    &[&[
        (Kind::Move, r"[a-q][0-9]{1,2} ?- ?[a-q][0-9]{1,2}\b|pass\b|(?:south|east|north|west):(?:resign|timeout)\b"),
        // How a battle went, which the layouts already say.
        (Kind::Gap, r"\{(?:win|loss|both)\}"),
    ]],
    str::to_string,
)
.with_rounds(Rounds::Uneven);

fn read(file: &File, entries: &mut Entries) {
    text::read(file.text, &DIALECT, entries, |Game { mut draft, .. }| {
        let position = draft.tag("Position").ok_or(Fault::MissingRecordField { field: "Position" })?;
        let players =
            draft.tag("Players").map(|text| (PLAYERS.id.into(), text.parse::<u8>().map_or(text.into(), Into::into)));
        draft.setup = Setup {
            variant: draft.tag("Variant").or(file.hints.variant).map(String::from),
            options: players.into_iter().chain(draft.tag("First").map(|seat| (FIRST.id.into(), seat.into()))).collect(),
            position: Some(narrowed(position).to_uppercase()),
            moves: Vec::new(),
        };
        draft.replay(&SPEC, &())
    });
}

/// Battles' outcomes go in comments, since a reader who cannot see the ranks cannot work them out.
fn write(sheet: &Sheet, _: &Style) -> String {
    let config = sheet.referee.config();
    let rules = [
        ("Game", "Junqi".into()),
        ("Variant", config.variant.into()),
        ("Players", config.number(&PLAYERS).to_string()),
        ("First", config.word(&FIRST).into()),
        ("Position", sheet.referee.start_position(sheet.viewer)),
    ];
    let mut main_line = sheet.written(None);
    let details = sheet.referee.scene(sheet.viewer).details;
    for battle in details["battles"].as_array().into_iter().flatten() {
        if let (Some(ply), Some(outcome)) = (battle["ply"].as_u64(), battle["outcome"].as_str()) {
            main_line.moves[ply as usize - 1].text += &format!(" {{{outcome}}}");
        }
    }
    text::write(sheet, &rules.map(|(name, value)| (name, Some(value))), &main_line)
}
