//! A game on its way to a file.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};

use super::mark::Mark;
use super::{Fault, Line, Tags, check_tag_names, find_charset, find_tag, json};
use crate::rules::{Notation, Outcome, Referee, RuleError, Seat, Spec, Viewer};

pub struct WriteFormat {
    pub id: &'static str,
    pub extension: &'static str,
    pub media_type: &'static str,
    pub write: fn(&Sheet, &Style) -> String,
}

/// How a file is to be written.
#[derive(Clone, Copy)]
pub struct Style {
    pub format: &'static WriteFormat,
    pub notation: Option<Notation>,
    pub charset: &'static Encoding,
}

impl Style {
    pub fn new(format: &'static WriteFormat) -> Self {
        Self { format, notation: None, charset: UTF_8 }
    }

    pub fn find(
        spec: &Spec,
        format: Option<&str>,
        notation: Option<&str>,
        charset: Option<&str>,
    ) -> Result<Self, RuleError> {
        let format =
            format.map_or(Ok(&spec.writes[0]), |id| spec.find("record format", id, spec.writes, |it| it.id))?;
        let charset = charset.map_or(Ok(UTF_8), find_charset)?;
        let style = Self { format, notation: notation.map(|name| spec.notation(name)).transpose()?, charset };
        if charset != charset.output_encoding() || (style.is_json() && charset != UTF_8) {
            return Err(RuleError::option(Fault::CharsetNotWritten { format: format.id, encoding: charset.name() }));
        }
        Ok(style)
    }

    pub fn is_json(&self) -> bool {
        self.format.id == json::WRITE.id
    }

    pub fn content_type(&self) -> String {
        match self.format.media_type {
            json if self.is_json() => json.into(),
            other => format!("{other}; charset={}", self.charset.name().to_lowercase()),
        }
    }

    pub fn write(&self, sheet: &Sheet) -> Result<Vec<u8>, RuleError> {
        if !self.is_json() {
            check_tag_names(&sheet.tags)?;
        }
        let text = (self.format.write)(sheet, self);
        let (bytes, _, is_lossy) = self.charset.encode(&text);
        let is_lacking = |symbol: &char| self.charset.encode(symbol.encode_utf8(&mut [0; 4])).2;
        match is_lossy.then(|| text.chars().find(is_lacking)).flatten() {
            Some(symbol) => Err(RuleError::option(Fault::NotInCharset { encoding: self.charset.name(), symbol })),
            None => Ok(bytes.into_owned()),
        }
    }
}

/// A game with all that is said about it.
pub struct Sheet<'a> {
    pub referee: &'a Referee,
    pub viewer: Viewer,
    pub result: Option<&'a Outcome>,
    pub tags: Tags,
    /// As a record has it: legal, and within the limits.
    pub tree: &'a [Line],
    /// As `2026-12-26`, for a game whose tags give none.
    pub date: Option<String>,
}

/// A line as it is to be written, with its variations inside it.
#[derive(Default)]
pub struct Written<'a> {
    pub comment: &'a str,
    pub moves: Vec<WrittenMove<'a>>,
}

pub struct WrittenMove<'a> {
    pub seat: Seat,
    pub text: String,
    pub comment: &'a str,
    pub marks: &'a [Mark],
    /// What could be played in its place.
    pub variations: Vec<Written<'a>>,
}

impl Written<'_> {
    pub fn respell(&mut self, spell: &impl Fn(&str) -> String) {
        for written in &mut self.moves {
            written.text = spell(&written.text);
            written.variations.iter_mut().for_each(|variation| variation.respell(spell));
        }
    }
}

/// The variations at each ply of each line.
type Forks = HashMap<(usize, usize), Vec<usize>>;

impl<'a> Sheet<'a> {
    pub fn new(referee: &'a Referee, result: Option<&'a Outcome>, tags: Tags) -> Self {
        Self { referee, viewer: Viewer::Omniscient, result, tags, tree: &[], date: None }
    }

    /// Each format has its own sign between the parts of a date.
    pub(super) fn dated_tags(&self, separator: &str) -> Tags {
        let date = self.date.iter().filter(|_| find_tag(&self.tags, "Date").is_none());
        let mut tags: Tags = date.map(|date| ("Date".into(), date.replace('-', separator))).collect();
        tags.extend(self.tags.clone());
        tags
    }

    /// The start position, unless it is the usual one and no tag gave it.
    pub fn fen(&self) -> Option<String> {
        let tagged = || find_tag(&self.tags, "FEN").map(|_| self.referee.start_position(self.viewer));
        self.referee.setup(self.viewer).position.or_else(tagged)
    }

    pub fn written(&self, notation: Option<Notation>) -> Written<'a> {
        if self.tree.is_empty() {
            return Written { comment: "", moves: plain_moves(self.referee, notation) };
        }
        let mut forks = Forks::new();
        for (index, line) in self.tree.iter().enumerate() {
            line.parent.into_iter().for_each(|parent| forks.entry((parent, line.ply)).or_default().push(index));
        }
        self.written_line(0, self.referee.rewound(0), &forks, notation)
    }

    fn written_line(
        &self,
        index: usize,
        mut referee: Referee,
        forks: &Forks,
        notation: Option<Notation>,
    ) -> Written<'a> {
        let line = &self.tree[index];
        let mut variations = Vec::new();
        for (ply, text) in (line.ply..).zip(&line.moves) {
            let forks_here = forks.get(&(index, ply)).into_iter().flatten();
            variations
                .push(forks_here.map(|fork| self.written_line(*fork, referee.branch(), forks, notation)).collect());
            referee.replay(text).expect("these moves were played before");
        }
        let mut moves = plain_moves(&referee, notation);
        moves.iter_mut().zip(variations).for_each(|(written, variations)| written.variations = variations);
        for note in &line.notes {
            let written = &mut moves[note.ply - line.ply - 1];
            (written.comment, written.marks) = (&note.comment, &note.marks);
        }
        Written { comment: &line.comment, moves }
    }
}

fn plain_moves<'a>(referee: &Referee, notation: Option<Notation>) -> Vec<WrittenMove<'a>> {
    let plain = |(seat, text)| WrittenMove { seat, text, comment: "", marks: &[], variations: Vec::new() };
    referee.score_sheet(notation).into_iter().map(plain).collect()
}
