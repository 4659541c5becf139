//! ISMCTS below the root: one tree for all determinizations, and short rollouts by the policy.

use rand::seq::IteratorRandom;

use crate::ai::Generator;
use crate::ai::junqi::network::FITTED;
use crate::ai::junqi::state::Determinization;
use crate::ai::plan::TreeParams;
use crate::ai::search::softmax;
use crate::rules::junqi::{Action, Kind, Side};

/// Plies in a round of the table.
const ROUND: u32 = 4;
/// A rollout is scored after each of its rounds, and these are their shares. A later score sees more, but is noisier.
const ROUND_SHARES: [f32; 3] = [0.25, 0.35, 0.4];
/// A move earns a node after this many visits. With fewer, a node's trials play worse than the priors.
const RIPE: u32 = 32;
/// About 64 MiB. A full tree goes on sampling its leaves.
const MAX_EDGES: usize = 1_200_000;
/// Only a node's likeliest moves get statistics.
const WIDTH: usize = 6;
/// Scores differ little from move to move, so they are stretched to weigh against the priors.
const STRETCH: f32 = 4.0;

/// A move, and what has come of it.
pub struct Edge {
    pub action: Action,
    /// The mover knows its own rank, so each rank that the piece may have learns for itself.
    kind: Option<Kind>,
    visits: u32,
    /// For the observer's team.
    total: f32,
    /// The visits to its node in which it was on offer.
    availability: u32,
    /// The node after each public outcome: no battle, win, loss, both. 0 is none yet.
    outcomes: [u32; 4],
}

pub struct Tree {
    observer: Side,
    params: TreeParams,
    /// The root is first. A node is its edges.
    nodes: Vec<Vec<Edge>>,
    edge_count: usize,
    path: Vec<(usize, usize)>,
    offers: Vec<(Action, f32)>,
}

impl Tree {
    pub fn new(observer: Side, params: TreeParams, first_moves: impl Iterator<Item = Action>) -> Self {
        let root = first_moves.map(|action| Edge::new(action, None)).collect();
        Self { observer, params, nodes: vec![root], edge_count: 0, path: Vec::new(), offers: Vec::new() }
    }

    /// Plays the root's move `first` in a guess whose score was `before`, and returns the score that it leads to.
    pub fn iterate(&mut self, mut state: Determinization, before: f32, first: usize, rng: &mut Generator) -> f32 {
        self.path.clear();
        let mut next = Some((0, first));
        while let Some((node, edge)) = next {
            self.path.push((node, edge));
            let child = self.follow(node, edge, &mut state).filter(|_| !state.is_over());
            next = child.and_then(|child| Some((child, self.select(child, &state)?)));
        }
        let score = self.roll_out(state, rng);
        for &(node, edge) in &self.path {
            self.nodes[node][edge].visits += 1;
            self.nodes[node][edge].total += score - before;
        }
        score
    }

    /// Plays an edge, and returns the node that it leads to, if it has earned one.
    fn follow(&mut self, node: usize, edge: usize, state: &mut Determinization) -> Option<usize> {
        let (count, edge) = (self.nodes.len(), &mut self.nodes[node][edge]);
        let outcome = state.play(edge.action).fight.map_or(0, |fight| fight.battle as usize + 1);
        if edge.outcomes[outcome] != 0 {
            return Some(edge.outcomes[outcome] as usize);
        } else if edge.visits < RIPE || self.edge_count >= MAX_EDGES {
            return None;
        }
        edge.outcomes[outcome] = count as u32;
        self.nodes.push(Vec::new());
        Some(count)
    }

    /// Chooses among the likeliest moves in this guess.
    fn select(&mut self, node: usize, state: &Determinization) -> Option<usize> {
        let (world, edges) = (&state.world, &mut self.nodes[node]);
        let (visits, total) =
            edges.iter().fold((0, 0.0), |(visits, total), edge| (visits + edge.visits, total + edge.total));
        let (usual, width) = (total / visits.max(1) as f32, WIDTH.min(self.params.width(visits)));
        self.offers.clear();
        self.offers.extend(FITTED.moves(state));
        if self.offers.len() > width {
            self.offers.select_nth_unstable_by(width, |one, other| other.1.total_cmp(&one.1));
            self.offers.truncate(width);
        }
        let sign = if world.field.are_allies(world.field.turn, self.observer) { 1.0 } else { -1.0 };
        let chances = softmax(self.offers.iter().map(|(_, logit)| *logit), 1.0);
        let urgencies = self.offers.iter().zip(chances).map(|((action, _), prior)| {
            let kind = action.stations().and_then(|(from, _)| Some(world.kind(world.field.occupant(from)?)));
            let index =
                edges.iter().position(|edge| (edge.action, edge.kind) == (*action, kind)).unwrap_or_else(|| {
                    self.edge_count += 1;
                    edges.push(Edge::new(*action, kind));
                    edges.len() - 1
                });
            let edge = &mut edges[index];
            edge.availability += 1;
            let mean = STRETCH * sign * (edge.total - usual * edge.visits as f32) / (edge.visits + 1) as f32;
            (index, self.params.urgency(mean, prior, edge.visits, self.params.curiosity(edge.availability)))
        });
        urgencies.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }

    fn roll_out(&self, mut state: Determinization, rng: &mut Generator) -> f32 {
        let mut score_after = |plies: u32| {
            self.play_on(&mut state, plies, rng);
            FITTED.evaluate(&state, self.observer)
        };
        if let Some(depth) = self.params.rollout_depth {
            return score_after(depth);
        }
        // Lines that end on the same seat's turn compare better.
        let rest_of_round = ROUND - 1 - (self.path.len() as u32 - 1) % ROUND;
        let rounds = std::iter::once(rest_of_round).chain(std::iter::repeat(ROUND));
        rounds.zip(ROUND_SHARES).map(|(plies, share)| share * score_after(plies)).sum()
    }

    fn play_on(&self, state: &mut Determinization, plies: u32, rng: &mut Generator) {
        for _ in 0..plies {
            if state.is_over() {
                break;
            }
            let choice = if self.params.has_random_rollouts {
                state.world.moves().choose(rng).map(|(from, to)| Action::Move { from, to })
            } else {
                FITTED.moves(state).max_by(|one, other| one.1.total_cmp(&other.1)).map(|(action, _)| action)
            };
            state.play(choice.unwrap_or(Action::Pass));
        }
    }

    /// The most visited actions from the root's move `first` on.
    pub fn line(&self, first: usize) -> Vec<Action> {
        let next = |edge: &&Edge| {
            let replies = edge.outcomes.iter().filter(|node| **node != 0).flat_map(|node| &self.nodes[*node as usize]);
            replies.filter(|reply| reply.visits > 1).max_by_key(|reply| reply.visits)
        };
        std::iter::successors(Some(&self.nodes[0][first]), next).map(|edge| edge.action).collect()
    }
}

impl Edge {
    fn new(action: Action, kind: Option<Kind>) -> Self {
        Self { action, kind, visits: 0, total: 0.0, availability: 0, outcomes: [0; 4] }
    }
}
