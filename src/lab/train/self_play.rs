//! Quick games against itself, from varied openings and with a few slips, so that it meets all kinds of position.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::games::{self, Game, Library, Writer};
use crate::ai::search::{End, TranspositionTable, score, self_play, softmax};
use crate::ai::training::Trainable;
use crate::ai::{Generator, STACK_SIZE};
use crate::lab::openings;
use crate::rules::{Referee, Spec, Viewer};

/// The share of games that start somewhere along a line of `--openings`, and the random moves that follow there.
const FROM_OPENINGS: f64 = 0.75;
const RANDOM_MOVES_AFTER_AN_OPENING: std::ops::Range<usize> = 0..3;
const USUAL_GAMES: u64 = 10_000;
const BETWEEN_REPORTS: Duration = Duration::from_secs(30);
/// One move in this many is drawn at random, in the first `SLIPPING_PLIES` of a game.
const SLIP_ODDS: u32 = 24;
const SLIPPING_PLIES: usize = 40;
/// Most games stop once their result is clear, but one in this many shows how to finish.
const PLAY_OUT_ODDS: u32 = 5;
const WINNING_VALUE: f64 = 0.97;
const LOPSIDED_VALUE: f64 = 0.6;
const LEVEL_VALUE: f64 = 0.1;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of games
    #[arg(long)]
    out: PathBuf,
    /// Stop after adding this many games [default: 10000, or no limit with --positions]
    #[arg(long)]
    games: Option<u64>,
    /// Stop once the file holds this many positions, so the same command resumes a run
    #[arg(long)]
    positions: Option<u64>,
    /// A move's search ends with the first depth that passes this many nodes
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    nodes: u64,
    /// A game stops as a draw after this many searches
    #[arg(long, default_value_t = 220, value_parser = clap::value_parser!(u16).range(2..))]
    plies: u16,
    /// Lines of moves as for the arena, whole games too. Most games start at a random point of one
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
}

pub fn run<T: Trainable>(spec: &'static Spec, arguments: &Arguments) -> Result<()> {
    let usual = Referee::new(spec, &Default::default())?;
    let openings =
        arguments.openings.as_deref().map_or(Ok(Vec::new()), |path| openings::read(path, &usual, |_| Ok(())))?;
    let mut writer = Writer::open(&arguments.out, spec.id)?;
    let before = games::positions(&Library::open(std::slice::from_ref(&arguments.out), spec.id)?.places);
    let most_games = arguments.games.unwrap_or(if arguments.positions.is_some() { u64::MAX } else { USUAL_GAMES });
    let most_positions = arguments.positions.unwrap_or(u64::MAX).saturating_sub(before);
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, arguments.jobs.into()) {
            let (mut rng, mut table) = (Generator::from_rng(&mut rand::rng()), TranspositionTable::default());
            let openings = &openings;
            let next = move || play::<T>(arguments, draw_position(openings, &mut rng), &mut table, &mut rng);
            let work = move || std::iter::repeat_with(next).flatten().try_for_each(|game| sender.send(game).ok());
            std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
        }
        let (started, mut reported, mut games, mut positions) = (Instant::now(), Instant::now(), 0, 0);
        loop {
            let is_done = games >= most_games || positions >= most_positions;
            if is_done || reported.elapsed() >= BETWEEN_REPORTS {
                let speed = positions as f64 / started.elapsed().as_secs_f64();
                eprintln!("{games} new games, {} positions in all, {speed:.0} a second", before + positions);
                reported = Instant::now();
            }
            if is_done {
                return Ok(());
            }
            let Ok(game) = finished.recv() else { bail!("the search failed") };
            writer.add(&game)?;
            (games, positions) = (games + 1, positions + game.positions());
        }
    })
}

fn draw_position(openings: &[Referee], rng: &mut Generator) -> Option<String> {
    let line = openings.choose(rng).filter(|_| rng.random_bool(FROM_OPENINGS))?;
    Some(line.rewound(rng.random_range(0..=line.ply())).scene(Viewer::Omniscient).position)
}

/// `None` if the opening is too one-sided to teach much.
fn play<T: Trainable>(
    &Arguments { nodes, plies, .. }: &Arguments,
    position: Option<String>,
    table: &mut TranspositionTable,
    rng: &mut Generator,
) -> Option<Game> {
    let mut game = Game { start: rng.random_range(0..T::STARTS), position, result: 0, moves: Vec::new() };
    let mut state = T::start(game.start, game.position.as_deref()).ok()?;
    for _ in 0..rng.random_range(if game.position.is_some() { RANDOM_MOVES_AFTER_AN_OPENING } else { T::RANDOM_MOVES })
    {
        if state.end().is_none() {
            let mv = state
                .scatter(rng)
                .filter(|_| game.position.is_none())
                .unwrap_or_else(|| plausible_move(&mut state, rng));
            game.moves.push((T::code(mv), None));
            state.play(mv);
        }
    }
    let plays_out = rng.random_ratio(1, PLAY_OUT_ODDS);
    // For the side that moves first.
    let mut values = Vec::new();
    let sign = |ply: usize| if ply.is_multiple_of(2) { 1 } else { -1 };
    let end = self_play(state, nodes, table, |state, best, points| {
        values.push(f64::from(sign(game.moves.len())) * score::report(points, T::PARAMETERS.scale).value);
        let verdict = if score::is_proven(points) {
            Some(sign(game.moves.len()) * points.signum())
        } else {
            verdict(&values, plays_out).or((values.len() >= plies.into()).then_some(0))
        };
        let slips = game.moves.len() < SLIPPING_PLIES && verdict.is_none() && rng.random_ratio(1, SLIP_ODDS);
        let mv = if slips { plausible_move(state, rng) } else { best };
        game.moves.push((T::code(mv), state.exact_score().or((!slips).then_some(points))));
        game.result = verdict.unwrap_or(0);
        (verdict.is_none() && values[0].abs() < LOPSIDED_VALUE).then_some(mv)
    });
    if let Some(end) = end.end() {
        game.result = sign(game.moves.len()) * End::score(end).signum();
    }
    (values.len() > 1).then_some(game)
}

/// The result, once the latest values agree on one.
fn verdict(values: &[f64], plays_out: bool) -> Option<i32> {
    let latest = |count: usize| values.len().checked_sub(count).map(|start| &values[start..]);
    let is_won = |sign: f64| latest(4).is_some_and(|values| values.iter().all(|value| sign * value > WINNING_VALUE));
    let is_level = values.len() > 50 && latest(12)?.iter().all(|value| value.abs() < LEVEL_VALUE);
    let won = [1, -1].into_iter().find(|sign| !plays_out && is_won(f64::from(*sign)));
    won.or(is_level.then_some(0))
}

/// Drawn from the policy, flattened.
fn plausible_move<T: Trainable>(state: &mut T, rng: &mut Generator) -> T::Move {
    let mut moves = Vec::new();
    state.moves(&mut moves);
    state.apply_policy(&mut moves);
    let chances = softmax(moves.iter().map(|entry| entry.score as f32), 1.5 * T::PARAMETERS.policy_temperature);
    let weighted: Vec<_> = moves.iter().zip(chances).collect();
    weighted.choose_weighted(rng, |(_, chance)| *chance).map_or(moves[0].mv, |(entry, _)| entry.mv)
}
