//! The names of openings. A name belongs to a board, so any order of moves that reaches it has the name.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::folding::Folding;
use crate::rules::{Config, Names, Referee, Setup, Viewer, find_game};

/// Each line is the moves, the English and the Chinese, parted by `|`.
const LISTS: [(&str, &str, &str); 2] = [
    ("xiangqi", "standard", include_str!("../data/xiangqi-openings.txt")),
    ("gomoku", "renju", include_str!("../data/renju-openings.txt")),
];
/// Longer than any named line, with room for an opening rule's choices.
const DEEPEST: usize = 16;

static INDEXES: LazyLock<[Index; LISTS.len()]> = LazyLock::new(|| LISTS.map(Index::read));

pub struct Index(HashMap<u64, Names>);

impl Index {
    fn read((game, variant, list): (&str, &str, &'static str)) -> Self {
        let entry = |line: &'static str| {
            let [moves, en, zh] = line.split(" | ").collect_array()?;
            let setup = Setup { variant: Some(variant.into()), moves: vec![moves.into()], ..Setup::default() };
            let game = Referee::new(find_game(game).ok()?, &setup).ok()?;
            Some((Folding::new(game.config()).board(&game.board(Viewer::Omniscient)), Names { en, zh }))
        };
        Self(list.lines().map(|line| entry(line).expect("the named openings are legal")).collect())
    }

    pub fn of(config: &Config) -> Option<&'static Self> {
        let place = LISTS.iter().position(|(game, variant, _)| (*game, *variant) == (config.spec.id, config.variant));
        place.map(|place| &INDEXES[place])
    }

    /// The name of the position that `text` leads to.
    pub fn after(&self, folding: &Folding, game: &Referee, text: &str) -> Option<Names> {
        let mut next = (game.ply() < DEEPEST).then(|| game.branch())?;
        next.replay(text).ok()?;
        self.0.get(&folding.board(&next.board(Viewer::Omniscient))).copied().filter(|_| !next.last_touched().is_empty())
    }

    pub fn last_passed(&self, folding: &Folding, game: &Referee) -> Option<Names> {
        let boards = game.moments(Viewer::Omniscient).take(DEEPEST).map(|moment| moment.board);
        boards.filter_map(|board| self.0.get(&folding.board(&board)).copied()).last()
    }
}

#[test]
fn no_two_named_openings_are_the_same_position() {
    assert_eq!(INDEXES.each_ref().map(|index| index.0.len()), LISTS.map(|(.., list)| list.lines().count()));
}
