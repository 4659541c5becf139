//! The NNUE's threat inputs: mobility, attacks and pins, which one hidden layer is slow to learn from squares alone.
//!
//! Any move may change them, so they are found afresh for each evaluation. A mirror image has the same ones.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use crate::ai::features::Features;
use crate::ai::nnue::Feature;
use crate::rules::xiangqi::{Color, Kind, Piece, Position, Square, Squares};

const KINDS: usize = Kind::ALL.len();
/// Numbers before this are the pieces on their squares.
pub const FIRST: usize = 1 + KINDS * Square::COUNT;
const MAJORS: [Kind; 3] = [Kind::Horse, Kind::Rook, Kind::Cannon];
const INVADERS: [Kind; 4] = [Kind::Horse, Kind::Rook, Kind::Cannon, Kind::Pawn];

/// For each of [`MAJORS`]: its safe moves, whether it is over the river, and whether it is protected.
const MOBILITY: Features<4> = Features::first([FIRST]).then([3, 14, 2, 2]);
/// By attacker and victim, and whether the victim is protected.
const ATTACK: Features<3> = MOBILITY.then([KINDS, KINDS, 2]);
/// By the points of the enemy's palace that a piece bears on, and the guards that are left there.
const SIEGE: Features<3> = ATTACK.then([3, 4, 5]);
/// A rook, cannon or king in line with the enemy king: whether on its file, and each side's pieces between.
const ALIGNMENT: Features<4> = SIEGE.then([3, 2, 3, 3]);
/// The king's safe steps, and the points of its palace that the enemy bears on.
const KING: Features<2> = ALIGNMENT.then([4, 7]);
/// A side's advisors and elephants against the enemy's [`MAJORS`].
const GUARDS: Features<5> = KING.then([3, 3, 3, 3, 3]);
/// For each of [`MAJORS`]: the checks that it could give unpunished, and the enemy's advisors.
const CHECKS: Features<3> = GUARDS.then([3, 2, 3]);
/// King buckets: one of [`INVADERS`] on its spot over the river, by the enemy king's point.
const NEAR_KING: Features<3> = CHECKS.then([4, 25, 9]);
/// The same, by the enemy's advisors and elephants.
const NEAR_GUARDS: Features<4> = NEAR_KING.then([4, 25, 3, 3]);
pub const END: usize = NEAR_GUARDS.end();

/// Files d to f of three ranks.
const PALACES: [Squares; 2] = {
    let red = 0o070_070_070;
    [red, red << 63]
};

const HALVES: [Squares; 2] = [(1 << 45) - 1, ((1 << 45) - 1) << 45];

pub type Inputs = ArrayVec<Feature, 192>;

/// What one side bears on.
#[derive(Default)]
struct Control {
    /// Each of [`MAJORS`] and any other piece that attacks an enemy, with the squares that it bears on.
    pieces: ArrayVec<(Kind, Square, Squares), 16>,
    all: Squares,
}

