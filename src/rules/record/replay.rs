//! Turning a draft into a checked record, by playing every line of it.

use std::borrow::Cow;

use super::draft::{Step, Warnings};
use super::tree::Note;
use super::{Cursor, Draft, Fault, Line, Record, Warning};
use crate::rules::referee::MAX_SETUP_MOVES;
use crate::rules::{Excerpt, Outcome, Place, Reason, Referee, RuleError, Seat, Spec, Viewer};

/// What a game knows about its records' moves that its referee does not.
pub trait Reading {
    /// The move in a form that the referee reads.
    fn spell<'a>(&self, _referee: &Referee, text: &'a str) -> Result<Cow<'a, str>, RuleError> {
        Ok(text.into())
    }

    /// The result, if this is a move that the referee refuses but that tournaments let a player make and lose by.
    fn foul(&self, _referee: &Referee, _text: &str) -> Option<Outcome> {
        None
    }
}

/// The referee's own.
impl Reading for () {}

impl Draft {
    pub fn replay(&self, spec: &'static Spec, reading: &impl Reading) -> Result<Record, RuleError> {
        Replay { referee: Referee::new(spec, &self.setup)?, ply: 0 }.finish(self, reading, None)
    }
}

/// One line, as far as it has been played.
pub struct Replay {
    pub referee: Referee,
    /// The moves that came before the referee's first.
    ply: usize,
}

impl Replay {
    pub fn new(referee: Referee) -> Self {
        Self { referee, ply: 0 }
    }

    fn ply(&self) -> usize {
        self.ply + self.referee.ply()
    }

    /// Blames the move that is to be played next.
    pub fn blame(&self, error: impl Into<RuleError>) -> RuleError {
        error.into().at(Place::Move { number: self.ply() + 1 })
    }

    /// `seat` is whom the file credits it to.
    pub fn play(&mut self, text: &str, seat: Option<Seat>) -> Result<(), RuleError> {
        let mover = self.referee.mover();
        if self.ply() >= MAX_SETUP_MOVES {
            Err(self.blame(Fault::RecordTooLong { limit: MAX_SETUP_MOVES }))
        } else if let Some(seat) = seat.filter(|seat| *seat != mover && self.referee.board_outcome().is_none()) {
            Err(self.blame(Fault::OutOfTurn { seat, text: Excerpt::of(text), mover }))
        } else {
            self.referee.play(text).map_err(|error| self.blame(error))
        }
    }

    /// Plays `draft` on from here. `outcome` is a result that needs no reading.
    pub fn finish(
        mut self,
        draft: &Draft,
        reading: &impl Reading,
        outcome: Option<Outcome>,
    ) -> Result<Record, RuleError> {
        let opener = self.referee.mover();
        let mut walk = Walk { draft, reading, tree: Vec::new(), warnings: draft.warnings.clone(), foul: None };
        walk.follow(0, None, &mut self)?;
        if let Some(fault) = &draft.fault {
            return Err(self.blame(fault.clone()));
        }
        let Walk { mut tree, mut warnings, foul, .. } = walk;
        let stated = draft.results.iter().filter_map(|stated| stated.outcome(opener, &self.referee));
        let result = self.settle(foul.into_iter().chain(outcome).chain(stated).collect(), &mut warnings);
        if matches!(&tree[..], [only] if only.comment.is_empty() && only.notes.is_empty()) {
            tree.clear();
        }
        let comments = draft.notes.values().map(|note| &note.comment);
        if draft.tags.values().chain(comments).any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            warnings.add(Warning::BytesReplaced);
        }
        let setup = self.referee.setup(Viewer::Omniscient);
        Ok(Record { setup, result, tags: draft.tags.clone(), tree, warnings: warnings.into_list() })
    }

    /// The file's word on who won stands; the board supplies the reason where it agrees.
    fn settle(&self, stated: Vec<Outcome>, warnings: &mut Warnings) -> Option<Outcome> {
        let on_board = self.referee.outcome();
        let Some(winners) = stated.first().map(|outcome| outcome.winners.clone()) else { return on_board };
        let (agreeing, others): (Vec<_>, Vec<_>) = stated.into_iter().partition(|outcome| outcome.winners == winners);
        if !others.is_empty() {
            warnings.add(Warning::ResultsDisagree);
        }
        if self.referee.board_outcome().is_some_and(|outcome| outcome.winners != winners) {
            warnings.add(Warning::BoardDisagrees);
        }
        let reason = agreeing.iter().map(|outcome| outcome.reason).find(|reason| *reason != Reason::Recorded);
        let stated = Outcome { winners, reason: reason.unwrap_or(Reason::Recorded) };
        on_board.filter(|outcome| outcome.winners == stated.winners).or(Some(stated))
    }
}

