//! The solved game: what each position is worth on the plain board, with flying on and no draw rules.

mod build;
mod endgames;
mod files;
mod index;
mod packed;
mod solution;
mod solver;
mod subsets;
mod subspace;
mod symmetry;
#[cfg(test)]
mod tests;
mod value;

use std::path::Path;

use anyhow::Result;

pub use self::build::{Build, Goal, Step};
pub use self::endgames::Endgames;
pub use self::solution::Probe;
pub use self::subspace::MOST_MEN;
pub use self::value::Value;

/// Checks the folder's tables, and has every later search use them.
pub fn map(folder: &Path) -> Result<()> {
    let solution = solution::Solution::read(folder)?;
    if solution.is_none() || endgames::Tables::exist(folder) {
        endgames::Tables::read(folder)?.adopt();
    }
    if let Some(solution) = solution {
        solution.adopt();
    }
    Ok(())
}
