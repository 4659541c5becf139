//! The one list of games.

use super::{RuleError, Spec, connect6, find_named, gomoku, junqi, morris, xiangqi};

pub static GAMES: [&Spec; 5] = [&xiangqi::SPEC, &gomoku::SPEC, &connect6::SPEC, &morris::SPEC, &junqi::SPEC];

pub fn find_game(id: &str) -> Result<&'static Spec, RuleError> {
    find_named("game", id, GAMES, |spec| spec.id)
}

/// All that one seat knows of a game: the only thing that the AI is ever given.
#[derive(Clone)]
pub enum Situation {
    Xiangqi(Box<xiangqi::Xiangqi>),
    Gomoku(Box<gomoku::Gomoku>),
    Connect6(Box<connect6::Connect6>),
    Morris(Box<morris::Morris>),
    Junqi(Box<junqi::Observation>),
}