struct Walk<'a, R> {
    draft: &'a Draft,
    reading: &'a R,
    tree: Vec<Line>,
    warnings: Warnings,
    foul: Option<Outcome>,
}

impl<R: Reading> Walk<'_, R> {
    /// Adds a line of the draft to the tree as far as it is legal, and its variations after it.
    fn follow(&mut self, line: usize, parent: Option<usize>, replay: &mut Replay) -> Result<(), RuleError> {
        let (index, steps) = (self.tree.len(), self.draft.steps(line));
        let comment = self.draft.notes.get(&Cursor { line, step: 0 }).map(|note| note.comment.clone());
        self.tree.push(Line { parent, ply: replay.ply, comment: comment.unwrap_or_default(), ..Line::default() });
        let played = steps.iter().enumerate().try_for_each(|(step, written)| {
            let forks = self.draft.forks.get(&Cursor { line, step }).map(|forks| (forks, replay.referee.branch()));
            let ply = replay.ply();
            self.play(written, line == 0 && step + 1 == steps.len(), replay)?;
            if let Some(note) = self.draft.notes.get(&Cursor { line, step: step + 1 }) {
                self.tree[index].annotate(Note { ply: replay.ply(), ..note.clone() });
            }
            for (fork, before) in forks.iter().flat_map(|(forks, before)| forks.iter().map(move |fork| (*fork, before)))
            {
                if replay.ply() > ply {
                    self.vary(fork, index, Replay { referee: before.branch(), ply });
                } else {
                    self.warnings.add(Warning::VariationAdrift { text: Excerpt::of(&self.draft.steps(fork)[0].text) });
                }
            }
            Ok(())
        });
        self.tree[index].moves = replay.referee.moves().to_vec();
        played
    }

    /// An illegal move costs only the rest of its variation.
    fn vary(&mut self, line: usize, parent: usize, mut replay: Replay) {
        if let Err(fault) = self.follow(line, Some(parent), &mut replay) {
            self.warnings.add(Warning::VariationCut { fault });
            self.tree.pop_if(|last| last.moves.is_empty());
        }
    }

    fn play(&mut self, step: &Step, ends_game: bool, replay: &mut Replay) -> Result<(), RuleError> {
        let text = self.reading.spell(&replay.referee, &step.text).map_err(|error| replay.blame(error))?;
        let parts = Some(replay.referee.split(&text)).filter(|parts| !parts.is_empty()).unwrap_or_else(|| vec![&text]);
        for (index, part) in parts.iter().enumerate() {
            let referee = &replay.referee;
            if ends_game && index + 1 == parts.len() && step.seat.is_none_or(|seat| seat == referee.mover()) {
                self.foul = self.reading.foul(referee, part);
                // A turn's second stone may be listed although the first had won.
                if self.foul.is_some() || referee.won_mid_turn() {
                    self.warnings.add(Warning::MoveSkipped { text: Excerpt::of(part) });
                    break;
                }
            }
            replay.play(part, step.seat)?;
        }
        Ok(())
    }
}
