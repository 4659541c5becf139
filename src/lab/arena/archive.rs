//! The file of a match's games. It is complete after each one, so an interrupted match loses nothing.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::game::Played;
use crate::rules::Spec;
use crate::rules::record::{self, Sheet, Style, Tags, WriteFormat};

const END_OF_LIST: &str = "]\n";

pub struct Archive {
    file: File,
    format: &'static WriteFormat,
    is_empty: bool,
}

impl Archive {
    pub fn create(path: &Path, spec: &Spec) -> Result<Self> {
        let holding_many = || spec.writes.iter().filter(|format| ["json", "pgn", "sgf"].contains(&format.id));
        let format =
            holding_many().find(|format| path.extension() == Some(format.extension.as_ref())).with_context(|| {
                let extensions = itertools::join(holding_many().map(|format| format.extension), " or .");
                format!("--out must end in .{extensions} for {}", spec.id)
            })?;
        let file = File::create_new(path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { file, format, is_empty: true })
    }

    pub fn add(&mut self, played: &Played, names: &[String; 2]) -> Result<()> {
        let Played { referee, outcome, .. } = played;
        let mut tags =
            Tags::from([("Event".into(), "Qiyuan arena".into()), ("Round".into(), (played.number + 1).to_string())]);
        tags.extend(
            referee.seats().iter().map(|seat| (record::player_tag(*seat), names[played.player(*seat)].clone())),
        );
        tags.extend(played.forfeit.iter().map(|fault| ("Forfeit".into(), fault.to_string())));
        let text = (self.format.write)(&Sheet::new(referee, Some(outcome), tags), &Style::new(self.format));
        let text = match (self.format.id, std::mem::take(&mut self.is_empty)) {
            ("json", true) => format!("[{text}{END_OF_LIST}"),
            ("json", false) => {
                self.file.seek(SeekFrom::End(-(END_OF_LIST.len() as i64)))?;
                format!(",{text}{END_OF_LIST}")
            }
            _ => text + "\n",
        };
        self.file.write_all(text.as_bytes()).context("cannot save a game")
    }
}
