//! A quiescence search that needs no table and no history, for the leaves of MCTS and for training.

use super::{Searchable, score};

/// The mover's score once captures and answers to threats have run out. `line` gets the moves that lead there.
pub fn quiet_line<S: Searchable>(state: &mut S, (alpha, beta): (i32, i32), depth: u32, line: &mut Vec<S::Move>) -> i32 {
    let (is_threatened, mut moves) = (state.is_threatened() && depth > 0, Vec::new());
    let mut best = if is_threatened { -score::INFINITE } else { state.evaluate() };
    if is_threatened {
        state.moves(&mut moves);
    } else if depth > 0 && best < beta {
        state.captures(&mut moves);
    }
    moves.sort_by_key(|entry| (entry.gain <= 0, -entry.score));
    let start = line.len();
    for entry in moves {
        if best >= beta {
            break;
        }
        let end = line.len();
        line.push(entry.mv);
        state.play(entry.mv);
        let score = -quiet_line(state, (-beta, -alpha.max(best)), depth - 1, line);
        state.undo(entry.mv);
        if score > best {
            best = score;
            line.drain(start..end);
        } else {
            line.truncate(end);
        }
    }
    best
}
