//! What was done at each revision, for recognising retries and for taking moves back.

use compact_str::CompactString;

use super::Action;
use super::clock::Clock;
use crate::rules::{Referee, Seat};

#[derive(Clone)]
enum Change {
    Move { seat: Seat, text: CompactString },
    Undo { ply: usize },
}

#[derive(Clone, Default)]
pub struct History {
    /// The setup's own moves, which no undo reaches.
    first_ply: usize,
    /// By the revision that it was made at.
    changes: Vec<Change>,
    actions: Vec<(u32, Seat, Action)>,
    /// Who made each move of the present line, from `first_ply` on.
    movers: Vec<Seat>,
    /// The clock before each of those moves, if there is one.
    clocks: Vec<Clock>,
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

    pub fn note_action(&mut self, seat: Seat, action: Action) {
        self.actions.push((self.revision(), seat, action));
    }

    pub fn note_move(&mut self, seat: Seat, text: CompactString, clock_before: Option<Clock>) {
        self.changes.push(Change::Move { seat, text });
        self.movers.push(seat);
        self.clocks.extend(clock_before);
    }

    /// Returns the clock as it stood at `ply`.
    pub fn note_undo(&mut self, ply: usize) -> Option<Clock> {
        let kept = ply.saturating_sub(self.first_ply);
        let clock = self.clocks.get(kept).copied();
        self.changes.push(Change::Undo { ply });
        self.movers.truncate(kept);
        self.clocks.truncate(kept);
        clock
    }

    /// The ply at which `seat`'s latest turn began.
    pub fn last_turn_of(&self, seat: Seat) -> Option<usize> {
        let last = self.movers.iter().rposition(|mover| *mover == seat)?;
        Some(self.first_ply + self.movers[..last].iter().rposition(|mover| *mover != seat).map_or(0, |other| other + 1))
    }

    pub fn has_action(&self, revision: u32, seat: Seat, action: &Action) -> bool {
        self.actions.iter().any(|done| (done.0, done.1, &done.2) == (revision, seat, action))
    }

    /// Whether `seat` played `text` at `revision`, in whatever notation.
    pub fn has_move(&self, revision: u32, seat: Seat, text: &str, referee: &Referee) -> bool {
        let Some((before, since)) = self.changes.split_at_checked(revision as usize) else { return false };
        let is_played = |change: Option<&Change>, wanted: &str| matches!(change, Some(Change::Move { seat: mover, text }) if *mover == seat && text == wanted);
        if !matches!(since.first(), Some(Change::Move { seat: mover, .. }) if *mover == seat) {
            return false;
        }
        let mut line = Vec::new();
        for change in before {
            match change {
                Change::Move { text, .. } => line.push(text),
                Change::Undo { ply } => line.truncate(ply - self.first_ply),
            }
        }
        let mut then = referee.rewound(self.first_ply);
        let rulings = line.into_iter().try_for_each(|text| then.replay(text)).and_then(|()| then.rule_on(text));
        rulings.is_ok_and(|rulings| {
            rulings.iter().enumerate().all(|(index, ruling)| is_played(since.get(index), &ruling.canonical))
        })
    }
}
