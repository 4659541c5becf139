//! The features of each piece that can move, of each home, and of the whole table.

use arrayvec::ArrayVec;

use crate::ai::features::Features;
use crate::ai::junqi::belief::reputation::{GRADES, GUISES, WORTH};
use crate::ai::junqi::network::bags::{Bag, Bags};
use crate::ai::junqi::network::ground::{Ground, Relation, ZONES};
use crate::ai::junqi::reach::{Pieces, Reach};
use crate::ai::junqi::state::Determinization;
use crate::ai::junqi::terrain::TERRAIN;
use crate::rules::junqi::board::{NETWORK, SLOTS};
use crate::rules::junqi::{ARMY, Kind, PieceId, Side, Station};

/// The kinds that can move.
const KINDS: usize = 10;
const STAGES: usize = 5;

// Of a piece.
/// By whether its seat has a partner, whether it has two enemies, and the stage.
const OUTLOOK: Features<4> = Features::first([KINDS, 2, 2, STAGES]);
const PLACE: Features<2> = OUTLOOK.then([KINDS, ZONES]);
const SEEMS: Features<2> = PLACE.then([KINDS, GUISES]);
/// By how many enemies outrank it, whether one is its equal, and their bombs.
const SENIORITY: Features<4> = SEEMS.then([KINDS, 8, 2, 4]);
/// In an enemy's home: by whether that enemy moves next after it, how many of its pieces outrank it, and its bombs.
const ABROAD: Features<4> = SENIORITY.then([KINDS, 2, 4, 3]);
/// By the kind of an enemy in reach, and which of the two is in a camp.
const MEETS: Features<3> = ABROAD.then([KINDS, 12, 4]);
/// By the outcome if it attacks, how each is graded as the other's prey, the camps, and whether it moves first.
const TEMPTS: Features<5> = MEETS.then([3, GRADES, GRADES + 1, 4, 2]);
/// With an enemy in reach: by the kind of a friend in reach, and whether that is a partner's.
const BACKED: Features<3> = TEMPTS.then([KINDS, KINDS, 2]);
/// With an enemy in reach: by whether an empty camp is beside it, and the plies until it moves.
const CORNERED: Features<3> = BACKED.then([KINDS, 2, 4]);
// Of a home.
/// By its slot, whether it is an enemy, and its kind.
const HOLDS: Features<3> = CORNERED.then([SLOTS, 2, 12]);
/// By the seat's pieces that can move, and whether it has a partner.
const SEAT: Features<2> = HOLDS.then([16, 2]);
/// By the seat's best rank, its bombs and its engineers.
const ARSENAL: Features<3> = SEAT.then([6, 3, 4]);
/// By the mines beside the flag, the enemies that can clear them, and whether the enemy knows where it is.
const MINEFIELD: Features<3> = ARSENAL.then([4, 4, 2]);
/// By the steps to the flag of the nearest enemy and of the nearest piece of the team that can remove it, and the plies
/// until the seat moves.
const ALARM: Features<3> = MINEFIELD.then([9, 9, 4]);
/// By that enemy's steps, the mines and other pieces beside the flag, and whether that enemy can clear mines.
const COVER: Features<4> = ALARM.then([6, 4, 4, 2]);
// Of the table.
/// By the stage, and whether there are teams.
const STAGE: Features<2> = COVER.then([STAGES, 2]);
const LULL: Features<1> = STAGE.then([9]);
pub const FEATURES: usize = LULL.end();

#[derive(Default)]
pub struct Army {
    pub pieces: ArrayVec<Bag, ARMY>,
    pub home: Bag,
}

pub struct Position {
    pub bags: Bags,
    /// By their [`Relation`] to the mover. That of a seat that is out is empty.
    pub armies: [Army; 4],
    pub table: Bag,
    /// A rough lead, which the network corrects.
    pub material: f32,
    /// A lead fades as the draw nears, so the side ahead attacks.
    pub fade: f32,
}

