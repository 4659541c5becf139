//! Proof-number search: proves wins that need quiet moves, by growing whichever proof looks cheapest to finish.
//!
//! A proof number estimates the work left. The network's value gives it for a new position, and the policy shares it
//! among moves not yet tried. The attacker takes the least of its moves' numbers, and the defender their sum. As in
//! PN*, the search stays in a subtree until its number passes a threshold, and tries the hardest defence first.

use std::ops::{ControlFlow, Range};

use super::score::{self, PROVEN};
use super::{Coverage, MultiStoneTurns, Scored, Searchable, Solvable, ThreatSearch, softmax};

/// Up to 75 MB with their nodes. A full tree gives up.
const MOST_EDGES: usize = 2_000_000;
const SLOTS: usize = 1 << 16;
const MOST_FORCED_MOVES: u32 = 4;
const NO_PROOF: f32 = f32::INFINITY;
/// Proof numbers are in about the nodes that they stand for: that of an even position, of one more defence, and of
/// all the unlikely defences.
const EVEN_POSITION: f32 = 1_000.0;
const ONE_DEFENCE: f32 = 5.0;
const OTHER_DEFENCES: f32 = 40.0;
/// The powers of e by which a proof number falls with each unit of lead, and with each of a move's log-odds.
const LEAD_SLOPE: f32 = 0.8;
const POLICY_SLOPE: f32 = 0.25;
/// An attack is followed until its number is this many times its rival's, so that the search does not seesaw.
const PATIENCE: f32 = 1.3;
/// Node 0 stands for a position that was not visited yet.
const ROOT: u32 = 1;

#[derive(Clone, Default)]
struct Node {
    key: u64,
    /// 0 once it is proven.
    proof_number: f32,
    /// Empty until it is expanded.
    edges: Range<u32>,
    /// Whether the unlikely defences are yet to be added.
    has_more: bool,
    /// To the end, once it is proven.
    plies: i32,
}

#[derive(Clone, Copy)]
struct Edge<M> {
    mv: M,
    node: u32,
    /// The proof number until the move is tried.
    estimate: f32,
}

/// The search's positions, of which transpositions share one. It lasts from one look to the next.
pub struct Tree<M> {
    nodes: Vec<Node>,
    edges: Vec<Edge<M>>,
    /// By key: a node.
    table: Vec<u32>,
}

/// The part of a tree that proves one position.
#[derive(Clone, Copy)]
pub struct Proof<'a, M> {
    tree: &'a Tree<M>,
    node: u32,
}

impl<M: Copy> Proof<'_, M> {
    /// The moves that were proven to win for the attacker. None where a threat search or the rules gave the answer.
    pub fn steps(self) -> impl Iterator<Item = (M, Self)> {
        let edges = self.tree.edges_of(self.node).iter().filter(move |edge| self.tree.proof_number(edge) == 0.0);
        edges.map(move |edge| (edge.mv, Self { node: edge.node, ..self }))
    }
}

impl<M> Default for Tree<M> {
    fn default() -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), table: Vec::new() }
    }
}

impl<M: Copy> Tree<M> {
    /// Goes on until `nodes` reach `limit`. Breaks with the first move of a win and the plies to it, or with none.
    pub fn grow<S: Searchable<Move = M>>(
        &mut self,
        state: &mut S,
        limit: u64,
        nodes: &mut u64,
    ) -> ControlFlow<Option<(M, i32)>> {
        if self.nodes.is_empty() {
            self.nodes = vec![Node::default(), Node { proof_number: guess::<S>(state.evaluate()), ..Node::default() }];
            self.table = vec![0; SLOTS];
        }
        Search { tree: self, state, limit, nodes, moves: Vec::new() }.grow(ROOT, true, f32::MAX);
        let root = &self.nodes[ROOT as usize];
        if root.proof_number > 0.0 && root.proof_number < NO_PROOF && self.edges.len() < MOST_EDGES {
            return ControlFlow::Continue(());
        }
        let quickest =
            Proof { tree: self, node: ROOT }.steps().min_by_key(|(_, rest)| self.nodes[rest.node as usize].plies);
        ControlFlow::Break(quickest.map(|(mv, _)| (mv, root.plies)))
    }

