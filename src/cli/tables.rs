//! `qiyuan tables`, and the `--tables` flag of the commands that think.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{DecimalBytes, HumanDuration, ProgressBar, ProgressStyle};

use crate::ai::tablebase::{self, Build, Goal, MOST_MEN, Step};

#[derive(clap::Args)]
pub struct Arguments {
    /// Build only the endgames of up to this many men a side, from 4 to 9, as plain tables. 6 takes 454 MB
    #[arg(long, value_parser = clap::value_parser!(u8).range(4..=MOST_MEN as i64))]
    pieces: Option<u8>,
    /// The folder to build them in. Tables that it already holds are kept
    #[arg(long, env = "QIYUAN_TABLES", default_value = "tables")]
    tables: PathBuf,
    /// Threads [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Say what the build would take, and stop
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Arguments { pieces, tables: folder, jobs, dry_run }: &Arguments) -> Result<()> {
    let threads = jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
    let build = Build::plan(folder, pieces.map_or(Goal::Solution, |men| Goal::Endgames(men.into())), threads)?;
    let estimate = build.estimate();
    if build.steps().is_empty() {
        eprintln!("{} holds every table, whole", folder.display());
    } else {
        let [memory, disk, files] = [estimate.memory, estimate.disk, estimate.files].map(DecimalBytes);
        let time = HumanDuration(estimate.time);
        eprintln!("This takes about {time}, {memory} of memory and {disk} of disk, of which {files} stay in use.");
    }
    if *dry_run {
        return Ok(());
    }
    let work = |step: &Step| step.time().as_micros() as u64;
    let style = ProgressStyle::with_template("{bar:30} {percent}% after {elapsed}")?;
    let progress = ProgressBar::new(build.steps().iter().map(work).sum()).with_style(style);
    progress.enable_steady_tick(Duration::from_secs(1));
    build.run(|step| {
        progress.inc(work(step));
        let seconds = progress.elapsed().as_secs_f32();
        progress.suspend(|| eprintln!("{step} built after {seconds:.1} s"));
    })?;
    progress.finish_and_clear();
    Ok(())
}

#[derive(clap::Args, Default)]
pub struct Folder {
    /// A folder of Morris tables, made by qiyuan tables
    #[arg(long, env = "QIYUAN_TABLES")]
    tables: Option<PathBuf>,
}

impl Folder {
    pub fn map(&self) -> Result<()> {
        self.tables.as_deref().map_or(Ok(()), tablebase::map)
    }
}