impl Position {
    pub fn of(state: &Determinization) -> Self {
        let (field, survey) = (&state.world.field, Survey::new(state));
        let (mut bags, mut armies) = (Bags::with_capacity(640), <[Army; 4]>::default());
        let mut worths = [100.0_f32; 2];
        for side in Side::ALL.into_iter().filter(|side| field.is_in[side.index()]) {
            let (place, seat) = (Relation::of(field, field.turn, side) as usize, Seat::new(&survey, side));
            for &(piece, kind, station) in &survey.forces[side.index()].pieces {
                seat.describe_piece(piece, kind, station, &mut bags);
                armies[place].pieces.push(bags.close());
                worths[place % 2] += WORTH[kind as usize];
            }
            seat.describe_home(&mut bags);
            armies[place].home = bags.close();
        }
        bags.add(STAGE.at([survey.stage, field.has_teams.into()]));
        bags.add(LULL.at([usize::from(field.quiet) / 8]));
        let fade = 1.0 - 0.7 * super::staleness(field);
        Self { table: bags.close(), bags, armies, material: 2.0 * (worths[0] / worths[1]).ln(), fade }
    }
}

/// An army's pieces that can still move.
#[derive(Default)]
struct Force {
    pieces: ArrayVec<(PieceId, Kind, Station), ARMY>,
    counts: [usize; KINDS],
    /// By kind: how many outrank it.
    seniors: [usize; KINDS],
}

/// What all seats' features draw on.
struct Survey<'a> {
    state: &'a Determinization,
    reach: Reach<'a>,
    /// By side.
    forces: [Force; 4],
    flags: [Station; 4],
    mobile: Pieces,
    /// It falls as pieces die.
    stage: usize,
}

impl<'a> Survey<'a> {
    fn new(state: &'a Determinization) -> Self {
        let (world, mut forces, mut mobile) = (&state.world, <[Force; 4]>::default(), Pieces::NONE);
        for (side, force) in Side::ALL.into_iter().zip(&mut forces) {
            for (piece, station) in world.field.pieces(side) {
                if world.kind(piece).can_move() && !station.is_headquarters() {
                    force.pieces.push((piece, world.kind(piece), station));
                    force.counts[world.kind(piece) as usize] += 1;
                    mobile.insert(piece);
                }
            }
            for rank in (0..Kind::Marshal as usize).rev() {
                force.seniors[rank] = force.seniors[rank + 1] + force.counts[rank + 1];
            }
        }
        let (flags, stage) = (Side::ALL.map(|side| state.flag(side)), mobile.count() / 14);
        Self { state, reach: Reach::new(&world.field), forces, flags, mobile, stage }
    }

    /// The plies until `side` moves, were no seat out.
    fn wait(&self, side: Side) -> usize {
        (side.index() + 4 - self.state.world.field.turn.index()) % 4
    }
}

struct Seat<'a> {
    survey: &'a Survey<'a>,
    side: Side,
    ground: Ground,
    team: Pieces,
    friends: ArrayVec<&'a Force, 2>,
    enemies: ArrayVec<&'a Force, 2>,
    /// Of all its enemies together, as in [`Force`].
    counts: [usize; KINDS],
    seniors: [usize; KINDS],
}

impl<'a> Seat<'a> {
    fn new(survey: &'a Survey, side: Side) -> Self {
        let mut seat = Self {
            survey,
            side,
            ground: Ground::new(survey.state, side, &survey.flags),
            team: Pieces::team(&survey.state.world.field, side),
            friends: ArrayVec::new(),
            enemies: ArrayVec::new(),
            counts: [0; KINDS],
            seniors: [0; KINDS],
        };
        for other in side.round() {
            let force = &survey.forces[other.index()];
            match seat.ground.seat(other) {
                Relation::Own | Relation::Partner => seat.friends.push(force),
                Relation::Next | Relation::Previous => {
                    seat.enemies.push(force);
                    (0..KINDS).for_each(|kind| seat.counts[kind] += force.counts[kind]);
                    (0..KINDS).for_each(|kind| seat.seniors[kind] += force.seniors[kind]);
                }
                Relation::Gone | Relation::Centre => {}
            }
        }
        seat
    }

