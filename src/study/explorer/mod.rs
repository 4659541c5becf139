//! The opening explorer: how often each move was played from a position, and with what results.

mod file;
mod folding;
mod names;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use self::file::Tally;
pub use self::file::{Builder, Explorer};
pub use self::folding::Folding;
use crate::rules::{Names, Notation, Referee, Seat};

/// What is known of a position.
#[derive(Debug, Serialize, ToSchema)]
pub struct Exploration {
    /// The last position with a name that the game has passed through.
    #[schema(required)]
    pub opening: Option<Names>,
    /// The sums over `moves`.
    #[serde(flatten)]
    pub results: Results,
    /// The commonest first, and then any that only lead to a named opening.
    pub moves: Vec<Continuation>,
    /// Whose games these are.
    #[schema(required)]
    pub source: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Continuation {
    #[serde(rename = "move")]
    pub played: String,
    /// In the notation that `?notation=` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_move: Option<String>,
    /// Its mirror images, which are counted with it.
    pub equivalents: Vec<String>,
    #[serde(flatten)]
    pub results: Results,
    /// The name of the position that it leads to.
    #[schema(required)]
    pub opening: Option<Names>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ExplorerResults)]
pub struct Results {
    /// Those with no result too.
    pub games: u32,
    #[schema(value_type = HashMap<String, u32>)]
    pub wins: IndexMap<Seat, u32>,
    pub draws: u32,
}

impl Results {
    fn new(tally @ [first, second, draws, _]: Tally, seats: &[Seat]) -> Self {
        Self { games: tally.iter().sum(), wins: seats.iter().copied().zip([first, second]).collect(), draws }
    }
}

/// For a game without secrets. With no explorer, it has only the names.
pub fn explore(explorer: Option<&Explorer>, game: &Referee, notation: Option<Notation>) -> Exploration {
    let (folding, seats) = (Folding::new(game.config()), game.seats());
    let (position, named) = (folding.position(game), names::Index::of(game.config()));
    let mut folded = IndexMap::<u64, Vec<String>>::new();
    for text in game.board_outcome().map_or_else(|| game.legal_moves(), |_| Vec::new()) {
        folded.entry(folding.key(&position, game, &text)).or_default().push(text.into());
    }
    let (mut total, mut moves) = (Tally::default(), Vec::new());
    for (key, mut equivalents) in folded {
        // The last in the order of points is on the right, where books put it.
        equivalents.sort_by_cached_key(|text| game.touched(text));
        let (played, tally) = (equivalents.pop().unwrap_or_default(), explorer.and_then(|it| it.tally(key)));
        let opening = named.and_then(|index| index.after(&folding, game, &played));
        if tally.is_some() || opening.is_some() {
            let tally = tally.unwrap_or_default();
            total = std::array::from_fn(|index| total[index] + tally[index]);
            let notated_move = notation.and_then(|notation| game.notated_move(&played, notation));
            moves.push(Continuation {
                played,
                notated_move,
                equivalents,
                results: Results::new(tally, seats),
                opening,
            });
        }
    }
    Exploration {
        opening: named.and_then(|index| index.last_passed(&folding, game)),
        results: Results::new(total, seats),
        moves: moves.into_iter().sorted_by_key(|entry| Reverse(entry.results.games)).collect(),
        source: explorer.map(|explorer| explorer.source.clone()),
    }
}
