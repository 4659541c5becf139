//! A seat's reading of the others: what it can deduce, their styles, and what the belief head makes of each piece.

use crate::ai::analysis::Style;
use crate::ai::junqi::belief::conduct::Conduct;
use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::belief::odds::Likelihoods;
use crate::ai::junqi::belief::style;
use crate::ai::junqi::network::Network;
use crate::ai::junqi::network::belief::{Inputs, Subject, inputs};
use crate::rules::junqi::{Field, PieceId, Side};

/// What a stranger's conduct counts for. At full weight, other engines were read worse than with no model of conduct.
const STRANGERS_WEIGHT: f32 = 0.55;

pub struct Reading<'a> {
    conduct: &'a Conduct,
    belief: &'a Belief,
    field: &'a Field,
    /// By side.
    pub styles: [Style; 4],
}

impl<'a> Reading<'a> {
    pub fn new(conduct: &'a Conduct, belief: &'a Belief, field: &'a Field) -> Self {
        let styles = Side::ALL.map(|side| style::estimate(conduct, side, |piece| belief.set(piece)));
        Self { conduct, belief, field, styles }
    }

    pub fn inputs(&self, piece: PieceId) -> Inputs {
        let (is_alive, is_from_layout) = (self.field.station(piece).is_some(), self.belief.slots.is_some());
        inputs(self.conduct, Subject { piece, is_alive, is_from_layout, style: self.styles[piece.side().index()] })
    }

    /// `is_familiar` says whether a side is known to have the network's own habits.
    pub fn likelihoods(&self, network: &Network, is_familiar: impl Fn(Side) -> bool) -> Likelihoods {
        Likelihoods::new(self.belief, |piece| {
            let weight = if is_familiar(piece.side()) { 1.0 } else { STRANGERS_WEIGHT };
            if self.belief.set(piece).count() > 1 { network.likelihood(&self.inputs(piece), weight) } else { [1.0; 12] }
        })
    }
}
