//! The accumulator: a network's hidden layer along the line being searched, brought up to date only when it is asked.

use super::network::{Feature, Hidden, Network};

#[derive(Clone)]
pub struct Accumulator<const WIDTH: usize> {
    network: &'static Network<WIDTH>,
    /// Each old feature with the one that replaced it.
    changes: Vec<[Feature; 2]>,
    /// For each move played: where its changes start.
    moves: Vec<usize>,
    /// By the number of moves played. Only the first `known` are up to date.
    layers: Vec<Hidden<WIDTH>>,
    known: usize,
}

impl<const WIDTH: usize> Accumulator<WIDTH> {
    pub fn new(network: &'static Network<WIDTH>, features: impl Iterator<Item = Feature>) -> Self {
        let start = network.hidden(&features.collect::<Vec<_>>());
        Self { network, changes: Vec::new(), moves: Vec::new(), layers: vec![start], known: 1 }
    }

    pub fn begin_move(&mut self) {
        self.moves.push(self.changes.len());
    }

    pub fn replace(&mut self, old: Feature, new: Feature) {
        self.changes.push([old, new]);
    }

    pub fn undo_move(&mut self) {
        self.changes.truncate(self.moves.pop().unwrap_or(0));
        self.known = self.known.min(self.moves.len() + 1);
    }

    /// The mover's prospects, in points of which `scale` make a value of about 0.76. `fresh` are features that are
    /// not kept from move to move.
    pub fn evaluate(&mut self, fresh: &[Feature], mover: usize, head: usize, scale: f64) -> i32 {
        let played = self.moves.len();
        if self.layers.len() <= played {
            self.layers.resize(played + 1, self.layers[0]);
        }
        for index in self.known..=played {
            let end = self.moves.get(index).copied().unwrap_or(self.changes.len());
            let (earlier, later) = self.layers.split_at_mut(index);
            self.network.update(&earlier[index - 1], &self.changes[self.moves[index - 1]..end], &mut later[0]);
        }
        self.known = played + 1;
        self.network.output(&self.layers[played], fresh, mover, head, scale)
    }
}
