//! The features of a position, of each piece that can move in it, and of each move.

use super::context::{Context, LEADS};
use crate::ai::features::{Features, grade};
use crate::ai::junqi::belief::history::History;
use crate::ai::junqi::belief::reputation::{GRADES, GUISES};
use crate::ai::junqi::network::bags::{Bag, Bags};
use crate::ai::junqi::network::ground::{Relation, ZONES};
use crate::ai::junqi::reach::Pieces;
use crate::ai::junqi::state::Determinization;
use crate::ai::junqi::terrain::TERRAIN;
use crate::rules::junqi::{Action, Kind, PieceId, Side, Station};

/// The kinds that can move.
const KINDS: usize = 10;
/// By kind: engineers, four classes of rank, bombs, mines and the flag.
const CLASS: [usize; 12] = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7];
/// Those that can move.
const CLASSES: usize = 6;
const HISTORIES: usize = History::COUNT;
const RELATIONS: usize = Relation::COUNT;
/// Steps from a flag of the team, beyond which nothing is its business.
const NEAR: usize = 8;

// Of the position.
/// By the partner's relation, the enemies still in, and the mover's pieces that can move.
const TABLE: Features<3> = Features::first([RELATIONS, 2, 5]);
const MOOD: Features<2> = TABLE.then([LEADS, 6]);
/// By whether it moves next, whether its marshal is dead, its bombs and its worth.
const ENEMY: Features<4> = MOOD.then([2, 2, 3, 5]);
/// By the mover's bombs, engineers and best rank.
const ARSENAL: Features<3> = ENEMY.then([3, 4, 5]);
const ALARM: Features<4> = ARSENAL.then([2, 2, NEAR, 3]);
/// By the seat, the outcome of its last move, and where that ended.
const LAST_TURN: Features<3> = ALARM.then([4, 4, RELATIONS]);
// Of the piece, wherever it goes.
const LEAVES_ZONE: Features<2> = LAST_TURN.then([KINDS, ZONES]);
const PAST: Features<3> = LEAVES_ZONE.then([KINDS, HISTORIES, 4]);
/// By how many enemies are thought to outrank it, and their bombs.
const OUTRANKED: Features<3> = PAST.then([KINDS, 6, 3]);
const LEAVES_WARD: Features<4> = OUTRANKED.then([2, NEAR, NEAR, 3]);
const LEAVES: Company = Company::after(&LEAVES_WARD);
pub const GATED: usize = LEAVES.friend.end();
// Of any move.
const JOINS: Company = Company::after(&LEAVES.friend);
/// By the homes that it leaves and enters, and that in which the partner's last move ended.
const FRONT: Features<3> = JOINS.friend.then([RELATIONS; 3]);
/// For a move round a corner: by whether the engineer is known already, and whether it attacks.
const SHOWS_ENGINEER: Features<2> = FRONT.then([2, 2]);
// Of a quiet move.
const ENTERS_ZONE: Features<2> = SHOWS_ENGINEER.then([KINDS, ZONES]);
/// By its steps to an enemy flag, and how many it gains.
const ADVANCES: Features<3> = ENTERS_ZONE.then([CLASSES, 14, 5]);
const GUARDS_WARD: Features<4> = ADVANCES.then([2, NEAR, NEAR, 3]);
const STALKS: Features<4> = GUARDS_WARD.then([CLASSES, GRADES, 4, 3]);
const RETURNS: Features<1> = STALKS.then([CLASSES]);
// Of an attack.
const GAINS: Features<2> = RETURNS.then([KINDS, 12]);
const STRIKES: Features<2> = GAINS.then([KINDS, GUISES]);
/// By the chances that it survives and that it kills, and the target's history.
const RISKS: Features<3> = STRIKES.then([5, 5, HISTORIES]);
const ATTACKS_ZONE: Features<2> = RISKS.then([CLASSES, ZONES]);
const PRESSES: Features<2> = ATTACKS_ZONE.then([9, LEADS]);
const REPELS: Features<3> = PRESSES.then([2, NEAR, 5]);
pub const FEATURES: usize = REPELS.end();

/// The features of the pieces within reach of a station.
struct Company {
    guise: Features<2>,
    /// By the enemy's danger and prey, which of the two is in a camp, whether it moves next, and whether it has just moved.
    foe: Features<5>,
    /// By the mover's class, the friend's class or a partner's history, its peril, and whether the mover faces an enemy.
    friend: Features<4>,
}

