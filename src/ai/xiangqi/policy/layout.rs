//! How a move's features are numbered. The first fact of each is the mover's kind.
//!
//! A move is safe if it loses nothing by SEE. A weight is 0 for nothing, 1 for a pawn or a guard, 2 for a horse or a
//! cannon, and 3 for a rook.

use crate::ai::features::Features;
use crate::rules::xiangqi::Kind;

const KINDS: usize = Kind::ALL.len();

/// Whether it is the endgame, and the square's rank and centrality.
pub const DEPARTURE: Features<4> = Features::first([KINDS, 2, 10, 5]);
pub const ARRIVAL: Features<4> = DEPARTURE.then([KINDS, 2, 10, 5]);
/// How far it goes forward, and inward.
pub const DIRECTION: Features<3> = ARRIVAL.then([KINDS, 19, 9]);
/// The victim, the outcome by SEE, and whether it lands where the last move did.
pub const CAPTURE: Features<4> = DIRECTION.then([KINDS, KINDS + 1, 4, 2]);
/// The cheapest enemy that bears on the square, and whether the mover is supported there.
pub const DANGER_LEFT: Features<3> = CAPTURE.then([KINDS, KINDS + 1, 2]);
pub const DANGER_MET: Features<3> = DANGER_LEFT.then([KINDS, KINDS + 1, 2]);
/// No check, a direct one or a discovered one, whether it is safe, and whether it is the endgame.
pub const CHECK: Features<4> = DANGER_MET.then([KINDS, 3, 2, 2]);
/// The dearest enemy that it then attacks, whether that is protected, and whether it is safe.
pub const THREAT: Features<4> = CHECK.then([KINDS, KINDS + 1, 2, 2]);
/// Whether it is the endgame, and the ranks and files from the enemy king.
pub const APPROACH: Features<4> = THREAT.then([KINDS, 2, 10, 5]);
/// The weight of the threats that it opens or shuts for its other pieces, and for the enemy's, each from -3 to 3.
pub const RAYS: Features<3> = APPROACH.then([KINDS, 7, 7]);
/// The weight of the endangered piece that it comes to protect, and of the one that it leaves unprotected.
pub const COVER: Features<3> = RAYS.then([KINDS, 4, 4]);
/// Its safe moves before and after.
pub const FREEDOM: Features<3> = COVER.then([KINDS, 12, 12]);
/// The weight of its prey before and after, whether it forks, and whether it is safe.
pub const PREY: Features<5> = FREEDOM.then([KINDS, 4, 4, 2, 2]);
/// The points of the enemy's palace that it bears on, before and after.
pub const SIEGE: Features<3> = PREY.then([KINDS, 4, 4]);
/// Whether it moved last turn or goes back, and how far it starts and ends from the enemy that has just moved.
pub const SEQUEL: Features<4> = SIEGE.then([KINDS, 3, 6, 6]);
/// The same for all moves: the weight of the prey that each side now attacks, and whether it is the endgame.
pub const TENSION: Features<4> = SEQUEL.then([KINDS, 4, 4, 2]);
pub const END: usize = TENSION.end();
