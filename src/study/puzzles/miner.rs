//! Finding puzzles in games. Cheap searches propose a line, and searches ten times as deep must then agree with it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::{Puzzle, themes};
use crate::ai::{
    AiSettings, Analysis, Generator, Monitor, Plan, Profile, Purpose, Score, Stop, Task, Theme, TranspositionTable,
};
use crate::rules::{Referee, Setup, Viewer};
use crate::study::explorer::Folding;

/// In the units of a level's work.
const GLANCE: u64 = 300;
const LOOK: u64 = 3_000;
const PROOF: u64 = 10 * LOOK;
/// A turn is good from this value up, and the next best must stay below `POOR`.
const WINNING: f64 = 0.75;
const POOR: f64 = 0.4;
const MOST_TURNS: usize = 6;
/// With no proof at its end, a line soon becomes a matter of taste.
const MOST_UNPROVEN_TURNS: usize = 3;
/// Nobody finds a longer win by calculation.
const LONGEST_WIN: usize = 8;
/// Earlier positions are too much alike.
const FIRST_PLY: usize = 12;
const LONGEST_GAME: usize = 200;

#[derive(Default)]
pub struct Miner {
    table: TranspositionTable,
}

/// One of the solver's turns.
struct Step {
    before: Referee,
    turn: String,
}

/// Most candidates fail on a second win, and nothing is gained by looking for the quickest.
#[derive(Default)]
struct UntilProven(AtomicBool);

impl Monitor for UntilProven {
    fn interruption(&self) -> Option<Stop> {
        self.0.load(Relaxed).then_some(Stop::Complete)
    }

    fn report(&self, analysis: &dyn Fn() -> Analysis) {
        self.0.store(analysis().score.mate.is_some(), Relaxed);
    }
}

fn is_winning(score: Score) -> bool {
    score.value >= WINNING
}

/// `turn` is the winner's first, and shows how many plies a turn has.
fn turns_to_win(score: Score, turn: &str) -> Option<usize> {
    Some(usize::try_from(score.mate?).ok()?.div_ceil(2 * turn.split(' ').count()))
}

fn plan(game: &Referee, work: u64) -> Plan {
    Plan { seed: Some(0), ..Plan::sober(&Profile::of(game.config().spec), work) }
}

fn after(game: &Referee, turn: &str) -> Option<Referee> {
    let mut next = game.clone();
    next.play_turn(turn).ok().map(|()| next)
}

impl Miner {
    /// A game between two club players' levels, which leave more to punish than strong ones do.
    pub fn self_play(&mut self, start: &Referee, seed: u64) -> Referee {
        let (mut game, mut rng) = (start.clone(), Generator::seed_from_u64(seed));
        let (profile, level) = (Profile::of(start.config().spec), rng.random_range(2..=4));
        while game.outcome().is_none() && game.ply() < LONGEST_GAME {
            // Beginners open, and without a book, so that few games are alike.
            let level = Some(match game.ply() {
                ..5 => 0,
                5..FIRST_PLY => 1,
                _ => level,
            });
            let (seed, book) = (Some(rng.random::<u64>().into()), Some(false));
            let settings = AiSettings { level, seed, book, ..AiSettings::default() };
            let Ok(plan) = Plan::new(&profile, &settings, Purpose::Play, std::time::Duration::from_secs(60)) else {
                break;
            };
            let line = Task::new(&game, game.mover(), plan).run_with(&mut self.table).pv;
            if game.play_turn(&game.first_turn(&line)).is_err() {
                break;
            }
        }
        game
    }

    /// One puzzle at most. Half of all games are searched from their end, where the short wins are.
    pub fn mine(&mut self, game: &Referee) -> Option<Puzzle> {
        let mut plies = (FIRST_PLY.min(game.ply() / 2)..game.ply()).collect_vec();
        if crc32fast::hash(game.moves().concat().as_bytes()).is_multiple_of(2) {
            plies.reverse();
        }
        let is_open = |then: &Referee| !then.is_mid_turn() && !then.is_in_opening() && then.outcome().is_none();
        plies.into_iter().map(|ply| game.rewound(ply)).filter(is_open).find_map(|then| self.try_position(&then))
    }

    pub fn try_position(&mut self, game: &Referee) -> Option<Puzzle> {
        self.only_good_turn(game, GLANCE)?;
        // As a solver gets it, with no history.
        let Setup { variant, options, .. } = game.setup(Viewer::Omniscient);
        let (variant, position) = (variant?, game.scene(Viewer::Omniscient).position);
        // Mirror images share it, so a file holds only one of them.
        let id = format!("{:08x}", Folding::new(game.config()).board(&game.board(Viewer::Omniscient)) as u32);
        let puzzle = Puzzle { id, variant, options, position, line: Vec::new(), themes: Vec::new(), rating: 0 };
        let start = puzzle.start(game.config().spec).ok()?;

        let (mut steps, is_proven) = self.propose(&start)?;
        let is_enough = |steps: &[Step]| steps.len() >= if is_proven { 1 } else { 2 };
        let sound = steps.iter().take_while(|step| is_enough(&steps) && self.is_sound(step)).count();
        steps.truncate(sound);
        let last = steps.last().filter(|_| is_enough(&steps))?;
        let moves = after(&last.before, &last.turn)?;
        let turns = turns_to_win(self.quickest(&start), &steps[0].turn);
        if turns > Some(LONGEST_WIN) || (turns.is_none() && steps.len() < 2) {
            return None;
        }

        let line = self.play_on(&moves, if turns.is_some() { 4 * LONGEST_WIN } else { 3 });
        let themes = themes::by_result(turns).into_iter().chain(Theme::of_line(&line));
        let between = |(one, next): (&Referee, &Referee)| next.moves()[one.ply()..].join(" ");
        Some(Puzzle {
            line: line.iter().tuple_windows().map(between).take(2 * steps.len() - 1).collect(),
            themes: themes.map(|theme| theme.id.into()).collect(),
            rating: self.rate(&steps, turns),
            ..puzzle
        })
    }

