//! The one list of games.

use super::game::Registered;
use super::{RuleError, Spec, find_named};

/// Hands each game's folder and type to the macro `$then`, in the order of the catalogue.
macro_rules! with_games {
    ($then:ident) => {
        $then! {
            xiangqi::Xiangqi,
            gomoku::Gomoku,
            connect6::Connect6,
            morris::Morris,
            junqi::Junqi,
        }
    };
}
pub(crate) use with_games;

macro_rules! register {
    ($($folder:ident::$game:ident,)*) => {
        pub static GAMES: [&Spec; [$(stringify!($game)),*].len()] = [$(&super::$folder::SPEC),*];
        $(impl Registered for super::$folder::$game {})*
    };
}
with_games!(register);

pub fn find_game(id: &str) -> Result<&'static Spec, RuleError> {
    find_named("game", id, GAMES, |spec| spec.id)
}
