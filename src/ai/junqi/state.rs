//! One determinization: a guessed world in which each seat acts only on what it could know. Seen through, nobody would
//! dare to bluff.

use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::belief::history::Histories;
use crate::ai::junqi::belief::odds::{Likelihoods, Odds};
use crate::ai::junqi::belief::reputation::Reputation;
use crate::ai::junqi::terrain::TERRAIN;
use crate::rules::junqi::board::HEADQUARTERS_SLOTS;
use crate::rules::junqi::{Action, Battle, Field, Fight, Kind, Layout, PieceId, Side, Station, Step, World};

#[derive(Clone)]
pub struct Determinization {
    pub world: World,
    pub histories: Histories,
    /// By piece.
    pub reputations: [Reputation; PieceId::COUNT],
}

impl Determinization {
    /// `odds` are by piece, as its enemies see it.
    pub fn new(world: World, histories: Histories, odds: &[Odds]) -> Self {
        let reputations = std::array::from_fn(|piece| Reputation::new(odds[piece]));
        Self { world, histories, reputations }
    }

    /// The start of a game. `layouts` are for the field's sides, in order.
    pub fn opening(field: Field, layouts: &[Layout]) -> Self {
        let belief = Belief::of_layouts(field.sides().collect());
        let mut world = World { field, kinds: [Kind::Flag; PieceId::COUNT] };
        belief.sides.iter().zip(layouts).for_each(|(side, layout)| world.set_up(*side, layout));
        let histories = Histories::new(&world.field);
        Self::new(world, histories, &Likelihoods::of_layouts(&belief).estimate(&belief))
    }

    pub fn reputation(&self, piece: PieceId) -> &Reputation {
        &self.reputations[piece.index()]
    }

    pub fn is_over(&self) -> bool {
        self.world.field.is_drawn() || self.world.field.winner().is_some()
    }

    /// Where `side`'s flag stands. Two look-ups, where [`World::flag`] scans the army.
    pub fn flag(&self, side: Side) -> Station {
        self.better_headquarters(side, |piece| (self.world.kind(piece) == Kind::Flag).into())
    }

    /// Where its enemies take it to be.
    pub fn supposed_flag(&self, side: Side) -> Station {
        self.better_headquarters(side, |piece| self.reputation(piece).chance(Kind::Flag))
    }

    pub fn is_known_flag(&self, station: Station) -> bool {
        self.world.field.occupant(station).is_some_and(|piece| self.reputation(piece).chance(Kind::Flag) > 0.9)
    }

    fn better_headquarters(&self, side: Side, merit: impl Fn(PieceId) -> f32) -> Station {
        let merit = |station: Station| self.world.field.occupant(station).map_or(0.0, &merit);
        let [left, right] = HEADQUARTERS_SLOTS.map(|slot| Station::home(side, slot));
        if merit(right) > merit(left) { right } else { left }
    }

    pub fn play(&mut self, action: Action) -> Step {
        let field = &self.world.field;
        let (side, stations) = (field.turn, action.stations());
        let piece = stations.and_then(|(from, _)| field.occupant(from));
        let turned_corner = stations.is_some_and(|(from, to)| TERRAIN.moves(from).to(to) > 1);
        let fight = self.world.play(action).fight;
        let step = Step { side, action, piece, turned_corner, fight, remaining: self.world.field.is_in };
        if let Some(piece) = piece.filter(|piece| turned_corner || self.histories.of(*piece).may_be_mine()) {
            self.reputations[piece.index()].keep(|kind| kind.can_move() && (kind == Kind::Engineer || !turned_corner));
        }
        if let Some(fight) = fight {
            self.learn_from(fight, stations.is_some_and(|(_, to)| to.is_headquarters()));
        }
        self.histories.note(&step);
        step
    }

    fn learn_from(&mut self, fight: Fight, is_in_headquarters: bool) {
        for (piece, flag) in [fight.attacker, fight.defender].into_iter().zip(fight.revealed) {
            self.learn_about(piece, (fight.attacker, fight.defender, fight.battle));
            if flag.is_some() || (is_in_headquarters && piece == fight.defender) {
                self.reveal_flag(piece.side());
            }
            if flag.is_some() {
                for (survivor, _) in self.world.field.pieces(piece.side()) {
                    self.reputations[survivor.index()].keep(|kind| kind != Kind::Marshal);
                }
            }
        }
    }

    /// Its foe knows its own rank, and so learns something of this fighter's.
    pub fn learn_about(&mut self, fighter: PieceId, (attacker, defender, battle): (PieceId, PieceId, Battle)) {
        let [attacking, defending] = [attacker, defender].map(|piece| self.world.kind(piece));
        let (is_dead, truth) = (self.world.field.station(fighter).is_none(), self.world.kind(fighter));
        self.reputations[fighter.index()].keep(|kind| {
            let outcome = if fighter == attacker { kind.attack(defending) } else { attacking.attack(kind) };
            outcome == battle && !(is_dead && (kind == Kind::Marshal) != (truth == Kind::Marshal))
        });
    }

    fn reveal_flag(&mut self, side: Side) {
        for slot in HEADQUARTERS_SLOTS {
            if let Some(piece) = self.world.field.occupant(Station::home(side, slot)) {
                let is_flag = self.world.kind(piece) == Kind::Flag;
                self.reputations[piece.index()].keep(|kind| (kind == Kind::Flag) == is_flag);
            }
        }
    }
}
