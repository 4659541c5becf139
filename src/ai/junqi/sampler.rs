//! Determinization: guesses at every hidden rank that respect all counts and past battles.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::belief::{Belief, Kinds};
use super::priors::{LEFT_HEADQUARTERS, mirrored};
use crate::rules::junqi::{ARMY, Field, Kind, PieceId, Side};

type Guess = [Kind; PieceId::COUNT];

/// Steps that take a fresh guess from merely possible to likely.
const BURN_IN: usize = 1_500;
const STEPS_BETWEEN_GUESSES: usize = 8;

/// Random walks over the possible guesses. Swaps cannot reach them all, so each walk starts afresh.
pub struct Sampler<'a> {
    belief: &'a Belief,
    field: &'a Field,
    walks: Vec<Guess>,
    /// The pieces in doubt, by side.
    open: Vec<Vec<PieceId>>,
}

impl<'a> Sampler<'a> {
    pub fn new(belief: &'a Belief, field: &'a Field, walks: usize, rng: &mut impl Rng) -> Self {
        let in_doubt =
            |side: &Side| PieceId::army(*side).filter(|piece| belief.set(*piece).count() > 1).collect::<Vec<_>>();
        let open = belief.sides.iter().map(in_doubt).filter(|pieces| pieces.len() > 1).collect();
        let mut sampler = Self { belief, field, walks: Vec::new(), open };
        for _ in 0..walks {
            let mut guess = solve(belief, rng);
            (0..BURN_IN).for_each(|_| sampler.step(&mut guess, rng));
            sampler.walks.push(guess);
        }
        sampler
    }

    pub fn draw(&mut self, rng: &mut impl Rng) -> Guess {
        let walk = rng.random_range(0..self.walks.len());
        let mut guess = self.walks[walk];
        (0..STEPS_BETWEEN_GUESSES).for_each(|_| self.step(&mut guess, rng));
        self.walks[walk] = guess;
        guess
    }

    /// One Metropolis step: swap two pieces of a side, or now and then mirror it, which lets its flag change sides.
    fn step(&self, guess: &mut Guess, rng: &mut impl Rng) {
        let Some(pieces) = self.open.choose(rng) else { return };
        let (one, other) = (pieces[rng.random_range(0..pieces.len())], pieces[rng.random_range(0..pieces.len())]);
        let mut next = *guess;
        let mut swap = |one: PieceId, other: PieceId| {
            let fits = self.belief.set(one).has(next[other.index()]) && self.belief.set(other).has(next[one.index()]);
            if fits {
                next.swap(one.index(), other.index());
            }
            fits
        };
        if let Some(slots) = self.belief.slots.filter(|_| one == other) {
            let twin = |number: usize| {
                slots.iter().position(|slot| *slot == mirrored(slots[number])).filter(|twin| *twin > number)
            };
            (0..ARMY)
                .filter_map(|number| Some((number, twin(number)?)))
                .for_each(|(a, b)| _ = swap(PieceId::new(one.side(), a), PieceId::new(one.side(), b)));
        } else if !swap(one, other) {
            return;
        }
        let is_likely = rng.random::<f32>() < self.weight_ratio(guess, &next, one.side());
        let keeps_moving = || self.has_movable_piece(&next, one.side()) || !self.has_movable_piece(guess, one.side());
        if is_likely && explains_battles(self.belief, &next) && keeps_moving() {
            *guess = next;
        }
    }

    fn weight_ratio(&self, old: &Guess, new: &Guess, side: Side) -> f32 {
        let left =
            self.belief.slots.and_then(|slots| slots.iter().position(|slot| *slot == LEFT_HEADQUARTERS)).unwrap_or(0);
        let [was_left, is_left] = [old, new].map(|guess| guess[PieceId::new(side, left).index()] == Kind::Flag);
        let changed =
            PieceId::army(side).filter(|piece| was_left != is_left || old[piece.index()] != new[piece.index()]);
        changed
            .map(|piece| {
                self.belief.weight(piece, new[piece.index()], is_left)
                    / self.belief.weight(piece, old[piece.index()], was_left)
            })
            .product()
    }

    /// A seat without one would already be out.
    fn has_movable_piece(&self, guess: &Guess, side: Side) -> bool {
        self.field.pieces(side).any(|(piece, station)| guess[piece.index()].can_move() && !station.is_headquarters())
    }
}

pub fn explains_battles(belief: &Belief, guess: &Guess) -> bool {
    belief
        .battles
        .iter()
        .all(|(attacker, defender, battle)| guess[attacker.index()].attack(guess[defender.index()]) == *battle)
}

/// A random solution, by backtracking with restarts. The truth is one, so a solution exists.
fn solve(belief: &Belief, rng: &mut impl Rng) -> Guess {
    const RESTARTS: usize = 60;
    let found = (1..=RESTARTS).find_map(|attempt| decide_fighters(belief, &mut (150 * attempt), rng));
    // Should the search give up, a guess that only keeps the sets and counts is still playable.
    found.or_else(|| match_kinds(belief, rng)).unwrap_or([Kind::Lieutenant; PieceId::COUNT])
}

/// Decides the pieces that have fought, smallest set first. The rest are then free of one another but for the counts.
fn decide_fighters(belief: &Belief, patience: &mut usize, rng: &mut impl Rng) -> Option<Guess> {
    let guess = match_kinds(belief, rng)?;
    let fighters = belief.battles.iter().flat_map(|(attacker, defender, _)| [*attacker, *defender]);
    let Some(piece) = fighters
        .filter(|piece| belief.set(*piece).count() > 1)
        .min_by_key(|piece| (belief.set(*piece).count(), rng.random::<u8>()))
    else {
        return Some(guess);
    };
    let mut kinds: Vec<_> = belief
        .set(piece)
        .iter()
        .map(|kind| (rng.random::<f32>().ln() / belief.weight(piece, kind, true), kind))
        .collect();
    kinds.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (_, kind) in kinds {
        *patience = patience.checked_sub(1)?;
        let mut narrowed = belief.clone();
        narrowed.sets[piece.index()] = Kinds::only(kind);
        if let Some(guess) = narrowed.propagate().then(|| decide_fighters(&narrowed, patience, rng)).flatten() {
            return Some(guess);
        }
    }
    None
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