    fn edges_of(&self, node: u32) -> &[Edge<M>] {
        let Range { start, end } = self.nodes[node as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    fn proof_number(&self, edge: &Edge<M>) -> f32 {
        if edge.node == 0 { edge.estimate } else { self.nodes[edge.node as usize].proof_number }
    }

    /// Each edge's place in the tree, with its proof number.
    fn numbers(&self, node: u32) -> impl Iterator<Item = (usize, f32)> {
        let start = self.nodes[node as usize].edges.start as usize;
        (start..).zip(self.edges_of(node).iter().map(|edge| self.proof_number(edge)))
    }

    fn cheapest_attack(&self, node: u32, threshold: f32) -> Choice {
        let (mut edge, mut least, mut rival) = (0, NO_PROOF, NO_PROOF);
        for (index, number) in self.numbers(node) {
            rival = rival.min(number.max(least));
            if number < least {
                (edge, least) = (index, number);
            }
        }
        Choice { proof_number: least, edge, threshold: threshold.min(rival * PATIENCE) }
    }

    fn hardest_defence(&self, node: u32, threshold: f32) -> Choice {
        let (mut edge, mut most, mut sum) = (0, 0.0, 0.0);
        for (index, number) in self.numbers(node) {
            sum += number;
            if number > most {
                (edge, most) = (index, number);
            }
        }
        if sum > 0.0 && self.nodes[node as usize].has_more {
            sum += OTHER_DEFENCES;
        }
        Choice { proof_number: sum, edge, threshold: most + (threshold - sum) }
    }
}

/// A node's proof number, the edge to follow, and how far that edge's number may rise before the choice changes.
struct Choice {
    proof_number: f32,
    edge: usize,
    threshold: f32,
}

/// The proof number of a new position, from the attacker's evaluation.
fn guess<S: Searchable>(evaluation: i32) -> f32 {
    let lead = (evaluation as f32 / S::PARAMETERS.scale as f32).clamp(-4.0, 8.0);
    1.0 + EVEN_POSITION * (-lead * LEAD_SLOPE).exp()
}

struct Search<'a, S: Searchable> {
    tree: &'a mut Tree<S::Move>,
    state: &'a mut S,
    limit: u64,
    nodes: &'a mut u64,
    moves: Vec<Scored<S::Move>>,
}

impl<S: Searchable> Search<'_, S> {
    fn grow(&mut self, node: u32, is_attack: bool, threshold: f32) {
        if self.tree.edges_of(node).is_empty() && !self.expand(node, is_attack) {
            self.tree.nodes[node as usize].proof_number = NO_PROOF;
            return;
        }
        // One edge is followed whatever the threshold, so that every call makes progress.
        for round in 0.. {
            let choose = if is_attack { Tree::cheapest_attack } else { Tree::hardest_defence };
            let Choice { proof_number, edge: chosen, threshold: threshold_there } = choose(self.tree, node, threshold);
            if proof_number == 0.0 && self.tree.nodes[node as usize].has_more {
                self.add_other_defences(node);
                continue;
            }
            self.tree.nodes[node as usize].proof_number = proof_number;
            let is_spent = *self.nodes >= self.limit || self.tree.edges.len() >= MOST_EDGES;
            if proof_number == 0.0 {
                return self.count_plies(node, is_attack);
            } else if proof_number == NO_PROOF || (round > 0 && (proof_number > threshold || is_spent)) {
                return;
            }
            let Edge { mv, node: child, .. } = self.tree.edges[chosen];
            self.state.play(mv);
            match child {
                0 => self.tree.edges[chosen].node = self.visit(!is_attack),
                _ => self.grow(child, !is_attack, threshold_there),
            }
            self.state.undo(mv);
        }
    }

