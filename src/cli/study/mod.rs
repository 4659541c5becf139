//! The commands that make puzzles and explorers from record files.

pub mod explorer;
pub mod puzzles;

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::games::GameChoice;
use crate::rules::record::{self, Content, Hints};
use crate::rules::{Outcome, Referee};

/// Hands each game of each file to `hear`, for as long as that asks for more. A broken one is reported and left out.
pub fn read_games(
    choice: &GameChoice,
    paths: &[PathBuf],
    mut hear: impl FnMut(Referee, Option<Outcome>) -> bool,
) -> Result<()> {
    let (spec, mut wants_more) = (choice.game, true);
    let variant = choice.setup().variant.map(|name| spec.variant(&name)).transpose()?;
    for path in paths {
        let mut read = || {
            let hints = Hints { variant, is_trusted: true, ..Hints::default() };
            Ok::<_, anyhow::Error>(record::read_each(spec, &std::fs::read(path)?, hints, |entry| {
                match entry.and_then(|content| match content {
                    Content::Game(record) => Ok(Some((Referee::new(spec, &record.setup)?, record.result))),
                    Content::Layout(_) => Ok(None),
                }) {
                    Ok(game) => wants_more = game.is_none_or(|(game, result)| hear(game, result)),
                    Err(error) => eprintln!("{}: left out {error}", path.display()),
                }
                wants_more
            })?)
        };
        read().with_context(|| format!("cannot read {}", path.display()))?;
        if !wants_more {
            break;
        }
    }
    Ok(())
}
