//! The marginal probability of each kind for each piece, by iterative proportional fitting.

use super::deduction::Belief;
use super::layouts;
use crate::rules::junqi::{ARMY, Kind, PieceId, Side};

/// By kind.
pub type Odds = [f32; 12];

/// How well each kind suits each piece, by where it was set up and how it has been played.
pub struct Likelihoods {
    /// By piece, then by whether its flag is on the left.
    weights: Vec<[Odds; 2]>,
}

impl Likelihoods {
    /// By where the pieces were set up, and nothing else.
    pub fn of_layouts(belief: &Belief) -> Self {
        Self::new(belief, |_| [1.0; 12])
    }

    /// `played` says how well each kind fits a piece's history.
    pub fn new(belief: &Belief, played: impl Fn(PieceId) -> Odds) -> Self {
        let weigh = |piece: PieceId| {
            let (slot, played) = (belief.slots.map(|slots| slots[piece.index() % ARMY]), played(piece));
            [false, true].map(|flag_is_left| {
                let placed = |kind: Kind| slot.map_or(1.0, |slot| layouts::weight(kind, slot, flag_is_left));
                Kind::ALL.map(|kind| placed(kind) * played[kind as usize])
            })
        };
        Self { weights: Side::ALL.into_iter().flat_map(PieceId::army).map(weigh).collect() }
    }

    /// Adds evidence of another sort.
    pub fn times(mut self, likelihood: impl Fn(PieceId) -> Odds) -> Self {
        for (piece, weights) in self.weights.iter_mut().enumerate() {
            let factors = likelihood(PieceId::at(piece));
            *weights = weights.map(|odds| std::array::from_fn(|kind| odds[kind] * factors[kind]));
        }
        self
    }

    pub fn weight(&self, piece: PieceId, kind: Kind, flag_is_left: bool) -> f32 {
        self.weights[piece.index()][usize::from(flag_is_left)][kind as usize]
    }

    /// By piece. Quicker than sampling, and only a little rougher.
    pub fn estimate(&self, belief: &Belief) -> Vec<Odds> {
        const ROUNDS: usize = 8;
        let mut odds = vec![[0.0; 12]; PieceId::COUNT];
        for side in &belief.sides {
            let flag_places = belief.flag_places(*side);
            for piece in PieceId::army(*side) {
                for kind in belief.set(piece).iter() {
                    odds[piece.index()][kind as usize] =
                        flag_places.iter().map(|is_left| self.weight(piece, kind, *is_left)).sum();
                }
            }
        }
        let balance_all = |odds: &mut [Odds]| {
            belief.sides.iter().for_each(|side| balance(&mut odds[side.index() * ARMY..][..ARMY], ROUNDS));
        };
        balance_all(&mut odds);
        // What beat a piece in doubt is itself likely to be strong, and so on.
        let before = odds.clone();
        for &(attacker, defender, battle) in &belief.battles {
            let mut fits = [[0.0; 12]; 2];
            for (one, other) in itertools::iproduct!(belief.set(attacker).iter(), belief.set(defender).iter()) {
                if one.attack(other) == battle {
                    fits[0][one as usize] += before[defender.index()][other as usize];
                    fits[1][other as usize] += before[attacker.index()][one as usize];
                }
            }
            for (piece, fit) in [attacker, defender].into_iter().zip(fits) {
                weigh(&mut odds[piece.index()], |kind| fit[kind as usize]);
            }
        }
        balance_all(&mut odds);
        odds
    }
}

/// Bayes's rule. Evidence that fits no kind is ignored.
pub fn weigh(odds: &mut Odds, likelihood: impl Fn(Kind) -> f32) {
    let weighed = Kind::ALL.map(|kind| odds[kind as usize] * likelihood(kind));
    let total: f32 = weighed.iter().sum();
    if total > f32::MIN_POSITIVE {
        *odds = weighed.map(|weight| weight / total);
    }
}

/// Scales an army's odds towards the right count of each kind.
pub fn balance(army: &mut [Odds], rounds: usize) {
    for _ in 0..rounds {
        let mut totals = [1e-20; 12];
        army.iter().for_each(|odds| totals.iter_mut().zip(odds).for_each(|(total, chance)| *total += chance));
        let factors = Kind::ALL.map(|kind| kind.count() as f32 / totals[kind as usize]);
        army.iter_mut().for_each(|odds| weigh(odds, |kind| factors[kind as usize]));
    }
}
