//! Junqi sense: what a move promises to someone who cannot see the enemy, and what a world is worth.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::belief::Belief;
use crate::rules::junqi::board::{HEADQUARTERS_SLOTS, NETWORK};
use crate::rules::junqi::{Field, Kind, NO_BATTLE_LIMIT, Observation, PieceId, Side, Station, World};

/// The lead in points that is worth a value of about 0.76.
pub const SCALE: f32 = 260.0;
/// By kind.
const WORTH: [f32; 12] = [18.0, 4.0, 6.0, 10.0, 17.0, 28.0, 45.0, 70.0, 100.0, 42.0, 20.0, 0.0];
const SEAT_WORTH: f32 = 150.0;
const FLAG_PRIZE: f32 = 300.0;
/// By steps from a flag: the danger of the nearest enemy.
const FLAG_DANGER: [f32; 8] = [0.0, 60.0, 30.0, 18.0, 11.0, 7.0, 4.0, 2.0];

/// Steps between stations, ignoring what stands in the way.
static STEPS: LazyLock<Vec<[u8; Station::COUNT]>> = LazyLock::new(|| Station::all().map(steps_from).collect());

fn steps_from(start: Station) -> [u8; Station::COUNT] {
    let mut steps = [u8::MAX; Station::COUNT];
    steps[start.index()] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(station) = queue.pop_front() {
        for next in NETWORK.neighbours(station) {
            if steps[next.index()] == u8::MAX {
                steps[next.index()] = steps[station.index()] + 1;
                queue.extend((!next.is_headquarters()).then_some(next));
            }
        }
    }
    steps
}

pub struct Judge {
    side: Side,
    /// By piece, then by the attacker's kind: what attacking it should gain.
    gains: Vec<[f32; 12]>,
    /// By side: where its enemies take its flag to be.
    likely_flags: [Station; 4],
    has_moved: [bool; PieceId::COUNT],
    /// By side: its last move.
    last_moves: [Option<(Station, Station)>; 4],
}

impl Judge {
    /// Our own pieces are judged as the enemy could know them; seen through, they would never dare to bluff.
    pub fn new(observation: &Observation, private: &Belief) -> Self {
        let field = &observation.field;
        let (mut odds, public) = (private.estimate(), Belief::public(observation).estimate());
        let is_open = field.sides().flat_map(PieceId::army).all(|piece| observation.known[piece.index()].is_some());
        for piece in
            field.sides().filter(|side| !is_open && field.are_allies(*side, observation.side)).flat_map(PieceId::army)
        {
            odds[piece.index()] = public[piece.index()];
        }
        let likely_flag = |side: Side| {
            let chance = |station: &Station| {
                field.occupant(*station).map_or(0.0, |piece| odds[piece.index()][Kind::Flag as usize])
            };
            let [left, right] = HEADQUARTERS_SLOTS.map(|slot| Station::home(side, slot));
            if chance(&right) > chance(&left) { right } else { left }
        };
        let mut judge = Self {
            side: observation.side,
            gains: odds.iter().map(|odds| Kind::ALL.map(|attacker| expected_gain(attacker, odds))).collect(),
            likely_flags: Side::ALL.map(likely_flag),
            has_moved: [false; PieceId::COUNT],
            last_moves: [None; 4],
        };
        for step in &observation.history {
            judge.last_moves[step.side.index()] = step.stations();
            step.piece.into_iter().for_each(|piece| judge.has_moved[piece.index()] = true);
        }
        judge
    }

    fn steps_to_enemy_flag(&self, field: &Field, station: Station) -> f32 {
        let enemies =
            Side::ALL.into_iter().filter(|side| field.is_in[side.index()] && !field.are_allies(*side, field.turn));
        enemies.map(|side| STEPS[self.likely_flags[side.index()].index()][station.index()]).min().unwrap_or(0).into()
    }

