//! Layouts: drawn as people lay theirs out, and chosen by how such layouts fared in self-play.

use rand::Rng;

use super::belief::deduction::Belief;
use super::belief::odds::Likelihoods;
use super::determinization::sampler::Sampler;
use super::network::FITTED;
use super::state::Determinization;
use crate::rules::junqi::{Field, Layout, PieceId, Side};

/// More would gain a little, and make the layouts easier to guess.
const CANDIDATES: usize = 6;

/// A good secret layout. It takes the system's randomness, since a seed would give it away.
pub fn deal_layout() -> String {
    choose_layout(&mut rand::rng()).to_string()
}

/// The candidate that the value head likes best, at a table of the same three other armies.
pub fn choose_layout(rng: &mut impl Rng) -> Layout {
    let (side, candidates) = (Side::default(), draw_layouts::<CANDIDATES>(rng));
    let mut table = Determinization::opening(Field::new(true, side), &[candidates[0]; 4]);
    let judged = candidates.into_iter().map(|layout| {
        PieceId::army(side).zip(layout.0).for_each(|(piece, kind)| table.world.kinds[piece.index()] = kind);
        (layout, FITTED.evaluate(&table, side))
    });
    judged.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(candidates[0], |(layout, _)| layout)
}

/// Each kind stands in each slot about as often as people put it there.
pub fn draw_layout(rng: &mut impl Rng) -> Layout {
    draw_layouts::<1>(rng)[0]
}

/// They come from one random walk, since starting it is most of the cost.
fn draw_layouts<const COUNT: usize>(rng: &mut impl Rng) -> [Layout; COUNT] {
    let side = Side::default();
    let (belief, field) = (Belief::of_layouts(vec![side]), Field::new(true, side));
    let likelihoods = Likelihoods::of_layouts(&belief);
    let mut sampler = Sampler::new(&belief, &likelihoods, &field);
    std::array::from_fn(|_| {
        let guess = sampler.draw(rng);
        Layout(std::array::from_fn(|number| guess[PieceId::new(side, number).index()]))
    })
}
