//! The contract that each game's rules fulfil.

use std::fmt::Display;

use super::{Board, Config, Outcome, Point, Reason, RuleError, Scene, Seat, Situation, Viewer, text};

/// A game in progress, with as much history as its rules need.
///
/// Reading a move, checking it and judging the position are separate steps. The methods with
/// defaults serve double turns, openings, set-up phases and games of more than two seats.
pub trait Game: Registered + Clone + Send + Sync + 'static {
    /// Displays as the canonical move text.
    type Move: Copy + Display;

    /// Starts from `position`, or from the usual start.
    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError>;

    /// In turn order.
    fn seats(&self) -> &'static [Seat];

    fn mover(&self) -> Seat;

    fn read_move(&self, text: &str) -> Result<Self::Move, RuleError>;

    /// Says why `mv` is illegal. Only called while the board leaves a move to play.
    fn check(&self, mv: Self::Move) -> Result<(), RuleError>;

    /// Plays a move that passed [`Game::check`], in this or an earlier release.
    fn play(&mut self, mv: Self::Move);

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The result, if the board leaves no move to play.
    fn board_outcome(&self) -> Option<Outcome>;

    /// The result by repetition or a move limit, which a record may run past.
    fn ruling(&self) -> Option<Outcome> {
        None
    }

    fn scene(&self, viewer: Viewer) -> Scene;

    /// Works out now whatever a scene needs and the game would keep, so that showing it is quick.
    fn prepare(&self) {}

    /// The scene's board, for a game that can give it much sooner than the whole scene.
    fn board(&self, viewer: Viewer) -> Board {
        self.scene(viewer).board
    }

    /// All that `seat` knows, for the AI.
    fn situation(&self, seat: Seat) -> Situation;

    /// The points that a picture marks for `mv`, the destination last.
    fn touched(&self, mv: Self::Move) -> Vec<Point>;

    /// Splits text that may hold several moves.
    fn split_moves(text: &str) -> Vec<&str> {
        text::words(text).collect()
    }

    /// Writes a legal move in one of the notations that the game's [`Spec`](super::Spec) lists.
    fn notate(&self, mv: Self::Move, _notation: Notation) -> String {
        mv.to_string()
    }

    /// Whether the last move left its turn unfinished.
    fn is_mid_turn(&self) -> bool {
        false
    }

    /// Whether some viewer cannot see everything.
    fn has_secrets(&self) -> bool {
        false
    }

    /// How many pieces each of two sides has yet to place, where the board does not show it.
    fn in_hand(&self) -> [u8; 2] {
        [0; 2]
    }

    /// Whether an opening rule still says what is to be done.
    fn is_in_opening(&self) -> bool {
        false
    }

    /// Whether these rules have a move by which the two players exchange seats. Such a move ends its turn.
    fn may_exchange(&self) -> bool {
        false
    }

    /// Whether an odd number of those have been played.
    fn is_exchanged(&self) -> bool {
        false
    }

    /// The move that records `seat`'s forfeit where play can go on after one. `None` ends the game.
    fn forfeit_move(&self, _seat: Seat, _forfeit: Forfeit) -> Option<Self::Move> {
        None
    }

    /// The seat that `mv` puts out, if it is such a record of a forfeit.
    fn forfeiter(&self, _mv: Self::Move) -> Option<Seat> {
        None
    }

    /// The seats that have gone out, earliest first.
    fn eliminated(&self) -> Vec<(Seat, Reason)> {
        Vec::new()
    }

    /// The seats that must still arrange their pieces before play.
    fn layouts_due(&self) -> Vec<Seat> {
        Vec::new()
    }

    fn set_layout(&mut self, _seat: Seat, _layout: &str) -> Result<(), RuleError> {
        Err(RuleError::layout(super::InvalidLayout::NoLayouts))
    }
}

#[diagnostic::on_unimplemented(message = "add `{Self}` to the list in src/rules/registry.rs")]
pub trait Registered {}

/// A way to give up a game or a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forfeit {
    Resignation,
    /// The seat's whole time ran out.
    GameTime,
    /// The time for one move ran out.
    MoveTime,
}

/// A way to write moves besides the canonical one.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, utoipa::ToSchema, strum::IntoStaticStr, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Notation {
    Iccs,
    Wxf,
    Chinese,
}
