//! The belief head: how well each kind fits a piece's public history and its seat's style. The deductions mask it, so it
//! never needs to rule a kind out.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::row::Row;
use super::{Network, soft_limit};
use crate::ai::analysis::Style;
use crate::ai::features::{Features, grade};
use crate::ai::junqi::belief::conduct::{CLUES, Conduct};
use crate::ai::junqi::belief::history::History;
use crate::ai::junqi::belief::odds::Odds;
use crate::rules::junqi::{ARMY, PieceId};

const CLUE: Features<1> = Features::first([CLUES]);
/// Where it was set up. The last is for a game from a custom position.
const START: Features<1> = CLUE.then([ARMY + 1]);
/// By how long it has stood still. The last is for a dead piece.
const REST: Features<2> = START.then([History::COUNT, 8]);
/// By its moves, and the share of its seat's that they are.
const MOVES: Features<2> = REST.then([7, 3]);
const DEBUT: Features<1> = MOVES.then([7]);
const BOLDNESS: Features<1> = DEBUT.then([6]);
const BLUFFING: Features<1> = BOLDNESS.then([5]);
/// A row for each kind.
pub const OUTPUTS: usize = BLUFFING.end();
pub const ROWS: usize = OUTPUTS + 12;

/// People bluff in ways that self-play does not.
pub const MOST_EVIDENCE: f32 = 4.0;
/// The slope below zero. With none, half of the pieces soon wake no lane.
pub const LEAK: f32 = 0.25;

pub type Inputs = ArrayVec<u16, 72>;

/// What the head needs to know of a piece besides its conduct.
pub struct Subject {
    pub piece: PieceId,
    pub is_alive: bool,
    pub is_from_layout: bool,
    pub style: Style,
}

pub fn inputs(conduct: &Conduct, Subject { piece, is_alive, is_from_layout, style }: Subject) -> Inputs {
    const TURNS: [f32; 6] = [1.0, 3.0, 7.0, 15.0, 30.0, 60.0];
    let (histories, dossier) = (&conduct.histories, conduct.dossier(piece));
    let (moves, turns) = (f32::from(dossier.moves), f32::from(histories.turns(piece.side())));
    let rest = if is_alive { grade(histories.rest(piece).into(), TURNS) } else { usize::MAX };
    let facts = [
        START.at([if is_from_layout { piece.index() % ARMY } else { ARMY }]),
        REST.at([histories.of(piece) as usize, rest]),
        MOVES.at([grade(moves, [1.0, 2.0, 3.0, 5.0, 9.0, 16.0]), grade(moves / (turns + 4.0), [0.08, 0.2])]),
        DEBUT.at([dossier.debut.map_or(usize::MAX, |turn| grade(turn.into(), [1.0, 3.0, 7.0, 15.0, 30.0]))]),
        BOLDNESS.at([grade(style.boldness, [0.15, 0.23, 0.32, 0.45, 0.6])]),
        BLUFFING.at([grade(style.bluffing, [0.27, 0.36, 0.44, 0.53])]),
    ];
    dossier.clues.iter().copied().chain(facts.map(|number| number as u16)).collect()
}

impl Network {
    /// With the evidence counted at `weight`.
    pub fn likelihood(&self, inputs: &Inputs, weight: f32) -> Odds {
        evidence(&self.belief, inputs).map(|evidence| (weight * evidence).exp())
    }
}

/// By kind: the logarithm of its likelihood.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn evidence(rows: &[Row], inputs: &[u16]) -> [f32; 12] {
    let (hidden, mut sums) = (hidden(rows, inputs), [0.0; 12]);
    for (sum, output) in sums.iter_mut().zip(&rows[OUTPUTS..]) {
        *sum = hidden.dot(output);
    }
    sums.map(|sum| soft_limit(sum, MOST_EVIDENCE))
}

#[inline(always)]
pub fn hidden(rows: &[Row], inputs: &[u16]) -> Row {
    let sums = Row::ZERO.embed(rows, inputs);
    Row::ZERO.plus(&sums, LEAK).plus(&sums.relu(), 1.0 - LEAK)
}
