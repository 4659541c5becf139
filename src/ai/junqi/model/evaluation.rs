//! The evaluation: a fitted sum over the features of each army, ours less theirs.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::ai::features::Features;
use crate::ai::junqi::belief::reputation::WORTH;
use crate::ai::junqi::determinization::state::Determinization;
use crate::ai::junqi::linear::{self, grade};
use crate::ai::junqi::terrain::{TERRAIN, ZONES, Zones, for_each_in_reach};
use crate::ai::weights::{Weights, weights};
use crate::rules::junqi::board::NETWORK;
use crate::rules::junqi::{ARMY, Field, Kind, NO_BATTLE_LIMIT, PieceId, Side, Station};

/// The score of a won game. An unfinished one stays below it, so that more is always better.
pub const VICTORY: f32 = 3.0;

const KINDS: usize = Kind::ALL.len();
const STAGES: usize = 5;

// Of a piece.
const MATERIAL: Features<2> = Features::first([KINDS, STAGES]);
const PLACE: Features<2> = MATERIAL.then([KINDS, ZONES]);
/// By how many enemies outrank it, whether one is its equal, and their bombs.
const SENIORITY: Features<4> = PLACE.then([KINDS, 6, 2, 3]);
const EXPOSURE: Features<3> = SENIORITY.then([KINDS, 5, 2]);
const SIEGE: Features<2> = EXPOSURE.then([KINDS, 14]);
const GARRISON: Features<2> = SIEGE.then([KINDS, 7]);
/// By whether an enemy in reach can take it and would want to, and whether its own side moves next or soon.
const HANGING: Features<3> = GARRISON.then([KINDS, 2, 3]);
// Of an army.
const SEAT: Features<2> = HANGING.then([12, 2]);
const TURN: Features<1> = SEAT.then([STAGES]);
/// By the steps to the flag of the nearest enemy, and of the nearest piece of the team that can remove it.
const ALARM: Features<3> = TURN.then([9, 9, 2]);
/// By that enemy's steps, the mines and other pieces beside the flag, and whether that enemy can clear mines.
const COVER: Features<4> = ALARM.then([6, 4, 4, 2]);
/// By the mines beside the flag, the enemies that can clear them, and whether the enemy knows where it is.
const MINEFIELD: Features<3> = COVER.then([4, 4, 2]);
pub const FEATURES: usize = MINEFIELD.end();

pub const WEIGHTS: Weights = weights!("junqi", "evaluation", [FEATURES]);
static FITTED: LazyLock<Vec<f32>> = LazyLock::new(|| linear::read(&WEIGHTS, FEATURES));

/// For `side`'s team. Its tanh is about the expected result.
pub fn evaluate(state: &Determinization, side: Side) -> f32 {
    result(&state.world.field, side).unwrap_or_else(|| {
        let (weights, mut lead) = (&FITTED[..FEATURES], 0.0);
        for_each_feature(state, side, |number, sign| lead += sign * weights[number]);
        score(lead * fade(&state.world.field))
    })
}

/// The score of a finished game.
pub fn result(field: &Field, side: Side) -> Option<f32> {
    let won = field.winner().map(|winner| if field.are_allies(winner, side) { VICTORY } else { -VICTORY });
    won.or(field.is_drawn().then_some(0.0))
}

pub fn score(lead: f32) -> f32 {
    lead / (1.0 + (lead / VICTORY).powi(2)).sqrt()
}

/// A lead fades as the draw nears, so the side ahead attacks.
pub fn fade(field: &Field) -> f32 {
    1.0 - 0.7 * (f32::from(field.quiet) / f32::from(NO_BATTLE_LIMIT)).powi(3)
}

/// A team's pieces that can still move.
#[derive(Default)]
struct Force {
    pieces: ArrayVec<(PieceId, Kind, Station), { 2 * ARMY }>,
    counts: [usize; KINDS],
    flags: ArrayVec<Station, 2>,
}

/// Gives `add` the number of each feature, with 1 if it is of `viewer`'s team and -1 if not.
#[inline(always)]
pub fn for_each_feature(state: &Determinization, viewer: Side, mut add: impl FnMut(usize, f32)) {
    let (world, field) = (&state.world, &state.world.field);
    let sides = || Side::ALL.into_iter().filter(|side| field.is_in[side.index()]);
    let team = |side: Side| usize::from(!field.are_allies(side, viewer));
    let mut forces = [Force::default(), Force::default()];
    for side in sides() {
        let force = &mut forces[team(side)];
        force.flags.push(state.flag(side));
        for (piece, station) in field.pieces(side) {
            if world.kind(piece).can_move() && !station.is_headquarters() {
                force.pieces.push((piece, world.kind(piece), station));
                force.counts[world.kind(piece) as usize] += 1;
            }
        }
    }
    let stage = (forces[0].pieces.len() + forces[1].pieces.len()) / 14;
    let hanging = hanging(state, &forces[0]);
    for side in sides() {
        let (ours, theirs, sign) = (&forces[team(side)], &forces[1 - team(side)], 1.0 - 2.0 * team(side) as f32);
        let army = Army { state, side, ours, theirs };
        army.pieces(stage, &hanging, |number| add(number, sign));
        army.flag(|number| add(number, sign));
    }
    add(TURN.at([stage]), 1.0 - 2.0 * team(field.turn) as f32);
}

