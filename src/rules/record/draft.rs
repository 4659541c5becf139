//! A game as a file has it, its moves not yet checked. Every reader builds one, and the limits on a tree are kept here.

use std::collections::HashMap;

use compact_str::CompactString;

use super::mark::Mark;
use super::text::Dialect;
use super::tree::{MAX_COMMENT_BYTES, MAX_DEPTH, MAX_MARKS, MAX_TREE_MOVES, Note};
use super::{Fault, Stated, Tags, Warning, encoding, find_tag};
use crate::rules::referee::MAX_SETUP_MOVES;
use crate::rules::{Excerpt, RuleError, Seat, Setup};

const MAX_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Draft {
    /// Where the moves start from.
    pub setup: Setup,
    pub tags: Tags,
    /// The most trusted comes first.
    pub results: Vec<Stated>,
    pub(super) warnings: Warnings,
    /// Damage that ends the main line.
    pub(super) fault: Option<RuleError>,
    main_line: Branch,
    variations: Vec<Branch>,
    /// By the place after their move. A line's introduction is at its step 0.
    pub(super) notes: HashMap<Cursor, Note>,
    /// The variations that begin at each place.
    pub(super) forks: HashMap<Cursor, Vec<usize>>,
    size: usize,
}

#[derive(Default)]
struct Branch {
    from: Cursor,
    depth: usize,
    steps: Vec<Step>,
}

/// A move, or a turn of several, and whose the file says it is.
pub struct Step {
    pub text: CompactString,
    pub seat: Option<Seat>,
}

/// The place after some steps of a line. The main line is line 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub(super) line: usize,
    pub(super) step: usize,
}

impl Cursor {
    pub const START: Self = Self { line: 0, step: 0 };
    /// In a part of the tree that is being skipped, so that a reader need only read on.
    pub const LOST: Self = Self { line: usize::MAX, step: 0 };
}

impl Draft {
    fn branch(&self, line: usize) -> Option<&Branch> {
        if line == 0 { Some(&self.main_line) } else { self.variations.get(line - 1) }
    }

    pub fn steps(&self, line: usize) -> &[Step] {
        self.branch(line).map_or(&[], |branch| &branch.steps)
    }

    /// In any line.
    pub fn has_move(&self, text: &str) -> bool {
        let mut steps = std::iter::once(&self.main_line).chain(&self.variations).flat_map(|branch| &branch.steps);
        steps.any(|step| step.text.eq_ignore_ascii_case(text))
    }

    pub fn end(&self) -> Cursor {
        Cursor { line: 0, step: self.main_line.steps.len() }
    }

    /// Adds a move at `cursor`. The first to be added there continues the line, and any other begins a variation.
    pub fn play(&mut self, cursor: Cursor, text: &str, seat: Option<Seat>) -> Cursor {
        let Some(branch) = self.branch(cursor.line).filter(|_| self.fault.is_none()) else { return Cursor::LOST };
        let (is_fork, depth) = (cursor.step < branch.steps.len(), branch.depth + 1);
        if cursor == self.end() {
            if cursor.step > MAX_SETUP_MOVES {
                return self.spoil(cursor, Fault::RecordTooLong { limit: MAX_SETUP_MOVES });
            }
        } else if self.size >= MAX_TREE_MOVES || (is_fork && depth > MAX_DEPTH) {
            self.warn(Warning::TreeTooLarge { moves: MAX_TREE_MOVES, depth: MAX_DEPTH });
            return Cursor::LOST;
        }
        let mut line = cursor.line;
        if is_fork {
            self.variations.push(Branch { from: cursor, depth, steps: Vec::new() });
            line = self.variations.len();
            self.forks.entry(cursor).or_default().push(line);
        }
        let steps = if line == 0 { &mut self.main_line.steps } else { &mut self.variations[line - 1].steps };
        steps.push(Step { text: text.into(), seat });
        self.size += 1;
        Cursor { line, step: steps.len() }
    }

    /// The place before the move that led to `cursor`.
    pub fn back(&self, cursor: Cursor) -> Cursor {
        match (self.branch(cursor.line), cursor.step) {
            (Some(branch), 1) => branch.from,
            (Some(_), 2..) => Cursor { step: cursor.step - 1, ..cursor },
            _ => Cursor::LOST,
        }
    }

    /// Damage in place of the move after `cursor`. It spoils the game on the main line, and elsewhere only its variation.
    pub fn spoil(&mut self, cursor: Cursor, fault: impl Into<RuleError>) -> Cursor {
        if cursor == self.end() {
            self.fault.get_or_insert(fault.into());
        } else if cursor != Cursor::LOST {
            self.warn(Warning::VariationCut { fault: fault.into() });
        }
        Cursor::LOST
    }

    /// On the move that led to `cursor`, or on the game at its start.
    pub fn comment(&mut self, cursor: Cursor, text: &str) {
        let text = encoding::tidy(text);
        if !text.trim().is_empty() {
            self.annotate(cursor, |note| note.add_comment(text.trim()));
        }
    }

    /// Before the move that led to `cursor`.
    pub fn introduce(&mut self, cursor: Cursor, text: &str) {
        self.comment(if cursor.step == 1 { Cursor { step: 0, ..cursor } } else { self.back(cursor) }, text);
    }

    pub(super) fn mark(&mut self, cursor: Cursor, mark: Mark) {
        self.annotate(if cursor.step == 0 { Cursor::LOST } else { cursor }, |note| note.add_mark(mark));
    }

    fn annotate(&mut self, cursor: Cursor, add: impl FnOnce(&mut Note) -> bool) {
        if cursor != Cursor::LOST && !add(self.notes.entry(cursor).or_default()) {
            self.warn(Warning::NoteTooLong { bytes: MAX_COMMENT_BYTES, marks: MAX_MARKS });
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// For a format whose fields are there whether filled or not.
    pub fn add_tag(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.tags.insert(name.into(), value.into());
        }
    }

    /// Takes a result from a field that should hold one.
    pub fn state_result(&mut self, dialect: &Dialect, text: &str) {
        match dialect.result(text) {
            Some(stated) => self.results.push(stated),
            None => self.warn(Warning::ResultNotRead { text: Excerpt::of(text) }),
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.add(warning);
    }

    /// Reports text that stands outside the game, unless it is only ornament.
    pub fn skip(&mut self, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.warn(Warning::TextSkipped { text: Excerpt::of(text.trim()) });
        }
    }
}

/// The first few different ones, and a count of the rest.
#[derive(Clone, Default)]
pub(super) struct Warnings {
    shown: Vec<Warning>,
    more: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: Warning) {
        match self.shown.len() {
            _ if self.shown.contains(&warning) => {}
            MAX_WARNINGS => self.more += 1,
            _ => self.shown.push(warning),
        }
    }

    pub fn into_list(mut self) -> Vec<Warning> {
        self.shown.extend((self.more > 0).then_some(Warning::MoreWarnings { count: self.more }));
        self.shown
    }
}
