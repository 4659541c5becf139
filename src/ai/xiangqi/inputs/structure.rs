//! Inputs for what lasts: material, pawns, files and each major's freedom.

use super::layout::{FILE, MATERIAL, MOBILITY, PAWN};
use super::{HALVES, MAJORS, Out, View, ahead, count, holds, nearest};
use crate::rules::xiangqi::{Color, Kind, Square, Squares};

const RANK_0: Squares = 0o777;

impl View<'_> {
    #[inline(always)]
    pub(super) fn structure(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let last_rank = if color == Color::Red { RANK_0 << 81 } else { RANK_0 };
        let pawns = count(position.squares(color, Kind::Pawn) & !last_rank);
        out.add(MATERIAL.at([own.count(Kind::Rook), own.minors(), pawns, enemy.count(Kind::Rook), enemy.minors()]));
        self.pawns(out);
        self.majors(out);
    }

    #[inline(always)]
    fn pawns(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let opposers = position.squares(!color, Kind::Pawn) & HALVES[!color as usize];
        for pawn in Square::each(position.squares(color, Kind::Pawn) & HALVES[color as usize]) {
            let step = if color == Color::Red { pawn.bit() << 9 } else { pawn.bit() >> 9 };
            out.add(PAWN.at([
                usize::from(pawn.rank_for(color) == 4),
                pawn.centrality(),
                usize::from(ahead(pawn, color) & opposers != 0),
                usize::from(enemy.all & step != 0),
                holds(own.all, pawn),
            ]));
        }
    }

    #[inline(always)]
    fn majors(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        for major in &own.majors {
            let (from, safe) = (major.from, major.reach & !enemy.all);
            let is_over = holds(HALVES[!color as usize], from);
            out.add(MOBILITY.at([major.index, count(safe), is_over, holds(own.all, from)]));
            if MAJORS[major.index] != Kind::Horse {
                let in_front = self.occupant(nearest(ahead(from, color) & position.occupied(), from));
                out.add(FILE.at([major.index - 1, from.centrality(), in_front, is_over]));
            }
        }
    }
}
