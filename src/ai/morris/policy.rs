//! The written policy: how good a move looks.

use crate::ai::search::Scored;
use crate::rules::morris::board::MILLS_THROUGH;
use crate::rules::morris::{Move, Position};

const MAN: i32 = 100;

#[inline(always)]
pub fn scored(position: &Position, mv: Move) -> Scored<Move> {
    let (own, enemy) = (position.men[position.turn], position.men[1 - position.turn]);
    let layout = position.rule.layout();
    let pairs = |men: u32, index: u8| {
        let [row, column] = MILLS_THROUGH[usize::from(index)];
        [row, column, layout.diagonal_through(index)].iter().filter(|mill| (men & **mill).count_ones() == 2).count()
            as i32
    };
    let gain = mv.removes.map_or(0, |_| MAN);
    let score = gain
        + 60 * pairs(enemy, mv.to)
        + 10 * pairs(own | 1 << mv.to, mv.to)
        + 5 * (layout.neighbours(mv.to) & position.empty()).count_ones() as i32
        + mv.removes.map_or(0, |victim| 20 * pairs(enemy, victim));
    Scored { mv, score, gain }
}
