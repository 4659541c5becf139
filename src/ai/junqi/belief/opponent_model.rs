//! The opponent model: what a piece's attacks, flights and hesitations say about its rank.

use std::sync::LazyLock;

use super::history::{Histories, History};
use super::odds::Odds;
use crate::ai::features::Features;
use crate::ai::junqi::linear::{self};
use crate::ai::junqi::terrain::for_each_in_reach;
use crate::ai::weights::{Weights, weights};
use crate::rules::junqi::{Field, Observation, PieceId, Station, Step};

/// Each by the history of the enemy concerned.
const ATTACKED: Features<1> = Features::first([History::COUNT]);
const RAN_FROM: Features<1> = ATTACKED.then([History::COUNT]);
const APPROACHED: Features<1> = RAN_FROM.then([History::COUNT]);
/// Also by whether the piece stood in the open, in a camp, or where it may be a mine.
const SPARED: Features<2> = APPROACHED.then([History::COUNT, 3]);
/// By whether it went to a post, a camp or a headquarters, and whether that was in an enemy's home.
const WENT: Features<2> = SPARED.then([3, 2]);
/// By whether it may be a mine.
const IDLED: Features<1> = WENT.then([2]);
const DEEDS: usize = IDLED.end();

/// A deed says nothing more once it has been done this often.
const REPEATS: usize = 4;
/// An unmoved piece has idled each time that its side has had this many turns.
const IDLING_TURNS: u32 = 16;

/// A clue is a deed, done for the first time, the second, and so on. Each has a weight for each kind.
pub const CLUES: usize = DEEDS * REPEATS;
pub const WEIGHTS: Weights = weights!("junqi", "opponent-model", [CLUES, 12]);
static FITTED: LazyLock<Vec<f32>> = LazyLock::new(|| linear::read(&WEIGHTS, CLUES * 12));

/// How often each piece has done each deed. It is built from what everyone saw.
pub struct OpponentModel {
    counts: Vec<[u8; DEEDS]>,
    turns: [u32; 4],
}

impl OpponentModel {
    pub fn new() -> Self {
        Self { counts: vec![[0; DEEDS]; PieceId::COUNT], turns: [0; 4] }
    }

    /// With the histories at the end of the history.
    pub fn of(observation: &Observation) -> (Self, Histories) {
        let (mut opponents, mut field) = (Self::new(), observation.start.clone());
        let mut histories = Histories::new(&field);
        for step in &observation.history {
            opponents.watch(&field, &histories, step, |_, _| {});
            histories.note(step);
            step.replay(&mut field);
        }
        (opponents, histories)
    }

    /// Counts the deeds of a step about to be played, and tells `found` of each new clue.
    pub fn watch(&mut self, field: &Field, histories: &Histories, step: &Step, mut found: impl FnMut(PieceId, usize)) {
        let (Some(mover), Some((from, to))) = (step.piece, step.action.stations()) else { return };
        self.turns[step.side.index()] += 1;
        let is_roll_call = self.turns[step.side.index()].is_multiple_of(IDLING_TURNS);
        let mut count = |piece: PieceId, deed: usize| {
            let times = &mut self.counts[piece.index()][deed];
            if usize::from(*times) < REPEATS {
                found(piece, deed * REPEATS + usize::from(*times));
                *times += 1;
            }
        };
        let foremost_foe = |at: Station, counts: fn(Station) -> bool| {
            let mut foremost = None;
            for_each_in_reach(field, at, |station| {
                let foe = field.occupant(station).filter(|foe| !field.are_allies(foe.side(), step.side));
                foremost = foremost.max(foe.filter(|_| counts(station)).map(|foe| histories.of(foe) as usize));
            });
            foremost
        };
        if let Some(target) = field.occupant(to) {
            count(mover, ATTACKED.at([histories.of(target) as usize]));
        } else {
            let is_abroad = to.slot().is_some_and(|(home, _)| !field.are_allies(home, step.side));
            count(
                mover,
                WENT.at([usize::from(to.is_camp()) + 2 * usize::from(to.is_headquarters()), is_abroad.into()]),
            );
            for (deed, station) in [(&RAN_FROM, from), (&APPROACHED, to)] {
                let foe = foremost_foe(station, |_| true).filter(|_| !station.is_camp());
                foe.into_iter().for_each(|foe| count(mover, deed.at([foe])));
            }
        }
        for (piece, station) in field.pieces(step.side).filter(|(piece, at)| *piece != mover && !at.is_headquarters()) {
            let history = histories.of(piece);
            if let Some(foe) = foremost_foe(station, |station| !station.is_camp()) {
                count(piece, SPARED.at([foe, usize::from(station.is_camp()) + 2 * usize::from(history.may_be_mine())]));
            }
            if is_roll_call && (history.may_be_mine() || history == History::Unmoved) {
                count(piece, IDLED.at([history.may_be_mine().into()]));
            }
        }
    }

    pub fn clues(&self, piece: PieceId) -> impl Iterator<Item = usize> {
        let counts = self.counts[piece.index()].iter().enumerate();
        counts.flat_map(|(deed, times)| (0..usize::from(*times)).map(move |time| deed * REPEATS + time))
    }

    /// How well each kind fits the way that the piece has been played. No kind is ever ruled out.
    pub fn likelihood(&self, piece: PieceId) -> Odds {
        /// People bluff in ways that self-play does not.
        const MOST_EVIDENCE: f32 = 4.0;
        let mut evidence = [0.0; 12];
        for clue in self.clues(piece) {
            evidence.iter_mut().zip(&FITTED[12 * clue..]).for_each(|(sum, weight)| *sum += weight);
        }
        evidence.map(|sum| sum.clamp(-MOST_EVIDENCE, MOST_EVIDENCE).exp())
    }
}
