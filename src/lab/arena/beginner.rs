//! A scripted beginner, the yardstick of the lowest levels. It uses none of the engines.
//!
//! It wins if it can, and grabs whatever can be taken. With stones it lengthens its longest row, but four times in five
//! it blocks a row that is two short of winning.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::player::{Choice, Fault, Player};
use super::time_control::TimeControl;
use crate::ai::Generator;
use crate::rules::{Board, Point, Referee, Seat, Viewer};

const ATTENTION: f64 = 0.8;

pub struct Beginner(Generator);

impl Beginner {
    pub fn new(seed: u64) -> Self {
        Self(Generator::seed_from_u64(seed))
    }

    fn best_move(&mut self, referee: &Referee, is_attentive: bool) -> Option<String> {
        let (seat, mut moves) = (referee.mover(), referee.legal_moves());
        let board = referee.board(Viewer::Seat(seat));
        let winning_row = [("gomoku", 5), ("connect6", 6)].into_iter().find(|(id, _)| *id == referee.config().spec.id);
        let appeal = |text: &str| match winning_row.zip(Point::parse(text)) {
            Some(((_, goal), point)) => {
                let [own, other] = [true, false].map(|is_own| row_through(&board, point, seat, is_own));
                (own >= goal, if is_attentive && other + 1 >= goal { other } else { 0 }, own)
            }
            None => {
                let mut after = referee.clone();
                let is_move = after.play(text).is_ok() && !after.last_touched().is_empty();
                let is_enemy = |point: &Point| board.get(*point).is_some_and(|piece| !is_ally(referee, piece.seat));
                let wins = after.outcome().is_some_and(|outcome| outcome.winners.contains(&seat));
                (wins && !referee.has_secrets(), after.last_touched().iter().any(is_enemy).into(), is_move.into())
            }
        };
        moves.shuffle(&mut self.0);
        moves.into_iter().max_by_key(|text| appeal(text)).map(Into::into)
    }
}

/// Partners sit opposite each other.
fn is_ally(referee: &Referee, seat: Seat) -> bool {
    let side = |seat: Seat| referee.seats().iter().position(|other| *other == seat).map(|place| place % 2);
    side(seat) == side(referee.mover())
}

/// The longest row that a stone on `point` would make for `seat`, or for its opponent.
fn row_through(board: &Board, point: Point, seat: Seat, is_own: bool) -> usize {
    let run = |across: i8, up: i8| {
        let step = |at: &Point| Some(Point::new(at.column.checked_add_signed(across)?, at.row.checked_add_signed(up)?));
        let is_in_row = |at: &Point| board.get(*at).is_some_and(|piece| (piece.seat == seat) == is_own);
        std::iter::successors(step(&point), step).take_while(is_in_row).count()
    };
    let rows = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(across, up)| 1 + run(across, up) + run(-across, -up));
    rows.into_iter().fold(0, usize::max)
}

impl Player for Beginner {
    fn choose(&mut self, referee: &Referee, _controls: [TimeControl; 2]) -> Result<Choice, Fault> {
        let (mut after, is_attentive) = (referee.clone(), self.0.random_bool(ATTENTION));
        while after.ply() == referee.ply() || (after.is_mid_turn() && after.outcome().is_none()) {
            let text = self.best_move(&after, is_attentive).ok_or_else(|| Fault::Crash("it has no move".into()))?;
            after.play(&text).map_err(|error| Fault::IllegalMove(error.to_string()))?;
        }
        Ok(Choice { turn: after.moves()[referee.ply()..].join(" "), value: None, time: Duration::ZERO })
    }
}
