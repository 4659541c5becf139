//! Single-observer information-set MCTS: one tree, and a fresh guess at the hidden ranks each iteration.

use rand::RngExt;

use super::judgement::Judge;
use crate::ai::plan::TreeParams;
use crate::ai::search::softmax;
use crate::ai::{Generator, Plan};
use crate::rules::junqi::{Action, Battle, World};

const ROLLOUT_DEPTH: u32 = 3;
const PRIOR_TEMPERATURE: f32 = 5.0;
/// About 64 MiB. A full tree goes on sampling its leaves.
const MAX_EDGES: usize = 1_500_000;
/// Below the root, only a node's likeliest moves get statistics.
const INNER_WIDTH: usize = 12;

#[derive(Clone)]
pub struct Edge {
    pub action: Action,
    pub visits: u32,
    /// For the observer's team.
    pub total: f32,
    /// The visits to its node in which it was legal.
    availability: u32,
    prior: f32,
    /// The node after each public outcome: no battle, win, loss, both. 0 is none yet.
    outcomes: [u32; 4],
}

pub struct Tree<'a> {
    judge: &'a Judge,
    params: TreeParams,
    rollout_depth: u32,
    /// The root is first. A node is its edges.
    nodes: Vec<Vec<Edge>>,
    edge_count: usize,
    scored: Vec<(Action, f32)>,
}

impl<'a> Tree<'a> {
    /// `moves` are the root's, which are legal in every world, with their promise and best first.
    pub fn new(judge: &'a Judge, plan: &Plan, moves: &[(Action, f32)]) -> Self {
        let priors = softmax(moves.iter().map(|(_, promise)| *promise), PRIOR_TEMPERATURE);
        let root = moves.iter().zip(priors).map(|((action, _), prior)| Edge::new(*action, prior)).collect();
        Self {
            judge,
            params: plan.tree,
            rollout_depth: plan.tree.rollout_depth.unwrap_or(ROLLOUT_DEPTH),
            nodes: vec![root],
            edge_count: 0,
            scored: Vec::new(),
        }
    }

    pub fn root(&self) -> &[Edge] {
        &self.nodes[0]
    }

    pub fn iterate(&mut self, mut world: World, rng: &mut Generator) {
        let observer = world.field.turn;
        let mut path = Vec::new();
        let mut node = 0;
        while !is_over(&world) {
            let sign = if world.field.are_allies(world.field.turn, observer) { 1.0 } else { -1.0 };
            let Some(edge) = self.select(node, &world, sign) else { break };
            path.push((node, edge));
            let battle = world.play(self.nodes[node][edge].action).fight.map(|fight| fight.battle);
            let is_first_visit = self.nodes[node][edge].visits == 0;
            let next_id = self.nodes.len() as u32;
            let next = &mut self.nodes[node][edge].outcomes[battle.map_or(0, |battle: Battle| battle as usize + 1)];
            if *next == 0 {
                if is_first_visit || self.edge_count >= MAX_EDGES {
                    break;
                }
                *next = next_id;
            }
            node = *next as usize;
            if node == self.nodes.len() {
                self.nodes.push(Vec::new());
            }
        }
        let value = self.roll_out(world, rng);
        for (node, edge) in path {
            self.nodes[node][edge].visits += 1;
            self.nodes[node][edge].total += value;
        }
    }

    /// Chooses among the moves that are legal in this world.
    fn select(&mut self, node: usize, world: &World, sign: f32) -> Option<usize> {
        let available: Vec<usize> =
            if node == 0 { (0..self.nodes[0].len()).collect() } else { self.edges_in(node, world) };
        let edges = &mut self.nodes[node];
        let (visits, total) =
            edges.iter().fold((0, 0.0), |(visits, total), edge| (visits + edge.visits, total + edge.total));
        let usual = total / visits.max(1) as f32;
        let mut best: Option<(usize, f32)> = None;
        for index in available.into_iter().take(self.params.width(visits)) {
            let edge = &mut edges[index];
            edge.availability += 1;
            // Values differ little from move to move here, so they are stretched to weigh against the priors.
            let mean =
                if edge.visits == 0 { 0.0 } else { VALUE_STRETCH * sign * (edge.total / edge.visits as f32 - usual) };
            let urgency = self.params.urgency(mean, edge.prior, edge.visits, edge.availability);
            best = best.filter(|(_, highest)| *highest >= urgency).or(Some((index, urgency)));
        }
        best.map(|(index, _)| index)
    }

    /// The edges for this world's likeliest moves, best first, adding those that are new.
    fn edges_in(&mut self, node: usize, world: &World) -> Vec<usize> {
        self.scored.clear();
        self.scored
            .extend(world.moves().map(|(from, to)| (Action::Move { from, to }, self.judge.promise(world, from, to))));
        self.scored.sort_by(|one, other| other.1.total_cmp(&one.1));
        self.scored.truncate(INNER_WIDTH);
        let edges = &mut self.nodes[node];
        let known = edges.len();
        let priors = softmax(self.scored.iter().map(|(_, promise)| *promise), PRIOR_TEMPERATURE);
        let find_or_add = |((action, _), prior): (&(Action, f32), f32)| {
            let index = edges.iter().position(|edge| edge.action == *action).unwrap_or(edges.len());
            if index == edges.len() {
                edges.push(Edge::new(*action, prior));
            }
            edges[index].prior = prior;
            index
        };
        let indices = self.scored.iter().zip(priors).map(find_or_add).collect();
        self.edge_count += edges.len() - known;
        indices
    }

    fn roll_out(&self, mut world: World, rng: &mut Generator) -> f32 {
        let greed = f32::from(!self.params.has_random_rollouts);
        for _ in 0..self.rollout_depth {
            let noisy = world.moves().map(|(from, to)| {
                (
                    Action::Move { from, to },
                    greed * self.judge.promise(&world, from, to) + rng.random::<f32>() * PRIOR_TEMPERATURE,
                )
            });
            match noisy.max_by(|one, other| one.1.total_cmp(&other.1)) {
                Some((action, _)) if !is_over(&world) => world.play(action),
                _ => break,
            };
        }
        self.judge.value(&world)
    }

    /// The most visited actions after root edge `index`.
    pub fn line(&self, index: usize) -> Vec<Action> {
        let next = |edge: &&Edge| {
            let replies = edge.outcomes.iter().filter(|node| **node != 0).flat_map(|node| &self.nodes[*node as usize]);
            replies.filter(|reply| reply.visits > 1).max_by_key(|reply| reply.visits)
        };
        std::iter::successors(Some(&self.nodes[0][index]), next).map(|edge| edge.action).collect()
    }
}

const VALUE_STRETCH: f32 = 4.0;

fn is_over(world: &World) -> bool {
    world.field.is_drawn() || world.field.winner().is_some()
}

impl Edge {
    fn new(action: Action, prior: f32) -> Self {
        Self { action, visits: 0, total: 0.0, availability: 0, prior, outcomes: [0; 4] }
    }
}
