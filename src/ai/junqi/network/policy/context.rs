//! What the policy works out about the field before it looks at any move. It sees no enemy's rank.

use arrayvec::ArrayVec;

use crate::ai::features::grade;
use crate::ai::junqi::belief::history::History;
use crate::ai::junqi::belief::odds::Odds;
use crate::ai::junqi::belief::reputation::WORTH;
use crate::ai::junqi::network::ground::{Ground, Relation};
use crate::ai::junqi::reach::{Pieces, Reach};
use crate::ai::junqi::state::Determinization;
use crate::ai::junqi::terrain::{Distances, TERRAIN};
use crate::rules::junqi::{ARMY, Kind, PieceId, Side, Station};

pub const LEADS: usize = 7;
/// The grade of danger at which a piece is in peril.
const PERIL: u8 = 2;

/// A flag of the mover's team.
pub struct Ward {
    pub steps: &'static Distances,
    pub is_partners: bool,
    pub is_known: bool,
    /// The nearest enemy's steps from it, and that enemy's history.
    pub alarm: usize,
    pub intruder: History,
}

pub struct Enemy {
    pub side: Side,
    /// From its supposed flag.
    steps: &'static Distances,
    /// How many of each kind it is thought to have left.
    pub survivors: Odds,
    pub worth: f32,
}

pub struct Context<'a> {
    pub state: &'a Determinization,
    pub reach: Reach<'a>,
    pub ground: Ground,
    pub team: Pieces,
    pub foes: Pieces,
    /// The mover's own.
    pub bombs: Pieces,
    /// The pieces of the team with an enemy in reach, and those of them that it would gladly attack.
    pub engaged: Pieces,
    pub imperilled: Pieces,
    pub enemies: ArrayVec<Enemy, 2>,
    pub wards: ArrayVec<Ward, 2>,
    /// The enemies that have moved or fought, and those that may be mines.
    active: ArrayVec<(PieceId, Station), { 2 * ARMY }>,
    rooted: ArrayVec<(PieceId, Station), { 2 * ARMY }>,
    /// A grade of the lead in material, below [`LEADS`].
    pub lead: usize,
    /// Where the partner's last move ended.
    pub partners_front: Relation,
}

impl<'a> Context<'a> {
    pub fn new(state: &'a Determinization) -> Self {
        let (field, mover) = (&state.world.field, state.world.field.turn);
        let flags = Side::ALL.map(|side| if side == mover { state.flag(side) } else { state.supposed_flag(side) });
        let (ground, team) = (Ground::new(state, mover, &flags), Pieces::team(field, mover));
        let partner = Some(mover.opposite()).filter(|side| ground.seat(*side) == Relation::Partner);
        let partners_turn = partner.and_then(|side| state.histories.last_turn(side));
        let mut context = Self {
            state,
            reach: Reach::new(field),
            team,
            foes: Pieces::ALL - team,
            bombs: Pieces::NONE,
            engaged: Pieces::NONE,
            imperilled: Pieces::NONE,
            enemies: ArrayVec::new(),
            wards: ArrayVec::new(),
            active: ArrayVec::new(),
            rooted: ArrayVec::new(),
            lead: 0,
            partners_front: partners_turn.map_or(Relation::Gone, |turn| ground.home(turn.to)),
            ground,
        };
        for side in mover.round() {
            if context.ground.seat(side).is_hostile() {
                context.survey_enemy(side, flags[side.index()]);
            }
        }
        let ours: f32 =
            partner.into_iter().chain([mover]).map(|side| context.survey_friend(side, flags[side.index()])).sum();
        let theirs: f32 = context.enemies.iter().map(|enemy| enemy.worth).sum();
        context.lead = grade(ours / (theirs + 1.0), [0.5, 0.75, 0.92, 1.08, 1.33, 2.0]);
        context
    }

    fn survey_enemy(&mut self, side: Side, flag: Station) {
        let mut enemy = Enemy { side, steps: TERRAIN.steps(flag), survivors: [0.0; 12], worth: 0.0 };
        for (piece, station) in self.state.world.field.pieces(side) {
            let reputation = self.state.reputation(piece);
            enemy.survivors.iter_mut().zip(reputation.odds).for_each(|(count, chance)| *count += chance);
            enemy.worth += reputation.worth;
            match self.state.histories.of(piece) {
                History::Unmoved => {}
                history if history.may_be_mine() => self.rooted.push((piece, station)),
                _ => self.active.push((piece, station)),
            }
        }
        self.enemies.push(enemy);
    }

    /// Returns the army's worth.
    fn survey_friend(&mut self, side: Side, flag: Station) -> f32 {
        let (state, steps, mut worth) = (self.state, TERRAIN.steps(flag), 0.0);
        let is_partners = side != state.world.field.turn;
        for (piece, station) in state.world.field.pieces(side) {
            let (kind, mut foes) = (state.world.kind(piece), self.reach.of(station) & self.foes);
            worth += WORTH[kind as usize];
            if kind == Kind::Bomb && !is_partners {
                self.bombs.insert(piece);
            }
            if !foes.is_empty() && !station.is_camp() {
                // A partner's ranks may be hidden too.
                let rank = if is_partners { Kind::Brigadier } else { kind };
                self.engaged.insert(piece);
                if !rank.can_move() || foes.any(|foe| state.reputation(foe).danger[rank as usize] >= PERIL) {
                    self.imperilled.insert(piece);
                }
            }
        }
        let intruders = self.active.iter().map(|(piece, station)| (steps.to(*station), state.histories.of(*piece)));
        let (alarm, intruder) = intruders.min_by_key(|(steps, _)| *steps).unwrap_or((usize::MAX, History::Unmoved));
        self.wards.push(Ward {
            steps,
            is_partners,
            is_known: state.world.field.flag_revealed[side.index()],
            alarm,
            intruder,
        });
        worth
    }

    /// The enemy that `kind` at `from` would do best to go after, and its grade as prey.
    pub fn quarry(&self, kind: Kind, from: Station) -> Option<(Station, usize)> {
        let (steps, prey) =
            (TERRAIN.steps(from), |piece| usize::from(self.state.reputation(piece).prey[kind as usize]));
        let rooted = if matches!(kind, Kind::Engineer | Kind::Bomb) { &self.rooted[..] } else { &[] };
        let mut targets = self.active.iter().chain(rooted);
        // Its place rides in the low byte, so that finding the best takes no branch.
        let appeal = |(place, &(piece, station)): (usize, _)| (8 * prey(piece) + 255 - steps.to(station)) << 8 | place;
        let &(best, station) = targets.nth(targets.clone().enumerate().map(appeal).max()? & 255)?;
        Some((station, prey(best)))
    }

    pub fn steps_to_enemy_flag(&self, station: Station) -> usize {
        self.enemies.iter().map(|enemy| enemy.steps.to(station)).min().unwrap_or(0)
    }
}
