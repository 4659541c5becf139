//! `qiyuan puzzles`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::ai::STACK_SIZE;
use crate::cli::games::GameChoice;
use crate::cli::tables;
use crate::rules::Referee;
use crate::study::puzzles::{Collection, Header, Miner};

/// Self-play gives up after this many games for each puzzle wanted, since some rules have none.
const GAMES_A_PUZZLE: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// Record files to search. With none, the AI plays games of its own
    records: Vec<PathBuf>,
    /// The file for `qiyuan serve --puzzles`. It is added to, so the same command resumes a run
    #[arg(long)]
    out: PathBuf,
    /// Stop once the file holds this many
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// Games searched at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Whom to credit for the games, in a new file
    #[arg(long, default_value = "")]
    source: String,
    #[command(flatten)]
    tables: tables::Folder,
}

/// Returns it with the ids that it holds.
fn open(Arguments { game, out, source, .. }: &Arguments) -> Result<(File, HashSet<String>)> {
    let (mut file, mut text) = (File::options().read(true).append(true).create(true).open(out)?, String::new());
    if file.read_to_string(&mut text)? == 0 {
        text = format!("{}\n", json!(Header { game: game.game.id.into(), source: source.clone() }));
        file.write_all(text.as_bytes())?;
    }
    let Collection { spec, puzzles, .. } = Collection::read(&text)?;
    ensure!(spec.id == game.game.id, "it has puzzles of {}", spec.id);
    file.write_all(if text.ends_with('\n') { b"" } else { b"\n" })?;
    Ok((file, puzzles.into_iter().map(|puzzle| puzzle.id).collect()))
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let Arguments { game, records, out, count, jobs, tables, .. } = arguments;
    ensure!(!game.game.private_moves, "{} has hidden pieces, and so no puzzles", game.game.id);
    tables.map()?;
    let start = Referee::new(game.game, &game.setup())?;
    let (file, ids) = open(arguments).with_context(|| format!("cannot use {}", out.display()))?;
    let (progress, before) = (ProgressBar::new(*count as u64).with_position(ids.len() as u64), ids.len());
    let (found, mut games) = (Mutex::new((file, ids)), 0);
    let (queue, waiting) = mpsc::sync_channel::<Option<Referee>>(0);
    let waiting = Arc::new(Mutex::new(waiting));
    std::thread::scope(|scope| {
        let spawn = |waiting: Arc<Mutex<mpsc::Receiver<Option<Referee>>>>| {
            let (start, found, progress) = (&start, &found, &progress);
            std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let mut miner = Miner::default();
                for game in std::iter::from_fn(|| waiting.lock().recv().ok()) {
                    let game = game.unwrap_or_else(|| miner.self_play(start, rand::random()));
                    let Some(puzzle) = miner.mine(&game) else { continue };
                    let (file, ids) = &mut *found.lock();
                    if ids.len() < *count && ids.insert(puzzle.id.clone()) {
                        file.write_all(format!("{}\n", json!(puzzle)).as_bytes())?;
                        progress.inc(1);
                    }
                }
                std::io::Result::Ok(())
            })
        };
        let miners = std::iter::repeat_n(waiting, (*jobs).into()).map(spawn).collect::<Result<Vec<_>, _>>()?;
        let mut hand_out = |game: Option<Referee>| {
            let is_taken = found.lock().1.len() < *count && queue.send(game).is_ok();
            games += usize::from(is_taken);
            is_taken
        };
        let read = match records.is_empty() {
            true => Ok(_ = (0..count.saturating_mul(GAMES_A_PUZZLE)).all(|_| hand_out(None))),
            false => super::read_games(game, records, |game, _| hand_out(Some(game))),
        };
        drop(queue);
        for miner in miners {
            let written = miner.join().ok().context("the search failed")?;
            written.with_context(|| format!("cannot write {}", out.display()))?;
        }
        read
    })?;
    progress.finish_and_clear();
    let total = found.into_inner().1.len();
    Ok(json!({ "games": games, "found": total - before, "puzzles": total }))
}
