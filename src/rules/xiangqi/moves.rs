//! The legal move generator that the referee and the engine share.

use super::{Color, Kind, Move, Piece, Position, Square, Squares};

/// What the safety of the mover's king asks of its moves.
#[derive(Clone, Copy, Default)]
pub struct Restraints {
    checkers: Squares,
    /// The king and the pieces that may expose it by leaving.
    pinned: Squares,
    /// Where a piece would become the screen of an enemy cannon.
    barred: Squares,
}

impl Restraints {
    pub fn is_check(&self) -> bool {
        self.checkers != 0
    }
}

impl Position {
    pub fn restraints(&self) -> Restraints {
        self.restraints_on(self.turn())
    }

    fn restraints_on(&self, color: Color) -> Restraints {
        let (attacks, king) = (self.attacks, self.king(color));
        let enemy = |kind| self.squares(!color, kind);
        let pawns = attacks.pawn_origins[!color as usize][king.index()] & enemy(Kind::Pawn);
        let mut restraints = Restraints { checkers: pawns, pinned: king.bit(), barred: 0 };
        for slider in Square::each(attacks.cross(king) & (enemy(Kind::Rook) | enemy(Kind::Cannon) | enemy(Kind::King)))
        {
            let between = attacks.between(king, slider);
            let blockers = between & self.occupied();
            match (enemy(Kind::Cannon) & slider.bit() != 0, Square::each(blockers).take(3).count()) {
                (true, 0) => restraints.barred |= between,
                (true, 1) | (false, 0) => restraints.checkers |= slider.bit(),
                (true, 2) | (false, 1) => restraints.pinned |= blockers,
                _ => {}
            }
        }
        for gate in attacks.horse_origins[king.index()].towards(enemy(Kind::Horse)) {
            match gate.leg & self.occupied() {
                0 => restraints.checkers |= gate.beyond & enemy(Kind::Horse),
                blocker => restraints.pinned |= blocker,
            }
        }
        restraints
    }

    /// Which of `targets` the mover's piece on `from` may go to.
    #[inline(always)]
    pub fn destinations(&self, from: Square, kind: Kind, targets: Squares, restraints: &Restraints) -> Squares {
        let reach = self.reach(from, Piece { color: self.turn(), kind }) & targets & !self.side(self.turn());
        if restraints.is_check() || restraints.pinned & from.bit() != 0 {
            self.tried_one_by_one(from, reach, restraints)
        } else {
            reach & !restraints.barred
        }
    }

    fn tried_one_by_one(&self, from: Square, reach: Squares, restraints: &Restraints) -> Squares {
        let shelter = self.attacks.shelter[self.king(self.turn()).index()];
        let hopeful = if shelter & from.bit() != 0 { reach } else { reach & (shelter | restraints.checkers) };
        let safe = Square::each(hopeful).filter(|to| self.checkers_after(self.turn(), Move { from, to: *to }) == 0);
        safe.fold(0, |squares, to| squares | to.bit())
    }

    /// Visits each of the mover's pieces with its legal destinations among `targets`.
    #[inline(always)]
    pub fn for_each_mover(
        &self,
        targets: Squares,
        restraints: &Restraints,
        mut visit: impl FnMut(Square, Kind, Squares),
    ) {
        for kind in Kind::ALL {
            for from in Square::each(self.squares(self.turn(), kind)) {
                visit(from, kind, self.destinations(from, kind, targets, restraints));
            }
        }
    }

    /// Visits the mover's legal checks.
    #[inline(always)]
    pub fn for_each_check(&self, restraints: &Restraints, mut visit: impl FnMut(Move)) {
        let (color, king) = (self.turn(), self.king(!self.turn()));
        // What would pin an enemy piece uncovers a check when it is the mover's.
        let Restraints { pinned: veils, barred: screens, .. } = self.restraints_on(!color);
        let [horse, rook, cannon] = self.origins(king);
        for kind in Kind::ALL {
            let (origins, anywhere) = match kind {
                Kind::Horse => (horse, veils),
                Kind::Rook => (rook, veils),
                // One in line with the king may itself be the screen that its origins count on.
                Kind::Cannon => (cannon, veils | self.attacks.cross(king)),
                Kind::Pawn => (self.attacks.pawn_origins[color as usize][king.index()], veils),
                _ => (0, veils),
            };
            let hopeful = if origins | screens == 0 { anywhere } else { Squares::MAX };
            for from in Square::each(self.squares(color, kind) & hopeful) {
                let targets = if anywhere & from.bit() == 0 { origins | screens } else { Squares::MAX };
                for mv in Square::each(self.destinations(from, kind, targets, restraints)).map(|to| Move { from, to }) {
                    if self.gives_check(mv) {
                        visit(mv);
                    }
                }
            }
        }
    }

    /// In the order of their squares.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_mover(Squares::MAX, &self.restraints(), |from, _, destinations| {
            moves.extend(Square::each(destinations).map(|to| Move { from, to }));
        });
        moves.sort_by_key(|mv| mv.from.index());
        moves
    }

    pub fn has_legal_move(&self, restraints: &Restraints) -> bool {
        Kind::ALL.into_iter().rev().any(|kind| {
            Square::each(self.squares(self.turn(), kind))
                .any(|from| self.destinations(from, kind, Squares::MAX, restraints) != 0)
        })
    }

    /// How many lines of `depth` moves there are.
    pub fn perft(&self, depth: u32) -> u64 {
        let Some(rest) = depth.checked_sub(1) else { return 1 };
        let mut lines = 0;
        self.for_each_mover(Squares::MAX, &self.restraints(), |from, _, destinations| {
            lines += match rest {
                0 => destinations.count_ones().into(),
                _ => Square::each(destinations).map(|to| self.after(Move { from, to }).perft(rest)).sum::<u64>(),
            };
        });
        lines
    }
}
