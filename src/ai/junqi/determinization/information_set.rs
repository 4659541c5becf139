//! A seat's information set: all that it has worked out, and the determinizations that follow from that.

use indexmap::IndexMap;

use super::reading::Reading;
use super::sampler::Sampler;
use super::solver::{Guess, approximate};
use crate::ai::Generator;
use crate::ai::analysis::{Beliefs, Style};
use crate::ai::junqi::belief::conduct::Conduct;
use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::belief::history::Histories;
use crate::ai::junqi::belief::odds::{Likelihoods, Odds};
use crate::ai::junqi::conventions::Talk;
use crate::ai::junqi::network::FITTED;
use crate::ai::junqi::reach::Pieces;
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::{Kind, Observation, PieceId, Side, World};

const BELIEF_SAMPLES: u32 = 1_000;

pub struct InformationSet<'a> {
    observation: &'a Observation,
    belief: Belief,
    likelihoods: Likelihoods,
    /// By piece: quick odds, made without guessing whole armies.
    estimate: Vec<Odds>,
    /// All that a determinization needs but the ranks.
    state: Determinization,
}

impl<'a> InformationSet<'a> {
    pub fn new(observation: &'a Observation, talk: &Talk) -> Self {
        let (conduct, public) = (Conduct::of(observation), Belief::public(observation));
        let belief = public.clone().with_known(observation);
        let read = |belief: &Belief, partner: Option<Side>| {
            Reading::new(&conduct, belief, &observation.field).likelihoods(&FITTED, |side| partner == Some(side))
        };
        let likelihoods = read(&belief, talk.partner).times(|piece| talk.likelihood(piece));
        let appearances = || read(&public, None).estimate(&public);
        Self::with(observation, conduct.histories.clone(), belief, likelihoods, appearances)
    }

    /// A rough determinization, for a fraction of the cost. It reads nothing into how the others have played.
    pub fn glance(observation: &Observation, rng: &mut Generator) -> Determinization {
        let (mut histories, public) = (Histories::new(&observation.start), Belief::public(observation));
        observation.history.iter().for_each(|step| histories.note(step));
        let (belief, likelihoods) = (public.clone().with_known(observation), Likelihoods::of_layouts(&public));
        let appearances = likelihoods.estimate(&public);
        let information = InformationSet::with(observation, histories, belief, likelihoods, || appearances);
        information.determinize(approximate(&information.belief, rng))
    }

    /// `appearances` are each piece's odds to a spectator, which is how the enemy is taken to see the observer's team.
    fn with(
        observation: &'a Observation,
        histories: Histories,
        belief: Belief,
        likelihoods: Likelihoods,
        appearances: impl FnOnce() -> Vec<Odds>,
    ) -> Self {
        let (field, estimate) = (&observation.field, likelihoods.estimate(&belief));
        let mut odds = estimate.clone();
        let is_open = field.sides().flat_map(PieceId::army).all(|piece| observation.known[piece.index()].is_some());
        if !is_open {
            let appearances = appearances();
            Pieces::team(field, observation.side).for_each(|piece| odds[piece.index()] = appearances[piece.index()]);
        }
        let mut world = World { field: field.clone(), kinds: [Kind::Flag; PieceId::COUNT] };
        // Asked out of turn, as for a draw offer, the observer thinks as if it were to move.
        world.field.turn = observation.side;
        let state = Determinization::new(world, histories, &odds);
        Self { observation, belief, likelihoods, estimate, state }
    }

    /// By seat.
    pub fn styles(&self) -> IndexMap<String, Style> {
        let rounded = |share: f32| (share * 100.0).round() / 100.0;
        let style = |Style { boldness, bluffing }| Style { boldness: rounded(boldness), bluffing: rounded(bluffing) };
        let (field, conduct) = (&self.observation.field, Conduct::of(self.observation));
        let styles = Reading::new(&conduct, &self.belief, field).styles;
        field.sides().map(|side| (side.seat().to_string(), style(styles[side.index()]))).collect()
    }

    pub fn sampler(&self) -> Sampler<'_> {
        Sampler::new(&self.belief, &self.likelihoods, &self.observation.field)
    }

    pub fn determinize(&self, guess: Guess) -> Determinization {
        let (mut state, field) = (self.state.clone(), &self.observation.field);
        state.world.kinds = guess;
        // The enemy knows which of its pieces fell to ours.
        for &(attacker, defender, battle) in &self.belief.battles {
            for piece in [attacker, defender] {
                if field.are_allies(piece.side(), self.observation.side) && field.station(piece).is_some() {
                    state.learn_about(piece, (attacker, defender, battle));
                }
            }
        }
        state
    }

    /// For each hidden piece on the board. Every kind that it could be gets some probability.
    pub fn beliefs(&self, sampler: &mut Sampler, rng: &mut Generator) -> Beliefs {
        /// The quick estimate counts as this many guesses. It smooths out their noise.
        const ESTIMATE_WEIGHT: f64 = 500.0;
        const FLOOR: f64 = 0.5;
        let (field, estimate) = (&self.observation.field, &self.estimate);
        let pieces = field.sides().flat_map(|side| field.pieces(side));
        let mut hidden: Vec<_> = pieces.filter(|(piece, _)| self.observation.known[piece.index()].is_none()).collect();
        hidden.sort_by_key(|(_, station)| station.point());
        let mut counts = vec![[0.0; 12]; PieceId::COUNT];
        for _ in 0..BELIEF_SAMPLES {
            let guess = sampler.draw(rng);
            hidden.iter().for_each(|(piece, _)| counts[piece.index()][guess[piece.index()] as usize] += 1.0);
        }
        let odds = |piece: PieceId| {
            let weights = Kind::ALL.map(|kind| {
                let estimated = ESTIMATE_WEIGHT * f64::from(estimate[piece.index()][kind as usize]);
                counts[piece.index()][kind as usize] + estimated + FLOOR * f64::from(self.belief.set(piece).has(kind))
            });
            let total: f64 = weights.iter().sum();
            let rounded = |kind: Kind| (weights[kind as usize] / total * 1e8).round() / 1e8;
            Kind::ALL.into_iter().map(|kind| (kind.id().to_string(), rounded(kind))).collect()
        };
        hidden.iter().map(|(piece, station)| (station.to_string(), odds(*piece))).collect()
    }
}
