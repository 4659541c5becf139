//! The model of other players: what a piece's attacks, flights and hesitations say about its rank.

use std::sync::LazyLock;

use super::odds::Odds;
use super::standing::{Standing, Standings};
use super::terrain::for_each_in_reach;
use super::traits::{self, Traits};
use crate::ai::fitted::Weights;
use crate::rules::junqi::{Field, Observation, PieceId, Station, Step};

/// Each by the standing of the enemy concerned.
const ATTACKED: Traits<1> = Traits::first([Standing::COUNT]);
const RAN_FROM: Traits<1> = ATTACKED.then([Standing::COUNT]);
const APPROACHED: Traits<1> = RAN_FROM.then([Standing::COUNT]);
/// Also by whether the piece stood in the open, in a camp, or where it may be a mine.
const SPARED: Traits<2> = APPROACHED.then([Standing::COUNT, 3]);
/// By whether it went to a post, a camp or a headquarters, and whether that was in an enemy's home.
const WENT: Traits<2> = SPARED.then([3, 2]);
/// By whether it may be a mine.
const IDLED: Traits<1> = WENT.then([2]);
const DEEDS: usize = IDLED.end();

/// A deed says nothing more once it has been done this often.
const REPEATS: usize = 4;
/// An unmoved piece has idled each time that its side has had this many turns.
const IDLING_TURNS: u32 = 16;

/// A clue is a deed, done for the first time, the second, and so on. Each has a weight for each kind.
pub const CLUES: usize = DEEDS * REPEATS;
pub const WEIGHTS: Weights =
    Weights { name: "junqi-conduct.bin", bytes: include_bytes!("../fitted/weights/junqi-conduct.bin") };
static FITTED: LazyLock<Vec<f32>> = LazyLock::new(|| traits::read(&WEIGHTS, CLUES * 12));

/// How often each piece has done each deed. It is built from what everyone saw.
pub struct Conduct {
    counts: Vec<[u8; DEEDS]>,
    turns: [u32; 4],
}

impl Conduct {
    pub fn new() -> Self {
        Self { counts: vec![[0; DEEDS]; PieceId::COUNT], turns: [0; 4] }
    }

    /// With the standings at the end of the history.
    pub fn of(observation: &Observation) -> (Self, Standings) {
        let (mut conduct, mut field) = (Self::new(), observation.start.clone());
        let mut standings = Standings::new(&field);
        for step in &observation.history {
            conduct.watch(&field, &standings, step, |_, _| {});
            standings.note(step);
            step.replay(&mut field);
        }
        (conduct, standings)
    }

    /// Counts the deeds of a step about to be played, and tells `found` of each new clue.
    pub fn watch(&mut self, field: &Field, standings: &Standings, step: &Step, mut found: impl FnMut(PieceId, usize)) {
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
                foremost = foremost.max(foe.filter(|_| counts(station)).map(|foe| standings.of(foe) as usize));
            });
            foremost
        };
        if let Some(target) = field.occupant(to) {
            count(mover, ATTACKED.at([standings.of(target) as usize]));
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
            let standing = standings.of(piece);
            if let Some(foe) = foremost_foe(station, |station| !station.is_camp()) {
                count(
                    piece,
                    SPARED.at([foe, usize::from(station.is_camp()) + 2 * usize::from(standing.may_be_mine())]),
                );
            }
            if is_roll_call && (standing.may_be_mine() || standing == Standing::Unmoved) {
                count(piece, IDLED.at([standing.may_be_mine().into()]));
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
