//! The Xiangqi engine, on the referee's own move generator.

mod endings;
mod evaluation;
mod inputs;
mod mate_by_checks;
mod moves;
mod policy;
mod see;
#[cfg(test)]
mod tests;
mod themes;
#[cfg(feature = "train")]
mod training;

use self::evaluation::{NETWORK, feature, force};
use self::inputs::Inputs;
use self::moves::add_moves;
use self::policy::PolicyContext;
use self::see::value;
use super::Analysis;
use super::engine::{Engine, Theme};
use super::levels::{Ladder, level};
use super::nnue::{Accumulator, EvaluationCache, Feature};
use super::profile::{Bench, Profile};
use super::search::score::DECISIVE;
use super::search::{
    self, Context, Coverage, End, NullMove, Scored, SearchParameters, Searchable, TranspositionTable, Tunables, Without,
};
use super::weights::{POLICY_UNIT, Weights};
use crate::rules::xiangqi::{
    Move, NO_CAPTURE_LIMIT, Piece, Position, Restraints, Square, Squares, Xiangqi, repetition,
};

const LADDER: Ladder = [
    level(1).choosing_among(1, 1.6).lapsing(0.65).seeing(0),
    level(1).choosing_among(2, 1.08).seeing(0),
    level(1).choosing_among(4, 1.35).seeing(0),
    level(150).seeing(0),
    level(900),
    level(2_400),
    level(5_200),
    level(11_000),
    level(1_100_000),
];

/// The points that a lead of 1 in the policy's logit is worth to the `heuristic` player.
const POLICY_TRUST: i32 = 100;

/// An opening, a middle game and a later position.
const BENCH: Bench = Bench::new(
    14,
    &[
        (None, ""),
        (None, "c3c4 b7c7 h2e2 c9e7 b0a2 h9g7 a0b0 i9h9 h0g2 g6g5 i0h0 b9d8"),
        (Some("2bak4/4a4/4b1n2/p3p3p/2p6/6P2/P1c1P3P/2N1B4/4A4/2BAK1C2 w - - 0 1"), ""),
    ],
);

impl Engine for Xiangqi {
    type Situation = Self;

    const PROFILE: Profile =
        Profile { calibration: 1.85, ..Profile::open(2.5, 8.0, &LADDER, BENCH, State::PARAMETERS.tunables) };

    const WEIGHTS: &[Weights] = &[evaluation::WEIGHTS, policy::WEIGHTS];

    const BOOK: &str = include_str!("weights/xiangqi-book.txt");

    fn search(game: &Self, context: Context, table: &mut TranspositionTable) -> Analysis {
        search::run(State::new(game), context, table, State::by_instinct)
    }

    const THEMES: &[Theme] = themes::ALL;

    fn themes(line: &[&Self]) -> Vec<Theme> {
        themes::of(line)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        trainer.network_and_policy::<State, { evaluation::WIDTH }>()
    }
}

#[derive(Clone, Copy)]
struct Past {
    mv: Move,
    captured: Option<Piece>,
    status: Status,
}

/// What a move changes besides the board.
#[derive(Clone, Copy, Default)]
struct Status {
    restraints: Restraints,
    /// Plies since a capture.
    quiet: u32,
    /// Plies of history since a capture or a pass, within which a position can repeat.
    reversible: usize,
    /// Whether this position has stood here before.
    is_repeat: bool,
    forces: [u8; 2],
}

#[derive(Clone)]
pub struct State {
    position: Position,
    status: Status,
    history: Vec<Past>,
    /// The key of the position before each move of `history`.
    keys: Vec<u64>,
    /// How many moves of `history` were played before the search.
    root: usize,
    accumulator: Accumulator<{ evaluation::WIDTH }>,
    cache: EvaluationCache,
}

impl State {
    pub fn new(game: &Xiangqi) -> Self {
        let position = game.position().clone();
        let past = |(_, mv): &(u64, Move)| Past { mv: *mv, captured: None, status: Status::default() };
        Self {
            status: Status {
                restraints: position.restraints(),
                quiet: game.quiet(),
                reversible: game.history.len(),
                is_repeat: false,
                forces: evaluation::forces(&position),
            },
            history: game.history.iter().map(past).collect(),
            keys: game.history.iter().map(|(key, _)| *key).collect(),
            root: game.history.len(),
            accumulator: Accumulator::new(&NETWORK, evaluation::features(&position)),
            cache: EvaluationCache::default(),
            position,
        }
    }

