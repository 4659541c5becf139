//! What all of a position's moves are judged against, and the features that it gives each.

use super::layout::{
    APPROACH, ARRIVAL, CAPTURE, CHECK, COVER, DANGER_LEFT, DANGER_MET, DEPARTURE, DIRECTION, FREEDOM, PREY, RAYS,
    SEQUEL, SIEGE, TENSION, THREAT,
};
use super::rays::Rays;
use crate::ai::xiangqi::inputs::{PALACES, count, holds};
use crate::ai::xiangqi::see::{CHEAPEST_FIRST, see};
use crate::rules::xiangqi::{Color, Kind, Move, Piece, Position, Square, Squares};

const KINDS: usize = Kind::ALL.len();

pub struct PolicyContext<'a> {
    position: &'a Position,
    last_moves: [Option<Move>; 2],
    is_endgame: bool,
    /// By square: the rank in price of the cheapest enemy that bears on it, or `KINDS`.
    cheapest_enemy: [u8; Square::COUNT],
    contested: Squares,
    /// The squares that the mover bears on at least once, and at least twice.
    supported: [Squares; 2],
    /// By the mover's kind: the enemies that it would gain by taking.
    prey: [Squares; KINDS],
    rays: Rays,
    /// The weight of the prey that the mover attacks, and of the enemy's.
    tension: [usize; 2],
}

