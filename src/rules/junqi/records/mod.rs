//! Junqi's record formats: QQ Games' files, and our own move text.

mod qq;

use super::{Action, FIRST, PLAYERS, SPEC};
use crate::rules::Setup;
use crate::rules::record::{Entries, File, ReadFormat, Replay, Sheet, WriteFormat, invalid, json, pgn};
use crate::rules::text::narrowed;

pub const READS: &[ReadFormat] = &[
    ReadFormat { id: "jql", read: qq::read_layout },
    ReadFormat { id: "jgs", read: qq::read_replay },
    json::READ,
    ReadFormat { id: "text", read },
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "text", extension: "txt", media_type: "text/plain; charset=utf-8", write }, json::WRITE];

fn read(file: &File, entries: &mut Entries) {
    let read_game = |game: pgn::Game| {
        let position =
            game.tag("Position").ok_or_else(|| invalid("the Position tag, which holds the layouts, is missing"))?;
        let players =
            game.tag("Players").map(|text| (PLAYERS.id.into(), text.parse::<u8>().map_or(text.into(), Into::into)));
        let setup = Setup {
            variant: game.tag("Variant").or(file.variant).map(String::from),
            options: players.into_iter().chain(game.tag("First").map(|seat| (FIRST.id.into(), seat.into()))).collect(),
            position: Some(narrowed(position).to_uppercase()),
            moves: Vec::new(),
        };
        let mut replay = Replay::new(&SPEC, &setup)?;
        game.moves.iter().try_for_each(|text| replay.play(text))?;
        game.check_text()?;
        let stated = game.stated(replay.referee.seats());
        Ok(replay.finish(stated, game.tags))
    };
    entries.take_from(pgn::games(file.text, |word| Action::parse(word).is_ok()).map(read_game));
}

/// Battles' outcomes go in comments, since a reader who cannot see the ranks cannot work them out.
fn write(sheet: &Sheet) -> String {
    let config = sheet.referee.config();
    let tags = [
        ("Game", "Junqi".into()),
        ("Variant", config.variant.into()),
        ("Players", config.number(&PLAYERS).to_string()),
        ("First", config.word(&FIRST).into()),
        ("Position", sheet.referee.start_position(sheet.viewer)),
    ];
    let mut moves = sheet.referee.score_sheet(None);
    let details = sheet.referee.scene(sheet.viewer).details;
    for battle in details["battles"].as_array().into_iter().flatten() {
        if let (Some(ply), Some(outcome)) = (battle["ply"].as_u64(), battle["outcome"].as_str()) {
            moves[ply as usize - 1].1 += &format!(" {{{outcome}}}");
        }
    }
    pgn::write(sheet, &tags, &moves)
}
