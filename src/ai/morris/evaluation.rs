//! What a position is worth, and how promising a move looks.

use multiversion::multiversion;

use super::lines::Lines;
use crate::ai::search::Scored;
use crate::rules::morris::board::{self, MILLS_THROUGH, NEIGHBOURS};
use crate::rules::morris::{Move, Phase, Position};

const MAN: i32 = 100;

/// What each feature of one side is worth in that side's phase.
struct Weights {
    mill: i32,
    /// Two men in a line whose third point is empty.
    open_two: i32,
    /// For each slide. Flights never count: a side would gain by losing its fourth man.
    mobility: i32,
    blocked_man: i32,
    /// For each line that leaves a man's point, beyond a corner's two.
    good_point: i32,
}

fn weights(phase: Phase) -> Weights {
    match phase {
        Phase::Placing => Weights { mill: 8, open_two: 10, mobility: 7, blocked_man: -4, good_point: 4 },
        Phase::Sliding => Weights { mill: 22, open_two: 12, mobility: 9, blocked_man: -6, good_point: 2 },
        Phase::Flying => Weights { mill: 10, open_two: 35, mobility: 0, blocked_man: 0, good_point: 0 },
    }
}

#[multiversion(targets("x86_64+popcnt"))]
pub fn evaluate(position: &Position) -> i32 {
    let (empty, mut lead) = (Lines::of(position.empty()), 0);
    let beside_a_gap = board::each(position.empty()).fold(0, |points, gap| points | NEIGHBOURS[usize::from(gap)]);
    for (side, sign) in [(position.turn, 1), (1 - position.turn, -1)] {
        let (men, weights) = (position.men[side], weights(position.phase(side)));
        let lines = Lines::of(men);
        let exits = lines.slides(Lines(u64::MAX)).count_ones();
        lead += sign
            * (MAN * position.total(side) as i32
                + weights.mill * lines.mills().count_ones() as i32
                + weights.open_two * lines.open_twos(empty).count_ones() as i32
                + weights.mobility * lines.slides(empty).count_ones() as i32
                + weights.blocked_man * (men & !beside_a_gap).count_ones() as i32
                + weights.good_point * (exits - 2 * men.count_ones()) as i32);
    }
    lead
}

#[inline(always)]
pub fn scored(position: &Position, mv: Move) -> Scored<Move> {
    let (own, enemy) = (position.men[position.turn], position.men[1 - position.turn]);
    let pairs = |men: u32, index: u8| {
        MILLS_THROUGH[usize::from(index)].iter().filter(|mill| (men & **mill).count_ones() == 2).count() as i32
    };
    let gain = mv.removes.map_or(0, |_| MAN);
    let score = gain
        + 60 * pairs(enemy, mv.to)
        + 10 * pairs(own | 1 << mv.to, mv.to)
        + 5 * (NEIGHBOURS[usize::from(mv.to)] & position.empty()).count_ones() as i32
        + mv.removes.map_or(0, |victim| 20 * pairs(enemy, victim));
    Scored { mv, score, gain }
}