impl Company {
    const fn after<const AXES: usize>(last: &Features<AXES>) -> Self {
        let guise = last.then([KINDS, GUISES]);
        let foe = guise.then([GRADES, GRADES, 4, 2, 2]);
        let friend = foe.then([CLASSES, 11, 3, 2]);
        Self { guise, foe, friend }
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub action: Action,
    pub piece: Bag,
    pub own: Bag,
}

/// Every move but the pass, piece by piece.
pub struct Choices {
    pub bags: Bags,
    pub position: Bag,
    pub list: Vec<Choice>,
}

impl Choices {
    pub fn of(state: &Determinization) -> Self {
        let (world, field, context) = (&state.world, &state.world.field, Context::new(state));
        let (mut bags, mut list) = (Bags::with_capacity(1024), Vec::with_capacity(96));
        describe_position(&context, &mut bags);
        let position = bags.close();
        for (piece, from) in field.pieces(field.turn).filter(|(piece, _)| world.kind(*piece).can_move()) {
            let destinations = field.destinations(field.turn, from, world.kind(piece) == Kind::Engineer);
            if destinations.is_empty() {
                continue;
            }
            let mover = Mover::new(&context, piece, from);
            mover.leave(&mut bags);
            let piece = bags.close();
            for to in destinations {
                mover.arrive(to, &mut bags);
                list.push(Choice { action: Action::Move { from, to }, piece, own: bags.close() });
            }
        }
        Self { bags, position, list }
    }
}

fn describe_position(context: &Context, bags: &mut Bags) {
    let (state, ground, field) = (context.state, &context.ground, &context.state.world.field);
    let mut counts = [0; 12];
    field.pieces(field.turn).for_each(|(piece, _)| counts[state.world.kind(piece) as usize] += 1);
    let best = counts[..=Kind::Marshal as usize].iter().rposition(|count| *count > 0).unwrap_or(0);
    let partner = ground.seat(field.turn.opposite()) as usize;
    bags.add(TABLE.at([partner, context.enemies.len().saturating_sub(1), counts[..KINDS].iter().sum::<usize>() / 4]));
    bags.add(MOOD.at([context.lead, usize::from(field.quiet) / 12]));
    let (bombs, engineers) = (counts[Kind::Bomb as usize], counts[Kind::Engineer as usize]);
    bags.add(ARSENAL.at([bombs, engineers, Kind::Marshal as usize - best]));
    for enemy in &context.enemies {
        let (is_next, lacks_marshal) =
            (ground.seat(enemy.side) == Relation::Next, field.flag_revealed[enemy.side.index()]);
        let bombs = grade(enemy.survivors[Kind::Bomb as usize], [0.4, 1.4]);
        bags.add(ENEMY.at([is_next.into(), lacks_marshal.into(), bombs, enemy.worth as usize / 115]));
    }
    for ward in &context.wards {
        let menace = (ward.intruder as usize).saturating_sub(History::Moved as usize);
        bags.add(ALARM.at([ward.is_partners.into(), ward.is_known.into(), ward.alarm, menace]));
    }
    for side in Side::ALL.into_iter().filter(|side| field.is_in[side.index()]) {
        if let Some(turn) = state.histories.last_turn(side) {
            let outcome = turn.battle.map_or(3, |battle| battle as usize);
            bags.add(LAST_TURN.at([ground.seat(side) as usize, outcome, ground.home(turn.to) as usize]));
        }
    }
}

/// A piece that is about to move.
struct Mover<'a> {
    context: &'a Context<'a>,
    piece: PieceId,
    kind: Kind,
    class: usize,
    /// Weak, middling or strong as a guard.
    might: usize,
    from: Station,
    /// Its steps to an enemy flag.
    front: usize,
    quarry: Option<(Station, usize)>,
    /// Where it came from, if it made its seat's last move.
    came_from: Option<Station>,
    /// The friends that matter to it even with no enemy near.
    concerns: Pieces,
}

impl<'a> Mover<'a> {
    fn new(context: &'a Context, piece: PieceId, from: Station) -> Self {
        let (kind, last_turn) = (context.state.world.kind(piece), context.state.histories.last_turn(piece.side()));
        Self {
            context,
            piece,
            kind,
            class: CLASS[kind as usize],
            might: usize::from(kind >= Kind::Major) + usize::from(kind >= Kind::MajorGeneral),
            from,
            front: context.steps_to_enemy_flag(from),
            quarry: context.quarry(kind, from),
            came_from: last_turn.filter(|turn| turn.to == from).map(|turn| turn.from),
            concerns: if kind == Kind::Bomb { context.team } else { context.engaged | context.bombs },
        }
    }

    fn leave(&self, bags: &mut Bags) {
        let (context, kind, histories) = (self.context, self.kind as usize, &self.context.state.histories);
        let expected = |kinds: std::ops::Range<usize>| -> f32 {
            context.enemies.iter().flat_map(|enemy| &enemy.survivors[kinds.clone()]).sum()
        };
        let bomb = Kind::Bomb as usize;
        let seniors = grade(expected((kind + 1).min(bomb)..bomb), [0.3, 0.9, 1.7, 3.0, 6.0]);
        bags.add(LEAVES_ZONE.at([kind, context.ground.zone(self.from)]));
        bags.add(PAST.at([
            kind,
            histories.of(self.piece) as usize,
            grade(histories.rest(self.piece).into(), [1.0, 2.0, 6.0]),
        ]));
        bags.add(OUTRANKED.at([kind, seniors, grade(expected(bomb..bomb + 1), [0.4, 1.7])]));
        for ward in context.wards.iter().filter(|ward| ward.alarm < NEAR) {
            bags.add(LEAVES_WARD.at([ward.is_partners.into(), ward.alarm, ward.steps.to(self.from), self.might]));
        }
        self.meet(&LEAVES, self.from, context.reach.of(self.from), bags);
    }

