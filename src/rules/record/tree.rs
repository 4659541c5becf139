//! A game's variations, comments and marks, as a flat list of lines: no depth of nesting is a danger to its readers.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::mark::Mark;

/// Over twice the largest real file at hand, an opening book in one game.
pub const MAX_TREE_MOVES: usize = 250_000;
/// Variations within variations; that book has 11. It is what bounds every recursion over a tree.
pub const MAX_DEPTH: usize = 100;
pub const MAX_COMMENT_BYTES: usize = 64 << 10;
pub const MAX_MARKS: usize = 8;

/// The main line, or a variation. A variation comes after its parent, in the order that PGN would write it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RecordLine)]
pub struct Line {
    /// The index of the line that this one leaves. The main line has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// How many moves of the game come before this line's first.
    #[serde(default)]
    pub ply: usize,
    /// What is said before its first move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[schema(value_type = Vec<String>)]
    pub moves: Vec<CompactString>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}

/// What is said about one move.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RecordNote)]
pub struct Note {
    /// The move's number in the game, from 1.
    pub ply: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Such as `!`, `?!` and `+/-`, or one of PGN's numbered glyphs, such as `$22`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub marks: Vec<Mark>,
}

impl Line {
    /// A note on a move that was not played joins the one before it.
    pub(super) fn annotate(&mut self, note: Note) {
        match self.notes.last_mut().filter(|last| last.ply == note.ply) {
            Some(last) => _ = last.add_comment(&note.comment),
            None if note.ply > self.ply => self.notes.push(note),
            None => self.comment += &note.comment,
        }
    }
}

impl Note {
    /// Says whether all of it fitted.
    pub(super) fn add_comment(&mut self, text: &str) -> bool {
        let room = MAX_COMMENT_BYTES.saturating_sub(self.comment.len() + usize::from(!self.comment.is_empty()));
        let kept = text[..text.floor_char_boundary(room)].trim_end();
        self.comment.extend((!self.comment.is_empty() && !kept.is_empty()).then_some('\n'));
        self.comment.push_str(kept);
        kept.len() == text.len()
    }

    /// Says whether it fitted. Marks are kept in order, since SGF keeps none.
    pub(super) fn add_mark(&mut self, mark: Mark) -> bool {
        match self.marks.binary_search(&mark) {
            Err(_) if self.marks.len() == MAX_MARKS => return false,
            Err(place) => self.marks.insert(place, mark),
            Ok(_) => {}
        }
        true
    }
}
