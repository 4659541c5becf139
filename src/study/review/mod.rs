//! Judging each turn of a game. A [`Reviewer`] says which search it wants next, and whoever drives it runs that.
//!
//! Every position gets a first look. A turn that seems to have lost something gets a second and deeper one, at the
//! position after it and at the one after the best turn. Those lie equally far on, so a mate that one search happened to
//! see is not held against the move before it. A blunder must also stand a third look, and hindsight.

mod accuracy;
mod annotation;
mod report;
#[cfg(test)]
mod tests;
mod worth;

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use self::report::BLUNDER;
pub use self::report::{Label, Review, ReviewedMove};
use self::worth::Worth;
use crate::ai::{Analysis, Plan, Profile, Purpose};
use crate::rules::{Referee, RuleError, Seat};

pub const MAX_PLIES: usize = 2_000;
pub const MAX_EFFORT: u64 = 10;
/// For a first look, in the units of a level's work. A long game shares out `MOST_WORK` instead.
const WORK: u64 = 16_000;
const MOST_WORK: u64 = 150 * WORK;
const SECOND_LOOK: u64 = 3;
const THIRD_LOOK: u64 = 30;
/// Work ends a search long before this, and a server has a limit of its own.
const LONGEST_LOOK: Duration = Duration::from_secs(60);
/// How many of the game's next turns may speak for a move.
const HINDSIGHT: usize = 8;
/// A little under an inaccuracy.
const SUSPECT_LOSS: f64 = 0.08;
const LINE_PLIES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Unreviewable {
    #[error("a review takes at most {limit} moves")]
    ReviewTooLong { limit: usize },
}

pub struct Reviewer {
    game: Referee,
    profile: Profile,
    work: u64,
    turns: Vec<Turn>,
    /// Of the last position, for its mover.
    ending: Option<Worth>,
}

struct Turn {
    plies: Range<usize>,
    seat: Seat,
    /// Whether the same player moves next.
    moves_again: bool,
    /// Not one under an opening rule, nor the record of a forfeit.
    is_judged: bool,
    first: Option<FirstLook>,
    /// The work of the deeper look that is in hand, as a multiple of the first's, and what it found.
    look: u64,
    best: Option<Worth>,
    played: Option<Worth>,
}

struct FirstLook {
    best: Worth,
    line: Vec<String>,
    /// How many moves of `line` make up the best turn.
    length: usize,
    /// With hidden pieces, what the same search made of the move that was played.
    played: Option<Worth>,
}

/// A search that a reviewer wants.
pub struct Question {
    pub referee: Referee,
    pub plan: Plan,
    about: About,
}

#[derive(Clone, Copy)]
enum About {
    Start(usize),
    Ending,
    AfterBest(usize),
    AfterPlayed(usize),
    /// With hidden pieces, the next seat knows other things, so both moves are tried from where the mover stood.
    Both(usize),
}

impl Reviewer {
    /// Judges the turns from ply `from` on, with `effort` times the usual work.
    pub fn new(game: &Referee, from: usize, effort: u64) -> Result<Self, RuleError> {
        if game.ply() - from > MAX_PLIES {
            return Err(RuleError::option(Unreviewable::ReviewTooLong { limit: MAX_PLIES }));
        }
        let (mut then, mut turns) = (game.rewound(from), Vec::new());
        while then.ply() < game.ply() {
            let (start, seat, was_exchanged) = (then.ply(), then.mover(), then.is_exchanged());
            let is_judged = !then.is_in_opening() && !then.is_forfeit(&game.moves()[start]);
            while then.ply() == start || (then.is_mid_turn() && then.ply() < game.ply()) {
                then.replay(&game.moves()[then.ply()])?;
            }
            let moves_again = (then.mover() == seat) == (then.is_exchanged() == was_exchanged);
            let plies = start..then.ply();
            turns.push(Turn {
                plies,
                seat,
                moves_again,
                is_judged,
                first: None,
                look: SECOND_LOOK,
                best: None,
                played: None,
            });
        }
        let work = effort * WORK.min(MOST_WORK / turns.len().max(1) as u64);
        let ending = Worth::if_over(&then);
        Ok(Self { profile: Profile::of(game.config().spec), game: then, work, turns, ending })
    }

    pub fn game(&self) -> &Referee {
        &self.game
    }

