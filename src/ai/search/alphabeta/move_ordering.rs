//! Move ordering: the table's move, good captures, the killer move, then by policy, history and continuation history.

use super::searcher::MAX_HEIGHT;
use crate::ai::search::{Scored, Searchable, Tunables};

const HISTORY_SIZE: usize = 1 << 16;
const HISTORY_LIMIT: i32 = 1 << 13;
const GAIN: i32 = 1 << 26;
const KILLER: i32 = 1 << 24;

/// Where a node's histories start: for its side, and after each of the last two moves.
#[derive(Clone, Copy)]
pub struct HistoryKey {
    height: usize,
    offsets: [usize; 3],
}

impl HistoryKey {
    pub fn new(height: usize, last_moves: [u32; 2]) -> Self {
        let scatter = |code: u32, salt: u32| ((4 * code + salt).wrapping_mul(0x9e37_79b1) >> 16) as usize;
        let side = height as u32 % 2;
        Self {
            height,
            offsets: [side as usize * HISTORY_SIZE / 2, scatter(last_moves[0], side), scatter(last_moves[1], 2 + side)],
        }
    }

    #[inline(always)]
    fn slot(&self, kind: usize, code: u32) -> usize {
        (self.offsets[kind] + code as usize) % HISTORY_SIZE
    }
}

pub struct MoveOrdering {
    /// By height: the code of the last quiet move that cut off.
    killers: [u32; MAX_HEIGHT + 3],
    /// How well each move has done in each kind of [`HistoryKey`].
    histories: [Box<[i16; HISTORY_SIZE]>; 3],
}

impl MoveOrdering {
    pub fn new() -> Self {
        Self {
            killers: [u32::MAX; MAX_HEIGHT + 3],
            histories: std::array::from_fn(|_| vec![0; HISTORY_SIZE].try_into().expect("it has that length")),
        }
    }

    /// On the scale of move scores.
    #[inline(always)]
    pub fn history(&self, key: HistoryKey, code: u32, tunables: &Tunables) -> i32 {
        let history = |kind: usize| i32::from(self.histories[kind][key.slot(kind, code)]);
        (history(0) + history(1) + history(2)) / tunables.history_divisor
    }

    /// Adds what the search has learnt to each move's score.
    pub fn rank<S: Searchable>(&mut self, moves: &mut [Scored<S::Move>], key: HistoryKey, tunables: &Tunables) {
        self.killers[key.height + 2] = u32::MAX;
        for entry in moves {
            let code = S::code(entry.mv);
            entry.score += if entry.gain > 0 {
                GAIN
            } else if self.killers[key.height] == code && entry.gain == 0 {
                KILLER
            } else {
                self.history(key, code, tunables)
            };
        }
    }

    /// Credits the last of `tried` with a cut-off, and blames the quiet moves before it.
    pub fn reward<S: Searchable>(
        &mut self,
        tried: &[Scored<S::Move>],
        depth: i32,
        key: HistoryKey,
        tunables: &Tunables,
    ) {
        let Some((best, failed)) = tried.split_last().filter(|(best, _)| best.gain <= 0) else { return };
        self.killers[key.height] = S::code(best.mv);
        let bonus = (tunables.history_bonus * depth - 80).min(HISTORY_LIMIT / 5);
        let blamed = failed.iter().filter(|entry| entry.gain <= 0).map(|entry| (entry, -bonus));
        for (entry, change) in blamed.chain([(best, bonus)]) {
            for (kind, histories) in self.histories.iter_mut().enumerate() {
                let history = &mut histories[key.slot(kind, S::code(entry.mv))];
                *history += (change - i32::from(*history) * bonus / HISTORY_LIMIT) as i16;
            }
        }
    }
}

/// Brings the best of the untried moves to `index`; most nodes cut off before a full sort would pay.
pub fn pick<M: Copy>(moves: &mut [Scored<M>], index: usize) -> Option<Scored<M>> {
    let (mut best, mut best_score) = (index, moves.get(index)?.score);
    for (place, entry) in moves.iter().enumerate().skip(index + 1) {
        if entry.score > best_score {
            (best, best_score) = (place, entry.score);
        }
    }
    moves.swap(index, best);
    Some(moves[index])
}