    /// Uses only the mover's own rank from `world`.
    pub fn promise(&self, world: &World, from: Station, to: Station) -> f32 {
        let field = &world.field;
        let Some(piece) = field.occupant(from) else { return 0.0 };
        let kind = world.kind(piece);
        let impatience = f32::from(field.quiet.min(NO_BATTLE_LIMIT)) / f32::from(NO_BATTLE_LIMIT);
        let advance = (self.steps_to_enemy_flag(field, from) - self.steps_to_enemy_flag(field, to)).clamp(-3.0, 3.0);
        // Engineers are for mines, and show themselves by running about.
        let mut promise =
            advance * if kind == Kind::Engineer { 0.3 } else { 0.8 + WORTH[kind as usize].min(45.0) / 40.0 };
        promise += match field.occupant(to) {
            Some(target) => {
                let to_our_flag = [field.turn, field.turn.opposite()]
                    .into_iter()
                    .filter(|side| field.is_in[side.index()] && field.are_allies(*side, field.turn));
                let menace = to_our_flag
                    .map(|side| STEPS[self.likely_flags[side.index()].index()][to.index()])
                    .min()
                    .unwrap_or(u8::MAX);
                self.gains[target.index()][kind as usize]
                    + 2.0
                    + 40.0 * impatience * impatience
                    + FLAG_DANGER.get(usize::from(menace)).unwrap_or(&0.0) / 2.0
            }
            None => 2.5 * (f32::from(to.is_camp()) - f32::from(from.is_camp())) * (1.0 - impatience),
        };
        if to.is_headquarters() {
            promise -= WORTH[kind as usize] + 10.0;
        }
        if self.last_moves[field.turn.index()] == Some((to, from)) {
            promise -= 5.0;
        }
        // An unmoved piece in the last two rows may pass for a mine.
        if !self.has_moved[piece.index()] && from.slot().is_some_and(|(home, slot)| home == field.turn && slot >= 20) {
            promise -= 6.0 * (1.0 - impatience);
        }
        promise
    }

    /// From -1 to 1, for the observer's team.
    pub fn value(&self, world: &World) -> f32 {
        let field = &world.field;
        let sign = |side: Side| if field.are_allies(side, self.side) { 1.0 } else { -1.0 };
        if let Some(winner) = field.winner() {
            return sign(winner);
        } else if field.is_drawn() {
            return 0.0;
        }
        let lead: f32 =
            field.sides().filter(|side| field.is_in[side.index()]).map(|side| sign(side) * strength(world, side)).sum();
        // A lead fades as the draw nears, so the side ahead attacks.
        let fade = f32::from(field.quiet) / f32::from(NO_BATTLE_LIMIT + 10);
        0.95 * lead / (lead.abs() + SCALE / 2.0) * (1.0 - fade * fade)
    }
}

fn expected_gain(attacker: Kind, odds: &[f32; 12]) -> f32 {
    let gain = |defender: Kind| {
        let battle = attacker.attack(defender);
        let prize = if defender == Kind::Flag { FLAG_PRIZE } else { WORTH[defender as usize] };
        f32::from(battle.defender_dies()) * prize - f32::from(battle.attacker_dies()) * WORTH[attacker as usize]
    };
    Kind::ALL.into_iter().map(|defender| odds[defender as usize] * gain(defender)).sum()
}

fn strength(world: &World, side: Side) -> f32 {
    let field = &world.field;
    let material: f32 = field
        .pieces(side)
        .filter(|(_, station)| !station.is_headquarters())
        .map(|(piece, _)| WORTH[world.kind(piece) as usize])
        .sum();
    let nearest_enemy = world.flag(side).and_then(|(_, flag)| {
        let enemies =
            field.sides().filter(|other| !field.are_allies(*other, side)).flat_map(|other| field.pieces(other));
        enemies
            .filter(|(_, station)| !station.is_headquarters())
            .map(|(_, station)| STEPS[flag.index()][station.index()])
            .min()
    });
    SEAT_WORTH + material - nearest_enemy.and_then(|steps| FLAG_DANGER.get(usize::from(steps))).unwrap_or(&0.0)
}
