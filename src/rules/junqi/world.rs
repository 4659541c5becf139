//! A field with every rank filled in: the truth, or one of the AI's guesses at it.

use arrayvec::ArrayVec;

use super::refusal::IllegalMove;
use super::{Action, Battle, Field, Kind, Layout, PieceId, Side, Station, layout};
use crate::rules::Reason;

/// The pass that puts a seat out.
pub const FATAL_PASS: u8 = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct World {
    pub field: Field,
    /// By piece, dead ones too.
    pub kinds: [Kind; PieceId::COUNT],
}

/// What everyone learns from an action.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report {
    pub fight: Option<Fight>,
    pub eliminated: ArrayVec<(Side, Reason), 4>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fight {
    pub attacker: PieceId,
    pub defender: PieceId,
    pub battle: Battle,
    /// The flag, with its station, that the attacker's or the defender's death as marshal revealed.
    pub revealed: [Option<(PieceId, Station)>; 2],
    pub flag_captured: bool,
}

impl World {
    pub fn kind(&self, piece: PieceId) -> Kind {
        self.kinds[piece.index()]
    }

    pub fn set_up(&mut self, side: Side, layout: &Layout) {
        for (piece, kind, slot) in itertools::izip!(PieceId::army(side), layout.0, layout::slots()) {
            self.kinds[piece.index()] = kind;
            self.field.put(piece, Station::home(side, slot));
        }
        self.field.is_in[side.index()] = true;
    }

    pub fn flag(&self, side: Side) -> Option<(PieceId, Station)> {
        self.field.pieces(side).find(|(piece, _)| self.kind(*piece) == Kind::Flag)
    }

    pub fn can_move(&self, side: Side) -> bool {
        self.field.pieces(side).any(|(piece, from)| self.kind(piece).can_move() && self.field.can_leave(side, from))
    }

    /// Every move of the side on turn, without the pass.
    pub fn moves(&self) -> impl Iterator<Item = (Station, Station)> + '_ {
        let side = self.field.turn;
        self.field.pieces(side).filter(|(piece, _)| self.kind(*piece).can_move()).flat_map(move |(piece, from)| {
            self.field
                .destinations(side, from, self.kind(piece) == Kind::Engineer)
                .into_iter()
                .map(move |to| (from, to))
        })
    }

    pub fn play(&mut self, action: Action) -> Report {
        let mut report = Report::default();
        let mover = self.field.turn;
        match action {
            Action::Move { from, to } => {
                report.fight = self.advance(from, to);
                if let Some(Fight { defender, flag_captured, .. }) = report.fight {
                    if flag_captured {
                        self.put_out(defender.side(), Reason::FlagCaptured, &mut report);
                    }
                    self.put_out_if_stuck(defender.side(), &mut report);
                }
                self.put_out_if_stuck(mover, &mut report);
            }
            Action::Pass => {
                self.field.passes[mover.index()] += 1;
                if self.field.passes[mover.index()] >= FATAL_PASS {
                    self.put_out(mover, Reason::Passes, &mut report);
                }
            }
            Action::Resign(side) => self.put_out(side, Reason::Resigned, &mut report),
            Action::Timeout(side) => self.put_out(side, Reason::Timeout, &mut report),
        }
        if !matches!(action, Action::Resign(side) | Action::Timeout(side) if side != mover) {
            self.hand_on(&mut report);
        }
        report
    }

    fn advance(&mut self, from: Station, to: Station) -> Option<Fight> {
        let attacker = self.field.occupant(from)?;
        self.field.lift(attacker);
        let Some(defender) = self.field.occupant(to) else {
            self.field.put(attacker, to);
            self.field.quiet += 1;
            return None;
        };
        self.field.quiet = 0;
        let battle = self.kind(attacker).attack(self.kind(defender));
        let revealed = [(attacker, battle.attacker_dies()), (defender, battle.defender_dies())].map(|(piece, dies)| {
            let marshal_died = dies && self.kind(piece) == Kind::Marshal;
            self.field.flag_revealed[piece.side().index()] |= marshal_died;
            marshal_died.then(|| self.flag(piece.side())).flatten()
        });
        if battle.defender_dies() {
            self.field.lift(defender);
        }
        if !battle.attacker_dies() {
            self.field.put(attacker, to);
        }
        Some(Fight { attacker, defender, battle, revealed, flag_captured: self.kind(defender) == Kind::Flag })
    }

    /// Does nothing once a team has won: no later step may change the result.
    fn put_out(&mut self, side: Side, reason: Reason, report: &mut Report) {
        if self.field.is_in[side.index()] && self.field.winner().is_none() {
            self.field.withdraw(side);
            report.eliminated.push((side, reason));
        }
    }

    fn put_out_if_stuck(&mut self, side: Side, report: &mut Report) {
        if !self.can_move(side) {
            self.put_out(side, Reason::NoMoves, report);
        }
    }

    fn hand_on(&mut self, report: &mut Report) {
        for _ in Side::ALL {
            self.field.turn = self.field.turn.next();
            // The quiet-move draw comes before the next seat's lack of moves.
            if !self.field.is_drawn() {
                self.put_out_if_stuck(self.field.turn, report);
            }
            if self.field.is_in[self.field.turn.index()] {
                return;
            }
        }
    }

    /// What is wrong with the mover's `from`-`to`. Tells it nothing that it cannot already see.
    pub fn objection(&self, from: Station, to: Station) -> Option<IllegalMove> {
        let side = self.field.turn;
        let Some(piece) = self.field.occupant(from).filter(|piece| piece.side() == side) else {
            return Some(IllegalMove::NoPiece { seat: side.seat(), point: from.point() });
        };
        let kind = self.kind(piece);
        let reaches = |field: &Field, is_engineer: bool| field.destinations(side, from, is_engineer).contains(&to);
        let (start, end) = (from.point(), to.point());
        Some(match self.field.occupant(to) {
            _ if !kind.can_move() => IllegalMove::Immovable { piece: kind, point: start },
            _ if from.is_headquarters() => IllegalMove::InHeadquarters { point: start },
            _ if reaches(&self.field, kind == Kind::Engineer) => return None,
            Some(other) if other.side() == side => IllegalMove::AttacksOwnPiece { point: end },
            Some(other) if self.field.are_allies(side, other.side()) => IllegalMove::AttacksPartner { point: end },
            Some(_) if to.is_camp() => IllegalMove::AttacksCamp { point: end },
            _ if reaches(&Field::new(true, side), kind == Kind::Engineer) => {
                IllegalMove::RailwayBlocked { from: start, to: end }
            }
            _ if reaches(&Field::new(true, side), true) => IllegalMove::TurnsCorner { from: start, to: end },
            _ => IllegalMove::OutOfReach { from: start, to: end },
        })
    }
}