    /// Finds the current position's node, or makes it.
    fn visit(&mut self, is_attack: bool) -> u32 {
        let key = self.state.key();
        *self.nodes += 1;
        let known = self.tree.table[key as usize % SLOTS];
        if known != 0 && self.tree.nodes[known as usize].key == key {
            return known;
        }
        let sign = if is_attack { 1 } else { -1 };
        let score = self.state.known_score().map(|score| sign * score).or_else(|| {
            let mut nodes = 0;
            let win = is_attack.then(|| S::ThreatSearch::forced_win(self.state, S::Solver::LOOK, &mut nodes));
            *self.nodes += nodes;
            Some(score::win_in(win??.1))
        });
        let (proof_number, plies) = match score {
            Some(PROVEN..) => (0.0, score.map_or(0, score::plies_to_end)),
            Some(_) => (NO_PROOF, 0),
            None if !is_attack && !S::Solver::can_list_defences(self.state) => (NO_PROOF, 0),
            None => (self.forced_guess(sign, MOST_FORCED_MOVES), 0),
        };
        self.tree.nodes.push(Node { key, proof_number, plies, ..Node::default() });
        self.tree.table[key as usize % SLOTS] = self.tree.nodes.len() as u32 - 1;
        self.tree.nodes.len() as u32 - 1
    }

    /// The evaluation cannot be trusted under a threat, so this first plays up to `moves` answers.
    /// `sign` is 1 if the attacker is to move.
    fn forced_guess(&mut self, sign: i32, moves: u32) -> f32 {
        if moves == 0 || !self.state.is_threatened() {
            return guess::<S>(sign * self.state.evaluate());
        }
        self.moves.clear();
        self.state.moves(&mut self.moves);
        let (count, answer) =
            (self.moves.len(), self.moves.iter().max_by_key(|entry| entry.score).map(|entry| entry.mv));
        let Some(answer) = answer else { return 1.0 };
        self.state.play(answer);
        let after = match self.state.known_score() {
            Some(score) => guess::<S>(-sign * score),
            None => self.forced_guess(-sign, moves - 1),
        };
        self.state.undo(answer);
        if sign < 0 { after * count as f32 } else { after }
    }

    /// Returns whether there is any move.
    fn expand(&mut self, node: u32, is_attack: bool) -> bool {
        self.moves.clear();
        *self.nodes += 1;
        let coverage =
            if node == ROOT { self.state.root_moves(&mut self.moves) } else { self.state.moves(&mut self.moves) };
        self.state.apply_policy(&mut self.moves);
        let has_more = !is_attack && coverage != Coverage::Complete;
        if has_more {
            S::Solver::add_null_moves(self.state, &mut self.moves);
        }
        let (start, whole) = (self.tree.edges.len() as u32, self.tree.nodes[node as usize].proof_number);
        let best = self.moves.iter().map(|entry| entry.score).max().unwrap_or(0);
        let priors = softmax(self.moves.iter().map(|entry| entry.score as f32), S::PARAMETERS.policy_temperature);
        self.tree.edges.extend(self.moves.iter().zip(priors).map(|(entry, prior)| {
            let doubt = (best - entry.score) as f32 / S::PARAMETERS.policy_temperature;
            let estimate =
                if is_attack { whole * (doubt.min(20.0) * POLICY_SLOPE).exp() } else { ONE_DEFENCE + whole * prior };
            Edge { mv: entry.mv, node: 0, estimate }
        }));
        let node = &mut self.tree.nodes[node as usize];
        (node.edges, node.has_more) = (start..self.tree.edges.len() as u32, has_more);
        !self.moves.is_empty()
    }

    fn add_other_defences(&mut self, node: u32) {
        let others = S::Solver::other_defences(self.state, Proof { tree: self.tree, node }, self.nodes);
        let (start, Range { start: from, end: to }) =
            (self.tree.edges.len(), self.tree.nodes[node as usize].edges.clone());
        self.tree.edges.extend_from_within(from as usize..to as usize);
        let estimate = OTHER_DEFENCES / others.len() as f32;
        self.tree.edges.extend(others.into_iter().map(|mv| Edge { mv, node: 0, estimate }));
        let node = &mut self.tree.nodes[node as usize];
        (node.edges, node.has_more) = (start as u32..self.tree.edges.len() as u32, false);
    }

    fn count_plies(&mut self, node: u32, is_attack: bool) {
        let steps = Proof { tree: self.tree, node }.steps();
        let plies = steps.map(|(mv, rest)| S::MultiStoneTurns::stones(mv) + self.tree.nodes[rest.node as usize].plies);
        self.tree.nodes[node as usize].plies = if is_attack { plies.min() } else { plies.max() }.unwrap_or(0);
    }
}