impl<'a> PolicyContext<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, last_moves: [Option<Move>; 2], is_endgame: bool) -> Self {
        let color = position.turn();
        let (mut cheapest_enemy, mut contested, mut supported) = ([KINDS as u8; Square::COUNT], 0, [0; 2]);
        let mut sways = [[0; KINDS]; 2];
        for (rank, kind) in (0..).zip(CHEAPEST_FIRST) {
            let [own, enemy] = &mut sways;
            for from in Square::each(position.squares(!color, kind)) {
                enemy[kind as usize] |= position.sway(from, Piece { color: !color, kind });
            }
            Square::each(enemy[kind as usize] & !contested).for_each(|square| cheapest_enemy[square.index()] = rank);
            contested |= enemy[kind as usize];
            for from in Square::each(position.squares(color, kind)) {
                let sway = position.sway(from, Piece { color, kind });
                own[kind as usize] |= sway;
                supported = [supported[0] | sway, supported[1] | supported[0] & sway];
            }
        }
        let (prey, enemy_prey) = (prey(position, !color, contested), prey(position, color, supported[0]));
        let mut rays = Rays::default();
        for kind in [Kind::Horse, Kind::Rook, Kind::Cannon] {
            rays.add(position, color, kind, prey[kind as usize]);
            rays.add(position, !color, kind, enemy_prey[kind as usize]);
        }
        let attacked =
            |sways: &[Squares], prey: &[Squares]| (0..KINDS).fold(0, |all, kind| all | sways[kind] & prey[kind]);
        let tension =
            [weight(position, attacked(&sways[0], &prey)), weight(position, attacked(&sways[1], &enemy_prey))];
        Self { position, last_moves, is_endgame, cheapest_enemy, contested, supported, prey, rays, tension }
    }

    /// The numbers of a move's features, and its SEE.
    #[inline(always)]
    pub fn features(&self, mv: Move) -> ([usize; 16], i32) {
        let Self { position, contested, supported, last_moves: [last, own_last], .. } = *self;
        let Move { from, to } = mv;
        let piece = position.piece(from).expect("a move starts on a piece");
        let (color, kind, victim) = (piece.color, piece.kind as usize, position.piece(to));
        let is_at_stake = victim.is_some() || contested & to.bit() != 0;
        let balance = if is_at_stake { see(position, mv, piece.kind) } else { 0 };
        let (stage, is_safe) = (usize::from(self.is_endgame), usize::from(balance >= 0));
        let outcome = [-1, 0, 200].iter().filter(|bar| balance > **bar).count();
        let (start, end) = (position.occupancy(from), position.occupancy(to).without(from));
        let (before, after, king) = (start.sway(piece), end.sway(piece), position.king(!color));
        let check = if position.discovers_check(mv) { 2 } else { holds(after, king) };
        let target = self.dearest(after & position.side(!color));
        let swings = self.rays.swings(position.occupied(), mv).map(|swing| (swing + 3).max(0) as usize);
        let (wards, prey) = (position.side(color) & contested & !from.bit(), self.prey[kind] & !to.bit());
        let free = !position.side(color) & !contested;
        let apart = |one: i8, other: i8| usize::from(one.abs_diff(other));
        let from_last = |square: Square| {
            last.map_or(usize::MAX, |Move { to, .. }| {
                apart(square.file(), to.file()).max(apart(square.rank(), to.rank()))
            })
        };
        let sequel =
            own_last.filter(|earlier| earlier.to == from).map_or(0, |earlier| 1 + usize::from(earlier.from == to));
        let features = [
            DEPARTURE.at([kind, stage, from.rank_for(color) as usize, from.centrality()]),
            ARRIVAL.at([kind, stage, to.rank_for(color) as usize, to.centrality()]),
            DIRECTION.at([
                kind,
                (to.rank_for(color) - from.rank_for(color) + 9) as usize,
                to.centrality() + 4 - from.centrality(),
            ]),
            CAPTURE.at([
                kind,
                victim.map_or(KINDS, |victim| victim.kind as usize),
                outcome,
                (from_last(to) == 0).into(),
            ]),
            DANGER_LEFT.at([kind, self.cheapest_enemy[from.index()].into(), holds(supported[0], from)]),
            // Only a cannon does not itself bear on where it goes.
            DANGER_MET.at([
                kind,
                self.cheapest_enemy[to.index()].into(),
                holds(supported[usize::from(piece.kind != Kind::Cannon)], to),
            ]),
            CHECK.at([kind, check, is_safe, stage]),
            THREAT.at([kind, target.0, target.1.into(), is_safe]),
            APPROACH.at([kind, stage, apart(to.rank(), king.rank()), apart(to.file(), king.file())]),
            RAYS.at([kind, swings[0], swings[1]]),
            COVER.at([
                kind,
                weight(position, wards & after & !supported[0]),
                weight(position, wards & before & !after & !supported[1]),
            ]),
            FREEDOM.at([kind, count(start.reach(piece) & free), count(end.reach(piece) & free)]),
            PREY.at([
                kind,
                weight(position, prey & before),
                weight(position, prey & after),
                count(prey & after).saturating_sub(1),
                is_safe,
            ]),
            SIEGE.at([kind, count(before & PALACES[!color as usize]), count(after & PALACES[!color as usize])]),
            SEQUEL.at([kind, sequel, from_last(from), from_last(to)]),
            TENSION.at([kind, self.tension[0], self.tension[1], stage]),
        ];
        (features, balance)
    }

    /// The kind of the dearest of some enemies, or `KINDS`, and whether all of that kind are protected.
    #[inline(always)]
    fn dearest(&self, enemies: Squares) -> (usize, bool) {
        let mut dearest = (KINDS, false);
        if enemies != 0 {
            for kind in CHEAPEST_FIRST {
                let found = enemies & self.position.kind(kind);
                dearest = if found != 0 { (kind as usize, found & !self.contested == 0) } else { dearest };
            }
        }
        dearest
    }
}

/// By the attacker's kind: `color`'s pieces that are dearer than it, or not `protected`. A king is no prey.
#[inline(always)]
fn prey(position: &Position, color: Color, protected: Squares) -> [Squares; KINDS] {
    let loose = position.side(color) & !protected & !position.king(color).bit();
    let rooks = position.squares(color, Kind::Rook);
    let majors = rooks | position.squares(color, Kind::Horse) | position.squares(color, Kind::Cannon);
    Kind::ALL.map(|kind| match kind {
        Kind::King | Kind::Rook => loose,
        Kind::Horse | Kind::Cannon => loose | rooks,
        Kind::Advisor | Kind::Elephant | Kind::Pawn => loose | majors,
    })
}

/// Of the dearest of some pieces, as [the layout](super::layout) has it.
#[inline(always)]
pub fn weight(position: &Position, pieces: Squares) -> usize {
    let rooks = position.kind(Kind::Rook);
    let majors = rooks | position.kind(Kind::Horse) | position.kind(Kind::Cannon);
    usize::from(pieces != 0) + usize::from(pieces & majors != 0) + usize::from(pieces & rooks != 0)
}
