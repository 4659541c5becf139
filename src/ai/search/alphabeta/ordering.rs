//! The order in which moves are tried: the table's move, gains, killers, then by promise and history.

use super::searcher::MAX_HEIGHT;
use crate::ai::search::{Scored, Searchable};

const HISTORY_SIZE: usize = 1 << 16;
const HISTORY_LIMIT: i32 = 1 << 13;
const GAIN: i32 = 1 << 26;
const KILLER: i32 = 1 << 24;

/// Where a node's histories start: for its side, and after each of the last two moves.
#[derive(Clone, Copy)]
pub struct Setting {
    height: usize,
    offsets: [usize; 3],
}

impl Setting {
    pub fn new(height: usize, last_moves: [u32; 2]) -> Self {
        let scatter = |code: u32, salt: u32| ((4 * code + salt).wrapping_mul(0x9e37_79b1) >> 16) as usize;
        let side = height as u32 % 2;
        Self {
            height,
            offsets: [side as usize * HISTORY_SIZE / 2, scatter(last_moves[0], side), scatter(last_moves[1], 2 + side)],
        }
    }

    fn slots(self, code: u32) -> impl Iterator<Item = (usize, usize)> {
        self.offsets.into_iter().map(move |offset| (offset + code as usize) % HISTORY_SIZE).enumerate()
    }
}

pub struct Ordering {
    /// By height: the code of the last quiet move that cut off.
    killers: [u32; MAX_HEIGHT + 3],
    /// How well each move has done in each kind of [`Setting`].
    histories: [Vec<i16>; 3],
}

impl Ordering {
    pub fn new() -> Self {
        Self { killers: [u32::MAX; MAX_HEIGHT + 3], histories: std::array::from_fn(|_| vec![0; HISTORY_SIZE]) }
    }

    /// On the scale of move scores.
    pub fn history<S: Searchable>(&self, setting: Setting, code: u32) -> i32 {
        setting.slots(code).map(|(kind, slot)| i32::from(self.histories[kind][slot])).sum::<i32>()
            / S::STYLE.breadth.history_divisor
    }

    /// Adds what the search has learnt to each move's score.
    pub fn rank<S: Searchable>(&mut self, moves: &mut [Scored<S::Move>], setting: Setting) {
        self.killers[setting.height + 2] = u32::MAX;
        for entry in moves {
            let code = S::code(entry.mv);
            entry.score += if entry.gain > 0 {
                GAIN
            } else if self.killers[setting.height] == code && entry.gain == 0 {
                KILLER
            } else {
                self.history::<S>(setting, code)
            };
        }
    }

    /// Credits the last of `tried` with a cut-off, and blames the quiet moves before it.
    pub fn reward<S: Searchable>(&mut self, tried: &[Scored<S::Move>], depth: i32, setting: Setting) {
        let Some((best, failed)) = tried.split_last().filter(|(best, _)| best.gain <= 0) else { return };
        self.killers[setting.height] = S::code(best.mv);
        let bonus = (200 * depth - 80).min(HISTORY_LIMIT / 5);
        let blamed = failed.iter().filter(|entry| entry.gain <= 0).map(|entry| (entry, -bonus));
        for (entry, change) in blamed.chain([(best, bonus)]) {
            for (kind, slot) in setting.slots(S::code(entry.mv)) {
                let history = &mut self.histories[kind][slot];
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
