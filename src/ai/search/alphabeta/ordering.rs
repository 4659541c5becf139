//! The order in which moves are tried: the table's move, gains, killers, then history.

use super::tree::MAX_HEIGHT;
use crate::ai::search::{Scored, Searchable};

const HISTORY_SIZE: usize = 1 << 14;
const HISTORY_LIMIT: i32 = 1 << 12;
const TABLE_MOVE: i32 = 1 << 28;
const GAIN: i32 = 1 << 26;
const KILLER: i32 = 1 << 24;

pub struct Ordering {
    /// By height: the codes of the last two quiet moves that cut off.
    killers: [[u32; 2]; MAX_HEIGHT + 1],
    /// By side and move: how well it has done.
    history: Vec<[i16; 2]>,
}

impl Ordering {
    pub fn new() -> Self {
        Self { killers: [[u32::MAX; 2]; MAX_HEIGHT + 1], history: vec![[0; 2]; HISTORY_SIZE] }
    }

    /// Adds what the search has learnt to each move's score.
    pub fn rank<S: Searchable>(&self, moves: &mut [Scored<S::Move>], table_move: Option<u32>, height: usize) {
        for entry in moves {
            let code = S::code(entry.mv);
            entry.score += if Some(code) == table_move {
                TABLE_MOVE
            } else if entry.gain > 0 {
                GAIN
            } else if self.killers[height].contains(&code) {
                KILLER
            } else {
                i32::from(self.history[code as usize % HISTORY_SIZE][height % 2]) / 16
            };
        }
    }

    /// Credits the last of `tried` with a cut-off, and blames the quiet moves before it.
    pub fn reward<S: Searchable>(&mut self, tried: &[Scored<S::Move>], depth: i32, height: usize) {
        let Some((best, failed)) = tried.split_last().filter(|(best, _)| best.gain == 0) else { return };
        let killers = &mut self.killers[height];
        if killers[0] != S::code(best.mv) {
            *killers = [S::code(best.mv), killers[0]];
        }
        let bonus = (16 * depth * depth).min(HISTORY_LIMIT / 4);
        for (entry, change) in
            failed.iter().filter(|entry| entry.gain == 0).map(|entry| (entry, -bonus)).chain([(best, bonus)])
        {
            let history = &mut self.history[S::code(entry.mv) as usize % HISTORY_SIZE][height % 2];
            *history += (change - i32::from(*history) * bonus / HISTORY_LIMIT) as i16;
        }
    }
}

/// Brings the best of the untried moves to `index`; most nodes cut off before a full sort would pay.
pub fn pick<M: Copy>(moves: &mut [Scored<M>], index: usize) -> Option<Scored<M>> {
    let best =
        (index..moves.len()).reduce(|best, next| if moves[next].score > moves[best].score { next } else { best })?;
    moves.swap(index, best);
    Some(moves[index])
}