    /// How many of its turns have been judged, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        ((0..self.turns.len()).take_while(|index| self.wanted(*index).is_none()).count(), self.turns.len())
    }

    /// `None` once the review is complete.
    pub fn question(&self) -> Option<Question> {
        let about = (0..self.turns.len()).find_map(|index| self.wanted(index))?;
        let plan =
            |times: u64| Plan { seed: Some(0), time: LONGEST_LOOK, ..Plan::sober(&self.profile, times * self.work) };
        let every_move = Purpose::Analysis { candidates: u16::MAX.into() };
        let start = |index: usize| self.game.rewound(self.turns[index].plies.start);
        let (referee, plan) = match about {
            About::Start(index) if self.has_secrets() => (start(index), Plan { purpose: every_move, ..plan(1) }),
            About::Start(index) => (start(index), plan(1)),
            About::Ending => (self.game.clone(), plan(1)),
            About::AfterBest(index) => (self.after_best(index), plan(self.turns[index].look)),
            About::AfterPlayed(index) => (self.game.rewound(self.turns[index].plies.end), plan(self.turns[index].look)),
            About::Both(index) => {
                let (referee, pair) = (start(index), [self.best_turn(index)[0].as_str(), self.first_move(index)]);
                let others = referee.legal_moves().into_iter().filter(|text| !pair.contains(&text.as_str()));
                let excluded = others.map(String::from).collect();
                (referee, Plan { purpose: every_move, excluded, ..plan(1) })
            }
        };
        Some(Question { referee, plan, about })
    }

    pub fn hear(&mut self, Question { referee, about, .. }: &Question, analysis: &Analysis) {
        let worth = Worth::of(analysis.score, &self.profile);
        let worth_of = |text: &str| {
            let candidate = analysis.candidates.iter().find(|candidate| candidate.first_move == text);
            candidate.map(|candidate| Worth::of(candidate.score, &self.profile))
        };
        match *about {
            About::Start(index) => {
                let length = referee.first_turn(&analysis.pv).split(' ').count();
                // The rest of such a line is only one guess at the hidden pieces.
                let shown = if self.has_secrets() { length } else { LINE_PLIES.max(length) };
                let line = analysis.pv.iter().take(shown).cloned().collect();
                let played = self.has_secrets().then(|| worth_of(self.first_move(index)).unwrap_or(worth));
                self.turns[index].first = Some(FirstLook { best: worth, line, length, played });
                if self.turns[index].is_judged && !self.has_secrets() {
                    self.turns[index].best = Worth::if_over(&self.after_best(index)).map(|end| self.before(index, end));
                }
            }
            About::Ending => self.ending = Some(worth),
            About::AfterBest(index) => self.turns[index].best = Some(worth.turned(self.best_turn(index).len())),
            About::AfterPlayed(index) => self.turns[index].played = Some(self.seen_from(index, worth)),
            About::Both(index) => {
                let [best, played] = [self.best_turn(index)[0].as_str(), self.first_move(index)].map(worth_of);
                (self.turns[index].best, self.turns[index].played) = (best.or(Some(worth)), played.or(Some(worth)));
            }
        }
        if let About::AfterBest(index) | About::AfterPlayed(index) = *about {
            self.doubt_blunder(index);
        }
    }

    fn doubt_blunder(&mut self, index: usize) {
        let is_grave = |(best, played): (Worth, Worth)| best.value - played.value >= BLUNDER;
        if self.turns[index].look == SECOND_LOOK
            && self.wanted(index).is_none()
            && self.worths(index).is_some_and(is_grave)
        {
            let turn = &mut self.turns[index];
            turn.look = THIRD_LOOK;
            [&mut turn.best, &mut turn.played].into_iter().for_each(|worth| _ = worth.take_if(|it| !it.is_certain));
        }
    }

    /// Of the best turn and of the one that was played, by the deepest look at each.
    fn worths(&self, index: usize) -> Option<(Worth, Worth)> {
        let turn = &self.turns[index];
        let excused = |played: Worth| {
            let later = self.hindsight(index).filter(|_| !played.is_certain && !self.has_secrets());
            later.filter(|later| later.value > played.value).unwrap_or(played)
        };
        let played = turn.played.map(excused).or(self.first_worth(index))?;
        let is_free = !turn.is_judged || self.is_best(index);
        Some((if is_free { played } else { turn.best.unwrap_or(turn.first.as_ref()?.best) }, played))
    }

    /// Minimax over the turns that followed, which often show a sacrifice to be sound before a search does.
    fn hindsight(&self, index: usize) -> Option<Worth> {
        let end = (index + HINDSIGHT).min(self.turns.len());
        let back = |after: Worth, later: usize| {
            let (best, played) = (self.worth_at(later)?, self.seen_from(later, after));
            Some(if self.is_best(later) || played.value > best.value { played } else { best })
        };
        Some(self.seen_from(index, (index + 1..end).rev().try_fold(self.worth_at(end)?, back)?))
    }

    /// Runs every search on this thread.
    pub fn finish_here(mut self) -> Review {
        let mut table = crate::ai::TranspositionTable::default();
        while let Some(question) = self.question() {
            let task = crate::ai::Task::new(&question.referee, question.referee.mover(), question.plan.clone());
            self.hear(&question, &task.run_with(&mut table));
        }
        self.review()
    }

    fn has_secrets(&self) -> bool {
        self.game.config().spec.private_moves
    }

    /// The next search that turn `index` needs.
    fn wanted(&self, index: usize) -> Option<About> {
        let turn = &self.turns[index];
        let ahead = index..(index + if self.has_secrets() { 1 } else { 1 + HINDSIGHT }).min(self.turns.len() + 1);
        let is_unseen = |index: &usize| self.turns.get(*index).map_or(self.ending.is_none(), |it| it.first.is_none());
        if let Some(unseen) = ahead.into_iter().find(is_unseen) {
            return Some(if unseen < self.turns.len() { About::Start(unseen) } else { About::Ending });
        }
        let (best, played) = (turn.first.as_ref()?.best, self.first_worth(index)?);
        if !turn.is_judged
            || self.is_best(index)
            || !(best.value - played.value >= SUSPECT_LOSS || best.is_missed_by(played))
        {
            None
        } else if self.has_secrets() {
            turn.best.is_none().then_some(About::Both(index))
        } else if turn.best.is_none() && best.mate.is_none() {
            Some(About::AfterBest(index))
        } else {
            (turn.played.is_none() && !played.is_certain).then_some(About::AfterPlayed(index))
        }
    }

    /// The first look at the position before turn `index`, or at the last.
    fn worth_at(&self, index: usize) -> Option<Worth> {
        self.turns.get(index).map_or(self.ending, |turn| Some(turn.first.as_ref()?.best))
    }

    /// Turns the worth of the position after turn `index` into that of the turn.
    fn seen_from(&self, index: usize, next: Worth) -> Worth {
        let turn = &self.turns[index];
        if turn.moves_again { next.earlier(turn.plies.len()) } else { next.turned(turn.plies.len()) }
    }

    /// The same for a game that the best turn ends, whoever is then to move.
    fn before(&self, index: usize, end: Worth) -> Worth {
        let (plies, is_own) = (self.best_turn(index).len(), self.after_best(index).mover() == self.turns[index].seat);
        if is_own { end.earlier(plies) } else { end.turned(plies) }
    }

    /// What the first looks make of the turn that was played.
    fn first_worth(&self, index: usize) -> Option<Worth> {
        if let Some(played) = self.turns[index].first.as_ref()?.played {
            return Some(played);
        }
        let next = self.worth_at(index + 1)?;
        // A win that shows only after the engine's own defence was there all along.
        let later = (index + 1 < self.turns.len() && self.is_best(index + 1)).then(|| self.worth_at(index + 2));
        let later = later.flatten().map(|worth| self.seen_from(index, self.seen_from(index + 1, worth)));
        Some(later.filter(|worth| worth.is_won() && !next.is_certain).unwrap_or(self.seen_from(index, next)))
    }

    fn first_move(&self, index: usize) -> &str {
        &self.game.moves()[self.turns[index].plies.start]
    }

    fn best_turn(&self, index: usize) -> &[String] {
        self.turns[index].first.as_ref().map_or(&[], |first| &first.line[..first.length])
    }

    /// In whichever order, and as far as the turn was played.
    fn is_best(&self, index: usize) -> bool {
        let played = &self.game.moves()[self.turns[index].plies.clone()];
        played.iter().all(|text| self.best_turn(index).iter().map(String::as_str).contains(text.as_str()))
    }

    fn after_best(&self, index: usize) -> Referee {
        let mut then = self.game.rewound(self.turns[index].plies.start);
        _ = self.best_turn(index).iter().try_for_each(|text| then.play(text));
        then
    }
}
