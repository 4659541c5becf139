//! Metropolis sampling of determinizations: a stream of guesses at every hidden rank, each as often as it is likely.

use arrayvec::ArrayVec;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::solver::{Guess, approximate, solve};
use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::belief::layouts::{FIRST_REAR_SLOT, mirrored};
use crate::ai::junqi::belief::odds::Likelihoods;
use crate::rules::junqi::{Battle, Field, Kind, PieceId, Side};

/// Steps that take a fresh guess from merely possible to likely, and from one guess to the next.
const BURN_IN: usize = 4_000;
const STEPS_BETWEEN_GUESSES: usize = 100;
/// The second walk starts after this many guesses, the third after four times as many, and so on.
const GUESSES_BEFORE_A_WALK: usize = 6;
const MOST_WALKS: usize = 32;
const FIRST_WALK_ATTEMPTS: usize = 30;

/// Pairs of pieces that exchange their kinds.
type Swaps = ArrayVec<(PieceId, PieceId), 4>;

/// Random walks over the possible guesses. Swaps cannot reach them all, so each walk starts afresh.
pub struct Sampler<'a> {
    belief: &'a Belief,
    likelihoods: &'a Likelihoods,
    field: &'a Field,
    walks: Vec<Guess>,
    drawn: usize,
    /// The pieces in doubt, by side.
    open: Vec<Vec<PieceId>>,
    /// By piece: its battles with other pieces in doubt. Its set already allows for the rest.
    battles: Vec<Vec<(PieceId, PieceId, Battle)>>,
}

impl<'a> Sampler<'a> {
    pub fn new(belief: &'a Belief, likelihoods: &'a Likelihoods, field: &'a Field) -> Self {
        let is_in_doubt = |piece: &PieceId| belief.set(*piece).count() > 1;
        let armies = belief.sides.iter().map(|side| PieceId::army(*side).filter(is_in_doubt).collect::<Vec<_>>());
        let mut battles = vec![Vec::new(); PieceId::COUNT];
        for battle in belief.battles.iter().filter(|(one, other, _)| is_in_doubt(one) && is_in_doubt(other)) {
            battles[battle.0.index()].push(*battle);
            battles[battle.1.index()].push(*battle);
        }
        let open = armies.filter(|pieces| pieces.len() > 1).collect();
        Self { belief, likelihoods, field, walks: Vec::new(), drawn: 0, open, battles }
    }

    pub fn draw(&mut self, rng: &mut impl Rng) -> Guess {
        let walks = self.walks.len();
        let (walk, steps) = if walks < MOST_WALKS && self.drawn >= GUESSES_BEFORE_A_WALK * walks * walks {
            // Only the first walk is worth a long search: a later one can branch from another.
            let found = solve(self.belief, self.likelihoods, if walks == 0 { FIRST_WALK_ATTEMPTS } else { 2 }, rng);
            self.walks.push(found.or(self.walks.last().copied()).unwrap_or_else(|| approximate(self.belief, rng)));
            (walks, BURN_IN)
        } else {
            (self.drawn % walks, STEPS_BETWEEN_GUESSES)
        };
        let mut guess = self.walks[walk];
        (0..steps).for_each(|_| self.step(&mut guess, rng));
        (self.walks[walk], self.drawn) = (guess, self.drawn + 1);
        guess
    }

