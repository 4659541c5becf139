//! Where a position stands in its table. The symmetry class of the mover's men gives the row, and the rank of the other
//! side's among the points left gives the slot in it.

use super::subsets::{self, Gaps, POINTS, Ranks};
use super::symmetry::{Classes, SYMMETRIES, Symmetry};
use crate::rules::morris::board::{self, Points};

/// The mover's men, and the other side's.
pub type Men = [Points; 2];

#[derive(Clone, Copy)]
pub struct Index {
    classes: &'static Classes,
    pub others: &'static Ranks,
    pub row_length: usize,
    men: [usize; 2],
}

impl Index {
    pub fn new(men @ [own, other]: [usize; 2]) -> Self {
        let row_length = subsets::count(other, POINTS - own);
        Self { classes: Classes::of(own), others: &Classes::of(other).ranks, row_length, men }
    }

    /// The mover's men in each row.
    pub fn leaders(&self) -> &'static [Points] {
        &self.classes.leaders
    }

    /// The other side's men in each slot of a row, as its [`Gaps`] number them.
    pub fn row(&self) -> Vec<Points> {
        subsets::all(self.men[1], POINTS - self.men[0]).collect()
    }

    pub fn slots(&self) -> usize {
        self.leaders().len() * self.row_length
    }

    /// The same for all of a position's mirror images.
    pub fn slot(&self, [own, other]: Men) -> usize {
        self.slots_against(own)(other)
    }

    /// [`Self::slot`], for many positions of one row.
    #[inline(always)]
    pub fn slots_against(&self, own: Points) -> impl Fn(Points) -> usize {
        let member = self.classes.member(own);
        let (start, gaps) = self.start_and_gaps(member.class);
        let (first, rest) = (member.symmetries.trailing_zeros(), member.symmetries & (member.symmetries - 1));
        let (first, others) = (Symmetry::numbered(first as u8), self.others);
        #[inline(always)]
        move |other| {
            let images = board::each(rest).map(|symmetry| Symmetry::numbered(symmetry).image(other));
            start + others.of(gaps.squeeze(images.fold(first.image(other), Points::min)))
        }
    }

    /// Where the mover's men are symmetric, a position has several slots. Only [`Self::slot`]'s is sure to be filled
    /// in a file of an earlier release.
    #[inline(always)]
    pub fn every_slot(&self, own: Points, other_images: &[Points; SYMMETRIES]) -> impl Iterator<Item = usize> {
        let member = self.classes.member(own);
        let (start, gaps) = self.start_and_gaps(member.class);
        board::each(member.symmetries)
            .map(move |symmetry| start + self.others.of(gaps.squeeze(other_images[usize::from(symmetry)])))
    }

    #[inline(always)]
    fn start_and_gaps(&self, class: u32) -> (usize, Gaps) {
        (class as usize * self.row_length, Gaps::among(self.leaders()[class as usize]))
    }

    /// Each position once, with its slot.
    #[cfg(test)]
    pub fn positions(self) -> impl Iterator<Item = (usize, Men)> {
        self.leaders().iter().enumerate().flat_map(move |(class, &own)| {
            let (gaps, is_symmetric) = (Gaps::among(own), self.classes.member(own).symmetries.count_ones() > 1);
            let men = self.row().into_iter().map(move |other| [own, gaps.spread(other)]);
            (class * self.row_length..).zip(men).filter(move |(slot, men)| !is_symmetric || self.slot(*men) == *slot)
        })
    }
}

/// A [`Value`](super::Value) for each slot.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub index: Index,
    pub values: &'a [u8],
}
