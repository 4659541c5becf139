//! Keeps a trunk in step with a search. It catches up only when it is asked, so a threat search pays nothing for it.

use super::{Bitboard, Inputs, SpatialNetwork, Trunk, whole_board};
use crate::rules::grid::Cell;

pub struct Board<'a> {
    pub size: usize,
    pub empty: &'a Bitboard,
    /// The stones since the search began. A stone's place in this list must decide its colour.
    pub played: &'a [Cell],
    /// A stone changes the inputs of points this far along its lines.
    pub reach: usize,
}

#[derive(Clone, Default)]
pub struct Tracker {
    trunk: Option<Box<Trunk>>,
    /// The stones that the trunk has seen.
    seen: Vec<Cell>,
}

impl Tracker {
    /// `inputs` gives Black's view first.
    #[inline(always)]
    pub fn trunk(
        &mut self,
        network: &'static SpatialNetwork,
        board: Board,
        inputs: impl Fn(Cell) -> Inputs,
    ) -> &mut Trunk {
        let common = self.seen.iter().zip(board.played).take_while(|(seen, played)| seen == played).count();
        let changes = self.seen[common..].iter().chain(&board.played[common..]).copied();
        let stale = match self.trunk {
            None => Some(whole_board(board.size)),
            Some(_) => (changes.clone().count() > 0).then(|| affected(&board, changes)),
        };
        let trunk = self.trunk.get_or_insert_with(|| Box::new(Trunk::new(network, board.size)));
        if let Some(stale) = stale {
            trunk.update(
                stale,
                #[inline(always)]
                |point| inputs(point.into()),
            );
            self.seen.truncate(common);
            self.seen.extend_from_slice(&board.played[common..]);
        }
        trunk
    }
}

/// The points whose inputs may have changed, now that stones have come or gone on `cells`.
fn affected(&Board { empty, reach, .. }: &Board, cells: impl Iterator<Item = Cell> + Clone) -> Bitboard {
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
    board.iter_mut().zip(empty).for_each(|(bits, empty)| *bits &= empty);
    cells.for_each(|cell| board[cell.row()] |= 1 << cell.column());
    board
}
