//! Xiangqi PGN, in any of its notations.

use itertools::Itertools;

use super::super::fen::{self, Fen};
use super::super::{SEATS, notation, objection::objection};
use super::{Move, Position, SPEC, san};
use crate::rules::record::{Entries, Entry, File, Replay, Sheet, invalid, pgn};
use crate::rules::text::narrowed;
use crate::rules::{Notation, RuleError, Setup, excerpt};

type Reader = fn(&Position, &str) -> Result<Move, RuleError>;

/// A record keeps to one of these throughout.
const READERS: [Reader; 3] =
    [notation::read, |position, text| san::read(position, text, 0), |position, text| san::read(position, text, 1)];

pub fn read(file: &File, entries: &mut Entries) {
    entries.take_from(pgn::games(file.text, |word| notation::is_move(word) || san::is_move(word)).map(read_game));
}

fn read_game(game: pgn::Game) -> Entry {
    if let Some(variant) = game
        .tag("Variant")
        .filter(|variant| ["shogi", "janggi", "minixiangqi", "chess"].contains(&&*variant.to_lowercase()))
    {
        return Err(invalid(format!("the variant is {}, not xiangqi", excerpt(variant))));
    }
    let start = Fen::parse(&narrowed(game.tag("FEN").unwrap_or(fen::START)))?;
    let mut replay = Replay::new(&SPEC, &Setup { position: Some(start.to_string()), ..Setup::default() })?;
    let readings = READERS.into_iter().map(|reader| read_line(start.position.clone(), &game.moves, reader));
    let readings = readings.take_while_inclusive(|(_, fault)| fault.is_some());
    let (moves, fault) =
        readings.reduce(|best, next| if next.0.len() > best.0.len() { next } else { best }).unwrap_or_default();
    moves.iter().try_for_each(|mv| replay.play(&mv.to_string()))?;
    if let Some(fault) = fault {
        return Err(replay.blame(fault));
    }
    game.check_text()?;
    Ok(replay.finish(game.stated(SEATS), game.tags))
}

/// The moves as far as they are legal, and what stopped them.
fn read_line(mut position: Position, words: &[String], reader: Reader) -> (Vec<Move>, Option<RuleError>) {
    let mut moves = Vec::new();
    for word in words {
        match reader(&position, word)
            .and_then(|mv| objection(&position, mv).map_or(Ok(mv), |why| Err(RuleError::illegal(word, why))))
        {
            Ok(mv) => {
                position.play(mv);
                moves.push(mv);
            }
            Err(fault) => return (moves, Some(fault)),
        }
    }
    (moves, None)
}

pub fn write(sheet: &Sheet) -> String {
    let mut moves = sheet.referee.score_sheet(sheet.notation);
    let format = match sheet.notation {
        Some(Notation::Chinese) => "Chinese",
        Some(Notation::Wxf) => "WXF",
        Some(Notation::Iccs) | None => {
            // PGN's ICCS is upper case with a dash.
            moves.iter_mut().for_each(|(_, text)| *text = format!("{}-{}", &text[..2], &text[2..]).to_uppercase());
            "ICCS"
        }
    };
    let mut tags = vec![("Game", "Chinese Chess".into()), ("Format", format.into())];
    tags.extend(sheet.referee.setup(sheet.viewer).position.map(|fen| ("FEN", fen)));
    pgn::write(sheet, &tags, &moves)
}
