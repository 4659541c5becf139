//! What is legal: the [`Game`] trait, a folder a game, and the [`Referee`] that hides which one it is.

pub mod connect6;
pub mod gomoku;
pub mod junqi;
pub mod morris;
pub mod xiangqi;

pub mod bits;
mod checkpoints;
mod error;
mod game;
pub mod geometry;
pub mod grid;
mod outcome;
mod point;
pub mod record;
mod referee;
mod refusal;
mod registry;
mod scene;
mod seat;
mod situation;
mod spec;
mod table;
mod text;
pub mod zobrist;

#[cfg(test)]
pub mod conformance;
#[cfg(test)]
pub mod testing;

pub use checkpoints::Checkpoints;
pub use error::{Objection, Place, RuleError, Why};
pub use game::{Forfeit, Game, Notation};
pub use outcome::{Outcome, Reason};
pub use point::Point;
pub use referee::{Referee, Ruling, Setup};
pub use refusal::{IllegalMove, InvalidLayout, InvalidOption, InvalidPosition};
pub(crate) use registry::with_games;
pub use registry::{GAMES, find_game};
pub use scene::{Board, Moment, Piece, Scene, Viewer};
pub use seat::Seat;
pub use situation::Situation;
pub use spec::{Config, Extra, Names, OptionKind, OptionSpec, Options, PieceSpec, Spec, Variant};
pub use text::{Excerpt, excerpt, find_named};