    /// One Metropolis step: swap two pieces of a side, or now and then mirror its rear, which lets its flag change sides.
    fn step(&self, guess: &mut Guess, rng: &mut impl Rng) {
        let Some(pieces) = self.open.choose(rng) else { return };
        let (one, other) = (pieces[rng.random_range(0..pieces.len())], pieces[rng.random_range(0..pieces.len())]);
        let mut swaps = Swaps::new();
        let mut ratio = 1.0;
        if one == other {
            swaps.extend(self.rear_twins(one.side()).filter(|(one, other)| self.may_swap(guess, *one, *other)));
        } else if guess[one.index()] != guess[other.index()] && self.may_swap(guess, one, other) {
            swaps.push((one, other));
            // Two pieces that died as equals can only change together.
            if let Some(equal) = self.equal_of(one, guess) {
                let (old, new) = (guess[one.index()], guess[other.index()]);
                let mut holders = PieceId::army(equal.side()).filter(|piece| guess[piece.index()] == new);
                let holder = holders.nth(rng.random_range(0..new.count()));
                let Some(holder) = holder.filter(|holder| self.may_swap(guess, equal, *holder)) else { return };
                swaps.push((equal, holder));
                ratio = new.count() as f32 / old.count() as f32;
            }
        }
        if !swaps.is_empty() {
            self.try_swaps(guess, &swaps, rng.random::<f32>() / ratio);
        }
    }

    /// Makes the swaps if they explain the battles and multiply the guess's weight by more than `needed`.
    fn try_swaps(&self, guess: &mut Guess, swaps: &Swaps, needed: f32) {
        let (mut next, side) = (*guess, swaps[0].0.side());
        swaps.iter().for_each(|(one, other)| next.swap(one.index(), other.index()));
        let swapped = || swaps.iter().flat_map(|(one, other)| [*one, *other]);
        let weight = |guess: &Guess, piece: PieceId| {
            self.likelihoods.weight(piece, guess[piece.index()], self.has_flag_on_left(guess, piece.side()))
        };
        let change = |piece: PieceId| weight(&next, piece) / weight(guess, piece);
        let ratio: f32 = if self.has_flag_on_left(guess, side) == self.has_flag_on_left(&next, side) {
            swapped().map(change).product()
        } else {
            PieceId::army(side).map(change).product()
        };
        let is_explained = |piece: PieceId| explains(&self.battles[piece.index()], &next);
        let keeps_moving = |piece: PieceId| {
            next[piece.index()].can_move() || self.can_move(&next, piece.side()) || !self.can_move(guess, piece.side())
        };
        if ratio > needed && swapped().all(|piece| is_explained(piece) && keeps_moving(piece)) {
            *guess = next;
        }
    }

    fn may_swap(&self, guess: &Guess, one: PieceId, other: PieceId) -> bool {
        self.belief.set(one).has(guess[other.index()]) && self.belief.set(other).has(guess[one.index()])
    }

    fn equal_of(&self, piece: PieceId, guess: &Guess) -> Option<PieceId> {
        let &(attacker, defender, battle) = self.battles[piece.index()].last()?;
        let are_equals = battle == Battle::Both && guess[attacker.index()] == guess[defender.index()];
        are_equals.then_some(if attacker == piece { defender } else { attacker })
    }

    /// The pairs of pieces that were set up as mirror images in the last two rows, which have no camp.
    fn rear_twins(&self, side: Side) -> impl Iterator<Item = (PieceId, PieceId)> {
        let slots = self.belief.slots.iter().flat_map(|slots| slots.iter().enumerate());
        let lefts = slots.filter(|(_, slot)| **slot >= FIRST_REAR_SLOT && mirrored(**slot) > **slot);
        lefts.map(move |(number, slot)| {
            (PieceId::new(side, number), PieceId::new(side, number + mirrored(*slot) - slot))
        })
    }

    fn has_flag_on_left(&self, guess: &Guess, side: Side) -> bool {
        guess[Belief::left_headquarters(side).index()] == Kind::Flag
    }

    /// A seat with no movable piece would already be out.
    fn can_move(&self, guess: &Guess, side: Side) -> bool {
        self.field.pieces(side).any(|(piece, station)| guess[piece.index()].can_move() && !station.is_headquarters())
    }
}

pub fn explains(battles: &[(PieceId, PieceId, Battle)], guess: &Guess) -> bool {
    battles
        .iter()
        .all(|(attacker, defender, battle)| guess[attacker.index()].attack(guess[defender.index()]) == *battle)
}
