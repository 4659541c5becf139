//! What the trainer needs from the Morris engine.

use super::State;
use super::evaluation::{self, FEATURES, FIRST_COUNT, FIRST_DIAGONAL, PATTERNS};
use super::tablebase::{Endgames, Probe};
use crate::ai::nnue::Feature;
use crate::ai::training::{HasFeatures, Trainable};
use crate::ai::weights::Weights;
use crate::rules::morris::board::{LINES, Layout, NEIGHBOURS};
use crate::rules::morris::{Morris, SPEC};
use crate::rules::{Game, Options, RuleError};

const VARIANTS: [&str; 3] = ["lasker", "twelve", "morabaraba"];
/// The kinds of game of each variant, of which the last is without flying.
const KINDS: usize = 8;
/// In points.
const QUICKEST_WIN: i32 = 700;
const SLOWEST_WIN: i32 = 300;
const COST_OF_A_PLY: i32 = 5;
/// For a win whose length the tables do not keep.
const USUAL_PLIES: u8 = 50;

impl<const IS_VARIANT: bool> Trainable for State<IS_VARIANT> {
    const NETWORK: Weights = if IS_VARIANT { evaluation::VARIANT_WEIGHTS } else { evaluation::WEIGHTS };
    const STARTS: usize = if IS_VARIANT { VARIANTS.len() * KINDS } else { KINDS };
    const RANDOM_MOVES: std::ops::Range<usize> = 2..12;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let flying = kind % KINDS + 1 < KINDS;
        let options = Options::from_iter([("flying".into(), flying.into())]);
        let game = Morris::start(&SPEC.configure(IS_VARIANT.then(|| VARIANTS[kind / KINDS]), &options)?, position)?;
        let has_tables = flying && game.position.rule.layout() == Layout::Plain;
        Ok(Self::new(&game, if has_tables { Endgames::built_in() } else { Endgames::NONE }))
    }

    /// A quick win counts for more than a slow one, so that a search makes progress.
    fn exact_score(&self) -> Option<i32> {
        let value = Some(Probe::of_mapped()).filter(Probe::is_whole)?.value(&self.position)?;
        let plies =
            if Probe::knows_distance(&self.position) { value.plies() } else { value.plies().map(|_| USUAL_PLIES) };
        let win = plies.map_or(0, |plies| (QUICKEST_WIN - COST_OF_A_PLY * i32::from(plies)).max(SLOWEST_WIN));
        Some(if value.is_win() { win } else { -win })
    }

    fn head(&self) -> usize {
        evaluation::head(&self.position)
    }

    /// Each board has its own.
    fn families(number: usize) -> Vec<usize> {
        match number {
            FIRST_DIAGONAL.. => vec![FIRST_DIAGONAL + either_way(number % PATTERNS)],
            _ => families_on_a_board(number % FEATURES).iter().map(|it| it + number / FEATURES * FEATURES).collect(),
        }
    }
}

impl<const IS_VARIANT: bool> HasFeatures for State<IS_VARIANT> {
    fn features(&self) -> Vec<Feature> {
        evaluation::features(&self.position).to_vec()
    }
}

/// A pattern, read either way, on any line that a symmetry maps to this one. A count shares with each lower one.
fn families_on_a_board(number: usize) -> Vec<usize> {
    let Some(line) = LINES.get(number / PATTERNS) else {
        return (number - number % 16 + 1..=number).map(|lower| 3 * PATTERNS + lower - FIRST_COUNT).collect();
    };
    let links = line.map(|point| NEIGHBOURS[usize::from(point)].count_ones() as usize);
    vec![(links[0] + links[1] - 5) * PATTERNS + either_way(number % PATTERNS)]
}

fn either_way(pattern: usize) -> usize {
    pattern.min(pattern & 0o22 | (pattern & 0o11) << 2 | (pattern & 0o44) >> 2)
}