    /// The solver's turns for as long as each is the only good one, and whether they prove a win.
    fn propose(&mut self, start: &Referee) -> Option<(Vec<Step>, bool)> {
        let (turn, best, second) = self.only_good_turn(start, LOOK)?;
        let is_forced = second.is_none_or(|score| score.mate.is_some_and(|plies| plies >= -4));
        let mut game = after(start, &turn).filter(|next| next.outcome().is_none() && !is_forced)?;
        let mut steps = vec![Step { before: start.clone(), turn }];
        while steps.len() < if best.mate.is_some() { MOST_TURNS } else { MOST_UNPROVEN_TURNS } {
            let Some(before) = self.after_best(&game, LOOK / 2).filter(|next| next.outcome().is_none()) else { break };
            let Some((turn, ..)) = self.only_good_turn(&before, LOOK) else { break };
            game = after(&before, &turn)?;
            steps.push(Step { before, turn });
        }
        Some((steps, best.mate.is_some()))
    }

    /// With its score and the runner-up's. A turn that ends the game need not be the only one to do so.
    fn only_good_turn(&mut self, game: &Referee, work: u64) -> Option<(String, Score, Option<Score>)> {
        let best = Some(self.look(game, work, &[])).filter(|analysis| is_winning(analysis.score))?;
        let turn =
            Some(game.first_turn(&best.pv)).filter(|turn| turns_to_win(best.score, turn) <= Some(LONGEST_WIN))?;
        let second = if after(game, &turn)?.outcome().is_some() { None } else { self.runner_up(game, &turn, work) };
        second.is_none_or(|score| score.value < POOR).then_some((turn, best.score, second))
    }

    fn is_sound(&mut self, Step { before, turn }: &Step) -> bool {
        let Some(next) = after(before, turn) else { return false };
        if let Some(outcome) = next.outcome() {
            return outcome.winners == [before.mover()];
        }
        let mut loses = |work| Some(self.look(&next, work, &[]).score).filter(|score| score.value <= -WINNING);
        let is_won = loses(LOOK).is_some_and(|score| score.mate.is_some()) || loses(PROOF).is_some();
        is_won && self.runner_up(before, turn, PROOF).is_none_or(|score| score.value < POOR)
    }

    /// The best of the turns that differ from `turn`: in all its moves, or if it has two, in only one.
    fn runner_up(&mut self, game: &Referee, turn: &str, work: u64) -> Option<Score> {
        let moves = turn.split(' ').map(String::from).collect_vec();
        let begun = moves.iter().filter(|_| moves.len() > 1).filter_map(|text| {
            let mut half = game.clone();
            half.play(text).ok().map(|()| (half, work / 2))
        });
        let mut best = None::<Score>;
        for (start, work) in begun.chain([(game.clone(), work)]) {
            let has_another = start.legal_moves().iter().any(|text| !moves.contains(&text.to_string()));
            if has_another && best.is_none_or(|score| score.value < POOR) {
                let score = self.look(&start, work, &moves).score;
                best = best.filter(|best| best.points > score.points).or(Some(score));
            }
        }
        best
    }

    /// The game before each turn of `played`, and through up to `more` turns of best play.
    fn play_on(&mut self, played: &Referee, more: usize) -> Vec<Referee> {
        let earlier = (0..played.ply()).map(|ply| played.rewound(ply)).filter(|game| !game.is_mid_turn());
        let later = std::iter::successors(Some(played.clone()), |game| self.after_best(game, LOOK / 8));
        earlier.chain(later.take(1 + more)).collect()
    }

    /// A guess. It rises with the line's length, the win's, and the work that a search needs to see the first turn
    /// when it may not follow threats any further than other moves.
    fn rate(&mut self, steps: &[Step], turns_to_win: Option<usize>) -> u16 {
        let Step { before, turn } = &steps[0];
        let is_missed = |work: &u64| {
            let mut plan = plan(before, *work);
            (plan.handicap.sight, plan.handicap.knows_endings) = (0, false);
            let task = Task::new(before, before.mover(), if *work == 0 { plan.glance() } else { plan });
            before.first_turn(&task.run_with(&mut self.table).pv).split(' ').sorted().ne(turn.split(' ').sorted())
        };
        let misses = [0, 1, 100, 400, 1_600].into_iter().filter(is_missed).count();
        (650 + 130 * misses + 110 * steps.len() + 70 * turns_to_win.unwrap_or(4)) as u16
    }

    fn quickest(&mut self, game: &Referee) -> Score {
        Task::new(game, game.mover(), plan(game, 2 * LOOK)).run_with(&mut self.table).score
    }

    /// A defence should be the longest, so this search does not stop at a proof.
    fn after_best(&mut self, game: &Referee, work: u64) -> Option<Referee> {
        let task = game.outcome().is_none().then(|| Task::new(game, game.mover(), plan(game, work)))?;
        after(game, &game.first_turn(&task.run_with(&mut self.table).pv))
    }

    fn look(&mut self, game: &Referee, work: u64, excluded: &[String]) -> Analysis {
        Task::new(game, game.mover(), Plan { excluded: excluded.into(), ..plan(game, work) }).run(
            1,
            &mut self.table,
            &UntilProven::default(),
        )
    }
}
