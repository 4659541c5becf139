//! The threats that a third piece can open or shut, as a rook's obstacle, a cannon's screen or a horse's leg.

use arrayvec::ArrayVec;

use crate::rules::xiangqi::{Color, Kind, Move, Position, Square, Squares};

struct Ray {
    /// The attacker and its prey.
    ends: Squares,
    between: Squares,
    /// The pieces that must stand between for the threat to hold.
    screens: u32,
    /// What is at stake, for the mover's threats and for the enemy's.
    weights: [i8; 2],
}

/// Any more are dropped.
const MOST_RAYS: usize = 24;

#[derive(Default)]
pub struct Rays {
    rays: ArrayVec<Ray, MOST_RAYS>,
    all: Squares,
}

impl Rays {
    /// Adds `color`'s rays to the `prey` of one of its kinds.
    #[inline(always)]
    pub fn add(&mut self, position: &Position, color: Color, kind: Kind, prey: Squares) {
        for from in Square::each(position.squares(color, kind)) {
            for to in Square::each(prey & if kind == Kind::Horse { from.leaps() } else { from.cross() }) {
                let between = if kind == Kind::Horse { Move { from, to }.leg().bit() } else { from.between(to) };
                let screens = u32::from(kind == Kind::Cannon);
                if between != 0 && (between & position.occupied()).count_ones() <= screens + 1 {
                    let mut weights = [0; 2];
                    weights[usize::from(color != position.turn())] = super::context::weight(position, to.bit()) as i8;
                    _ = self.rays.try_push(Ray { ends: from.bit() | to.bit(), between, screens, weights });
                    self.all |= between;
                }
            }
        }
    }

    /// The weight of the threats that `mv` opens, less those that it shuts: the mover's, and the enemy's.
    #[inline(always)]
    pub fn swings(&self, occupied: Squares, mv: Move) -> [i8; 2] {
        let (touched, after) = (mv.from.bit() | mv.to.bit(), occupied & !mv.from.bit() | mv.to.bit());
        let mut swings = [0; 2];
        if self.all & touched != 0 {
            for ray in &self.rays {
                let holds = |occupied: Squares| i8::from((ray.between & occupied).count_ones() == ray.screens);
                let change = (holds(after) - holds(occupied)) * i8::from(ray.ends & touched == 0);
                swings = [swings[0] + change * ray.weights[0], swings[1] + change * ray.weights[1]];
            }
        }
        swings
    }
}
