//! Round robins, by the circle method.

use super::Number;

/// In an odd field, each entrant sits out one round.
pub fn rounds(size: usize) -> usize {
    if size < 2 { 0 } else { size.next_multiple_of(2) - 1 }
}

/// Each pair has the holder of the first seat first. `round` counts from 0.
pub fn pair(field: &[Number], round: usize) -> Vec<[Number; 2]> {
    let circle = rounds(field.len());
    let at = |place: usize| field[(round + place) % circle];
    let swapped_if = |is_swapped: bool, [one, other]: [Number; 2]| if is_swapped { [other, one] } else { [one, other] };
    // The last of an even field stands outside the circle.
    let outside = field.get(circle).map(|last| swapped_if(round % 2 == 1, [at(0), *last]));
    let across = (1..=circle / 2).map(|step| swapped_if(step % 2 == 1, [at(step), at(circle - step)]));
    outside.into_iter().chain(across).collect()
}
