//! The policy: how good each move looks to a player who cannot see the enemy's ranks, as a fitted sum over its features.

use std::sync::LazyLock;

use super::policy_context::{LEADS, PolicyContext};
use crate::ai::features::Features;
use crate::ai::junqi::belief::history::History;
use crate::ai::junqi::belief::reputation::GRADES;
use crate::ai::junqi::determinization::state::Determinization;
use crate::ai::junqi::linear::{self, grade};
use crate::ai::junqi::terrain::{TERRAIN, ZONES, Zones};
use crate::ai::weights::{Weights, weights};
use crate::rules::junqi::{Action, Kind, PieceId, Station};

/// The kinds that can move.
const KINDS: usize = 10;
const HISTORIES: usize = History::COUNT;
/// Steps from a flag of the team, beyond which nothing is its business.
const NEAR: usize = 8;

// Of the piece, wherever it goes.
const LEAVES_ZONE: Features<2> = Features::first([KINDS, ZONES]);
const LEAVES_CONTACT: Features<3> = LEAVES_ZONE.then([KINDS, GRADES, GRADES]);
const LEAVES_HISTORY: Features<3> = LEAVES_CONTACT.then([KINDS, HISTORIES, GRADES]);
const LEAVES_FRONT: Features<2> = LEAVES_HISTORY.then([KINDS, 16]);
const LEAVES_WARD: Features<4> = LEAVES_FRONT.then([2, NEAR, NEAR, 2]);
const MOVES_AGAIN: Features<2> = LEAVES_WARD.then([KINDS, 2]);
// Of a quiet move.
const ENTERS_ZONE: Features<2> = MOVES_AGAIN.then([KINDS, ZONES]);
const ENTERS_CONTACT: Features<3> = ENTERS_ZONE.then([KINDS, GRADES, GRADES]);
const ESCAPES: Features<3> = ENTERS_CONTACT.then([HISTORIES, GRADES, GRADES]);
const ENTERS_FRONT: Features<2> = ESCAPES.then([KINDS, 16]);
const ADVANCES: Features<3> = ENTERS_FRONT.then([7, LEADS, 3]);
const GUARDS_WARD: Features<4> = ADVANCES.then([2, NEAR, NEAR, 3]);
const STALKS: Features<4> = GUARDS_WARD.then([KINDS, GRADES, 5, 3]);
const RETURNS: Features<1> = STALKS.then([GRADES]);
// Of an attack.
const GAINS: Features<2> = RETURNS.then([KINDS, 12]);
const ATTACKS_HISTORY: Features<3> = GAINS.then([KINDS, HISTORIES, 5]);
const ATTACKS_INTO: Features<3> = ATTACKS_HISTORY.then([KINDS, 5, GRADES]);
const ATTACKS_ZONE: Features<1> = ATTACKS_INTO.then([ZONES]);
const PRESSES: Features<2> = ATTACKS_ZONE.then([9, LEADS]);
const REPELS: Features<3> = PRESSES.then([2, NEAR, 5]);
const SEIZES: Features<2> = REPELS.then([KINDS, 4]);
const BREACHES: Features<3> = SEIZES.then([KINDS, 5, 4]);
// Of an engineer's move round a corner.
const SHOWS_ENGINEER: Features<2> = BREACHES.then([2, 2]);
pub const FEATURES: usize = SHOWS_ENGINEER.end();

pub const WEIGHTS: Weights = weights!("junqi", "policy", [FEATURES]);
static FITTED: LazyLock<Vec<f32>> = LazyLock::new(|| linear::read(&WEIGHTS, FEATURES));

/// Every move but the pass, with its logit: a lead of 1 makes a move e times as likely.
pub fn for_each_move(state: &Determinization, visit: impl FnMut(Action, f32)) {
    let weights = &FITTED[..FEATURES];
    tally_moves(state, 0.0, |logit, number| *logit += weights[number], visit);
}

/// Every move but the pass, with a tally to which `add` has given the number of each of its features.
#[inline(always)]
pub fn tally_moves<T: Clone>(
    state: &Determinization,
    empty: T,
    add: impl Fn(&mut T, usize),
    mut visit: impl FnMut(Action, T),
) {
    let (world, field) = (&state.world, &state.world.field);
    let (context, zones) = (PolicyContext::new(state), Zones::new(field, field.turn));
    for (piece, from) in field.pieces(field.turn).filter(|(piece, _)| world.kind(*piece).can_move()) {
        let destinations = field.destinations(field.turn, from, world.kind(piece) == Kind::Engineer);
        if destinations.is_empty() {
            continue;
        }
        let (mover, mut leaving) = (Mover::new(state, &context, &zones, piece, from), empty.clone());
        mover.leave(|number| add(&mut leaving, number));
        for to in destinations {
            let mut tally = leaving.clone();
            let target = field.occupant(to);
            match target {
                Some(target) => mover.attack(target, to, |number| add(&mut tally, number)),
                None => mover.go(to, |number| add(&mut tally, number)),
            }
            if mover.kind == Kind::Engineer && TERRAIN.moves(from).to(to) > 1 {
                let is_known = mover.history == History::Engineer;
                add(&mut tally, SHOWS_ENGINEER.at([is_known.into(), target.is_some().into()]));
            }
            visit(Action::Move { from, to }, tally);
        }
    }
}

