//! What the shared searches need from a game.

use std::ops::ControlFlow;

use super::{Style, score};
use crate::ai::Generator;

/// A position that two sides move in by turns. Scores are for the side to move.
pub trait Searchable: Clone + Send + Sync {
    /// A whole turn.
    type Move: Copy + Default + PartialEq + Send + Sync;

    const STYLE: Style;

    /// Tells moves apart, in 20 bits.
    fn code(mv: Self::Move) -> u32;

    /// The move with this code, if it is legal here and can be had without listing all moves.
    fn recall(&self, _code: u32) -> Option<Scored<Self::Move>> {
        None
    }

    /// The canonical moves that make up a turn.
    fn write(mv: Self::Move) -> Vec<String>;

    fn key(&self) -> u64;

    /// Rises by one for each canonical move played.
    fn ply(&self) -> i32;

    fn play(&mut self, mv: Self::Move);

    fn undo(&mut self, mv: Self::Move);

    /// How the rules end the game here, if they do.
    fn end(&self) -> Option<End>;

    /// A score that needs no search: a short proof, or the ruling on a repetition. Not asked at the root.
    fn foresee(&self) -> Option<i32>;

    /// The score, if the game is over or it can be foreseen.
    fn known_score(&self) -> Option<i32> {
        self.end().map(End::score).or_else(|| self.foresee())
    }

    fn evaluate(&mut self) -> i32;

    /// Whether the mover must answer a direct threat, so that the evaluation cannot be trusted.
    fn is_threatened(&self) -> bool;

    /// Whether the mover faces a slower threat that leaves few answers.
    fn is_pressed(&self) -> bool {
        false
    }

    /// Adds the moves worth searching: at least one, and a win at once if there is any.
    fn moves(&mut self, list: &mut Vec<Scored<Self::Move>>) -> Coverage;

    /// Replaces quick move scores by better and costlier ones.
    fn refine(&mut self, _moves: &mut [Scored<Self::Move>]) {}

    /// The first move of a win by unbroken threats, and the plies to it. Looks harder with more `depth` left, and
    /// counts the positions tried in `nodes`.
    fn forced_win(&mut self, _depth: i32, _nodes: &mut u64) -> Option<(Self::Move, i32)> {
        None
    }

    /// Looks for such a win until `nodes` reach `limit`, going on from the last look. Breaks once it has an answer.
    fn dig(&mut self, _limit: u64, _nodes: &mut u64) -> ControlFlow<Option<(Self::Move, i32)>> {
        ControlFlow::Break(None)
    }

    /// Adds the moves that quiescence follows and rollouts prefer.
    fn forcing_moves(&mut self, list: &mut Vec<Scored<Self::Move>>);

    /// Adds a turn for every legal move.
    fn all_moves(&mut self, list: &mut Vec<Scored<Self::Move>>) {
        self.moves(list);
    }

    /// Whether two turns begin with the same canonical move.
    fn start_alike(one: Self::Move, other: Self::Move) -> bool {
        one == other
    }

    /// Draws the rest of a turn at random, where a turn is more than one move.
    fn finish_at_random(&self, mv: Self::Move, _rng: &mut Generator) -> Self::Move {
        mv
    }

    /// The score after up to `turns` random turns, where the game has a quicker way to play them than by listing moves.
    fn play_out(&self, _turns: u32, _rng: &mut Generator) -> Option<i32> {
        None
    }

    /// Hands over the turn, if that is a safe test of this position's strength.
    fn try_pass(&mut self) -> bool {
        false
    }

    fn undo_pass(&mut self) {}

    /// Every legal move with the worth that the `heuristic` player gives it.
    fn appraise(&mut self) -> Vec<Scored<Self::Move>> {
        let (mut moves, mut replies) = (Vec::new(), Vec::new());
        self.all_moves(&mut moves);
        for entry in &mut moves {
            self.play(entry.mv);
            replies.clear();
            self.forcing_moves(&mut replies);
            let exposure = replies.iter().map(|reply| reply.gain).max().unwrap_or(0);
            entry.score =
                -self.foresee().unwrap_or_else(|| self.evaluate() + exposure).clamp(-score::DECISIVE, score::DECISIVE);
            self.undo(entry.mv);
        }
        moves
    }
}

/// For the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    Drawn,
}

impl End {
    pub fn score(self) -> i32 {
        match self {
            Self::Won => score::win_in(0),
            Self::Lost => score::loss_in(0),
            Self::Drawn => 0,
        }
    }
}

/// How far a list of moves can carry a proof that all moves lose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Any move left out loses at once.
    Complete,
    /// [`Searchable::all_moves`] has the rest.
    Likeliest,
    /// There are too many to list, so no loss can be proven.
    Sample,
}

#[derive(Debug, Clone, Copy)]
pub struct Scored<M> {
    pub mv: M,
    /// How promising it looks. Orders the search and gives the priors.
    pub score: i32,
    /// The material that it should win or lose; a move that wins any is never pruned.
    pub gain: i32,
}

impl<M> Scored<M> {
    pub fn quiet(mv: M, score: i32) -> Self {
        Self { mv, score, gain: 0 }
    }
}
