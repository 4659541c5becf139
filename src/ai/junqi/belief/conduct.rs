//! How each piece has been played: what it attacked, survived, fled from, approached, spared and stood behind. It is built
//! from what everyone saw.

use arrayvec::ArrayVec;

use super::history::{Histories, History};
use crate::ai::features::Features;
use crate::ai::junqi::reach::{Pieces, Reach};
use crate::rules::junqi::{Field, Fight, Observation, PieceId, Side, Station, Step};

/// An enemy's history, and whether it has beaten a piece of the same army, which tells that seat more about it.
const FOES: usize = 2 * History::COUNT;

/// Also by whether the target stood in a home of the attacker's team.
const ATTACKED: Features<2> = Features::first([FOES, 2]);
/// By whether it was the attacker, the outcome, and the other piece's history.
const FOUGHT: Features<3> = ATTACKED.then([2, 3, History::COUNT]);
/// Also by whether it got clear of all enemies.
const FLED: Features<2> = FOUGHT.then([FOES, 2]);
/// Also by whether it stopped in a camp.
const APPROACHED: Features<2> = FLED.then([FOES, 2]);
/// Also by whether it stood in the open, in a camp, or where it may be a mine.
const SPARED: Features<2> = APPROACHED.then([FOES, 3]);
/// By the history of the friend that it came to stand behind, in the face of an enemy.
const BACKED: Features<1> = SPARED.then([History::COUNT]);
/// By whether it went to a post, a camp or a headquarters, and whether in its own home, its partner's, another or none.
const WENT: Features<2> = BACKED.then([3, 4]);

/// A deed says nothing more once it has been done this often.
const REPEATS: u16 = 4;
/// A clue is a deed, done for the first time, the second, and so on.
pub const CLUES: usize = WENT.end() * REPEATS as usize;

/// One piece's past.
#[derive(Clone, Default)]
pub struct Dossier {
    /// The earliest, if it has had more.
    pub clues: ArrayVec<u16, 64>,
    pub moves: u16,
    /// Its seat's count of turns before it first moved.
    pub debut: Option<u16>,
    /// By side: whether it has beaten a piece of that army.
    victims: [bool; 4],
}

/// One seat's.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    pub made: u16,
    /// The turns on which it could plainly have attacked.
    pub chances: u16,
}

pub struct Conduct {
    pub histories: Histories,
    /// By piece.
    dossiers: Vec<Dossier>,
    /// By side.
    pub attacks: [Attacks; 4],
    /// The pieces that have stepped up to a proven winner in the open.
    pub challengers: Pieces,
    /// The pieces with new clues.
    pub news: Pieces,
}

impl Conduct {
    pub fn new(start: &Field) -> Self {
        Self {
            histories: Histories::new(start),
            dossiers: vec![Dossier::default(); PieceId::COUNT],
            attacks: Default::default(),
            challengers: Pieces::NONE,
            news: Pieces::NONE,
        }
    }

    pub fn of(observation: &Observation) -> Self {
        let (mut conduct, mut field) = (Self::new(&observation.start), observation.start.clone());
        for step in &observation.history {
            conduct.watch(&field, step);
            step.replay(&mut field);
        }
        conduct
    }

    pub fn dossier(&self, piece: PieceId) -> &Dossier {
        &self.dossiers[piece.index()]
    }

    /// Takes in a step that is about to be played on `field`.
    pub fn watch(&mut self, field: &Field, step: &Step) {
        let (Some(mover), Some((from, to))) = (step.piece, step.action.stations()) else { return };
        let reach = Reach::new(field);
        let had_chance = self.watch_bystanders(field, &reach, mover);
        match step.fight {
            Some(fight) => self.watch_fight(field, fight, to),
            None => self.watch_march(field, &reach, mover, (from, to)),
        }
        let (attacks, dossier) = (&mut self.attacks[step.side.index()], &mut self.dossiers[mover.index()]);
        attacks.made += u16::from(step.fight.is_some());
        attacks.chances += u16::from(had_chance || step.fight.is_some());
        dossier.moves += 1;
        dossier.debut.get_or_insert(self.histories.turns(step.side));
        self.histories.note(step);
    }

