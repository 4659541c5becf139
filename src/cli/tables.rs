//! `qiyuan tables`, and the `--tables` flag of the commands that think.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::ai::endgames::{self, MOST_MEN};

#[derive(clap::Args)]
pub struct Arguments {
    /// The most men a side, from 4 to 9. 6 takes 454 MB and minutes; 9 takes 9 GB and hours
    #[arg(long, value_parser = clap::value_parser!(u8).range(4..=MOST_MEN as i64))]
    pieces: u8,
    /// The folder to build them in. Tables that it already holds are kept
    #[arg(long, env = "QIYUAN_TABLES", default_value = "tables")]
    tables: PathBuf,
}

pub fn run(Arguments { pieces, tables: folder }: &Arguments) -> Result<()> {
    let (men, style) = (usize::from(*pieces), ProgressStyle::with_template("{bar:30} {bytes} of {total_bytes}")?);
    let progress = ProgressBar::new(endgames::materials(men).map(endgames::bytes).sum()).with_style(style);
    endgames::build(folder, men, |material @ [more, fewer], is_new| {
        progress.inc(endgames::bytes(material));
        let (state, seconds) = (if is_new { "built" } else { "kept" }, progress.elapsed().as_secs_f32());
        progress.suspend(|| eprintln!("{more}v{fewer} {state} after {seconds:.1} s"));
    })?;
    progress.finish_and_clear();
    Ok(())
}

#[derive(clap::Args, Default)]
pub struct Folder {
    /// A folder of Morris endgame tables, made by qiyuan tables
    #[arg(long, env = "QIYUAN_TABLES")]
    tables: Option<PathBuf>,
}

impl Folder {
    pub fn map(&self) -> Result<()> {
        self.tables.as_deref().map_or(Ok(()), endgames::map)
    }
}
