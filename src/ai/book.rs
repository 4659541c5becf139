//! Opening books. Each line of one is a variant and the moves so far, then each turn that follows with its weight:
//!
//! ```text
//! standard h2e2: h9g7 9120, b9c7 1544
//! ```

use rand::seq::IndexedRandom;

use super::analysis::{Candidate, Score};
use super::{Analysis, Generator, Plan};
use crate::rules::{Referee, Viewer};

/// How the line about a position begins.
pub fn heading(referee: &Referee) -> String {
    let moves = referee.moves().iter().map(|text| text.as_str());
    itertools::join(std::iter::once(referee.config().variant).chain(moves), " ") + ": "
}

/// The rest of the line about a position, if the game began as usual and with the usual options.
pub fn look_up(book: &'static str, referee: &Referee) -> Option<&'static str> {
    let heading = format!("\n{}", heading(referee));
    let start = memchr::memmem::find(book.as_bytes(), heading.as_bytes())? + heading.len();
    let is_usual = referee.config().is_usual(false) && referee.setup(Viewer::Omniscient).position.is_none();
    book[start..].lines().next().filter(|_| is_usual)
}

pub fn turns(entry: &str) -> impl Iterator<Item = (&str, u32)> {
    entry.split(", ").filter_map(|choice| {
        let (turn, weight) = choice.rsplit_once(' ')?;
        Some((turn, weight.parse().ok()?))
    })
}

/// Draws a turn by its weight. Nothing is searched, so nothing has a score.
pub fn draw(entry: &str, plan: &Plan, rng: &mut Generator) -> Option<Analysis> {
    let words = |turn: &str| turn.split(' ').map(String::from).collect::<Vec<_>>();
    let allowed: Vec<_> = turns(entry).filter(|(turn, _)| plan.allows(|| words(turn))).collect();
    let (drawn, _) = allowed.choose_weighted(rng, |(_, weight)| *weight).ok()?;
    let others = allowed.iter().map(|(turn, _)| turn).filter(|turn| *turn != drawn);
    let candidate = |turn: &&str| Candidate::new(words(turn), Score::from_points(0, 1.0), None);
    let candidates = std::iter::once(drawn).chain(others).take(plan.candidates()).map(candidate).collect();
    Some(Analysis::unsearched(plan.algorithm, candidates))
}
