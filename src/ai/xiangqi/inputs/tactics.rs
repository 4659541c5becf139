//! Inputs for what attacks, protects, pins and menaces what.

use super::layout::{ATTACK, ATTACK_AT, ATTACK_ON_GUARD, MENACE, PROTECTION, X_RAY};
use super::{INVADERS, MAJORS, Out, View, count, holds, nearest};
use crate::rules::xiangqi::{Kind, Square};

impl View<'_> {
    #[inline(always)]
    pub(super) fn tactics(self, out: &mut Out) {
        self.attacks(out);
        self.x_rays(out);
        // The other side's were not worth their time.
        if self.color == self.position.turn() {
            self.protections(out);
            self.menaces(out);
        }
    }

    #[inline(always)]
    fn attacks(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        for (kind, sway) in own.by_kind.into_iter().enumerate() {
            let invader = kind.checked_sub(INVADERS[0] as usize);
            for square in Square::each(sway & position.side(!color)) {
                let (victim, rank) = (self.kind(square), square.rank_for(!color) as usize);
                out.add(ATTACK.at([kind, victim, holds(enemy.all, square)]));
                let Some(invader) = invader else { continue };
                out.add(match victim.checked_sub(INVADERS[0] as usize) {
                    Some(victim) => ATTACK_AT.at([victim, invader, rank, square.centrality()]),
                    None => ATTACK_ON_GUARD.at([victim / 2, invader, rank, square.centrality() / 4]),
                });
            }
        }
    }

    #[inline(always)]
    fn protections(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let wards = position.side(color) & !position.king(color).bit();
        for (kind, sway) in own.by_kind.into_iter().enumerate() {
            // Guards always protect each other, which says little until one is attacked.
            for square in Square::each(sway & if kind < INVADERS[0] as usize { wards & enemy.all } else { wards }) {
                out.add(PROTECTION.at([kind, self.kind(square), holds(enemy.all, square)]));
            }
        }
    }

    #[inline(always)]
    fn x_rays(self, out: &mut Out) {
        let Self { position, color, own, .. } = self;
        for major in &own.majors {
            for target in Square::each(major.hidden & position.side(!color)) {
                let between = position.attacks.between(major.from, target) & position.occupied();
                let (blockers, last) = (count(between), self.occupant(nearest(between, target)));
                out.add_if(blockers < 3, X_RAY.at([2 * (major.index - 1) + blockers - 1, last, self.kind(target)]));
            }
        }
    }

    #[inline(always)]
    fn menaces(self, out: &mut Out) {
        let Self { position, color, own, enemy } = self;
        let mut safe = [0; MAJORS.len()];
        for major in &own.majors {
            safe[major.index] |= major.reach & !enemy.all;
        }
        let loose = position.side(!color) & !enemy.all & !position.king(!color).bit();
        for target in Square::each(loose | position.squares(!color, Kind::Rook)) {
            let (victim, is_protected) = (self.kind(target), holds(enemy.all, target));
            for (major, origins) in position.origins(target).into_iter().enumerate() {
                let ways = count(origins & safe[major]);
                out.add_if(ways > 0, MENACE.at([major, victim, is_protected, ways.saturating_sub(1)]));
            }
        }
    }
}