    fn arrive(&self, to: Station, bags: &mut Bags) {
        let (context, ground, target) =
            (self.context, &self.context.ground, self.context.state.world.field.occupant(to));
        match target {
            Some(target) => self.attack(target, to, bags),
            None => self.go(to, bags),
        }
        bags.add(FRONT.at([ground.home(self.from), ground.home(to), context.partners_front].map(|home| home as usize)));
        if self.kind == Kind::Engineer && TERRAIN.moves(self.from).to(to) > 1 {
            let is_known = context.state.histories.of(self.piece) == History::Engineer;
            bags.add(SHOWS_ENGINEER.at([is_known.into(), target.is_some().into()]));
        }
        self.meet(&JOINS, to, context.reach.after(self.from, to, Pieces::ALL) - Pieces::only(self.piece), bags);
    }

    /// Describes the `pieces` that it has within reach when it stands `at` a station.
    #[inline(always)]
    fn meet(&self, company: &Company, at: Station, pieces: Pieces, bags: &mut Bags) {
        let (context, state, kind) = (self.context, self.context.state, self.kind as usize);
        let foes = pieces & context.foes;
        for (foe, station) in context.reach.placed(foes) {
            let (reputation, camps) =
                (state.reputation(foe), 2 * usize::from(at.is_camp()) + usize::from(station.is_camp()));
            let (is_next, is_fresh) =
                (context.ground.seat(foe.side()) == Relation::Next, state.histories.rest(foe) == 0);
            let (danger, prey) = (reputation.danger[kind].into(), reputation.prey[kind].into());
            bags.add(company.guise.at([kind, reputation.guise.into()]));
            bags.add(company.foe.at([danger, prey, camps, is_next.into(), is_fresh.into()]));
        }
        for friend in pieces & if foes.is_empty() { self.concerns } else { context.team } {
            let class = if friend.side() == self.piece.side() {
                CLASS[state.world.kind(friend) as usize]
            } else {
                8 + (state.histories.of(friend) as usize).saturating_sub(History::Unmoved as usize)
            };
            let peril = usize::from(context.engaged.has(friend)) + usize::from(context.imperilled.has(friend));
            bags.add(company.friend.at([self.class, class, peril, (!foes.is_empty()).into()]));
        }
    }

    fn go(&self, to: Station, bags: &mut Bags) {
        let (context, front) = (self.context, self.context.steps_to_enemy_flag(to));
        bags.add(ENTERS_ZONE.at([self.kind as usize, context.ground.zone(to)]));
        bags.add(ADVANCES.at([self.class, front, (self.front + 2).saturating_sub(front)]));
        for ward in context.wards.iter().filter(|ward| ward.alarm < NEAR) {
            bags.add(GUARDS_WARD.at([ward.is_partners.into(), ward.alarm, ward.steps.to(to), self.might]));
        }
        if let Some((quarry, prey)) = self.quarry {
            let (moves, steps) = (TERRAIN.moves(quarry), TERRAIN.steps(quarry));
            bags.add(STALKS.at([
                self.class,
                prey,
                moves.to(to) - 1,
                (steps.to(to) + 1).saturating_sub(steps.to(self.from)),
            ]));
        }
        if self.came_from == Some(to) {
            bags.add(RETURNS.at([self.class]));
        }
    }

    fn attack(&self, target: PieceId, to: Station, bags: &mut Bags) {
        const CHANCES: [f32; 4] = [0.1, 0.4, 0.7, 0.95];
        const GAIN_MARKS: [f32; 11] = [-25.0, -12.0, -6.0, -3.0, 0.0, 3.0, 7.0, 12.0, 20.0, 32.0, 55.0];
        let (context, state, kind) = (self.context, self.context.state, self.kind as usize);
        let prospect = state.reputation(target).prospect(self.kind);
        let (survives, kills) = (grade(prospect.survives, CHANCES), grade(prospect.kills, CHANCES));
        bags.add(GAINS.at([kind, grade(prospect.gain, GAIN_MARKS)]));
        bags.add(STRIKES.at([kind, state.reputation(target).guise.into()]));
        bags.add(RISKS.at([survives, kills, state.histories.of(target) as usize]));
        bags.add(ATTACKS_ZONE.at([self.class, context.ground.zone(to)]));
        bags.add(PRESSES.at([usize::from(state.world.field.quiet) / 8, context.lead]));
        for ward in &context.wards {
            bags.add(REPELS.at([ward.is_partners.into(), ward.steps.to(to), kills]));
        }
    }
}
