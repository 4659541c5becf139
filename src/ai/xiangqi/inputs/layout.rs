//! How the threat inputs are numbered. New tables go at the end, so that a fitted network can grow into them.
//!
//! A major is a horse, a rook or a cannon, and an invader is a major or a pawn. A square is safe if no enemy bears on it.

use crate::ai::features::Features;
use crate::rules::xiangqi::{Kind, Square};

const KINDS: usize = Kind::ALL.len();
/// Each kind of either side, or no piece.
pub const OCCUPANTS: usize = 2 * KINDS + 1;
/// Numbers before this are the pieces on their squares.
pub const FIRST: usize = 1 + KINDS * Square::COUNT;

/// Declares each table after the one before it.
macro_rules! tables {
    ($before:expr; $($(#[$doc:meta])* $name:ident: $sizes:expr,)*) => {
        tables!(@chain $before; $($(#[$doc])* $name: $sizes,)*);

        /// The place of an input's table among them, and its facts.
        #[cfg(feature = "train")]
        fn facts(number: usize) -> Option<(usize, Vec<usize>)> {
            [$($name.facts(number)),*].into_iter().enumerate().find_map(|(table, facts)| Some((table, facts?)))
        }
    };
    (@chain $before:expr; $(#[$doc:meta])* $name:ident: $sizes:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Features<{ $sizes.len() }> = $before.then($sizes);
        tables!(@chain $name; $($rest)*);
    };
    (@chain $last:expr;) => {
        pub const END: usize = $last.end();
    };
}

tables! {
    Features::first([FIRST]);
    /// A major, its safe moves, whether it is over the river, and whether it is protected.
    MOBILITY: [3, 14, 2, 2],
    /// An attacker, its victim, and whether that is protected.
    ATTACK: [KINDS, KINDS, 2],
    /// A major, the points of the enemy's palace that it bears on, and the guards that are left there.
    SIEGE: [3, 4, 5],
    /// A rook, cannon or king in line with the enemy king, whether on its file, and each side's pieces between.
    ALIGNMENT: [3, 2, 3, 3],
    /// The king's safe steps, and the points of its palace that the enemy bears on.
    KING: [4, 7],
    /// A side's advisors and elephants against the enemy's horses, rooks and cannons.
    GUARDS: [3, 3, 3, 3, 3],
    /// King buckets: an invader on its spot over the river, and the enemy king's point.
    NEAR_KING: [4, 25, 9],
    /// The same with the enemy's advisors and elephants.
    NEAR_GUARDS: [4, 25, 3, 3],
    /// A protector, its ward, and whether that is attacked.
    PROTECTION: [KINDS, KINDS, 2],
    /// An attacked invader, the invader that attacks it, and the victim's rank and file.
    ATTACK_AT: [4, 4, 10, 5],
    /// An attacked advisor or elephant, the invader that attacks it, its rank, and whether it is in the centre.
    ATTACK_ON_GUARD: [2, 4, 5, 2],
    /// Pins, skewers and screens: a rook or cannon with one or two pieces between it and an enemy, the last of those
    /// pieces, and the enemy.
    X_RAY: [2 * 2, OCCUPANTS - 1, KINDS],
    /// A major that could safely attack a loose piece or a rook, that victim, whether it is protected, and from how
    /// many squares.
    MENACE: [3, KINDS, 2, 3],
    /// A major with a check in hand, whether that is safe, a sacrifice or neither, the king's flights, and the invaders
    /// over the river.
    MATING_NET: [3, 3, 3, 4],
    /// Whether the enemy king has left its file or its rank, and the first two pieces in front of it.
    KING_FILE: [3, OCCUPANTS, OCCUPANTS],
    /// A wing of the enemy's half: the attacker's rooks and other invaders there, then the defender's rooks and minors.
    WING: [3, 4, 3, 3],
    /// A side's rooks, minors and live pawns, against the enemy's rooks and minors.
    MATERIAL: [3, 4, 4, 3, 4],
    /// A pawn at home: its rank and file, and whether it is opposed, held back and protected.
    PAWN: [2, 5, 2, 2, 2],
    /// A rook or cannon, its file, the piece in front of it, and whether it is over the river.
    FILE: [2, 5, OCCUPANTS, 2],
}

/// The broader inputs that one shares weights with, numbered from 0: each value of each fact, with the first fact.
#[cfg(feature = "train")]
pub fn families(number: usize) -> Vec<usize> {
    const MOST_AXES: usize = 5;
    const WIDEST: usize = 25;
    let Some((table, facts)) = facts(number) else { return Vec::new() };
    let family = |(axis, fact): (usize, &usize)| ((table * MOST_AXES + axis) * KINDS + facts[0]) * WIDEST + fact;
    facts.iter().enumerate().skip(1).map(family).collect()
}
