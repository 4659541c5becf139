//! The one dispatch from a game to its engine, made from the rules' list of games.

use rand::SeedableRng;

use super::engine::{Engine, Theme};
use super::levels::Handicap;
use super::monitor::Unwatched;
use super::search::{Context, TranspositionTable};
use super::weights::Weights;
use super::{Analysis, Generator, Monitor, Plan, Profile, book};
use crate::rules::{self, Referee, Seat, Situation, Spec, with_games};

struct Entry {
    spec: &'static Spec,
    profile: fn() -> Profile,
    weights: &'static [Weights],
    book: &'static str,
    warm_up: fn(),
    search: fn(&Situation, Context, &mut TranspositionTable) -> Analysis,
    all_themes: &'static [Theme],
    themes: fn(&[Situation]) -> Vec<Theme>,
}

impl Entry {
    const fn new<E: Engine>(spec: &'static Spec) -> Self {
        Self {
            spec,
            profile: || E::PROFILE,
            weights: E::WEIGHTS,
            book: E::BOOK,
            warm_up: E::warm_up,
            search: |situation, context, table| E::search(situation.get().expect("it is of this game"), context, table),
            all_themes: E::THEMES,
            themes: |line| E::themes(&line.iter().filter_map(Situation::get).collect::<Vec<_>>()),
        }
    }

    fn of(spec: &Spec) -> &'static Self {
        ENGINES.iter().find(|entry| entry.spec.id == spec.id).expect("the list of games is the list of engines")
    }
}

macro_rules! register {
    ($($folder:ident::$game:ident,)*) => {
        static ENGINES: &[Entry] = &[$(Entry::new::<rules::$folder::$game>(&rules::$folder::SPEC)),*];

        #[cfg(feature = "train")]
        pub fn train(spec: &Spec, trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
            $(if spec.id == rules::$folder::SPEC.id {
                return rules::$folder::$game::train(trainer);
            })*
            unreachable!("the list of games is the list of engines")
        }
    };
}
with_games!(register);

/// Finds a file that does not fit its engine before a search does.
pub fn check_weights() -> anyhow::Result<()> {
    ENGINES.iter().flat_map(|entry| entry.weights).try_for_each(|file| file.load().map(drop))
}

/// Saves the first timed search of a game from building its tables.
pub fn warm_up(spec: &Spec) {
    (Entry::of(spec).warm_up)();
}

impl Profile {
    pub fn of(spec: &Spec) -> Self {
        (Entry::of(spec).profile)()
    }
}

impl Theme {
    pub fn all_of(spec: &Spec) -> &'static [Self] {
        Entry::of(spec).all_themes
    }

    /// `line` has the game before each turn and after the last. The winner moves first.
    pub fn of_line(line: &[Referee]) -> Vec<Self> {
        let situations: Vec<_> = line.iter().map(|game| game.situation(game.mover())).collect();
        (Entry::of(line[0].config().spec).themes)(&situations)
    }
}

/// A position to think about. Its board must leave a move to play.
#[derive(Clone)]
pub struct Task {
    engine: &'static Entry,
    situation: Situation,
    book_entry: Option<&'static str>,
    pub plan: Plan,
}

impl Task {
    /// It keeps only what `seat` knows.
    pub fn new(referee: &Referee, seat: Seat, plan: Plan) -> Self {
        let engine = Entry::of(referee.config().spec);
        let book_entry = (referee.ply() < plan.book_plies).then(|| book::look_up(engine.book, referee)).flatten();
        Self { engine, situation: referee.situation(seat), book_entry, plan }
    }

    /// Runs on this thread to the end of its work, whatever the time.
    pub fn run_unwatched(&self) -> Analysis {
        self.run_with(&mut TranspositionTable::default())
    }

    /// The same, for one of many searches, which would each take long to make a table.
    pub fn run_with(&self, table: &mut TranspositionTable) -> Analysis {
        self.run(self.plan.threads, table, &Unwatched)
    }

    pub fn run(&self, threads: usize, table: &mut TranspositionTable, monitor: &dyn Monitor) -> Analysis {
        let mut rng = Generator::seed_from_u64(self.plan.seed.unwrap_or_else(rand::random));
        // A level has its strength with an empty table, wherever it plays.
        if self.plan.handicap != Handicap::NONE {
            table.forget();
        }
        self.book_entry.and_then(|entry| book::draw(entry, &self.plan, &mut rng)).unwrap_or_else(|| {
            (self.engine.search)(&self.situation, Context { plan: &self.plan, threads, monitor, rng }, table)
        })
    }
}

#[test]
fn every_line_of_every_book_is_found_and_legal() {
    for Entry { spec, book, .. } in ENGINES {
        for (heading, entry) in book.lines().skip(1).map(|line| line.split_once(": ").unwrap()) {
            let (variant, moves) = heading.split_once(' ').unwrap_or((heading, ""));
            let referee = rules::testing::game(&format!("{}/{variant}", spec.id), "", moves);
            assert_eq!(book::look_up(book, &referee), Some(entry));
            assert_eq!(book::turns(entry).count(), entry.split(',').count(), "{entry}");
            book::turns(entry).for_each(|(turn, _)| referee.clone().play_turn(turn).unwrap());
        }
    }
}