    /// Where in the history this position stood before, the latest first.
    fn occurrences(&self) -> impl Iterator<Item = usize> {
        let earlier = (2..self.status.reversible / 2 + 1).map(|turns| self.keys.len() - 2 * turns);
        earlier.filter(|index| self.keys[*index] == self.position.key())
    }

    /// The ruling on the moves since this position stood here `times` times ago.
    fn repetition(&self, times: usize) -> Option<End> {
        let start = self.status.is_repeat.then(|| self.occurrences().nth(times - 1))??;
        let cycle: Vec<_> = self.history[start..].iter().map(|past| past.mv).collect();
        let (loser, _) = repetition::judge(&self.position, &cycle);
        Some(loser.map_or(End::Drawn, |loser| if loser == self.position.turn() { End::Lost } else { End::Won }))
    }

    /// For the `heuristic` player: the evaluation after each move, less how far the policy puts it below its favourite.
    fn by_instinct(&mut self) -> Vec<Scored<Move>> {
        let mut moves = search::by_evaluation(self);
        let mut judged = moves.clone();
        self.apply_policy(&mut judged);
        let likeliest = judged.iter().map(|entry| entry.score).max().unwrap_or(0);
        for (entry, judged) in moves.iter_mut().zip(judged).filter(|(entry, _)| entry.score.abs() < DECISIVE) {
            entry.score -= (likeliest - judged.score) * POLICY_TRUST / POLICY_UNIT as i32;
        }
        moves
    }

    fn policy_context(&self) -> PolicyContext<'_> {
        let is_endgame = evaluation::head(self.status.forces) < evaluation::HEADS / 2;
        PolicyContext::new(&self.position, self.history.last().map(|past| past.mv.to), is_endgame)
    }

    /// Notes a move, or a pass, that the board has just seen.
    fn advance(&mut self, key: u64, mv: Move, captured: Option<Piece>, next: Status) {
        let next = Status { restraints: self.position.restraints(), ..next };
        self.history.push(Past { mv, captured, status: std::mem::replace(&mut self.status, next) });
        self.keys.push(key);
        let is_repeat = self.occurrences().next().is_some();
        self.status.is_repeat = is_repeat;
    }

    /// Returns what the last move captured.
    fn retreat(&mut self) -> Option<Piece> {
        let past = self.history.pop()?;
        self.keys.pop();
        self.status = past.status;
        past.captured
    }
}

impl Searchable for State {
    type Move = Move;
    type NullMove = Self;
    type ThreatSearch = Self;
    type Solver = Without;
    type MultiStoneTurns = Without;
    type QuickRollouts = Without;

    const PARAMETERS: SearchParameters = SearchParameters {
        scale: 450.0,
        forced_replies: 1,
        is_thorough: true,
        threat_search_share: 16,
        policy_temperature: POLICY_UNIT,
        rollout_depth: 0,
        leaf_quiescence: 8,
        poll_interval: 128,
        tunables: Tunables {
            reverse_futility_margin: 40,
            futility_margin: 52,
            see_margin: 150,
            delta_margin: 400,
            late_move_growth: 5,
            lmr_base: 10,
            lmr_policy: 70,
            hindsight_margin: 60,
            history_divisor: 30,
            policy_depth: 1,
            staged_gain: 400,
            check_extension: 1,
            iir_depth: 3,
            singular_depth: 8,
            singular_margin: 95,
            ..Tunables::broad(60, 5)
        },
    };

    fn code(mv: Move) -> u32 {
        (mv.from.index() * Square::COUNT + mv.to.index()) as u32
    }

    fn decode(&self, code: u32) -> Option<Scored<Move>> {
        let (from, to) = (code as usize / Square::COUNT, code as usize % Square::COUNT);
        let mv = Move { from: Square::from_index(from)?, to: Square::from_index(to)? };
        let piece = self.position.piece(mv.from).filter(|piece| piece.color == self.position.turn())?;
        let gain = self.position.piece(mv.to).map_or(0, |victim| value(victim.kind));
        (self.position.destinations(mv.from, piece.kind, mv.to.bit(), &self.status.restraints) != 0).then_some(Scored {
            mv,
            score: 0,
            gain,
        })
    }

