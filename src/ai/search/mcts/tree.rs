//! The tree of MCTS: selection with progressive widening, expansion, and backing up values and proofs (MCTS-Solver).

use std::cmp::Reverse;
use std::ops::Range;

use crate::ai::plan::TreeParams;
use crate::ai::search::root::RootMove;
use crate::ai::search::score::{self, DECISIVE, PROVEN};
use crate::ai::search::{Coverage, Scored, SearchParameters, softmax};

/// About 40 MB. A full tree goes on sampling its leaves.
const MAX_NODES: usize = 1_000_000;
const ROOT: usize = 0;
/// An untried move is taken to be this much worse than its parent.
const DOUBT: f32 = 0.15;

/// Values and proofs are for the side that played `mv`.
#[derive(Clone)]
pub struct Node<M> {
    pub mv: M,
    pub visits: u32,
    total: f32,
    prior: f32,
    /// An exact score, counted from before `mv`.
    pub proof: Option<i32>,
    children: Range<u32>,
    plies: u8,
    has_every_move: bool,
}

impl<M> Node<M> {
    fn new(mv: M, prior: f32, proof: Option<i32>) -> Self {
        Self { mv, visits: 0, total: 0.0, prior, proof, children: 0..0, plies: 1, has_every_move: false }
    }

    pub fn mean(&self) -> Option<f32> {
        (self.visits > 0).then(|| self.total / self.visits as f32)
    }

    fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof < 0)
    }
}

pub struct Tree<M> {
    nodes: Vec<Node<M>>,
}

impl<M: Copy + Default> Tree<M> {
    pub fn new(moves: &[RootMove<M>], coverage: Coverage, parameters: &SearchParameters) -> Self {
        let priors =
            softmax(moves.iter().map(|root| (root.move_score + root.bias) as f32), parameters.policy_temperature);
        let root = Node {
            children: 1..moves.len() as u32 + 1,
            has_every_move: coverage == Coverage::Complete,
            ..Node::new(M::default(), 1.0, None)
        };
        let children = moves.iter().zip(priors).map(|(root, prior)| Node::new(root.mv, prior, root.settled));
        let mut tree = Self { nodes: std::iter::once(root).chain(children).collect() };
        tree.nodes[ROOT].plies = 0;
        tree.prove(ROOT);
        tree
    }

    fn children(&self, node: &Node<M>) -> &[Node<M>] {
        &self.nodes[node.children.start as usize..node.children.end as usize]
    }

    pub fn iterations(&self) -> u64 {
        self.nodes[ROOT].visits.into()
    }

    pub fn proof(&self) -> Option<i32> {
        self.nodes[ROOT].proof
    }

    /// Whether every move that was listed at the root loses.
    pub fn is_hopeless(&self) -> bool {
        self.children(&self.nodes[ROOT]).iter().all(Node::is_lost)
    }

    /// Walks to a leaf, counting each step as a loss until its value is known. `None` if the root is proven.
    pub fn descend(&mut self, params: &TreeParams, path: &mut Vec<usize>, moves: &mut Vec<M>) -> Option<Node<M>> {
        path.clear();
        let mut index = Some(ROOT).filter(|_| self.proof().is_none())?;
        loop {
            let next = self.select(&self.nodes[index], params);
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.total -= 1.0;
            path.push(index);
            let Some(next) = next else { return Some(node.clone()) };
            moves.push(self.nodes[next].mv);
            index = next;
        }
    }

    fn select(&self, parent: &Node<M>, params: &TreeParams) -> Option<usize> {
        let children = Some(self.children(parent)).filter(|children| parent.proof.is_none() && !children.is_empty())?;
        let (untried, curiosity) = (-parent.mean().unwrap_or(0.0) - DOUBT, params.curiosity(parent.visits));
        let open = children.iter().enumerate().filter(|(_, child)| !child.is_lost()).take(params.width(parent.visits));
        let urgencies = open.map(|(offset, child)| {
            (offset, params.urgency(child.mean().unwrap_or(untried), child.prior, child.visits, curiosity))
        });
        let offset =
            urgencies.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(offset, _)| offset);
        Some(parent.children.start as usize + offset)
    }

    /// `moves` come best first.
    pub fn expand(&mut self, index: usize, moves: &[Scored<M>], coverage: Coverage, parameters: &SearchParameters) {
        let start = self.nodes.len();
        if self.nodes[index].children.is_empty() && start + moves.len() <= MAX_NODES {
            let priors = softmax(moves.iter().map(|entry| entry.score as f32), parameters.policy_temperature);
            self.nodes.extend(moves.iter().zip(priors).map(|(entry, prior)| Node::new(entry.mv, prior, None)));
            self.nodes[index].children = start as u32..self.nodes.len() as u32;
            self.nodes[index].has_every_move = coverage == Coverage::Complete;
        }
    }

    /// `value` and `proof` are for the side that moved into the leaf, in a turn of `plies` moves.
    pub fn back_up(&mut self, path: &[usize], mut value: f32, proof: Option<i32>, plies: i32) {
        if let Some(leaf) = path.last().map(|leaf| &mut self.nodes[*leaf]) {
            leaf.proof = leaf.proof.or(proof);
            leaf.plies = plies as u8;
        }
        for index in path.iter().rev() {
            self.nodes[*index].total += value + 1.0;
            value = -value;
            if proof.is_some() {
                self.prove(*index);
            }
        }
    }

    /// A move is lost if any reply wins, and won if every reply loses.
    fn prove(&mut self, index: usize) {
        let node = &self.nodes[index];
        let replies = self.children(node);
        let is_certain = |reply: &Node<M>| reply.proof.is_some_and(|proof| proof.abs() != DECISIVE);
        let best = replies.iter().filter_map(|reply| reply.proof).max();
        if let Some(best) =
            best.filter(|best| *best >= PROVEN || (node.has_every_move && replies.iter().all(is_certain)))
        {
            self.nodes[index].proof = Some(-score::earlier(best, node.plies.into()));
        }
    }

    fn merit(node: &Node<M>) -> (i32, u32) {
        (node.proof.unwrap_or(0), node.visits)
    }

    /// The root's moves, best first.
    pub fn ranking(&self) -> Vec<&Node<M>> {
        let mut ranking: Vec<_> = self.children(&self.nodes[ROOT]).iter().collect();
        ranking.sort_by_key(|node| Reverse(Self::merit(node)));
        ranking
    }

    pub fn line<'a>(&'a self, first: &'a Node<M>) -> impl Iterator<Item = M> + 'a {
        let best_reply = |node: &&'a Node<M>| {
            self.children(node).iter().filter(|reply| reply.visits > 0).max_by_key(|reply| Self::merit(reply))
        };
        std::iter::successors(Some(first), best_reply).map(|node| node.mv)
    }
}
