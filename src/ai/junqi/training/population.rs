//! The opponents of self-play: old networks and novices, who may be careless, bold, timid or given to bluffing. They teach
//! the belief head to read more than the network itself.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::novice::Novice;
use crate::ai::Generator;
use crate::ai::junqi::belief::style::is_weak;
use crate::ai::junqi::network::Network;
use crate::ai::junqi::reach::Pieces;
use crate::ai::junqi::set_up::draw_layout;
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::{Action, Kind, Layout, PieceId, Side};

const LAYOUTS: usize = 10_000;
const NOVICE_SHARE: f64 = 0.5;
/// What a bluffing piece may pretend to be.
const MASKS: [Kind; 4] = [Kind::MajorGeneral, Kind::General, Kind::Marshal, Kind::Bomb];

pub struct Population {
    pub layouts: Vec<Layout>,
    ancestors: Vec<Network>,
}

enum Mind<'a> {
    Network(&'a Network),
    Novice(Novice),
}

/// How one seat plays.
pub struct Manner<'a> {
    mind: Mind<'a>,
    temperature: f32,
    /// Added to the logit of every attack.
    boldness: f32,
    /// Added to the logit of the piece that moved last, since people tend to follow one idea through.
    persistence: f32,
    /// They go about as `mask` would, and attack as what they are.
    bluffers: Pieces,
    mask: Kind,
}

impl Population {
    pub fn new(founder: Network, rng: &mut Generator) -> Self {
        Self { layouts: (0..LAYOUTS).map(|_| draw_layout(rng)).collect(), ancestors: vec![founder] }
    }

    pub fn admit(&mut self, network: Network) {
        self.ancestors.push(network);
    }

    pub fn draw_manner<'a>(
        &'a self,
        newest: &'a Network,
        state: &Determinization,
        side: Side,
        rng: &mut Generator,
    ) -> Manner<'a> {
        let (bluffing, mut bluffers) = (rng.random_range(-0.6..0.6), Pieces::NONE);
        for piece in PieceId::army(side) {
            let kind = state.world.kind(piece);
            if is_weak(kind) && kind != Kind::Engineer && rng.random::<f32>() < bluffing {
                bluffers.insert(piece);
            }
        }
        let (mind, coolest) = if rng.random_bool(NOVICE_SHARE) {
            (Mind::Novice(Novice::draw(rng)), 0.25)
        } else {
            (Mind::Network(self.ancestors.choose(rng).filter(|_| rng.random_bool(0.5)).unwrap_or(newest)), 0.5)
        };
        Manner {
            mind,
            temperature: coolest * 6.0_f32.powf(rng.random()),
            boldness: rng.random_range(-2.0..4.0),
            persistence: rng.random_range(-1.0..2.0_f32).max(0.0),
            bluffers,
            mask: MASKS[rng.random_range(0..MASKS.len())],
        }
    }
}

impl Mind<'_> {
    fn moves(&self, state: &Determinization) -> (Vec<Action>, Vec<f32>) {
        match self {
            Self::Network(network) => network.moves(state).unzip(),
            Self::Novice(novice) => novice.moves(state),
        }
    }
}

impl Manner<'_> {
    /// Every move but the pass, with its logit.
    pub fn moves(&self, state: &Determinization) -> (Vec<Action>, Vec<f32>) {
        let field = &state.world.field;
        let pieces =
            |action: Action| action.stations().map_or([None; 2], |(from, to)| [from, to].map(|at| field.occupant(at)));
        let (actions, mut logits) = self.mind.moves(state);
        if !self.bluffers.is_empty() {
            let mut masked = state.clone();
            self.bluffers.for_each(|piece| masked.world.kinds[piece.index()] = self.mask);
            for (logit, action, pretended) in itertools::izip!(&mut logits, &actions, self.mind.moves(&masked).1) {
                *logit = if pieces(*action)[1].is_some() { *logit } else { pretended };
            }
        }
        for (action, logit) in actions.iter().zip(&mut logits) {
            let [mover, target] = pieces(*action);
            let moves_again = mover.is_some_and(|piece| state.histories.rest(piece) == 0);
            *logit = *logit / self.temperature
                + self.boldness * f32::from(target.is_some())
                + self.persistence * f32::from(moves_again);
        }
        (actions, logits)
    }
}
