//! Gomoku's record formats.

mod psq;
mod rif;

use itertools::Itertools;

use super::{Gomoku, SPEC};
use crate::rules::grid::{SEATS, split_points};
use crate::rules::record::{
    Entries, Entry, File, MAX_WORDS, ReadFormat, Replay, Sheet, Stated, Tags, WriteFormat, json, pgn, sgf,
};
use crate::rules::{Game, Point, Reason, Seat, Setup};

const USUAL_SIZE: usize = 15;

pub const READS: &[ReadFormat] = &[
    json::READ,
    ReadFormat {
        id: "sgf",
        read: |file, entries| entries.take_from(sgf::games(file.text).map(|game| read_sgf(file, &game?))),
    },
    ReadFormat { id: "rif", read: rif::read },
    ReadFormat { id: "psq", read: psq::read },
    ReadFormat { id: "text", read: read_text },
];

pub const WRITES: &[WriteFormat] =
    &[WriteFormat { id: "sgf", extension: "sgf", media_type: sgf::MEDIA_TYPE, write: write_sgf }, json::WRITE];

/// What a reader found in one game.
#[derive(Default)]
struct Found {
    variant: Option<&'static str>,
    size: Option<usize>,
    position: Option<String>,
    /// With the colour, where the file gives it.
    moves: Vec<(Option<Seat>, String)>,
    stated: Option<Stated>,
    tags: Tags,
}

impl Found {
    fn replay(mut self) -> Entry {
        let options = self.size.map(|size| ("size".to_string(), size.into())).into_iter().collect();
        let setup =
            Setup { variant: self.variant.map(String::from), options, position: self.position, moves: Vec::new() };
        let mut replay = Replay::new(&SPEC, &setup)?;
        for (index, (seat, text)) in self.moves.iter().enumerate() {
            let mover = replay.referee.mover();
            let is_last = index + 1 == self.moves.len() && seat.is_none_or(|seat| seat == mover);
            // In tournaments Black may play a forbidden point, and loses by it.
            match is_last.then(|| foul(&replay, text)).flatten() {
                Some(reason) => self.stated = Some(Stated { winners: vec![Seat::White], reason: Some(reason) }),
                None => replay.play_as(seat.unwrap_or(mover), text)?,
            }
        }
        Ok(replay.finish(self.stated, self.tags))
    }
}

fn foul(replay: &Replay, text: &str) -> Option<Reason> {
    let situation = replay.referee.situation(Seat::Black);
    let game = situation.get::<super::Gomoku>()?;
    let game: &Gomoku = game;
    game.foul(game.read_move(text).ok().filter(|cell| game.grid.is_empty(*cell) && game.board_outcome().is_none())?)
}

/// The variant that a rule's name, a league's name or a Gomocup rule number stands for.
fn variant_named(name: &str) -> Option<&'static str> {
    const RENJU: [&str; 8] = ["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata", "连珠"];
    let name = name.trim().to_lowercase();
    let says = |word: &str| name.split(|c: char| !c.is_alphabetic()).any(|part| part == word);
    match name.as_str() {
        "0" => Some("freestyle"),
        "1" => Some("standard"),
        "2" | "4" => Some("renju"),
        _ if RENJU.into_iter().any(says) => Some("renju"),
        _ => ["freestyle", "standard"].into_iter().find(|variant| says(variant)),
    }
}

fn read_sgf(file: &File, game: &sgf::Game) -> Entry {
    let size = game.size()?.unwrap_or(USUAL_SIZE);
    let named = |property: &str| variant_named(&game.get(property)?);
    // Only Renju openings offer fifth moves.
    let hinted = || game.get("5A").map(|_| "renju").or_else(|| named("GN").filter(|variant| *variant == "renju"));
    let found = Found {
        variant: named("RU").or(file.variant).or_else(hinted),
        size: Some(size),
        position: game.start(size)?,
        moves: game.moves().map(|(seat, text)| (Some(seat), sgf::point(&text, size))).collect(),
        stated: game.stated(),
        tags: game.tags(),
    };
    found.replay()
}

fn write_sgf(sheet: &Sheet) -> String {
    sgf::write(sheet, &format!("GM[4]RU[{}]", sheet.referee.config().variant))
}

/// Position strings (`h8i9j10`) and numbered lists.
fn read_text(file: &File, entries: &mut Entries) {
    let is_move = |word: &str| !word.is_empty() && split_points(word).all(|point| Point::parse(point).is_some());
    let read_game = |game: pgn::Game| {
        let moves: Vec<_> = game
            .moves
            .iter()
            .flat_map(|word| split_points(word))
            .take(MAX_WORDS)
            .map(|point| (None, point.to_string()))
            .collect();
        game.check_text()?;
        Found { variant: file.variant, moves, stated: game.stated(SEATS), tags: game.tags, ..Found::default() }.replay()
    };
    // A file of whole games run together holds one a line.
    let lines = || file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_whole_game = |line: &str| !line.contains([' ', ',']) && is_move(line) && split_points(line).nth(2).is_some();
    if lines().all(is_whole_game) && !lines().flat_map(split_points).all_unique() {
        entries.take_from(lines().flat_map(|line| pgn::games(line, is_move)).map(read_game));
    } else {
        entries.take_from(pgn::games(file.text, is_move).map(read_game));
    }
}
