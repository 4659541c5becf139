//! Inputs for a side's attack on the enemy king, and for its own king's defences.

use super::layout::{ALIGNMENT, GUARDS, KING, KING_FILE, MATING_NET, NEAR_GUARDS, NEAR_KING, SIEGE, WING};
use super::{FILE_A, HALVES, INVADERS, Out, PALACES, View, ahead, count, nearest};
use crate::rules::xiangqi::{Kind, Square, Squares};

/// Each takes in the centre file.
const WINGS: [Squares; 2] = [FILE_A * 0o037, FILE_A * 0o760];

impl View<'_> {
    #[inline(always)]
    pub(super) fn king_safety(self, out: &mut Out) {
        self.siege(out);
        self.alignments(out);
        self.invaders(out);
        self.wings(out);
        self.defence(out);
    }

    #[inline(always)]
    fn siege(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let (advisors, elephants) = (enemy.count(Kind::Advisor), enemy.count(Kind::Elephant));
        let flights = count(enemy.by_kind[Kind::King as usize] & !position.side(!color) & !own.all);
        let invaders = count(position.side(color) & HALVES[!color as usize]);
        let checking = position.origins(position.king(!color));
        for major in &own.majors {
            let checks = major.reach & checking[major.index];
            let points = count(major.sway & PALACES[!color as usize]);
            let manner = if checks & !enemy.all != 0 { 2 } else { usize::from(checks & position.side(!color) != 0) };
            out.add_if(checks != 0, MATING_NET.at([major.index, manner, flights, invaders.saturating_sub(1)]));
            out.add_if(points > 0, SIEGE.at([major.index, points.saturating_sub(1), advisors + elephants]));
        }
    }

    #[inline(always)]
    fn alignments(self, out: &mut Out) {
        let Self { position, color, .. } = self;
        let king = position.king(!color);
        for (index, kind) in [Kind::Rook, Kind::Cannon, Kind::King].into_iter().enumerate() {
            for from in Square::each(position.squares(color, kind) & position.attacks.cross(king)) {
                let between = position.attacks.between(king, from);
                let (own, enemy) = (count(between & position.side(color)), count(between & position.side(!color)));
                out.add_if(own + enemy < 4, ALIGNMENT.at([index, usize::from(from.file() == king.file()), own, enemy]));
            }
        }
        let cover = ahead(king, !color) & position.occupied();
        let first = nearest(cover, king);
        let second = first.and_then(|first| nearest(cover & !first.bit(), king));
        let exposure = usize::from(king.file() != 4) + usize::from(king.rank_for(!color) > 0);
        out.add(KING_FILE.at([exposure, self.occupant(first), self.occupant(second)]));
    }

    #[inline(always)]
    fn invaders(self, out: &mut Out) {
        let Self { position, color, enemy, .. } = self;
        let king = position.king(!color);
        for from in Square::each(position.side(color) & HALVES[!color as usize]) {
            // Mirrored so that the invader, or else the king, is on the left.
            let is_mirrored = (from.file(), king.file()) > (4, 4);
            let file = |square: Square| if is_mirrored { 8 - square.file() } else { square.file() };
            let invader = self.kind(from) - INVADERS[0] as usize;
            let spot = (from.rank_for(!color) * 5 + file(from)) as usize;
            out.add(NEAR_KING.at([invader, spot, (king.rank_for(!color) * 3 + file(king) - 3) as usize]));
            out.add(NEAR_GUARDS.at([invader, spot, enemy.count(Kind::Advisor), enemy.count(Kind::Elephant)]));
        }
    }

    #[inline(always)]
    fn wings(self, out: &mut Out) {
        let Self { position, color, .. } = self;
        let minors = position.squares(!color, Kind::Horse) | position.squares(!color, Kind::Cannon);
        for wing in WINGS {
            let wing = wing & HALVES[!color as usize];
            let rooks = count(wing & position.squares(color, Kind::Rook));
            let others = count(wing & position.side(color)) - rooks;
            out.add(WING.at([rooks, others, count(wing & position.squares(!color, Kind::Rook)), count(wing & minors)]));
        }
    }

    #[inline(always)]
    fn defence(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let steps = own.by_kind[Kind::King as usize] & !position.side(color) & !enemy.all;
        out.add(KING.at([count(steps), count(enemy.all & PALACES[color as usize])]));
        out.add(GUARDS.at([
            own.count(Kind::Advisor),
            own.count(Kind::Elephant),
            enemy.count(Kind::Horse),
            enemy.count(Kind::Rook),
            enemy.count(Kind::Cannon),
        ]));
    }
}
