//! Bags of features, end to end in one list. A bag holds all that is said of one thing, such as a piece or a move.

use std::ops::Index;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bag {
    start: u16,
    end: u16,
}

pub struct Bags {
    numbers: Vec<u16>,
    /// Where the open bag starts.
    start: u16,
}

impl Bags {
    pub fn with_capacity(features: usize) -> Self {
        Self { numbers: Vec::with_capacity(features), start: 0 }
    }

    /// Puts a feature in the open bag.
    #[inline(always)]
    pub fn add(&mut self, number: usize) {
        self.numbers.push(number as u16);
    }

    /// Returns the open bag, and opens another.
    pub fn close(&mut self) -> Bag {
        let end = self.numbers.len() as u16;
        Bag { start: std::mem::replace(&mut self.start, end), end }
    }
}

impl Index<Bag> for Bags {
    type Output = [u16];

    #[inline(always)]
    fn index(&self, bag: Bag) -> &[u16] {
        &self.numbers[bag.start.into()..bag.end.into()]
    }
}
