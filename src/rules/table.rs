//! The object-safe face of a [`Game`]: the same operations, with moves as text.

use compact_str::{CompactString, ToCompactString};

use super::{
    Board, Config, Forfeit, Game, IllegalMove, Notation, Outcome, Point, Reason, RuleError, Scene, Seat, Situation,
    Viewer,
};

pub fn start<G: Game>(config: &Config, position: Option<&str>) -> Result<Box<dyn Table>, RuleError> {
    Ok(Box::new(G::start(config, position)?))
}

pub trait Table: Send + Sync {
    fn copy(&self) -> Box<dyn Table>;
    fn seats(&self) -> &'static [Seat];
    fn mover(&self) -> Seat;
    fn split<'a>(&self, text: &'a str) -> Vec<&'a str>;
    fn canonical(&self, text: &str) -> Result<CompactString, RuleError>;
    /// Returns the canonical text.
    fn play_checked(&mut self, text: &str) -> Result<CompactString, RuleError>;
    fn replay(&mut self, text: &str) -> Result<(), RuleError>;
    fn legal_moves(&self) -> Vec<CompactString>;
    fn board_outcome(&self) -> Option<Outcome>;
    fn outcome(&self) -> Option<Outcome>;
    fn scene(&self, viewer: Viewer) -> Scene;
    fn prepare(&self);
    fn board(&self, viewer: Viewer) -> Board;
    fn situation(&self, seat: Seat) -> Situation;
    fn touched(&self, text: &str) -> Vec<Point>;
    fn notate(&self, text: &str, notation: Notation) -> Option<String>;
    fn is_mid_turn(&self) -> bool;
    fn has_secrets(&self) -> bool;
    fn in_hand(&self) -> [u8; 2];
    fn is_in_opening(&self) -> bool;
    fn may_exchange(&self) -> bool;
    fn is_exchanged(&self) -> bool;
    fn forfeit_move(&self, seat: Seat, forfeit: Forfeit) -> Option<CompactString>;
    fn is_forfeit(&self, text: &str) -> bool;
    fn eliminated(&self) -> Vec<(Seat, Reason)>;
    fn layouts_due(&self) -> Vec<Seat>;
    fn set_layout(&mut self, seat: Seat, layout: &str) -> Result<(), RuleError>;
}

impl<G: Game> Table for G {
    fn copy(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }

    fn seats(&self) -> &'static [Seat] {
        Game::seats(self)
    }

    fn mover(&self) -> Seat {
        Game::mover(self)
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        G::split_moves(text)
    }

    fn canonical(&self, text: &str) -> Result<CompactString, RuleError> {
        Ok(self.read_move(text)?.to_compact_string())
    }

    fn play_checked(&mut self, text: &str) -> Result<CompactString, RuleError> {
        let mv = self.read_move(text.trim())?;
        if let Some(outcome) = Game::board_outcome(self) {
            return Err(RuleError::illegal(mv, IllegalMove::GameOver { ending: outcome.reason }));
        }
        self.check(mv)?;
        self.play(mv);
        Ok(mv.to_compact_string())
    }

    fn replay(&mut self, text: &str) -> Result<(), RuleError> {
        self.play(self.read_move(text)?);
        Ok(())
    }

    fn legal_moves(&self) -> Vec<CompactString> {
        Game::legal_moves(self).iter().map(ToCompactString::to_compact_string).collect()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        Game::board_outcome(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::board_outcome(self).or_else(|| self.ruling())
    }

    fn scene(&self, viewer: Viewer) -> Scene {
        Game::scene(self, viewer)
    }

    fn prepare(&self) {
        Game::prepare(self);
    }

    fn board(&self, viewer: Viewer) -> Board {
        Game::board(self, viewer)
    }

    fn situation(&self, seat: Seat) -> Situation {
        Game::situation(self, seat)
    }

    fn touched(&self, text: &str) -> Vec<Point> {
        self.read_move(text).map(|mv| Game::touched(self, mv)).unwrap_or_default()
    }

    fn notate(&self, text: &str, notation: Notation) -> Option<String> {
        self.read_move(text).ok().map(|mv| Game::notate(self, mv, notation))
    }

    fn is_mid_turn(&self) -> bool {
        Game::is_mid_turn(self)
    }

    fn has_secrets(&self) -> bool {
        Game::has_secrets(self)
    }

    fn in_hand(&self) -> [u8; 2] {
        Game::in_hand(self)
    }

    fn is_in_opening(&self) -> bool {
        Game::is_in_opening(self)
    }

    fn may_exchange(&self) -> bool {
        Game::may_exchange(self)
    }

    fn is_exchanged(&self) -> bool {
        Game::is_exchanged(self)
    }

    fn forfeit_move(&self, seat: Seat, forfeit: Forfeit) -> Option<CompactString> {
        Game::forfeit_move(self, seat, forfeit).map(|mv| mv.to_compact_string())
    }

    fn is_forfeit(&self, text: &str) -> bool {
        self.read_move(text).is_ok_and(|mv| self.forfeiter(mv).is_some())
    }

    fn eliminated(&self) -> Vec<(Seat, Reason)> {
        Game::eliminated(self)
    }

    fn layouts_due(&self) -> Vec<Seat> {
        Game::layouts_due(self)
    }

    fn set_layout(&mut self, seat: Seat, layout: &str) -> Result<(), RuleError> {
        Game::set_layout(self, seat, layout)
    }
}
