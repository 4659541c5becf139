//! A finished review. This is also its stored form: add to it, but never change it.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::worth::Worth;
use super::{Reviewer, accuracy};
use crate::rules::{Notation, Referee, Seat, Setup, Viewer};

pub const BLUNDER: f64 = 0.3;
const MOST_PUZZLES: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Review {
    /// One for each move. Those of one turn share its values, and the last has its `loss` and `label`.
    pub moves: Vec<ReviewedMove>,
    /// From 0 to 100, for each seat that made a move.
    #[schema(value_type = HashMap<String, f64>)]
    pub accuracy: IndexMap<Seat, f64>,
    /// The `ply` of the costliest marked move, by a seat that lost if one made any.
    #[schema(required)]
    pub turning_point: Option<usize>,
    /// The worst mistakes, in order of play, for their players to try again.
    #[serde(default)]
    pub puzzles: Vec<Lapse>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReviewedMove {
    /// From 1.
    pub ply: usize,
    pub seat: Seat,
    #[serde(rename = "move")]
    pub played: String,
    /// After it, and for its seat: the chance of a win less that of a loss.
    pub value: f64,
    /// The first seat's expected score after it, from 0 to 100.
    pub chances: f64,
    /// Plies from the start of the turn to a proven win; negative for a loss.
    #[schema(required)]
    pub mate: Option<i32>,
    /// The engine's whole turn, which `line` begins with.
    pub best: String,
    pub best_value: f64,
    pub line: Vec<String>,
    /// `best_value` less `value`, and never below 0.
    pub loss: f64,
    #[schema(required)]
    pub label: Option<Label>,
    /// `move` and `line` in the notation that `?notation=` asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notated_move: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notated_line: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = MoveLabel)]
pub enum Label {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
}

/// A mistake as a puzzle. An attempt at it gives this `setup`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = OwnPuzzle)]
pub struct Lapse {
    pub ply: usize,
    pub seat: Seat,
    pub label: Label,
    pub setup: Setup,
}

impl Label {
    /// The falls in value are Lichess's.
    fn of(best: Worth, played: Worth) -> Option<Self> {
        let by_loss = [(BLUNDER, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        let label = by_loss.into_iter().find(|(fall, _)| best.value - played.value >= *fall).map(|(_, label)| label);
        if (label.is_some() && best.is_won()) || best.is_missed_by(played) { Some(Self::MissedWin) } else { label }
    }
}

fn rounded(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

impl Reviewer {
    /// Once it has no more questions.
    pub fn review(&self) -> Review {
        let verdicts = (0..self.turns.len()).filter_map(|index| self.verdict(index)).collect_vec();
        let mut moves = Vec::new();
        for (turn, verdict) in self.turns.iter().zip(&verdicts) {
            let part = |ply: usize| ReviewedMove {
                ply: ply + 1,
                played: self.game.moves()[ply].to_string(),
                loss: if ply + 1 == turn.plies.end { verdict.loss } else { 0.0 },
                label: verdict.label.filter(|_| ply + 1 == turn.plies.end),
                ..verdict.clone()
            };
            moves.extend(turn.plies.clone().map(part));
        }
        let judged =
            verdicts.iter().zip(&self.turns).filter(|(_, turn)| turn.is_judged).map(|(it, _)| it).collect_vec();
        let of_seat = |seat: &Seat| Some((*seat, rounded(accuracy::of_game(&judged, *seat)?, 1)));
        Review {
            accuracy: self.game.seats().iter().filter_map(of_seat).collect(),
            turning_point: self.turning_point(&verdicts),
            puzzles: self.lapses(&verdicts),
            moves,
        }
    }

    /// The entry of a turn's last move.
    fn verdict(&self, index: usize) -> Option<ReviewedMove> {
        let (turn, first) = (&self.turns[index], self.turns[index].first.as_ref()?);
        let (best, played) = self.worths(index)?;
        // Partners sit two places apart.
        let is_first_side = self.game.seats().iter().step_by(2).contains(&turn.seat);
        Some(ReviewedMove {
            ply: turn.plies.end,
            seat: turn.seat,
            played: String::new(),
            value: rounded(played.value, 3),
            chances: rounded(50.0 + played.value * if is_first_side { 50.0 } else { -50.0 }, 1),
            mate: played.signed_mate(),
            best: self.best_turn(index).join(" "),
            best_value: rounded(best.value, 3),
            line: first.line.clone(),
            loss: rounded((best.value - played.value).max(0.0), 3),
            label: Label::of(best, played),
            notated_move: None,
            notated_line: None,
        })
    }

    fn turning_point(&self, verdicts: &[ReviewedMove]) -> Option<usize> {
        /// Of a game that ends with no result on the board, a side this far behind has lost.
        const BEHIND: f64 = -0.3;
        let side = |seat: Seat| self.game.seats().iter().position(|other| *other == seat).map(|place| place % 2);
        let last = verdicts.last()?;
        let has_lost = |seat: Seat| last.value * if side(seat) == side(last.seat) { 1.0 } else { -1.0 } < BEHIND;
        let marked = verdicts.iter().filter(|verdict| verdict.label.is_some());
        marked.max_by_key(|verdict| (has_lost(verdict.seat), (1_000.0 * verdict.loss) as i32)).map(|it| it.ply)
    }

    fn lapses(&self, verdicts: &[ReviewedMove]) -> Vec<Lapse> {
        let grave = verdicts.iter().zip(&self.turns).filter(|(it, _)| it.label >= Some(Label::Mistake));
        let worst = grave
            .filter(|_| !self.has_secrets())
            .k_largest_by(MOST_PUZZLES, |one, other| one.0.loss.total_cmp(&other.0.loss));
        let lapses = worst.filter_map(|(verdict, turn)| {
            let setup = self.game.rewound(turn.plies.start).setup(Viewer::Omniscient);
            Some(Lapse { ply: verdict.ply, seat: verdict.seat, label: verdict.label?, setup })
        });
        lapses.sorted_by_key(|lapse| lapse.ply).collect()
    }
}

impl Review {
    /// Only games whose turns are single moves have notations.
    pub fn notated(mut self, game: &Referee, notation: Option<Notation>) -> Self {
        let (Some(notation), Some(first)) = (notation, self.moves.first()) else { return self };
        let mut then = game.rewound(first.ply - 1);
        for entry in &mut self.moves {
            entry.notated_move = then.notated_move(&entry.played, notation);
            entry.notated_line = Some(then.notated_line(&entry.line, notation));
            _ = then.replay(&entry.played);
        }
        self
    }
}
