//! Writing SGF.

use std::fmt::Write;

use itertools::Itertools;

use super::{MARKS, OTHER_MARKS, OTHER_TAGS, TAG_NAMES};
use crate::rules::record::mark::Mark;
use crate::rules::record::sheet::Written;
use crate::rules::record::{Sheet, Style};
use crate::rules::{Outcome, Point, Reason, Seat, grid};

const NODES_A_LINE: usize = 10;

struct Writer {
    text: String,
    size: u8,
}

/// `header` holds the properties that name the game and its rules.
pub fn write(sheet: &Sheet, style: &Style, header: &str, main_line: &Written) -> String {
    let size = sheet.referee.config().geometry().width + 1;
    let mut writer = Writer { text: format!("(;FF[4]CA[{}]{header}SZ[{size}]", style.charset.name()), size };
    writer.tags(sheet);
    sheet.result.into_iter().for_each(|result| _ = write!(writer.text, "RE[{}]GC[{}]", score(result), result.reason));
    writer.start(sheet, main_line);
    writer.comment(main_line.comment);
    writer.moves(main_line);
    writer.text + ")\n"
}

fn colour(seat: Seat) -> char {
    if seat == Seat::Black { 'B' } else { 'W' }
}

fn score(result: &Outcome) -> String {
    let how = match result.reason {
        Reason::Resignation => "R",
        Reason::Timeout => "T",
        Reason::Abandonment => "F",
        _ => "",
    };
    let no_winner = if result.reason == Reason::Aborted { "Void" } else { "0" };
    result.winners.first().map_or(no_winner.into(), |winner| format!("{}+{how}", colour(*winner)))
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// `2024.05.01` as `2024-05-01`, the only form that `DT` may take.
fn iso_date(date: &str) -> Option<String> {
    let parts = date.trim().trim_end_matches(['.', '日']).split(['.', '/', '-', '年', '月']);
    let [year, month, day] = parts.map(|part| part.parse::<u16>().ok()).collect_array()?;
    Some(format!("{}-{:02}-{:02}", year.filter(|year| *year >= 1_000)?, month?, day?))
}

impl Writer {
    fn letters(&self, point: Point) -> String {
        format!("[{}{}]", point.letter(), char::from(b'a' + self.size - point.row))
    }

    /// A value that is not in the form which its property demands is also kept as it was.
    fn tags(&mut self, sheet: &Sheet) {
        let mut others = String::new();
        for (tag, value) in &sheet.dated_tags("-") {
            let value = escape(value).replace(char::is_control, " ");
            let property = TAG_NAMES.iter().find(|(_, known)| known == tag).map(|(property, _)| *property);
            let standard = match property {
                Some("DT") => Some(iso_date(&value).unwrap_or_else(|| value.clone())),
                Some("RE") => sheet.result.map(score),
                _ => property.map(|_| value.clone()),
            };
            if let Some((property, standard)) = property.filter(|name| *name != "RE").zip(standard.as_ref()) {
                _ = write!(self.text, "{property}[{standard}]");
            }
            if standard.as_ref() != Some(&value) {
                _ = write!(others, "[{tag}:{value}]");
            }
        }
        if !others.is_empty() {
            self.text.extend([OTHER_TAGS, &others]);
        }
    }

    fn start(&mut self, sheet: &Sheet, main_line: &Written) {
        let start = sheet.referee.rewound(0);
        let board = start.scene(sheet.viewer).board;
        for seat in grid::SEATS {
            let own = board.iter().filter(|(_, piece)| piece.seat == *seat);
            let stones: String = own.map(|(point, _)| self.letters(point)).collect();
            if !stones.is_empty() {
                _ = write!(self.text, "A{}{stones}", colour(*seat));
            }
        }
        _ = write!(self.text, "PL[{}]", colour(main_line.moves.first().map_or(start.mover(), |first| first.seat)));
    }

    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            _ = write!(self.text, "C[{}]", escape(comment));
        }
    }

    /// A node may have one of SGF's own for the move, and one for the position.
    fn marks(&mut self, marks: &[Mark]) {
        let own = MARKS.iter().filter(|(mark, ..)| marks.contains(mark)).unique_by(|(mark, ..)| mark.is_of_move());
        let own = own.collect_vec();
        own.iter().for_each(|(_, property, value)| _ = write!(self.text, "{property}[{value}]"));
        let others = marks.iter().filter(|mark| own.iter().all(|(written, ..)| written != *mark));
        for (index, mark) in others.enumerate() {
            _ = write!(self.text, "{}[{}]", if index == 0 { OTHER_MARKS } else { "" }, mark.0);
        }
    }

    /// A fork brackets all the rest of its line, so the last fork's variations are written first.
    fn moves(&mut self, line: &Written) {
        for (index, written) in line.moves.iter().enumerate() {
            self.text.extend((index % NODES_A_LINE == 0).then_some('\n'));
            self.text.extend((!written.variations.is_empty()).then_some('('));
            let point = Point::parse(&written.text).map_or("[]".into(), |point| self.letters(point));
            _ = write!(self.text, ";{}{point}", colour(written.seat));
            self.marks(written.marks);
            self.comment(written.comment);
        }
        for fork in line.moves.iter().rev().filter(|written| !written.variations.is_empty()) {
            self.text.push(')');
            for variation in &fork.variations {
                self.text.push_str(if variation.comment.is_empty() { "(" } else { "(;" });
                self.comment(variation.comment);
                self.moves(variation);
                self.text.push(')');
            }
        }
    }
}
