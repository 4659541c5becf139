//! Any game behind one type, spoken to in text, so that nothing above the rules is generic.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::text::typed_moves;
use super::table::Table;
use super::{
    Board, Checkpoints, Config, Forfeit, IllegalMove, InvalidOption, InvalidPosition, Moment, Notation, Options,
    Outcome, Place, Point, Reason, RuleError, Scene, Seat, Situation, Spec, Viewer,
};

/// Several times the longest game on record in any of the five.
pub const MAX_SETUP_MOVES: usize = 5_000;
/// Several times the longest in any game.
const MAX_POSITION_BYTES: usize = 8 << 10;
const CHECKPOINT_PLIES: usize = 64;

/// A start position and the moves played from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Setup {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    #[serde(default)]
    #[schema(value_type = Object)]
    pub options: Options,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

/// A game with the moves that led to it.
pub struct Referee {
    config: Config,
    start: Box<dyn Table>,
    table: Box<dyn Table>,
    moves: Vec<CompactString>,
    /// By ply.
    checkpoints: Checkpoints<dyn Table>,
}

impl Clone for Referee {
    fn clone(&self) -> Self {
        Self {
            config: self.config.clone(),
            start: self.start.copy(),
            table: self.table.copy(),
            moves: self.moves.clone(),
            checkpoints: self.checkpoints.clone(),
        }
    }
}

impl Referee {
    /// Checks a setup's moves for legality alone, so a record may run past a repetition or a limit.
    pub fn new(spec: &'static Spec, setup: &Setup) -> Result<Self, RuleError> {
        let config = spec.configure(setup.variant.as_deref(), &setup.options)?;
        // Engines and their GUIs append the moves to the position.
        let (position, tail) =
            match setup.position.as_deref().map(|text| text.split_once(" moves").unwrap_or((text, ""))) {
                Some((position, tail)) => (Some(position), tail),
                None => (None, ""),
            };
        let mut referee = Self::at_start(config, position)?;
        let entries = std::iter::once(tail).chain(setup.moves.iter().map(String::as_str));
        let entries: Vec<_> = entries.map(|entry| typed_moves(entry, spec.dialect)).collect();
        let moves: Vec<_> = entries.iter().flat_map(|entry| referee.split(entry)).collect();
        referee.play_all(&moves)?;
        Ok(referee)
    }

    pub fn at_start(config: Config, position: Option<&str>) -> Result<Self, RuleError> {
        if let Some(length) = position.map(|text| text.trim().len()).filter(|length| *length > MAX_POSITION_BYTES) {
            return Err(RuleError::position(InvalidPosition::TooLong { length, limit: MAX_POSITION_BYTES }));
        }
        let start = (config.spec.start)(&config, position.map(str::trim))?;
        Ok(Self { config, table: start.copy(), start, moves: Vec::new(), checkpoints: Checkpoints::default() })
    }

    fn play_all(&mut self, moves: &[&str]) -> Result<(), RuleError> {
        if moves.len() > MAX_SETUP_MOVES {
            return Err(RuleError::option(InvalidOption::SetupTooLong { moves: moves.len(), limit: MAX_SETUP_MOVES }));
        }
        if !moves.is_empty() && !self.layouts_due().is_empty() {
            return Err(RuleError::position(InvalidPosition::MovesWithoutPosition));
        }
        for (index, text) in moves.iter().enumerate() {
            if index > 0 && index + 1 == moves.len() && self.won_mid_turn() {
                self.table.canonical(text).map_err(|error| error.at(Place::Move { number: index + 1 }))?;
            } else {
                self.play(text).map_err(|error| error.at(Place::Move { number: index + 1 }))?;
            }
        }
        Ok(())
    }

