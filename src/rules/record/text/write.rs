//! Writing PGN.

use std::fmt::Write;

use super::brackets::opens_tag;
use crate::rules::record::result::reason_in;
use crate::rules::record::sheet::{Written, WrittenMove};
use crate::rules::record::{Sheet, Tags, find_tag};
use crate::rules::{Reason, Seat};

/// `rules` are the tags that say how to replay the moves. They take the place of the sheet's own, or remove them.
pub fn write(sheet: &Sheet, rules: &[(&str, Option<String>)], main_line: &Written) -> String {
    let seats = sheet.referee.seats();
    let score = match sheet.result.filter(|result| result.reason != Reason::Aborted).map(|it| it.winners.first()) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(winner)) if seats.iter().step_by(2).any(|seat| seat == winner) => "1-0",
        Some(Some(_)) => "0-1",
    };
    let mut writer = Writer { text: String::new(), seats };
    for (name, value) in restated_tags(sheet, rules, score) {
        _ = writeln!(writer.text, "[{name} \"{}\"]", escape(&value));
    }
    writer.comment(main_line.comment);
    writer.moves(&main_line.moves, Round::default(), true);
    format!("{}\n{score}\n", writer.text)
}

fn restated_tags(sheet: &Sheet, rules: &[(&str, Option<String>)], score: &str) -> Tags {
    let given = sheet.dated_tags(".");
    let reason = sheet.result.map(|result| result.reason).filter(|reason| *reason != Reason::Recorded);
    let is_on_board = sheet.result.is_some() && sheet.referee.outcome().as_ref() == sheet.result;
    let is_true = |words: &&str| is_on_board || reason_in(words) == reason;
    let termination =
        find_tag(&given, "Termination").filter(is_true).map(String::from).or(reason.map(|it| it.to_string()));
    let ending = [("Result", Some(score.to_string())), ("Termination", termination)];
    let is_restated = |name: &str| rules.iter().chain(&ending).any(|(other, _)| other.eq_ignore_ascii_case(name));
    let filled = |(name, value): &(&str, Option<String>)| Some((name.to_string(), value.clone()?));
    // A blank tag says nothing false.
    let kept = given.iter().filter(|(name, value)| !is_restated(name) || value.trim().is_empty());
    let mut tags: Tags = rules.iter().filter_map(filled).collect();
    kept.for_each(|(name, value)| _ = tags.entry(name.clone()).or_insert_with(|| value.clone()));
    tags.extend(ending.iter().filter_map(filled));
    tags
}

/// A tag must stay on one line.
fn escape(value: &str) -> String {
    value
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// Where the last move stands in the numbering.
#[derive(Clone, Copy, Default)]
struct Round {
    number: usize,
    place: usize,
}

struct Writer {
    text: String,
    seats: &'static [Seat],
}

impl Writer {
    /// On the main line, each round of turns has a line to itself.
    fn moves(&mut self, moves: &[WrittenMove], mut round: Round, is_main: bool) {
        let mut needs_number = true;
        for written in moves {
            let (before, place) = (round, self.seats.iter().position(|seat| *seat == written.seat).unwrap_or(0));
            let opens_round = round.number == 0 || place < round.place;
            round = Round { number: round.number + usize::from(opens_round), place };
            self.text.extend((opens_round && is_main).then_some('\n'));
            if opens_round || needs_number {
                let is_resumed = !opens_round || (round.number == 1 && place > 0);
                self.word(&format!("{}{}", round.number, if is_resumed { "..." } else { "." }));
            }
            self.word(&written.text);
            for (index, mark) in written.marks.iter().enumerate() {
                match index == 0 && mark.is_of_move() && !written.text.ends_with('}') {
                    true => _ = write!(self.text, "{mark}"),
                    false => self.word(&format!("${}", mark.0)),
                }
            }
            self.comment(written.comment);
            for variation in &written.variations {
                self.word("(");
                self.comment(variation.comment);
                self.moves(&variation.moves, before, false);
                self.text.push(')');
            }
            needs_number = !written.comment.is_empty() || !written.variations.is_empty();
        }
    }

    fn word(&mut self, word: &str) {
        self.text.extend((!self.text.ends_with(['\n', '('])).then_some(' '));
        self.text.push_str(word);
    }

    /// Braces have no escape, so a comment that would break out of them goes on lines of its own, after `;`.
    fn comment(&mut self, comment: &str) {
        if comment.contains('}') || comment.lines().any(|line| opens_tag(line) || line.starts_with('%')) {
            comment.split('\n').for_each(|line| _ = write!(self.text, "\n; {line}"));
            self.text.push('\n');
        } else if !comment.is_empty() {
            self.word(&format!("{{{comment}}}"));
        }
    }
}
