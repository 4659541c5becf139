//! Backtracking search for a first guess at every hidden rank that respects all counts and past battles, likely or not.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::ai::junqi::belief::deduction::{Belief, Kinds};
use crate::ai::junqi::belief::odds::Likelihoods;
use crate::rules::junqi::{ARMY, Kind, PieceId};

pub type Guess = [Kind; PieceId::COUNT];

/// A search starts afresh after this many choices, and each time has as many more.
const PATIENCE: usize = 80;

/// A random solution, by backtracking. The truth is one, so a solution exists, but `attempts` may be too few.
pub fn solve(belief: &Belief, likelihoods: &Likelihoods, attempts: usize, rng: &mut impl Rng) -> Option<Guess> {
    let mut solver = Solver { likelihoods, patience: 0, failures: [0; PieceId::COUNT] };
    (1..=attempts).find_map(|attempt| {
        solver.patience = PATIENCE * attempt;
        solver.decide_fighters(belief, rng)
    })
}

/// Keeps the sets and counts but not every battle, which is still playable.
pub fn approximate(belief: &Belief, rng: &mut impl Rng) -> Guess {
    match_kinds(belief, rng).unwrap_or([Kind::Lieutenant; PieceId::COUNT])
}

struct Solver<'a> {
    likelihoods: &'a Likelihoods,
    /// The choices left.
    patience: usize,
    /// By piece: how often a choice for it has failed.
    failures: [u32; PieceId::COUNT],
}

impl Solver<'_> {
    /// Decides the pieces that have fought, the hardest first. The rest are then bound only by the counts.
    fn decide_fighters(&mut self, belief: &Belief, rng: &mut impl Rng) -> Option<Guess> {
        let guess = match_kinds(belief, rng)?;
        let is_open = |piece: PieceId| belief.set(piece).count() > 1;
        let duels = belief.battles.iter().filter(|(attacker, defender, _)| is_open(*attacker) && is_open(*defender));
        let ease = |piece: &PieceId| {
            (1024 * belief.set(*piece).count() / (1 + self.failures[piece.index()]), rng.random::<u8>())
        };
        let Some(piece) = duels.flat_map(|(attacker, defender, _)| [*attacker, *defender]).min_by_key(ease) else {
            return Some(guess);
        };
        let lot = |kind: Kind| (rng.random::<f32>().ln() / self.likelihoods.weight(piece, kind, true), kind);
        let mut kinds: Vec<_> = belief.set(piece).iter().map(lot).collect();
        kinds.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, kind) in kinds {
            self.patience = self.patience.checked_sub(1)?;
            let mut narrowed = belief.clone();
            narrowed.sets[piece.index()] = Kinds::only(kind);
            if let Some(guess) = narrowed.propagate().then(|| self.decide_fighters(&narrowed, rng)).flatten() {
                return Some(guess);
            }
            self.failures[piece.index()] += u32::from(self.patience > 0);
        }
        None
    }
}

/// Gives every piece a kind from its set with exact counts, by bipartite matching.
fn match_kinds(belief: &Belief, rng: &mut impl Rng) -> Option<Guess> {
    let mut guess = [Kind::Flag; PieceId::COUNT];
    for side in &belief.sides {
        let mut order: [usize; ARMY] = std::array::from_fn(|number| number);
        order.shuffle(rng);
        let mut matching =
            Matching { sets: &belief.sets[side.index() * ARMY..][..ARMY], kinds: [None; ARMY], held: [0; 12] };
        order.into_iter().try_for_each(|number| matching.seat(number, &mut [false; 12]).then_some(()))?;
        PieceId::army(*side)
            .zip(matching.kinds.into_iter().flatten())
            .for_each(|(piece, kind)| guess[piece.index()] = kind);
    }
    Some(guess)
}

struct Matching<'a> {
    sets: &'a [Kinds],
    kinds: [Option<Kind>; ARMY],
    held: [usize; 12],
}

impl Matching<'_> {
    /// Finds `number` a kind, moving other pieces to new kinds if need be.
    fn seat(&mut self, number: usize, tried: &mut [bool; 12]) -> bool {
        if let Some(kind) = self.sets[number].iter().find(|kind| self.held[*kind as usize] < kind.count()) {
            self.held[kind as usize] += 1;
            self.kinds[number] = Some(kind);
            return true;
        }
        for kind in self.sets[number].iter() {
            if !std::mem::replace(&mut tried[kind as usize], true)
                && (0..ARMY).any(|other| self.kinds[other] == Some(kind) && self.seat(other, tried))
            {
                self.kinds[number] = Some(kind);
                return true;
            }
        }
        false
    }
}