    fn write(mv: Move) -> Vec<String> {
        vec![mv.to_string()]
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn ply(&self) -> i32 {
        self.history.len() as i32
    }

    fn play(&mut self, mv: Move) {
        let (key, mut next) = (self.position.key(), self.status);
        let captured = self.position.play(mv);
        self.accumulator.begin_move();
        if let Some(piece) = self.position.piece(mv.to) {
            self.accumulator.replace(feature(mv.from, piece), feature(mv.to, piece));
        }
        (next.quiet, next.reversible) = (next.quiet + 1, next.reversible + 1);
        if let Some(victim) = captured {
            self.accumulator.replace(feature(mv.to, victim), Feature::NONE);
            next.forces[victim.color as usize] -= force(victim.kind);
            (next.quiet, next.reversible) = (0, 0);
        }
        self.advance(key, mv, captured, next);
    }

    fn undo(&mut self, mv: Move) {
        let captured = self.retreat();
        self.position.undo(mv, captured);
        self.accumulator.undo_move();
    }

    fn end(&self) -> Option<End> {
        if !self.position.has_legal_move(&self.status.restraints) {
            return Some(End::Lost);
        }
        self.repetition(2)
            .or_else(|| (self.status.quiet >= NO_CAPTURE_LIMIT || !self.position.has_attackers()).then_some(End::Drawn))
    }

    /// The first repeat is judged as if it went on, though the offender could still vary. If the cycle began before
    /// the search, the opponent's other moves have not been tried, so that is no win.
    fn static_verdict(&self) -> Option<i32> {
        let score = self.repetition(1)?.score().clamp(-DECISIVE, DECISIVE);
        let for_root = if (self.history.len() - self.root).is_multiple_of(2) { score } else { -score };
        (for_root <= 0 || self.occurrences().next()? >= self.root).then_some(score)
    }

    fn evaluate(&mut self) -> i32 {
        let evaluation = self.cache.get(self.position.key()).unwrap_or_else(|| {
            let (mover, head) = (self.position.turn() as usize, evaluation::head(self.status.forces));
            let inputs = Inputs::of(&self.position);
            let evaluation = self.accumulator.evaluate(inputs.features(), mover, head, Self::PARAMETERS.scale);
            let is_ending = self.status.forces[0] + self.status.forces[1] <= endings::MOST_FORCE;
            let scaled = if is_ending { endings::scaled(&self.position, evaluation) } else { evaluation };
            self.cache.put(self.position.key(), scaled)
        });
        // A lead fades as the draw nears, which makes the leader press.
        evaluation * (256 - self.status.quiet.min(NO_CAPTURE_LIMIT) as i32) / 256
    }

    fn is_threatened(&self) -> bool {
        self.status.restraints.is_check()
    }

    fn is_forcing(&self, mv: Move) -> bool {
        self.position.piece(mv.to).is_some() || self.position.gives_check(mv)
    }

    fn moves(&mut self, list: &mut Vec<Scored<Move>>) -> Coverage {
        add_moves(&self.position, &self.status.restraints, Squares::MAX, list);
        Coverage::Complete
    }

    fn apply_policy(&mut self, moves: &mut [Scored<Move>]) {
        policy::apply(&self.policy_context(), moves);
    }

    fn impulses(&mut self, list: &mut Vec<Scored<Move>>) {
        self.moves(list);
        for entry in list {
            entry.score = self.position.piece(entry.mv.to).map_or(entry.score, |victim| value(victim.kind));
        }
    }

    fn captures(&mut self, list: &mut Vec<Scored<Move>>) {
        add_moves(&self.position, &self.status.restraints, self.position.side(!self.position.turn()), list);
        list.retain(|capture| capture.gain > 0);
    }
}

impl NullMove for State {
    /// With few attackers left, having to move is often what loses.
    fn make(state: &mut Self) -> bool {
        let is_safe = state.status.forces[state.position.turn() as usize] >= 2;
        if is_safe {
            let key = state.position.key();
            state.position.pass();
            state.advance(key, Move::default(), None, Status { reversible: 0, ..state.status });
        }
        is_safe
    }

    fn unmake(state: &mut Self) {
        state.position.pass();
        state.retreat();
    }
}