impl Control {
    #[inline(always)]
    fn add(&mut self, position: &Position, piece: Piece) {
        for from in Square::each(position.squares(piece.color, piece.kind)) {
            let sway = position.sway(from, piece);
            self.all |= sway;
            if MAJORS.contains(&piece.kind) || sway & position.side(!piece.color) != 0 {
                self.pieces.push((piece.kind, from, sway));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn add_threat_inputs(position: &Position, inputs: &mut Inputs) {
    let mut controls = [Control::default(), Control::default()];
    for (color, control) in Color::BOTH.into_iter().zip(&mut controls) {
        // Written out, so that each is compiled for its own kind.
        control.add(position, Piece { color, kind: Kind::King });
        control.add(position, Piece { color, kind: Kind::Advisor });
        control.add(position, Piece { color, kind: Kind::Elephant });
        control.add(position, Piece { color, kind: Kind::Horse });
        control.add(position, Piece { color, kind: Kind::Rook });
        control.add(position, Piece { color, kind: Kind::Cannon });
        control.add(position, Piece { color, kind: Kind::Pawn });
    }
    for color in Color::BOTH {
        let view = View { position, color, own: &controls[color as usize], enemy: controls[!color as usize].all };
        let mut add = |number: usize| inputs.push(Feature::new(number, color as usize));
        view.pieces(&mut add);
        view.alignments(&mut add);
        view.invaders(&mut add);
        view.defence(&mut add);
    }
}

struct View<'a> {
    position: &'a Position,
    color: Color,
    own: &'a Control,
    /// The squares that the enemy bears on.
    enemy: Squares,
}

#[inline(always)]
fn count(squares: Squares) -> usize {
    squares.count_ones() as usize
}

impl View<'_> {
    #[inline(always)]
    fn pieces(&self, add: &mut impl FnMut(usize)) {
        let Self { position, color, .. } = *self;
        let guards = count(position.squares(!color, Kind::Advisor) | position.squares(!color, Kind::Elephant));
        let advisors = count(position.squares(!color, Kind::Advisor));
        let checks = position.checking_squares(color);
        for &(kind, from, sway) in &self.own.pieces {
            for square in Square::each(sway & position.side(!color)) {
                let victim = position.piece(square).map_or(0, |victim| victim.kind as usize);
                add(ATTACK.at([kind as usize, victim, usize::from(self.enemy & square.bit() != 0)]));
            }
            let Some(major) = MAJORS.iter().position(|major| *major == kind) else { continue };
            let reach = if kind == Kind::Cannon { position.reach(from, Piece { color, kind }) } else { sway };
            let (safe, is_protected) = (reach & !position.side(color) & !self.enemy, self.own.all & from.bit() != 0);
            add(MOBILITY.at([major, count(safe), from.is_over_river(color).into(), is_protected.into()]));
            if let checks @ 1.. = count(safe & checks[major]) {
                add(CHECKS.at([major, checks - 1, advisors]));
            }
            if let points @ 1.. = count(sway & PALACES[!color as usize]) {
                add(SIEGE.at([major, points - 1, guards]));
            }
        }
    }

    #[inline(always)]
    fn alignments(&self, add: &mut impl FnMut(usize)) {
        let Self { position, color, .. } = *self;
        let king = position.king(!color);
        for (index, kind) in [Kind::Rook, Kind::Cannon, Kind::King].into_iter().enumerate() {
            for from in Square::each(position.squares(color, kind) & king.cross()) {
                let between = king.between(from);
                let (own, enemy) = (count(between & position.side(color)), count(between & position.side(!color)));
                if own + enemy < 4 {
                    add(ALIGNMENT.at([index, usize::from(from.file() == king.file()), own, enemy]));
                }
            }
        }
    }

    #[inline(always)]
    fn invaders(&self, add: &mut impl FnMut(usize)) {
        let Self { position, color, .. } = *self;
        let king = position.king(!color);
        let [advisors, elephants] = [Kind::Advisor, Kind::Elephant].map(|kind| count(position.squares(!color, kind)));
        for (index, kind) in INVADERS.into_iter().enumerate() {
            for from in Square::each(position.squares(color, kind) & HALVES[!color as usize]) {
                // Mirrored so that the invader, or else the king, is on the left.
                let is_mirrored = (from.file(), king.file()) > (4, 4);
                let file = |square: Square| if is_mirrored { 8 - square.file() } else { square.file() };
                let spot = (from.rank_for(!color) * 5 + file(from)) as usize;
                add(NEAR_KING.at([index, spot, (king.rank_for(!color) * 3 + file(king) - 3) as usize]));
                add(NEAR_GUARDS.at([index, spot, advisors, elephants]));
            }
        }
    }

    #[inline(always)]
    fn defence(&self, add: &mut impl FnMut(usize)) {
        let Self { position, color, .. } = *self;
        let steps = position.sway(position.king(color), Piece { color, kind: Kind::King });
        add(KING.at([count(steps & !position.side(color) & !self.enemy), count(self.enemy & PALACES[color as usize])]));
        let own = |kind| count(position.squares(color, kind));
        let enemy = |kind| count(position.squares(!color, kind));
        add(GUARDS.at([
            own(Kind::Advisor),
            own(Kind::Elephant),
            enemy(Kind::Horse),
            enemy(Kind::Rook),
            enemy(Kind::Cannon),
        ]));
    }
}

/// The broader inputs that one shares weights with, numbered from 0: each value of each fact, with the first fact.
#[cfg(feature = "train")]
pub fn families(number: usize) -> Vec<usize> {
    const WIDEST: usize = 25;
    let tables = [
        MOBILITY.facts(number),
        ATTACK.facts(number),
        SIEGE.facts(number),
        ALIGNMENT.facts(number),
        KING.facts(number),
        GUARDS.facts(number),
        CHECKS.facts(number),
        NEAR_KING.facts(number),
        NEAR_GUARDS.facts(number),
    ];
    let Some((table, facts)) = tables.into_iter().enumerate().find_map(|(table, facts)| Some((table, facts?))) else {
        return Vec::new();
    };
    let family = |(axis, fact): (usize, &usize)| ((table * 5 + axis) * KINDS + facts[0]) * WIDEST + fact;
    facts.iter().enumerate().skip(1).map(family).collect()
}
