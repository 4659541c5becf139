//! The positions that the games of a match or of self-play start from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::ai::deal_layout;
use crate::rules::{Referee, Setup, Viewer};

/// Other fields are ignored.
#[derive(Default, Deserialize)]
struct Line {
    variant: Option<String>,
    position: Option<String>,
    #[serde(default, alias = "turns")]
    moves: Vec<String>,
}

/// Goes round the file as often as `count` needs. A game with a set-up phase is dealt new layouts each time.
pub fn load(path: Option<&Path>, start: &Referee, count: usize) -> Result<Vec<Referee>> {
    let openings = match path {
        Some(path) => read(path, start, is_playable)?,
        None => vec![start.clone()],
    };
    let dealt = |mut opening: Referee| {
        opening.layouts_due().into_iter().try_for_each(|seat| opening.set_layout(seat, &deal_layout()))?;
        Ok(opening)
    };
    openings.into_iter().cycle().take(count).map(dealt).collect()
}

pub fn is_playable(opening: &Referee) -> Result<()> {
    ensure!(opening.outcome().is_none(), "the game is already over");
    ensure!(!opening.is_mid_turn(), "it stops in the middle of a turn");
    Ok(())
}

/// Each line must pass `check`.
pub fn read(path: &Path, start: &Referee, check: fn(&Referee) -> Result<()>) -> Result<Vec<Referee>> {
    let read = || {
        let mut openings = Vec::new();
        for (number, text) in (1..).zip(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}').lines()) {
            let opening = read_line(text.trim(), start).and_then(|line| line.iter().try_for_each(check).map(|()| line));
            openings.extend(opening.map_err(|error| anyhow::anyhow!("line {number}: {error}"))?);
        }
        ensure!(!openings.is_empty(), "it has no opening for the variant {}", start.config().variant);
        Ok(openings)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

/// Skips blank lines, comments and other variants.
fn read_line(text: &str, start: &Referee) -> Result<Option<Referee>> {
    let line: Line = match text.chars().next() {
        None | Some('#') => return Ok(None),
        Some('{') => serde_json::from_str(text)?,
        Some(_) => Line { moves: vec![text.into()], ..Line::default() },
    };
    if line.variant.is_some_and(|variant| !variant.eq_ignore_ascii_case(start.config().variant)) {
        return Ok(None);
    }
    let setup = Setup { position: line.position, moves: line.moves, ..start.setup(Viewer::Omniscient) };
    Ok(Some(Referee::new(start.config().spec, &setup)?))
}

/// Whether a master game is never trained on. Its own moves decide, so it stays held out from run to run.
pub fn is_held_out(game: &Referee) -> bool {
    const ODDS: u32 = 40;
    crc32fast::hash(game.moves().concat().as_bytes()).is_multiple_of(ODDS)
}
