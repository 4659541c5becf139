//! The policy: how likely a move is to be the best. Fitted weights of its features judge its tactics, and a small
//! network how well it suits the position.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::evaluation;
use super::inputs::layout;
use super::see::{CHEAPEST_FIRST, see, value};
use crate::ai::nnue::{Feature, Lanes, PolicyNetwork};
use crate::ai::search::Scored;
use crate::ai::weights::{Weights, weights};
use crate::rules::xiangqi::{Color, Kind, Move, Piece, Position, Square, Squares};

const KINDS: usize = Kind::ALL.len();
/// Ranks, times the files of one half of the board.
const SPOTS: usize = 50;
/// How many values each feature takes, for each kind of mover.
const SIZES: [usize; 9] = [2 * SPOTS, 2 * SPOTS, 19 * 9, 8 * 4 * 2, 8 * 2, 8 * 2, 3 * 2 * 2, 8 * 2 * 2, 2 * 10 * 5];
/// Where each feature's numbers start.
const STARTS: [usize; SIZES.len() + 1] = {
    let (mut starts, mut which) = ([0; SIZES.len() + 1], 0);
    while which < SIZES.len() {
        starts[which + 1] = starts[which] + SIZES[which] * KINDS;
        which += 1;
    }
    starts
};
pub const FEATURES: usize = STARTS[SIZES.len()];

/// The network reads the pieces on their squares.
const INPUTS: usize = layout::FIRST;
const WIDTH: usize = 128;

pub const WEIGHTS: Weights = weights!("xiangqi", "policy", [FEATURES, INPUTS, WIDTH]);

static NETWORK: LazyLock<PolicyNetwork<WIDTH>> =
    LazyLock::new(|| PolicyNetwork::new(WEIGHTS.read().skip(FEATURES), INPUTS));

static POLICY: LazyLock<Vec<i16>> = LazyLock::new(|| WEIGHTS.read().take(FEATURES).collect());

/// By colour, kind and square: the gain in score by standing there, which is all that a quick look uses.
pub static PLACEMENT: LazyLock<[[[i16; Square::COUNT]; KINDS]; 2]> = LazyLock::new(|| {
    Color::BOTH.map(|color| {
        Kind::ALL.map(|kind| {
            std::array::from_fn(|index| {
                let spot = Square::from_index(index).map_or(0, |square| spot(square, color));
                let [leaving, arriving] = [0, 1].map(|which| POLICY[number(which, kind, spot)]);
                (arriving - leaving) / 2
            })
        })
    })
});

fn spot(square: Square, color: Color) -> usize {
    square.rank_for(color) as usize * 5 + square.centrality()
}

fn number(which: usize, kind: Kind, index: usize) -> usize {
    STARTS[which] + kind as usize * SIZES[which] + index
}

/// As the mover sees them, with [`Feature::NONE`] for a bias.
pub fn inputs(position: &Position) -> ArrayVec<Feature, 33> {
    let seen = |feature: Feature| Feature(feature.seen_by(position.turn() as usize) as u16);
    evaluation::features(position).map(seen).chain([Feature::NONE]).collect()
}

/// The mover on the square that it leaves, and on the one that it reaches.
pub fn outputs(position: &Position, mv: Move) -> [Feature; 2] {
    let piece = position.piece(mv.from).expect("a move starts on a piece");
    let [from, to] = [mv.from, mv.to].map(|square| evaluation::feature(square, piece).0);
    [Feature(from & !1), Feature(to | 1)]
}

/// What all of a position's moves are judged against.
pub struct PolicyContext<'a> {
    position: &'a Position,
    last_target: Option<Square>,
    is_endgame: bool,
    /// By square: the rank in price of the cheapest enemy that bears on it, or `KINDS`.
    cheapest_enemy: [u8; Square::COUNT],
    contested: Squares,
    /// The squares that the mover bears on at least once, and at least twice.
    supported: [Squares; 2],
    hidden: Lanes<WIDTH>,
}

