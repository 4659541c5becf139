//! What was done at each revision, for recognising retries and for taking moves back. A seat here is a player's origin.

use compact_str::CompactString;

use super::Action;
use super::clock::Clock;
use super::journal::Journal;
use crate::rules::{Referee, Seat};

#[derive(Clone)]
enum Change {
    /// `ply` moves came before it.
    Move {
        seat: Seat,
        text: CompactString,
        ply: u32,
    },
    Undo {
        ply: u32,
    },
}

#[derive(Clone)]
struct Deed {
    revision: u32,
    /// Its first event's.
    seq: u32,
    seat: Seat,
    action: Action,
}

#[derive(Clone, Default)]
pub struct History {
    /// The setup's own moves, which no undo reaches.
    first_ply: usize,
    /// By the revision that it was made at.
    changes: Journal<Change>,
    deeds: Journal<Deed>,
    /// Who made each move of the present line, from `first_ply` on.
    movers: Journal<Seat>,
    /// The clock before each of those moves, if there is one.
    clocks: Journal<Clock>,
}

impl History {
    pub fn starting_at(first_ply: usize) -> Self {
        Self { first_ply, ..Self::default() }
    }

    pub fn first_ply(&self) -> usize {
        self.first_ply
    }

    pub fn revision(&self) -> u32 {
        self.changes.len() as u32
    }

    pub fn note_action(&mut self, seq: u32, seat: Seat, action: Action) {
        self.deeds.push(Deed { revision: self.revision(), seq, seat, action });
    }

    pub fn note_move(&mut self, seat: Seat, text: CompactString, clock_before: Option<Clock>) {
        self.changes.push(Change::Move { seat, text, ply: (self.first_ply + self.movers.len()) as u32 });
        self.movers.push(seat);
        if let Some(clock) = clock_before {
            self.clocks.push(clock);
        }
    }

    /// Returns the clock as it stood at `ply`.
    pub fn note_undo(&mut self, ply: usize) -> Option<Clock> {
        let kept = ply.saturating_sub(self.first_ply);
        let clock = self.clocks.get(kept).copied();
        self.changes.push(Change::Undo { ply: ply as u32 });
        self.movers.truncate(kept);
        self.clocks.truncate(kept);
        clock
    }

    /// Who made each move of the present line, without the setup's.
    pub fn movers(&self) -> impl Iterator<Item = Seat> {
        self.movers.iter().copied()
    }

    /// The ply at which `seat`'s latest turn began.
    pub fn last_turn_of(&self, seat: Seat) -> Option<usize> {
        let backwards = (0..self.movers.len()).rev().zip(self.movers.iter().rev());
        let turn = backwards.skip_while(|(_, mover)| **mover != seat).take_while(|(_, mover)| **mover == seat);
        turn.last().map(|(index, _)| self.first_ply + index)
    }

    /// Whether `seat` did `action` at `revision` and after event number `seq`, as far as each is given.
    pub fn has_action(&self, revision: Option<u32>, seq: Option<u32>, seat: Seat, action: &Action) -> bool {
        let recent = self.deeds.iter().rev().take_while(|deed| Some(deed.revision) >= revision && Some(deed.seq) > seq);
        let mut then = recent.filter(|deed| revision.is_none_or(|revision| revision == deed.revision));
        (revision, seq) != (None, None) && then.any(|deed| deed.seat == seat && deed.action == *action)
    }

    /// Whether `seat` played `text` at `revision`, in whatever notation.
    pub fn has_move(&self, revision: u32, seat: Seat, text: &str, referee: &Referee) -> bool {
        let played_at = |revision: usize| match self.changes.get(revision) {
            Some(Change::Move { seat: mover, text, ply }) if *mover == seat => Some((text, *ply)),
            _ => None,
        };
        let Some((played, ply)) = played_at(revision as usize) else { return false };
        let is_played = |(revision, ruling): (usize, &crate::rules::Ruling)| {
            played_at(revision).is_some_and(|(text, _)| *text == ruling.canonical)
        };
        played == text
            || self
                .game_at(revision, ply, referee)
                .and_then(|then| then.rule_on(text).ok())
                .is_some_and(|rulings| (revision as usize..).zip(&rulings).all(is_played))
    }

    /// The game at `revision`, when it had `ply` moves: what is left of those, and the ones undone since.
    fn game_at(&self, revision: u32, ply: u32, referee: &Referee) -> Option<Referee> {
        let mut backwards = self.changes.iter().rev();
        let since = backwards.by_ref().take((self.revision() - revision) as usize);
        let left = since.fold(ply, |left, (Change::Move { ply, .. } | Change::Undo { ply })| left.min(*ply));
        let undone = (left..ply).rev().map(|wanted| {
            backwards.find_map(|change| match change {
                Change::Move { text, ply, .. } if *ply == wanted => Some(text),
                _ => None,
            })
        });
        let mut then = referee.rewound(left as usize);
        undone.collect::<Option<Vec<_>>>()?.into_iter().rev().try_for_each(|text| then.replay(text)).ok()?;
        Some(then)
    }
}
