//! The opponent model: how bold each seat is, and how often it bluffs, as far as its moves have shown.

use super::conduct::Conduct;
use super::deduction::Kinds;
use crate::ai::analysis::Style;
use crate::ai::junqi::reach::Pieces;
use crate::rules::junqi::{Kind, PieceId, Side};

/// What is assumed of a seat that has shown nothing yet.
const USUAL: Style = Style { boldness: 0.3, bluffing: 0.4 };
/// The turns, and the challengers, that the assumption counts as.
const PRIOR_TURNS: f32 = 8.0;
const PRIOR_CHALLENGERS: f32 = 4.0;

/// `could_be` gives the kinds that the deductions leave for a piece.
pub fn estimate(conduct: &Conduct, side: Side, could_be: impl Fn(PieceId) -> Kinds) -> Style {
    let attacks = conduct.attacks[side.index()];
    let boldness =
        (f32::from(attacks.made) + PRIOR_TURNS * USUAL.boldness) / (f32::from(attacks.chances) + PRIOR_TURNS);
    let challengers: Vec<_> = (conduct.challengers & Pieces::army(side)).map(|piece| fits(could_be(piece))).collect();
    // Expectation maximisation, since a challenger is seldom known for sure to be weak or strong.
    let bluffing = (0..4).fold(USUAL.bluffing, |share, _| {
        let bluffs = challengers.iter().map(|[strong, weak]| share * weak / (share * weak + (1.0 - share) * strong));
        (bluffs.sum::<f32>() + PRIOR_CHALLENGERS * USUAL.bluffing) / (challengers.len() as f32 + PRIOR_CHALLENGERS)
    });
    Style { boldness, bluffing }
}

/// Whether a kind has nothing to threaten a proven winner with.
pub fn is_weak(kind: Kind) -> bool {
    kind <= Kind::Colonel
}

/// The share of an army's strong pieces that are of these kinds, and of its weak ones.
fn fits(kinds: Kinds) -> [f32; 2] {
    [false, true].map(|wanted| {
        let class = Kind::ALL.into_iter().filter(|kind| kind.can_move() && is_weak(*kind) == wanted);
        let (fitting, all) = (class.clone().filter(|kind| kinds.has(*kind)), class);
        (fitting.map(Kind::count).sum::<usize>() as f32 / all.map(Kind::count).sum::<usize>() as f32).max(1e-6)
    })
}
