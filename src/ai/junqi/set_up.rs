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
    let mut table = [draw_layout(rng); 4];
    let side = Side::default();
    let candidates = (0..CANDIDATES).map(|_| {
        table[side.index()] = draw_layout(rng);
        (table[side.index()], FITTED.evaluate(&Determinization::opening(Field::new(true, side), &table), side))
    });
    candidates.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(table[0], |(layout, _)| layout)
}

/// Each kind stands in each slot about as often as people put it there.
pub fn draw_layout(rng: &mut impl Rng) -> Layout {
    let side = Side::default();
    let (belief, field) = (Belief::of_layouts(vec![side]), Field::new(true, side));
    let guess = Sampler::new(&belief, &Likelihoods::of_layouts(&belief), &field).draw(rng);
    Layout(std::array::from_fn(|number| guess[PieceId::new(side, number).index()]))
}