/// By piece: if an enemy in reach could take it at a profit, whether that enemy would think so too.
fn hanging(state: &Determinization, force: &Force) -> [Option<bool>; PieceId::COUNT] {
    const TEMPTING: u8 = 3;
    let (world, mut hanging) = (&state.world, [None; PieceId::COUNT]);
    let mut threaten = |(attacker, from): (PieceId, Station), (victim, at): (PieceId, Station)| {
        let (strong, weak) = (world.kind(attacker), world.kind(victim));
        let battle = strong.attack(weak);
        let profits =
            battle.defender_dies() && (!battle.attacker_dies() || WORTH[strong as usize] < WORTH[weak as usize]);
        if profits && strong.can_move() && !from.is_headquarters() && !at.is_camp() {
            let is_tempting = state.reputation(victim).prey[strong as usize] >= TEMPTING;
            hanging[victim.index()] = hanging[victim.index()].max(Some(is_tempting));
        }
    };
    for &(piece, _, station) in &force.pieces {
        for_each_in_reach(&world.field, station, |at| {
            let is_foe =
                |foe: &PieceId| !world.field.are_allies(foe.side(), piece.side()) && world.kind(*foe).can_move();
            if let Some(foe) = world.field.occupant(at).filter(is_foe) {
                threaten((piece, station), (foe, at));
                threaten((foe, at), (piece, station));
            }
        });
    }
    hanging
}

struct Army<'a> {
    state: &'a Determinization,
    side: Side,
    ours: &'a Force,
    theirs: &'a Force,
}

impl Army<'_> {
    #[inline(always)]
    fn pieces(&self, stage: usize, hanging: &[Option<bool>], mut add: impl FnMut(usize)) {
        let (world, field, terrain) = (&self.state.world, &self.state.world.field, &*TERRAIN);
        let (zones, home) = (Zones::new(field, self.side), terrain.steps(self.state.flag(self.side)));
        let (counts, mut seniors) = (&self.theirs.counts, [0; KINDS]);
        (0..Kind::Marshal as usize).rev().for_each(|rank| seniors[rank] = seniors[rank + 1] + counts[rank + 1]);
        let (bombs, wait) = (counts[Kind::Bomb as usize], (self.side.index() + 4 - field.turn.index()) % 4);
        let mut movable = 0;
        for (piece, station) in field.pieces(self.side) {
            let kind = world.kind(piece) as usize;
            let fame = grade(self.state.reputation(piece).odds[kind], [0.15, 0.3, 0.55, 0.9]);
            add(PLACE.at([kind, zones.of(station)]));
            add(GARRISON.at([kind, home.to(station)]));
            if station.is_headquarters() {
                continue;
            }
            add(MATERIAL.at([kind, stage]));
            add(EXPOSURE.at([kind, fame, bombs]));
            if world.kind(piece).can_move() {
                movable += 1;
                add(SENIORITY.at([kind, seniors[kind], counts[kind], bombs]));
                let front = self.theirs.flags.iter().map(|flag| terrain.steps(*flag).to(station)).min();
                add(SIEGE.at([kind, front.unwrap_or(0)]));
                hanging[piece.index()].into_iter().for_each(|tempts| add(HANGING.at([kind, tempts.into(), wait])));
            }
        }
        add(SEAT.at([movable, self.ours.flags.len() - 1]));
    }

    #[inline(always)]
    fn flag(&self, mut add: impl FnMut(usize)) {
        let (world, flag) = (&self.state.world, self.state.flag(self.side));
        let (steps, mut mines, mut guards) = (TERRAIN.steps(flag), 0, 0);
        for piece in NETWORK.neighbours(flag).filter_map(|station| world.field.occupant(station)) {
            let is_ours = world.field.are_allies(piece.side(), self.side);
            *(if world.kind(piece) == Kind::Mine { &mut mines } else { &mut guards }) += usize::from(is_ours);
        }
        let is_known =
            world.field.occupant(flag).is_some_and(|flag| self.state.reputation(flag).chance(Kind::Flag) > 0.9);
        let sappers = self.theirs.counts[Kind::Engineer as usize] + self.theirs.counts[Kind::Bomb as usize];
        add(MINEFIELD.at([mines, sappers, is_known.into()]));
        let Some(&(_, intruder, station)) = self.theirs.pieces.iter().min_by_key(|(.., station)| steps.to(*station))
        else {
            return;
        };
        let stoppers = self.ours.pieces.iter().filter(|(_, kind, _)| kind.attack(intruder).defender_dies());
        let help = stoppers.map(|(.., station)| steps.to(*station)).min().unwrap_or(usize::MAX);
        let moves_next = world.field.are_allies(world.field.turn, self.side);
        add(ALARM.at([steps.to(station), help, moves_next.into()]));
        add(COVER.at([steps.to(station), mines, guards, intruder.attack(Kind::Mine).defender_dies().into()]));
    }
}
