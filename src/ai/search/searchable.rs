//! The core of what the shared searches need from a game. The optional rest is in `capabilities.rs`.

use super::{MultiStoneTurns, NullMove, QuickRollouts, SearchParameters, Solvable, ThreatSearch, score};

/// A position that two sides move in by turns. Scores are for the side to move.
pub trait Searchable: Clone + Send + Sync {
    /// A whole turn.
    type Move: Copy + Default + PartialEq + Send + Sync;

    // Each capability is `Self` for a game that implements it, or else `Without`.
    type NullMove: NullMove<Self>;
    type ThreatSearch: ThreatSearch<Self>;
    type Solver: Solvable<Self>;
    type MultiStoneTurns: MultiStoneTurns<Self>;
    type QuickRollouts: QuickRollouts<Self>;

    const PARAMETERS: SearchParameters;

    /// Tells moves apart, in 20 bits.
    fn code(mv: Self::Move) -> u32;

    /// The move with this code, if it is legal here and can be had without listing all moves.
    fn decode(&self, _code: u32) -> Option<Scored<Self::Move>> {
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
    fn static_verdict(&self) -> Option<i32>;

    /// The score, if the game is over or it needs no search.
    fn known_score(&self) -> Option<i32> {
        self.end().map(End::score).or_else(|| self.static_verdict())
    }

    fn evaluate(&mut self) -> i32;

    /// Whether the mover must answer a direct threat, so that the evaluation cannot be trusted.
    fn is_threatened(&self) -> bool;

    /// Whether a move may begin a combination, so that it is searched however poor it looks.
    fn is_forcing(&self, _mv: Self::Move) -> bool {
        false
    }

    /// A quick look that saves trying every move.
    fn may_win_at_once(&self) -> bool {
        true
    }

    /// Adds the moves worth searching: at least one, and a win at once if there is any.
    fn moves(&mut self, list: &mut Vec<Scored<Self::Move>>) -> Coverage;

    /// The same for the root, which can afford more.
    fn root_moves(&mut self, list: &mut Vec<Scored<Self::Move>>) -> Coverage {
        self.moves(list)
    }

    /// Replaces quick move scores by the policy's, which are better and costlier.
    fn apply_policy(&mut self, _moves: &mut [Scored<Self::Move>]) {}

    /// Adds the captures that do not lose material, which quiescence follows and rollouts prefer.
    fn captures(&mut self, _list: &mut Vec<Scored<Self::Move>>) {}

    /// Adds the moves that tempt a beginner, who sees what a move gains and not what the opponent threatens.
    fn impulses(&mut self, list: &mut Vec<Scored<Self::Move>>) {
        self.moves(list);
    }

    /// Adds a turn for every legal move.
    fn all_moves(&mut self, list: &mut Vec<Scored<Self::Move>>) {
        self.moves(list);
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
    /// The move score, which orders the search and gives PUCT its priors.
    pub score: i32,
    /// The material that it should win or lose, by SEE; a move that wins any is never pruned.
    pub gain: i32,
}

impl<M> Scored<M> {
    pub fn quiet(mv: M, score: i32) -> Self {
        Self { mv, score, gain: 0 }
    }
}
