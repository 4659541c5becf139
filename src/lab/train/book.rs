//! Makes an opening book, by counting the moves of master games or by analysis.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::ai::{AiSettings, Budget, Plan, Profile, Purpose, Task, book};
use crate::lab::openings;
use crate::rules::{Referee, Setup, Spec, Viewer};

const LONGEST_LINE: usize = 26;
/// A master's move is kept if it was played this often, and in at least one game in `RAREST`.
const FEWEST_GAMES: u32 = 10;
const RAREST: u32 = 100;
const CANDIDATES: usize = 10;
/// In value: a move this far below the best is dropped, and one `TEMPERATURE` below it is e times as rare.
const MARGIN: f64 = 0.1;
const TEMPERATURE: f64 = 0.06;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the book
    #[arg(long)]
    out: PathBuf,
    /// Count the moves of these games, a line each, in place of analysing
    #[arg(long)]
    masters: Option<PathBuf>,
    /// Analyse this many positions of each variant, the likeliest first
    #[arg(long, default_value_t = 80, conflicts_with = "masters")]
    positions: usize,
    /// For each position
    #[arg(long, default_value_t = 500_000, conflicts_with = "masters")]
    nodes: i64,
}

/// Each position's heading, with its turns and their weights.
type Book = BTreeMap<String, Vec<(String, u32)>>;

pub fn run(spec: &'static Spec, arguments: &Arguments) -> Result<()> {
    super::make_folder(&arguments.out)?;
    let (source, book) = match &arguments.masters {
        Some(path) => count(spec, path)?,
        None => (format!("Analysed with {} nodes a position", arguments.nodes), analyse(spec, arguments)?),
    };
    let line = |(heading, turns): (&String, &Vec<(String, u32)>)| {
        let turns = turns.iter().sorted_by_key(|(_, weight)| std::cmp::Reverse(*weight));
        format!("{heading}{}\n", turns.map(|(turn, weight)| format!("{turn} {weight}")).join(", "))
    };
    let path = arguments.out.join(format!("{}-book.txt", spec.id));
    std::fs::write(&path, format!("# {source}\n{}", book.iter().map(line).join("")))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn count(spec: &'static Spec, path: &Path) -> Result<(String, Book)> {
    let start = Referee::new(spec, &Setup::default())?;
    let games = openings::read(path, &start, |_| Ok(()))?;
    let mut counts: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    for game in games.iter().filter(|game| game.setup(Viewer::Omniscient).position.is_none()) {
        let mut referee = start.clone();
        for text in game.moves().iter().take(LONGEST_LINE) {
            *counts.entry(book::heading(&referee)).or_default().entry(text.to_string()).or_default() += 1;
            referee.replay(text)?;
        }
    }
    let popular = |(heading, moves): (String, BTreeMap<String, u32>)| {
        let fewest = FEWEST_GAMES.max(moves.values().sum::<u32>() / RAREST);
        let kept = moves.into_iter().filter(|(_, games)| *games >= fewest).collect_vec();
        (!kept.is_empty()).then_some((heading, kept))
    };
    Ok((format!("Counted from {} master games", games.len()), counts.into_iter().filter_map(popular).collect()))
}

fn analyse(spec: &'static Spec, arguments: &Arguments) -> Result<Book> {
    let budget = Some(Budget { nodes: Some(arguments.nodes), ..Budget::default() });
    let settings = AiSettings { budget, seed: Some(0.into()), ..AiSettings::default() };
    let purpose = Purpose::Analysis { candidates: CANDIDATES };
    let plan = Plan::new(&Profile::of(spec), &settings, purpose, Duration::from_secs(3600))?;
    let mut book = Book::new();
    for variant in spec.variants {
        let setup = Setup { variant: Some(variant.id.into()), ..Setup::default() };
        // Each position with the chance that the book reaches it.
        let mut frontier = vec![(Referee::new(spec, &setup)?, 1.0_f64)];
        for _ in 0..arguments.positions {
            let Some(likeliest) = frontier.iter().position_max_by(|one, other| one.1.total_cmp(&other.1)) else {
                break;
            };
            let (referee, chance) = frontier.swap_remove(likeliest);
            let turns = sound_turns(&referee, &plan);
            let total: u32 = turns.iter().map(|(_, weight)| weight).sum();
            for (turn, weight) in &turns {
                let mut next = referee.clone();
                next.play_turn(turn)?;
                let is_open = next.outcome().is_none() && next.ply() < LONGEST_LINE;
                frontier.extend(is_open.then(|| (next, chance * f64::from(*weight) / f64::from(total))));
            }
            book.insert(book::heading(&referee), turns);
        }
    }
    Ok(book)
}

fn sound_turns(referee: &Referee, plan: &Plan) -> Vec<(String, u32)> {
    let think = |plan| Task::new(referee, referee.mover(), plan).run_unwatched();
    // Such as the first stone, which goes in the centre.
    let only = Some(think(Plan { purpose: Purpose::Play, nodes: Some(1), ..plan.clone() }));
    let every_move = Purpose::Analysis { candidates: u16::MAX.into() };
    let glance = think(Plan { purpose: every_move, nodes: Some(1), ..plan.clone() });
    let worse = glance.candidates.into_iter().filter(|candidate| candidate.score.exact < glance.score.exact);
    let sound =
        Plan { excluded: worse.map(|candidate| candidate.first_move).collect(), is_estimate: true, ..plan.clone() };
    let analysis = only.filter(|analysis| analysis.depth == Some(0)).unwrap_or_else(|| think(sound));
    let losses = analysis.candidates.iter().map(|candidate| (candidate, analysis.score.value - candidate.score.value));
    (losses.filter(|(_, loss)| *loss <= MARGIN))
        .map(|(candidate, loss)| (referee.first_turn(&candidate.pv), (100.0 * (-loss / TEMPERATURE).exp()) as u32))
        .collect()
}