/// A piece that is about to move.
struct Mover<'a> {
    state: &'a Determinization,
    context: &'a PolicyContext,
    zones: &'a Zones,
    kind: Kind,
    history: History,
    from: Station,
    danger: usize,
    prey: usize,
    /// Its steps to an enemy flag.
    front: usize,
    quarry: Option<(Station, usize)>,
    /// Where it came from, if it made its side's last move.
    came_from: Option<Station>,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    fn new(
        state: &'a Determinization,
        context: &'a PolicyContext,
        zones: &'a Zones,
        piece: PieceId,
        from: Station,
    ) -> Self {
        let kind = state.world.kind(piece);
        let (danger, prey) = context.contact(kind, from, from);
        let last_move = state.last_moves[piece.side().index()];
        Self {
            state,
            context,
            zones,
            kind,
            history: state.histories.of(piece),
            from,
            danger,
            prey,
            front: context.steps_to_enemy_flag(from),
            quarry: context.quarry(kind, from),
            came_from: last_move.filter(|(_, to)| *to == from).map(|(origin, _)| origin),
        }
    }

    #[inline(always)]
    fn leave(&self, mut add: impl FnMut(usize)) {
        let kind = self.kind as usize;
        add(LEAVES_ZONE.at([kind, self.zones.of(self.from)]));
        add(LEAVES_CONTACT.at([kind, self.danger, self.prey]));
        add(LEAVES_HISTORY.at([kind, self.history as usize, self.danger]));
        add(LEAVES_FRONT.at([kind, self.front]));
        add(MOVES_AGAIN.at([kind, self.came_from.is_some().into()]));
        for ward in &self.context.wards {
            let is_strong = self.kind >= Kind::Brigadier;
            add(LEAVES_WARD.at([ward.is_partners.into(), ward.alarm, ward.steps.to(self.from), is_strong.into()]));
        }
    }

    #[inline(always)]
    fn go(&self, to: Station, mut add: impl FnMut(usize)) {
        let (kind, (danger, prey)) = (self.kind as usize, self.context.contact(self.kind, self.from, to));
        let front = self.context.steps_to_enemy_flag(to);
        let might = usize::from(self.kind >= Kind::Major) + usize::from(self.kind >= Kind::MajorGeneral);
        add(ENTERS_ZONE.at([kind, self.zones.of(to)]));
        add(ENTERS_CONTACT.at([kind, danger, prey]));
        add(ESCAPES.at([self.history as usize, self.danger, danger]));
        add(ENTERS_FRONT.at([kind, front]));
        add(ADVANCES.at([(self.front + 3).saturating_sub(front), self.context.lead, might]));
        for ward in self.context.wards.iter().filter(|ward| ward.alarm < NEAR) {
            add(GUARDS_WARD.at([ward.is_partners.into(), ward.alarm, ward.steps.to(to), might]));
        }
        if let Some((quarry, prey)) = self.quarry {
            let (moves, steps) = (TERRAIN.moves(quarry), TERRAIN.steps(quarry));
            add(STALKS.at([kind, prey, moves.to(to) - 1, (steps.to(to) + 1).saturating_sub(steps.to(self.from))]));
        }
        if self.came_from == Some(to) {
            add(RETURNS.at([self.danger]));
        }
    }

    fn attack(&self, target: PieceId, to: Station, mut add: impl FnMut(usize)) {
        const CHANCES: [f32; 4] = [0.1, 0.4, 0.7, 0.95];
        const GAIN_MARKS: [f32; 11] = [-25.0, -12.0, -6.0, -3.0, 0.0, 3.0, 7.0, 12.0, 20.0, 32.0, 55.0];
        let (kind, reputation) = (self.kind as usize, self.state.reputation(target));
        let prospect = reputation.prospect(self.kind);
        let (survives, kills) = (grade(prospect.survives, CHANCES), grade(prospect.kills, CHANCES));
        add(GAINS.at([kind, grade(prospect.gain, GAIN_MARKS)]));
        add(ATTACKS_HISTORY.at([kind, self.state.histories.of(target) as usize, kills]));
        add(ATTACKS_INTO.at([kind, survives, self.context.contact(self.kind, self.from, to).0]));
        add(ATTACKS_ZONE.at([self.zones.of(to)]));
        add(PRESSES.at([usize::from(self.state.world.field.quiet) / 8, self.context.lead]));
        for ward in &self.context.wards {
            add(REPELS.at([ward.is_partners.into(), ward.steps.to(to), kills]));
        }
        if to.is_headquarters() {
            add(SEIZES.at([kind, grade(reputation.chance(Kind::Flag), [0.05, 0.4, 0.8])]));
        } else {
            let mine = grade(reputation.chance(Kind::Mine), [0.05, 0.4, 0.85]);
            add(BREACHES.at([kind, self.context.steps_to_enemy_flag(to).saturating_sub(1), mine]));
        }
    }
}
