//! The network's view of the board. It catches up only when it is asked, so a threat search pays nothing for it.

use std::sync::LazyLock;

use super::inputs::{ARM, ROWS, Reader};
use super::shapes::REACH;
use super::threats::Threats;
use crate::ai::nnue::spatial::{self, Bitboard, Point, SpatialNetwork, Trunk, dense};
use crate::ai::weights::{Weights, weights};
use crate::rules::gomoku::Rule;
use crate::rules::grid::{Cell, Stone};

pub const WEIGHTS: Weights = weights!("gomoku", "network", [ROWS, spatial::WIDTH, spatial::KERNEL, dense::WEIGHTS]);

static NETWORK: LazyLock<SpatialNetwork> = LazyLock::new(|| SpatialNetwork::new(WEIGHTS.read(), ROWS));

#[derive(Clone, Default)]
pub struct Evaluator {
    trunk: Option<Box<Trunk>>,
    /// The moves that the trunk has seen.
    seen: Vec<Cell>,
}

impl Evaluator {
    /// The trunk for the board of `threats`, which `played` led to.
    pub fn trunk(&mut self, threats: &Threats, rule: Rule, played: &[Cell]) -> &mut Trunk {
        let size = threats.grid.size();
        let common = self.seen.iter().zip(played).take_while(|(seen, played)| seen == played).count();
        let moves = self.seen[common..].iter().chain(&played[common..]).copied();
        let stale = match self.trunk {
            None => Some(spatial::whole_board(size)),
            Some(_) => (moves.clone().count() > 0).then(|| affected(threats, rule, moves)),
        };
        let trunk = self.trunk.get_or_insert_with(|| Box::new(Trunk::new(&NETWORK, size)));
        if let Some(stale) = stale {
            let reader = Reader::new(threats, rule);
            trunk.update(
                stale,
                #[inline(always)]
                |point| reader.inputs(cell(point), Stone::Black),
            );
            self.seen.truncate(common);
            self.seen.extend_from_slice(&played[common..]);
        }
        trunk
    }
}

/// The points whose inputs may have changed, now that stones have come or gone on `cells`.
fn affected(threats: &Threats, rule: Rule, cells: impl Iterator<Item = Cell> + Clone) -> Bitboard {
    // A fifth point matters only where a five may be too long, or shut in.
    let reach = if rule == Rule::Freestyle { ARM } else { REACH };
    let mut board = Bitboard::default();
    for cell in cells.clone() {
        let bit = 1 << cell.column();
        for (row, bits) in board.iter_mut().enumerate() {
            *bits |= match row.abs_diff(cell.row()) {
                0 => ((2 << (2 * reach)) - 1) << cell.column() >> reach,
                steps if steps <= reach => bit << steps | bit | bit >> steps,
                _ => 0,
            };
        }
    }
    board.iter_mut().zip(&threats.empty).for_each(|(bits, empty)| *bits &= empty);
    cells.for_each(|cell| board[cell.row()] |= 1 << cell.column());
    board
}

pub fn point(cell: Cell) -> Point {
    Point { column: cell.column() as u8, row: cell.row() as u8 }
}

#[inline(always)]
pub fn cell(point: Point) -> Cell {
    Cell::new(point.column.into(), point.row.into())
}

/// Renju has one for each colour to move.
pub fn head(rule: Rule, mover: Stone) -> usize {
    if rule == Rule::Renju { 1 + mover as usize } else { 0 }
}