impl<'a> PolicyContext<'a> {
    pub fn new(position: &'a Position, last_target: Option<Square>, is_endgame: bool) -> Self {
        let sways = |color, kind| {
            Square::each(position.squares(color, kind)).map(move |from| position.sway(from, Piece { color, kind }))
        };
        let (mut cheapest_enemy, mut contested) = ([KINDS as u8; Square::COUNT], 0);
        for (rank, kind) in (0..).zip(CHEAPEST_FIRST) {
            for sway in sways(!position.turn(), kind) {
                Square::each(sway & !contested).for_each(|square| cheapest_enemy[square.index()] = rank);
                contested |= sway;
            }
        }
        let supported = (Kind::ALL.into_iter().flat_map(|kind| sways(position.turn(), kind)))
            .fold([0, 0], |[once, twice], sway| [once | sway, twice | once & sway]);
        let hidden = NETWORK.hidden(&inputs(position));
        Self { position, last_target, is_endgame, cheapest_enemy, contested, supported, hidden }
    }

    /// The cheapest enemy that bears on a square, and whether the mover has `supporters` there.
    fn danger(&self, square: Square, supporters: usize) -> usize {
        2 * usize::from(self.cheapest_enemy[square.index()])
            + usize::from(self.supported[supporters - 1] & square.bit() != 0)
    }

    /// The dearest enemy among `targets`, and whether that one is protected.
    #[inline(always)]
    fn threat(&self, targets: Squares) -> usize {
        let victims = Square::each(targets & self.position.side(!self.position.turn()));
        let victims = victims.filter_map(|square| Some((square, self.position.piece(square)?.kind)));
        let dearest = victims.max_by_key(|(_, kind)| value(*kind));
        dearest.map_or(2 * KINDS, |(square, kind)| 2 * kind as usize + usize::from(self.contested & square.bit() != 0))
    }

    /// The numbers of a move's features, and its SEE.
    #[inline(always)]
    pub fn features(&self, mv: Move) -> ([usize; SIZES.len()], i32) {
        let position = self.position;
        let piece = position.piece(mv.from).expect("a move starts on a piece");
        let (color, victim) = (piece.color, position.piece(mv.to));
        let is_at_stake = victim.is_some() || self.contested & mv.to.bit() != 0;
        let balance = if is_at_stake { see(position, mv, piece.kind) } else { 0 };
        let (stage, is_safe) = (usize::from(self.is_endgame), usize::from(balance >= 0));
        let advance = (mv.to.rank_for(color) - mv.from.rank_for(color) + 9) as usize;
        let inward = usize::from(mv.from.file().abs_diff(4) + 4 - mv.to.file().abs_diff(4));
        let outcome = [-1, 0, 200].iter().filter(|bar| balance > **bar).count();
        let (king, targets) = (position.king(!color), position.occupancy(mv.to).without(mv.from).sway(piece));
        let check = if position.discovers_check(mv) { 2 } else { usize::from(targets & king.bit() != 0) };
        let from_king = usize::from(mv.to.rank().abs_diff(king.rank()) * 5 + mv.to.file().abs_diff(king.file()).min(4));
        let mut values = [
            stage * SPOTS + spot(mv.from, color),
            stage * SPOTS + spot(mv.to, color),
            advance * 9 + inward,
            (victim.map_or(KINDS, |victim| victim.kind as usize) * 4 + outcome) * 2
                + usize::from(self.last_target == Some(mv.to)),
            self.danger(mv.from, 1),
            self.danger(mv.to, if piece.kind == Kind::Cannon { 1 } else { 2 }),
            (check * 2 + is_safe) * 2 + stage,
            self.threat(targets) * 2 + is_safe,
            stage * 50 + from_king,
        ];
        (0..SIZES.len()).for_each(|which| values[which] = number(which, piece.kind, values[which]));
        (values, balance)
    }

    /// A move's score, and its SEE.
    #[inline(always)]
    pub fn judge(&self, mv: Move) -> (i32, i32) {
        let (features, balance) = self.features(mv);
        let policy = &POLICY[..];
        let tactics: i32 = features.iter().map(|number| i32::from(policy[*number])).sum();
        (tactics + NETWORK.score(&self.hidden, outputs(self.position, mv)), balance)
    }
}

/// Gives each move the policy's score, and its SEE if that is a loss.
#[multiversion(targets("x86_64+avx512f+avx512bw+popcnt+bmi1+bmi2", "x86_64+avx2+popcnt+bmi1+bmi2"))]
pub fn apply(context: &PolicyContext, moves: &mut [Scored<Move>]) {
    for entry in moves {
        let (score, balance) = context.judge(entry.mv);
        *entry = Scored { score, gain: if balance < 0 { balance } else { entry.gain }, ..*entry };
    }
}
