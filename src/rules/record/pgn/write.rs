//! Writing PGN.

use std::fmt::Write;

use crate::rules::Reason;
use crate::rules::record::Sheet;

/// `rules` are the tags that say how to replay `moves`. Each numbered line holds one round of turns.
pub fn write(sheet: &Sheet, rules: &[(&str, String)], moves: &[(crate::rules::Seat, String)]) -> String {
    let seats = sheet.referee.seats();
    let score =
        match sheet.result.filter(|result| result.reason != Reason::Aborted).map(|result| result.winners.first()) {
            None => "*",
            Some(None) => "1/2-1/2",
            Some(Some(winner)) if *winner == seats[0] => "1-0",
            Some(Some(_)) => "0-1",
        };
    let ending =
        [("Result", Some(score.into())), ("Termination", sheet.result.map(|result| result.reason.to_string()))];
    let mut text = String::new();
    let tags = sheet.tags.iter().map(|(name, value)| (name.as_str(), value.clone()));
    for (name, value) in
        rules.iter().cloned().chain(tags).chain(ending.into_iter().filter_map(|(name, value)| Some((name, value?))))
    {
        _ = writeln!(text, "[{name} \"{}\"]", escape(&value));
    }
    let (mut round, mut last_place) = (0, usize::MAX);
    for (seat, written) in moves {
        let place = seats.iter().position(|other| other == seat).unwrap_or(0);
        if place < last_place {
            round += 1;
            _ = write!(text, "\n{round}{}", if round == 1 && place > 0 { "..." } else { "." });
        }
        last_place = place;
        _ = write!(text, " {written}");
    }
    format!("{text}\n{score}\n")
}

/// A tag must stay on one line.
fn escape(value: &str) -> String {
    value
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