    pub(super) fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.table.split(text)
    }

    /// A game that starts where this one stands. It costs less than a clone, which copies every move.
    pub fn branch(&self) -> Self {
        let (start, table) = (self.table.copy(), self.table.copy());
        Self { config: self.config.clone(), start, table, moves: Vec::new(), checkpoints: Checkpoints::default() }
    }

    /// Engines send a whole turn even when its first move wins.
    pub fn won_mid_turn(&self) -> bool {
        self.table.is_mid_turn() && self.board_outcome().is_some()
    }

    /// Checks and plays one move.
    pub fn play(&mut self, text: &str) -> Result<(), RuleError> {
        self.moves.push(self.table.play_checked(text)?);
        Ok(())
    }

    /// Plays a stored move without judging it again, so that a corrected rule breaks no old game.
    pub fn replay(&mut self, text: &str) -> Result<(), RuleError> {
        self.table.replay(text)?;
        self.moves.push(text.into());
        if self.ply().is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.add(self.ply(), self.table.copy().into());
        }
        Ok(())
    }

    /// Tries the mover's move or whole turn on a copy, and reports each move's effects.
    pub fn rule_on(&self, text: &str) -> Result<Vec<Ruling>, RuleError> {
        let moves = typed_moves(text, self.config.spec.dialect);
        let mut parts = self.split(&moves).into_iter();
        let first = parts.next().unwrap_or(text);
        let mut table = self.table.copy();
        if table.is_forfeit(first) {
            return Err(RuleError::illegal(first, IllegalMove::ForfeitAsMove));
        }
        let mut rulings = vec![Ruling::of(table.as_mut(), first)?];
        for part in parts {
            if !table.is_mid_turn() {
                return Err(RuleError::illegal(super::excerpt(text), IllegalMove::TurnTooLong));
            } else if table.board_outcome().is_some() {
                table.canonical(part)?;
            } else {
                rulings.push(Ruling::of(table.as_mut(), part)?);
            }
        }
        Ok(rulings)
    }

    /// Plays the mover's whole turn, or nothing.
    pub fn play_turn(&mut self, text: &str) -> Result<(), RuleError> {
        let mut after = self.clone();
        self.rule_on(text)?.iter().try_for_each(|ruling| after.replay(&ruling.canonical))?;
        if after.is_mid_turn() && !after.won_mid_turn() {
            return Err(RuleError::illegal(super::excerpt(text), IllegalMove::TurnUnfinished));
        }
        *self = after;
        Ok(())
    }

    pub fn is_mid_turn(&self) -> bool {
        self.table.is_mid_turn()
    }

    /// The start of `line` that makes up the mover's turn, as [`Referee::rule_on`] takes it.
    pub fn first_turn(&self, line: &[String]) -> String {
        let mut table = self.table.copy();
        let ends_turn = |text: &String| table.play_checked(text).is_err() || !table.is_mid_turn();
        let length = line.iter().position(ends_turn).map_or(line.len(), |last| last + 1);
        line[..length].join(" ")
    }

    /// The move that records a forfeit, or the result where a forfeit simply ends the game.
    pub fn rule_on_forfeit(&self, seat: Seat, forfeit: Forfeit) -> Result<Ruling, Outcome> {
        let recorded = self.table.forfeit_move(seat, forfeit);
        recorded.and_then(|text| Ruling::of(self.table.copy().as_mut(), &text).ok()).ok_or_else(|| Outcome {
            winners: self.seats().iter().copied().filter(|other| *other != seat).collect(),
            reason: if forfeit == Forfeit::Resignation { Reason::Resignation } else { Reason::Timeout },
        })
    }

    pub fn set_layout(&mut self, seat: Seat, layout: &str) -> Result<(), RuleError> {
        self.start.set_layout(seat, layout)?;
        self.table = self.start.copy();
        Ok(())
    }

    /// The game as it stood after `ply` moves.
    pub fn rewound(&self, ply: usize) -> Self {
        let mut earlier = self.clone();
        earlier.rewind(ply);
        earlier
    }

    /// Plays a stored setup's moves. No undo goes into them, so they keep only the last of their checkpoints.
    pub fn replay_setup(&mut self, moves: &[String]) -> Result<(), RuleError> {
        self.moves.reserve_exact(moves.len());
        moves.iter().try_for_each(|text| self.replay(text))?;
        self.checkpoints.forget_all_but_last();
        Ok(())
    }

    /// Takes back the moves after `ply`.
    pub fn rewind(&mut self, ply: usize) {
        let (saved_ply, saved) = self.checkpoints.latest(ply).map_or((0, &*self.start), |(ply, table)| (ply, &**table));
        self.table = saved.copy();
        self.checkpoints.forget_after(saved_ply);
        self.moves.truncate(ply);
        for text in self.moves.split_off(saved_ply) {
            self.replay(&text).expect("these moves were played before");
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn seats(&self) -> &'static [Seat] {
        self.table.seats()
    }

    pub fn mover(&self) -> Seat {
        self.table.mover()
    }

    pub fn moves(&self) -> &[CompactString] {
        &self.moves
    }

    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    pub fn legal_moves(&self) -> Vec<CompactString> {
        self.table.legal_moves()
    }

    /// The result, if the board leaves no move to play.
    pub fn board_outcome(&self) -> Option<Outcome> {
        self.table.board_outcome()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.table.outcome()
    }

    pub fn scene(&self, viewer: Viewer) -> Scene {
        self.table.scene(viewer)
    }

    /// After this, its scene and its start position are quick to get.
    pub fn prepare(&self) {
        self.start.prepare();
        self.table.prepare();
    }

    pub fn board(&self, viewer: Viewer) -> Board {
        self.table.board(viewer)
    }

    pub fn start_position(&self, viewer: Viewer) -> String {
        self.start.scene(viewer).position
    }

    pub fn situation(&self, seat: Seat) -> Situation {
        self.table.situation(seat)
    }

    pub fn has_secrets(&self) -> bool {
        self.table.has_secrets()
    }

    pub fn in_hand(&self) -> [u8; 2] {
        self.table.in_hand()
    }

    pub fn is_in_opening(&self) -> bool {
        self.table.is_in_opening()
    }

    pub fn may_exchange(&self) -> bool {
        self.table.may_exchange()
    }

    /// Whether each player holds the seat that the other had at the start position.
    pub fn is_exchanged(&self) -> bool {
        self.table.is_exchanged()
    }

    pub fn eliminated(&self) -> Vec<(Seat, Reason)> {
        self.table.eliminated()
    }

    pub fn layouts_due(&self) -> Vec<Seat> {
        self.table.layouts_due()
    }

    /// The points of the last move, its destination last.
    pub fn last_touched(&self) -> Vec<Point> {
        self.moves.last().map(|text| self.touched(text)).unwrap_or_default()
    }

    pub fn touched(&self, text: &str) -> Vec<Point> {
        self.table.touched(text)
    }

    /// Whether `text` only records that a seat has given up, or run out of time.
    pub fn is_forfeit(&self, text: &str) -> bool {
        self.table.is_forfeit(text)
    }

    /// Each move so far with the seat that had the turn, written in `notation` if one is given.
    pub fn score_sheet(&self, notation: Option<Notation>) -> Vec<(Seat, String)> {
        let mut table = self.start.copy();
        let entry = |text: &CompactString| {
            let written = notation.and_then(|notation| table.notate(text, notation));
            let entry = (table.mover(), written.unwrap_or_else(|| text.to_string()));
            table.replay(text).expect("these moves were played before");
            entry
        };
        self.moves.iter().map(entry).collect()
    }

    /// The start, and then the board after each move.
    pub fn moments(&self, viewer: Viewer) -> impl Iterator<Item = Moment> {
        let mut table = self.start.copy();
        std::iter::once(None).chain(self.moves.iter().map(Some)).map(move |text| {
            let touched = text.map(|text| {
                table.replay(text).expect("these moves were played before");
                table.touched(text)
            });
            Moment { board: table.board(viewer), last_move_points: touched.unwrap_or_default() }
        })
    }

    /// Every move so far.
    pub fn notated_moves(&self, notation: Notation) -> Vec<String> {
        self.score_sheet(Some(notation)).into_iter().map(|(_, text)| text).collect()
    }

    /// A legal move from here.
    pub fn notated_move(&self, text: &str, notation: Notation) -> Option<String> {
        self.table.notate(text, notation)
    }

    /// Legal moves that follow one another from here.
    pub fn notated_line(&self, line: &[String], notation: Notation) -> Vec<String> {
        let mut table = self.table.copy();
        line.iter().map_while(|text| table.notate(text, notation).filter(|_| table.replay(text).is_ok())).collect()
    }

    /// A setup that leads here, with only what `viewer` may see. The usual start is left out, but not a handicap's.
    pub fn setup(&self, viewer: Viewer) -> Setup {
        let position = self.start_position(viewer);
        let usual = Self::at_start(self.config.without_handicap(), None).map(|usual| usual.start_position(viewer));
        Setup {
            variant: Some(self.config.variant.into()),
            options: self.config.options(),
            position: (usual.as_ref() != Ok(&position)).then_some(position),
            moves: self.moves.iter().map(|text| text.to_string()).collect(),
        }
    }
}

/// What one accepted move does.
#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub canonical: CompactString,
    pub eliminated: Vec<(Seat, Reason)>,
    pub outcome: Option<Outcome>,
}

impl Ruling {
    fn of(table: &mut dyn Table, text: &str) -> Result<Self, RuleError> {
        let already_out = table.eliminated().len();
        let canonical = table.play_checked(text)?;
        Ok(Self { canonical, eliminated: table.eliminated().split_off(already_out), outcome: table.outcome() })
    }
}