    /// Returns whether any piece of the mover's army that is surely no mine had an enemy to attack.
    fn watch_bystanders(&mut self, field: &Field, reach: &Reach, mover: PieceId) -> bool {
        let (side, mut had_chance) = (mover.side(), false);
        for (piece, station) in field.pieces(side).filter(|(_, station)| !station.is_headquarters()) {
            let foes = reach.placed(reach.of(station) - Pieces::team(field, side));
            let Some(foe) = self.foremost(foes.filter(|(_, at)| !at.is_camp()).map(|(foe, _)| foe)) else { continue };
            let may_be_mine = self.histories.of(piece).may_be_mine();
            had_chance |= !may_be_mine;
            if piece != mover {
                let footing = usize::from(station.is_camp()) + 2 * usize::from(may_be_mine);
                self.count(piece, SPARED.at([self.repute(foe, side), footing]));
            }
        }
        had_chance
    }

    fn watch_fight(&mut self, field: &Field, Fight { attacker, defender, battle, .. }: Fight, at: Station) {
        let is_at_home = at.slot().is_some_and(|(home, _)| field.are_allies(home, attacker.side()));
        self.count(attacker, ATTACKED.at([self.repute(defender, attacker.side()), is_at_home.into()]));
        for (piece, other) in [(attacker, defender), (defender, attacker)] {
            self.count(
                piece,
                FOUGHT.at([(piece == attacker).into(), battle as usize, self.histories.of(other) as usize]),
            );
            self.dossiers[piece.index()].victims[other.side().index()] = true;
        }
    }

    fn watch_march(&mut self, field: &Field, reach: &Reach, mover: PieceId, (from, to): (Station, Station)) {
        let (side, team) = (mover.side(), Pieces::team(field, mover.side()));
        let ground =
            to.slot().map_or(3, |(home, _)| usize::from(home != side) + usize::from(!field.are_allies(home, side)));
        self.count(mover, WENT.at([usize::from(to.is_camp()) + 2 * usize::from(to.is_headquarters()), ground]));
        let company = reach.after(from, to, Pieces::ALL) - Pieces::only(mover);
        let (old_foes, new_foes) = (reach.of(from) - team, company - team);
        if let Some(foe) = self.foremost(old_foes).filter(|_| !from.is_camp()) {
            self.count(mover, FLED.at([self.repute(foe, side), (new_foes.is_empty() || to.is_camp()).into()]));
        }
        if let Some(foe) = self.foremost(new_foes - old_foes) {
            self.count(mover, APPROACHED.at([self.repute(foe, side), to.is_camp().into()]));
            if self.histories.of(foe) >= History::Winner && !to.is_camp() {
                self.challengers.insert(mover);
            }
        }
        let engaged =
            reach.placed(company & team).filter(|(_, at)| !at.is_camp() && !(reach.of(*at) - team).is_empty());
        if let Some(friend) = self.foremost(engaged.map(|(friend, _)| friend)) {
            self.count(mover, BACKED.at([self.histories.of(friend) as usize]));
        }
    }

    fn foremost(&self, pieces: impl Iterator<Item = PieceId>) -> Option<PieceId> {
        pieces.max_by_key(|piece| self.histories.of(*piece))
    }

    /// What `side` knows of an enemy, below [`FOES`].
    fn repute(&self, foe: PieceId, side: Side) -> usize {
        2 * self.histories.of(foe) as usize + usize::from(self.dossier(foe).victims[side.index()])
    }

    fn count(&mut self, piece: PieceId, deed: usize) {
        let clues = &mut self.dossiers[piece.index()].clues;
        let times = clues.iter().filter(|clue| **clue / REPEATS == deed as u16).count() as u16;
        if times < REPEATS && clues.try_push(deed as u16 * REPEATS + times).is_ok() {
            self.news.insert(piece);
        }
    }
}
