//! The cross-table as a spreadsheet.

use std::collections::HashMap;

use super::standings::Standing;
use super::{Format, Game, Number, TournamentView};

/// An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a truth value.
fn as_text(name: &str) -> String {
    let is_safe = name.starts_with(char::is_alphabetic) && !["true", "false"].contains(&&*name.to_lowercase());
    if is_safe { name.into() } else { format!("'{name}") }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl TournamentView {
    pub fn to_csv(&self, games: &[Game]) -> Vec<u8> {
        let is_swiss = self.summary.format == Format::Swiss;
        let (headings, results) = if is_swiss { self.by_round(games) } else { self.by_opponent() };
        let before = ["rank", "entrant", "name", "points", "wins", "draws", "losses"].into_iter();
        let before =
            before.chain(is_swiss.then_some("buchholz")).chain(["sonneborn_berger", "head_to_head", "withdrawn"]);
        let row = |(standing, results): (&Standing, Vec<String>)| {
            let Standing { rank, entrant, name, points, wins, draws, losses, tie_breaks } = standing;
            let mut row = vec![rank.to_string(), entrant.to_string(), as_text(name), points.to_string()];
            row.extend([wins, draws, losses].map(u32::to_string));
            let ties = tie_breaks.buchholz.iter().chain([&tie_breaks.sonneborn_berger, &tie_breaks.head_to_head]);
            row.extend(ties.map(f64::to_string));
            row.push(cell(self.entrants[entrant - 1].withdrawn.then_some("yes")));
            [row, results].concat()
        };
        // Without the mark, Excel reads it in the system's legacy encoding.
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
        let header = before.map(String::from).chain(headings).collect();
        for record in std::iter::once(header).chain(self.standings.iter().zip(results).map(row)) {
            writer.write_record(record).expect("the rows are of one length, and go to memory");
        }
        writer.into_inner().expect("it goes to memory")
    }

    /// The headings, and the cells of each standing.
    fn by_opponent(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let numbers = || self.standings.iter().map(|standing| standing.entrant);
        let row = |own: Number| numbers().map(|other| cell(self.cross_table[&own].get(&other))).collect();
        (numbers().map(|number| format!("v {number}")).collect(), numbers().map(row).collect())
    }

    fn by_round(&self, games: &[Game]) -> (Vec<String>, Vec<Vec<String>>) {
        let mut meetings = HashMap::<_, (Option<Number>, Option<f64>)>::new();
        for game in games {
            for (own, other, points) in game.scores() {
                let (_, total) = meetings.entry((own, game.round)).or_insert((other, None));
                *total = points.into_iter().chain(*total).reduce(|one, other| one + other);
            }
        }
        let cells = |key: (Number, usize)| match meetings.get(&key) {
            Some((other, points)) => [other.map_or("bye".into(), |other| other.to_string()), cell(*points)],
            None => Default::default(),
        };
        let rounds = || 1..=self.summary.round;
        let row = |standing: &Standing| rounds().flat_map(|round| cells((standing.entrant, round))).collect();
        let headings = rounds().flat_map(|round| [format!("round {round} opponent"), format!("round {round} points")]);
        (headings.collect(), self.standings.iter().map(row).collect())
    }
}
