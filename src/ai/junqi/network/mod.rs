//! The network. Its belief head reads each piece's history, and its policy and value heads read the reputations that follow
//! from those beliefs.
//!
//! Each head has an `inputs` module that sorts a position's features into [bags](bags), and sums a row of weights for
//! each feature in a bag.

pub mod bags;
pub mod belief;
mod ground;
pub mod policy;
pub mod row;
pub mod value;

use std::sync::LazyLock;

use self::row::{LANES, Row};
use crate::ai::weights::{Weights, weights};

/// What 1.0 is in the file.
pub const UNIT: f32 = 256.0;
const ROWS: [usize; 3] = [belief::ROWS, policy::ROWS, value::ROWS];
pub const WEIGHTS: Weights = weights!("junqi", "network", [ROWS[0], ROWS[1], ROWS[2], LANES]);

pub static FITTED: LazyLock<Network> =
    LazyLock::new(|| Network::new(WEIGHTS.read().map(|weight| f32::from(weight) / UNIT)));

#[derive(Clone)]
pub struct Network {
    pub belief: Vec<Row>,
    pub policy: Vec<Row>,
    pub value: Vec<Row>,
}

impl Network {
    pub fn new(mut weights: impl Iterator<Item = f32>) -> Self {
        let mut row = |_| Row(std::array::from_fn(|_| weights.next().unwrap_or_default()));
        let [belief, policy, value] = ROWS.map(|rows| (0..rows).map(&mut row).collect());
        Self { belief, policy, value }
    }
}

/// About `sum` while that is small, and always within `limit` of zero.
#[inline(always)]
fn soft_limit(sum: f32, limit: f32) -> f32 {
    sum / (1.0 + (sum / limit).powi(2)).sqrt()
}