    fn describe_piece(&self, piece: PieceId, kind: Kind, station: Station, bags: &mut Bags) {
        let (survey, rank, bomb) = (self.survey, kind as usize, Kind::Bomb as usize);
        bags.add(PLACE.at([rank, self.ground.zone(station)]));
        bags.add(SEEMS.at([rank, survey.state.reputation(piece).guise.into()]));
        bags.add(OUTLOOK.at([rank, self.friends.len() - 1, self.enemies.len().saturating_sub(1), survey.stage]));
        let seniors = self.seniors[rank].min(4 + self.seniors[rank] / 6);
        bags.add(SENIORITY.at([rank, seniors, self.counts[rank], self.counts[bomb]]));
        if let Some((home, _)) = station.slot().filter(|(home, _)| self.ground.seat(*home).is_hostile()) {
            let (hosts, is_next) = (&survey.forces[home.index()], self.ground.seat(home) == Relation::Next);
            bags.add(ABROAD.at([rank, is_next.into(), hosts.seniors[rank], hosts.counts[bomb]]));
        }
        if !(survey.reach.of(station) - self.team).is_empty() {
            self.describe_contact(piece, kind, station, bags);
        }
    }

    fn describe_contact(&self, piece: PieceId, kind: Kind, station: Station, bags: &mut Bags) {
        let (survey, state, rank) = (self.survey, self.survey.state, kind as usize);
        let (company, wait) = (survey.reach.of(station), survey.wait(self.side));
        for (foe, at) in survey.reach.placed(company - self.team) {
            let (other, camps) =
                (state.world.kind(foe), 2 * usize::from(station.is_camp()) + usize::from(at.is_camp()));
            let lures = state.reputation(foe).prey[rank].into();
            let is_lured =
                if survey.mobile.has(foe) { state.reputation(piece).prey[other as usize].into() } else { GRADES };
            bags.add(MEETS.at([rank, other as usize, camps]));
            bags.add(TEMPTS.at([
                kind.attack(other) as usize,
                lures,
                is_lured,
                camps,
                (wait < survey.wait(foe.side())).into(),
            ]));
        }
        for friend in company & self.team & survey.mobile {
            bags.add(BACKED.at([rank, state.world.kind(friend) as usize, (friend.side() != self.side).into()]));
        }
        let is_refuge = |to: &Station| to.is_camp() && state.world.field.occupant(*to).is_none();
        bags.add(CORNERED.at([rank, NETWORK.roads[station.index()].iter().any(is_refuge).into(), wait]));
    }

    fn describe_home(&self, bags: &mut Bags) {
        let (world, own) = (&self.survey.state.world, &self.survey.forces[self.side.index()]);
        for slot in 0..SLOTS {
            if let Some(piece) = world.field.occupant(Station::home(self.side, slot)) {
                let is_foe = !self.team.has(piece);
                bags.add(HOLDS.at([self.ground.slot(self.side, slot), is_foe.into(), world.kind(piece) as usize]));
            }
        }
        let best = own.seniors.iter().position(|seniors| *seniors == 0).unwrap_or(0);
        let (bombs, engineers) = (own.counts[Kind::Bomb as usize], own.counts[Kind::Engineer as usize]);
        bags.add(SEAT.at([own.pieces.len(), self.friends.len() - 1]));
        bags.add(ARSENAL.at([Kind::Marshal as usize - best, bombs, engineers]));
        self.describe_flag(bags);
    }

    fn describe_flag(&self, bags: &mut Bags) {
        let (state, flag) = (self.survey.state, self.survey.flags[self.side.index()]);
        let (steps, beside) = (TERRAIN.steps(flag), self.survey.reach.of(flag) & self.team);
        let mines = beside.filter(|piece| state.world.kind(*piece) == Kind::Mine).count();
        let sappers = self.counts[Kind::Engineer as usize] + self.counts[Kind::Bomb as usize];
        bags.add(MINEFIELD.at([mines, sappers, state.is_known_flag(flag).into()]));
        let enemies = self.enemies.iter().flat_map(|force| &force.pieces);
        let Some(&(_, intruder, station)) = enemies.min_by_key(|(.., station)| steps.to(*station)) else { return };
        let stops = Kind::ALL.map(|kind| kind.attack(intruder).defender_dies());
        let distance =
            |&(_, kind, at): &(PieceId, Kind, Station)| if stops[kind as usize] { steps.to(at) } else { usize::MAX };
        let help = self.friends.iter().flat_map(|force| &force.pieces).map(distance).min().unwrap_or(usize::MAX);
        bags.add(ALARM.at([steps.to(station), help, self.survey.wait(self.side)]));
        let clears_mines = intruder.attack(Kind::Mine).defender_dies();
        bags.add(COVER.at([steps.to(station), mines, beside.count() - mines, clears_mines.into()]));
    }
}
