//! Random rollouts of the standard game that never list their moves.

use multiversion::multiversion;
use rand::Rng;

use super::lines::{Lines, POINTS, SLIDES};
use crate::ai::Generator;
use crate::rules::morris::Position;
use crate::rules::morris::board::{ALL, MILLS};

/// By a byte, and by how many of its set bits to skip: the place of the next.
static PLACES: [[u8; 8]; 256] = {
    let (mut places, mut entry) = ([[0; 8]; 256], 0);
    while entry < 8 * 256 {
        let (byte, place) = (entry / 8, entry % 8);
        if byte >> place & 1 == 1 {
            places[byte][(byte & ((1 << place) - 1)).count_ones() as usize] = place as u8;
        }
        entry += 1;
    }
    places
};

#[derive(Clone, Copy)]
struct Army {
    men: Lines,
    in_hand: u8,
    total: u32,
}

/// Where up to `plies` random moves lead. Repetitions are not noticed: the no-mill limit ends those games.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
pub fn play_out(start: Position, plies: u32, no_mill_limit: u16, rng: &mut Generator) -> Position {
    let army =
        |side: usize| Army { men: Lines::of(start.men[side]), in_hand: start.in_hand[side], total: start.total(side) };
    let (mut own, mut other, board) = (army(start.turn), army(1 - start.turn), Lines::of(ALL).0);
    let (mut played, mut quiet, mut dice) = (0, start.quiet, rng.clone());
    while played < plies && quiet < no_mill_limit && own.total >= 3 {
        let empty = Lines(board ^ other.men.0 ^ own.men.0);
        let change = if own.in_hand > 0 {
            (own.in_hand, quiet) = (own.in_hand - 1, 0);
            POINTS[draw(empty.once(), &mut dice)]
        } else if own.total == 3 && start.flying_allowed {
            quiet += 1;
            POINTS[draw(own.men.once(), &mut dice)] | POINTS[draw(empty.once(), &mut dice)]
        } else if let slides @ 1.. = own.men.slides(empty) {
            quiet += 1;
            SLIDES[draw(slides, &mut dice)]
        } else {
            break;
        };
        own.men.0 ^= change;
        if (7 * own.men.mills()) & change != 0 && other.men.0 != 0 {
            other.men.0 ^= POINTS[draw(removable(other.men).once(), &mut dice)];
            (other.total, quiet) = (other.total - 1, 0);
        }
        (own, other, played) = (other, own, played + 1);
    }
    *rng = dice;
    let turn = (start.turn + played as usize) % 2;
    let armies = if turn == 0 { [own, other] } else { [other, own] };
    Position {
        men: armies.map(|army| army.men.points()),
        in_hand: armies.map(|army| army.in_hand),
        turn,
        quiet,
        ..start
    }
}

#[inline(always)]
fn removable(men: Lines) -> Lines {
    let exposed = men.0 & !Lines::of(Lines(men.mills()).occupied().fold(0, |points, line| points | MILLS[line])).0;
    if exposed == 0 { men } else { Lines(exposed) }
}

/// The place of one of the set bits, found with no branch to mispredict.
#[inline(always)]
fn draw(bits: u64, rng: &mut Generator) -> usize {
    let skipped = ((u64::from(rng.next_u32()) * u64::from(bits.count_ones())) >> 32) as u32;
    let below = |place: u32| (bits & ((1 << place) - 1)).count_ones();
    let quarter = 16 * [16, 32, 48].into_iter().map(|place| u32::from(below(place) <= skipped)).sum::<u32>();
    let byte = quarter + 8 * u32::from(below(quarter + 8) <= skipped);
    (byte as usize + usize::from(PLACES[(bits >> byte) as u8 as usize][(skipped - below(byte)) as usize % 8])) % 64
}
