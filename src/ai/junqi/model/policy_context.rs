//! What the policy can tell about the field before it weighs the moves. It sees no enemy's rank.

use arrayvec::ArrayVec;

use crate::ai::junqi::belief::history::History;
use crate::ai::junqi::belief::reputation::{Grades, Reputation, WORTH};
use crate::ai::junqi::determinization::state::Determinization;
use crate::ai::junqi::linear::grade;
use crate::ai::junqi::terrain::{Distances, TERRAIN, for_each_in_reach};
use crate::rules::junqi::{ARMY, Kind, Side, Station};

pub const LEADS: usize = 5;

/// The worst and the best that a piece would find within reach of a station.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    danger: Grades,
    prey: Grades,
}

impl Contact {
    fn with(reputation: &Reputation, station: Station) -> Self {
        Self {
            danger: if station.is_headquarters() { [0; 16] } else { reputation.danger },
            prey: if station.is_camp() { [0; 16] } else { reputation.prey },
        }
    }

    fn merge(&mut self, other: &Self) {
        self.danger = std::array::from_fn(|kind| self.danger[kind].max(other.danger[kind]));
        self.prey = std::array::from_fn(|kind| self.prey[kind].max(other.prey[kind]));
    }
}

/// A flag of the mover's team.
pub struct Ward {
    pub steps: &'static Distances,
    /// The nearest enemy's steps from it.
    pub alarm: usize,
    pub is_partners: bool,
}

pub struct PolicyContext {
    /// By station.
    contacts: [Contact; Station::COUNT],
    /// By station: an enemy within reach, as a place in `enemies`.
    pursuers: [Option<u8>; Station::COUNT],
    enemies: ArrayVec<(Station, Contact), { 2 * ARMY }>,
    /// Places in `enemies` too: those that have moved or fought, and those that may be mines.
    active: ArrayVec<u8, { 2 * ARMY }>,
    rooted: ArrayVec<u8, { 2 * ARMY }>,
    /// The steps from each enemy's supposed flag.
    targets: ArrayVec<&'static Distances, 2>,
    pub wards: ArrayVec<Ward, 2>,
    /// A grade of the lead in material, below [`LEADS`].
    pub lead: usize,
}

impl PolicyContext {
    #[inline(always)]
    pub fn new(state: &Determinization) -> Self {
        let (field, terrain) = (&state.world.field, &*TERRAIN);
        let mut context = Self {
            contacts: [Contact::default(); Station::COUNT],
            pursuers: [None; Station::COUNT],
            enemies: ArrayVec::new(),
            active: ArrayVec::new(),
            rooted: ArrayVec::new(),
            targets: ArrayVec::new(),
            wards: ArrayVec::new(),
            lead: 0,
        };
        let sides = |are_allies: bool| {
            let is_wanted = move |side: &Side| field.are_allies(*side, field.turn) == are_allies;
            Side::ALL.into_iter().filter(|side| field.is_in[side.index()]).filter(is_wanted)
        };
        let (mut ours, mut theirs) = (1.0, 1.0);
        for side in sides(false) {
            context.targets.push(terrain.steps(state.supposed_flag(side)));
            for (piece, station) in field.pieces(side) {
                let (contact, place) = (Contact::with(state.reputation(piece), station), context.enemies.len() as u8);
                theirs += state.reputation(piece).worth;
                context.enemies.push((station, contact));
                match state.histories.of(piece) {
                    History::Unmoved => {}
                    history if history.may_be_mine() => context.rooted.push(place),
                    _ => context.active.push(place),
                }
                for_each_in_reach(field, station, |to| {
                    context.contacts[to.index()].merge(&contact);
                    context.pursuers[to.index()] = Some(place);
                });
            }
        }
        for side in sides(true) {
            ours += field.pieces(side).map(|(piece, _)| WORTH[state.world.kind(piece) as usize]).sum::<f32>();
            let steps = terrain.steps(state.flag(side));
            let intruders = context.enemies.iter().filter(|(station, _)| !station.is_headquarters());
            let alarm = intruders.map(|(station, _)| steps.to(*station)).min().unwrap_or(usize::MAX);
            context.wards.push(Ward { steps, alarm, is_partners: side != field.turn });
        }
        context.lead = grade(ours / theirs, [0.65, 0.9, 1.1, 1.5]);
        context
    }

    /// The grades of danger and of prey for `kind`, once it has gone `from` one station `to` another.
    #[inline(always)]
    pub fn contact(&self, kind: Kind, from: Station, to: Station) -> (usize, usize) {
        let grades = |contact: &Contact| (contact.danger[kind as usize], contact.prey[kind as usize]);
        let (mut danger, mut prey) = grades(&self.contacts[to.index()]);
        // Running down the line does not shake off a pursuer.
        if let Some((station, contact)) = self.pursuers[from.index()].map(|place| &self.enemies[usize::from(place)])
            && TERRAIN.moves(*station).to(to) == 1
        {
            (danger, prey) = (danger.max(grades(contact).0), prey.max(grades(contact).1));
        }
        (if to.is_camp() { 0 } else { danger.into() }, prey.into())
    }

    /// The enemy that `kind` at `from` would do best to go after, and its grade as prey.
    pub fn quarry(&self, kind: Kind, from: Station) -> Option<(Station, usize)> {
        let steps = TERRAIN.steps(from);
        let rooted = if matches!(kind, Kind::Engineer | Kind::Bomb) { &self.rooted[..] } else { &[] };
        // The place rides in the low byte, so that finding the best takes no branch.
        let appeal = |place: &u8| {
            let (station, contact) = &self.enemies[usize::from(*place)];
            (8 * usize::from(contact.prey[kind as usize]) + 255 - steps.to(*station)) << 8 | usize::from(*place)
        };
        let best = self.active.iter().chain(rooted).map(appeal).max()?;
        let (station, contact) = &self.enemies[best & 255];
        Some((*station, contact.prey[kind as usize].into()))
    }

    pub fn steps_to_enemy_flag(&self, station: Station) -> usize {
        self.targets.iter().map(|steps| steps.to(station)).min().unwrap_or(0)
    }
}
