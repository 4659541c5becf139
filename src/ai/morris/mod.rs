//! The Morris engine.

mod evaluation;
mod lines;
mod oracle;
mod perfect;
mod playout;
mod policy;
pub mod tablebase;
#[cfg(test)]
mod tests;
mod themes;
#[cfg(feature = "train")]
mod training;
mod traps;

use multiversion::multiversion;

use self::lines::Lines;
use self::policy::scored;
use self::tablebase::{Endgames, Probe, Value};
use super::Analysis;
use super::engine::{Engine, Theme};
use super::levels::{Ladder, level};
use super::profile::{Bench, Profile};
use super::search::{
    self, Context, Coverage, End, QuickRollouts, Scored, SearchParameters, Searchable, TranspositionTable, Tunables,
    Without, score,
};
use super::weights::Weights;
use super::{Algorithm, Generator};
use crate::rules::morris::board::Layout;
use crate::rules::morris::{Morris, Move, Position, Rule};
use crate::rules::{Reason, zobrist};

const LADDER: Ladder = [
    level(1).choosing_among(1, 1.15).lapsing(0.5).without_endings(),
    level(1).choosing_among(5, 1.0).without_endings(),
    level(45).without_endings(),
    level(200).without_endings(),
    level(1_200).without_endings(),
    level(2_600).without_endings(),
    level(6_000),
    level(30_000),
    level(900_000),
];

/// An opening, a middle game and a later position.
const BENCH: Bench = Bench {
    times_plain_mcts: true,
    ..Bench::new(14, &[(None, ""), (None, "d2 d6 f4 b4 g4 e4 d1 d3"), (Some("WB.BW.W..B.W.B.B.W.W.BWB w 0 0 0"), "")])
};

impl Engine for Morris {
    type Situation = Self;

    const PROFILE: Profile =
        Profile { calibration: 0.65, ..Profile::open(0.8, 3.0, &LADDER, BENCH, Standard::PARAMETERS.tunables) };

    const WEIGHTS: &[Weights] = &[evaluation::WEIGHTS, evaluation::VARIANT_WEIGHTS];

    const BOOK: &str = include_str!("weights/morris-book.txt");

    fn search(game: &Self, context: Context, table: &mut TranspositionTable) -> Analysis {
        let plan = context.plan;
        let wants_tables = plan.algorithm == Algorithm::AlphaBeta && plan.handicap.knows_endings;
        let endgames = if wants_tables { Endgames::for_search(&game.position, &context) } else { Ok(Endgames::NONE) };
        let search = if game.position.rule == Rule::Standard { Standard::search } else { Variant::search };
        let analysis = search(game, wants_tables.then(|| endgames.unwrap_or(Endgames::NONE)), context, table);
        Analysis { stopped_by: endgames.err().unwrap_or(analysis.stopped_by), ..analysis }
    }

    const THEMES: &[Theme] = themes::ALL;

    fn themes(line: &[&Self]) -> Vec<Theme> {
        themes::of(line)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        match trainer.variant() {
            "standard" => trainer.network::<Standard, { evaluation::WIDTH }>(),
            _ => trainer.network::<Variant, { evaluation::VARIANT_WIDTH }>(),
        }
    }
}

/// A win in the tables that a draw rule might cut short.
const UNPROVEN_WIN: i32 = 2_000;
/// A win whose length the tables do not keep.
const UNTIMED_WIN: i32 = UNPROVEN_WIN - u8::MAX as i32;
/// No search proves a win through more quiet plies than this.
const LONGEST_QUIET_LINE: u16 = 48;

type Standard = State<false>;
type Variant = State<true>;

/// The standard game is compiled apart, so that it pays nothing for the variants' rules.
#[derive(Clone)]
pub struct State<const IS_VARIANT: bool> {
    position: Position,
    undone: Vec<Position>,
    /// The identity of every earlier position that could come again.
    earlier: Vec<u64>,
    no_mill_limit: u16,
    full_board: End,
    endgames: Endgames,
    /// A longer win might pass through a position that has stood twice already.
    longest_safe_win: u8,
}

impl<const IS_VARIANT: bool> State<IS_VARIANT> {
    fn new(game: &Morris, endgames: Endgames) -> Self {
        let mut state = Self {
            position: game.position,
            undone: Vec::new(),
            earlier: game.earlier.clone(),
            no_mill_limit: game.no_mill_limit,
            full_board: if game.full_board_draws { End::Drawn } else { End::Lost },
            endgames,
            longest_safe_win: u8::MAX,
        };
        state.beware_of_repeats(|position| endgames.look_up(position));
        state
    }

    fn beware_of_repeats(&mut self, mut value: impl FnMut(&Position) -> Option<Value>) {
        let doubled = itertools::Itertools::duplicates(self.earlier.iter().copied().chain([self.position.identity()]));
        let distances = doubled.filter_map(|identity| value(&self.position.with_identity(identity))?.plies());
        self.longest_safe_win = distances.fold(self.longest_safe_win, u8::min);
    }

    /// With no `endgames`, it uses no table of any kind.
    fn search(
        game: &Morris,
        endgames: Option<Endgames>,
        mut context: Context,
        table: &mut TranspositionTable,
    ) -> Analysis {
        let state = Self::new(game, endgames.unwrap_or(Endgames::NONE));
        (endgames.and_then(|_| perfect::answer(&state, &mut context, table)))
            .unwrap_or_else(|| search::run(state, context, table, search::by_evaluation))
    }

    /// `position`, with a rule that the compiler can see in the standard game.
    #[inline(always)]
    fn specialised(position: &Position) -> Position {
        Position { rule: if IS_VARIANT { position.rule } else { Rule::Standard }, ..*position }
    }

    fn end_without_history(&self, position: &Position) -> Option<End> {
        let position = Self::specialised(position);
        let end =
            position.dead_end().map(|reason| if reason == Reason::FullBoard { self.full_board } else { End::Lost });
        end.or((position.quiet >= position.quiet_limit(self.no_mill_limit)).then_some(End::Drawn))
    }

    fn repeats(&self) -> usize {
        let since_last_change = self.earlier.iter().rev().take(self.position.quiet.into());
        let identity = Self::specialised(&self.position).identity();
        since_last_change.skip(1).step_by(2).filter(|earlier| **earlier == identity).count()
    }

    /// The tables ignore the draw rules, so a win is a proof only if neither can interfere.
    fn score_of(&self, value: Value) -> i32 {
        let Some(plies) = value.plies() else { return 0 };
        let is_in_time = self.position.quiet.saturating_add(plies.into()) <= self.no_mill_limit;
        let has_lost_a_man = usize::from(self.position.quiet) < self.undone.len();
        let win = match is_in_time && (plies <= self.longest_safe_win || has_lost_a_man) {
            _ if !Probe::knows_distance(&self.position) => UNTIMED_WIN,
            true => score::win_in(plies.into()),
            false => UNPROVEN_WIN - i32::from(plies),
        };
        if value.is_win() { win } else { -win }
    }

    fn look_up(&self) -> Option<i32> {
        self.endgames.look_up(&self.position).map(|value| self.score_of(value))
    }

    /// A draw or a proof from the tables.
    fn settled(&self) -> Option<i32> {
        self.look_up().filter(|score| *score == 0 || score::is_proven(*score))
    }
}

#[multiversion(targets("x86_64+popcnt"))]
fn add_moves<const IS_VARIANT: bool>(position: &Position, only_mills: bool, list: &mut Vec<Scored<Move>>) {
    let position = &State::<IS_VARIANT>::specialised(position);
    position.for_each_move(
        #[inline(always)]
        |mv| {
            if !only_mills || mv.removes.is_some() {
                list.push(scored(position, mv));
            }
        },
    );
}

impl<const IS_VARIANT: bool> Searchable for State<IS_VARIANT> {
    type Move = Move;
    type NullMove = Without;
    type ThreatSearch = Without;
    type Solver = Without;
    type MultiStoneTurns = Without;
    type QuickRollouts = Self;

    const PARAMETERS: SearchParameters = SearchParameters {
        scale: 250.0,
        forced_replies: 1,
        is_thorough: true,
        threat_search_share: 16,
        policy_temperature: 40.0,
        rollout_depth: 4,
        leaf_quiescence: 0,
        poll_interval: 512,
        tunables: Tunables::broad(70, 8),
    };

    fn code(mv: Move) -> u32 {
        (u32::from(mv.removes.unwrap_or(24)) * 25 + u32::from(mv.from.unwrap_or(24))) * 24 + u32::from(mv.to)
    }

    fn write(mv: Move) -> Vec<String> {
        vec![mv.to_string()]
    }

    fn key(&self) -> u64 {
        // Near the no-mill limit, a score holds for one count only.
        let position = Self::specialised(&self.position);
        let is_near = position.quiet.saturating_add(LONGEST_QUIET_LINE) > position.quiet_limit(self.no_mill_limit);
        let bars = position.barred.iter().flatten().filter(|_| IS_VARIANT);
        let bars = bars.fold(0, |bits, step| bits << 10 | u64::from(step.from) << 5 | u64::from(step.to));
        zobrist::key(position.identity() as usize) ^ u64::from(if is_near { position.quiet } else { 0 }) ^ bars << 16
    }

    fn ply(&self) -> i32 {
        self.undone.len() as i32
    }

    fn play(&mut self, mv: Move) {
        let position = Self::specialised(&self.position);
        self.undone.push(position);
        self.earlier.push(position.identity());
        self.position = position.after(mv);
    }

    fn undo(&mut self, _mv: Move) {
        self.earlier.pop();
        self.position = self.undone.pop().unwrap_or(self.position);
    }

    fn end(&self) -> Option<End> {
        self.end_without_history(&self.position).or_else(|| (self.repeats() >= 2).then_some(End::Drawn))
    }

    fn static_verdict(&self) -> Option<i32> {
        self.settled().or_else(|| (self.repeats() > 0).then_some(0))
    }

    fn evaluate(&mut self) -> i32 {
        self.look_up().unwrap_or_else(|| evaluation::evaluate(&self.position, Self::PARAMETERS.scale))
    }

    fn is_threatened(&self) -> bool {
        false
    }

    fn moves(&mut self, list: &mut Vec<Scored<Move>>) -> Coverage {
        add_moves::<IS_VARIANT>(&self.position, false, list);
        Coverage::Complete
    }

    fn captures(&mut self, list: &mut Vec<Scored<Move>>) {
        let position = Self::specialised(&self.position);
        let has_open_two = |of: fn(u32) -> Lines| of(position.men[position.turn]).open_twos(of(position.empty())) != 0;
        if has_open_two(Lines::of) || (position.rule.layout() == Layout::Diagonals && has_open_two(Lines::diagonals_of))
        {
            add_moves::<IS_VARIANT>(&self.position, true, list);
        }
    }
}

impl<const IS_VARIANT: bool> QuickRollouts for State<IS_VARIANT> {
    fn play_out(state: &Self, turns: u32, rng: &mut Generator) -> Option<i32> {
        if IS_VARIANT {
            return None;
        }
        let last = playout::play_out(state.position, turns, state.no_mill_limit, rng);
        let score = state
            .end_without_history(&last)
            .map_or_else(|| evaluation::evaluate(&last, Self::PARAMETERS.scale), End::score);
        Some(if last.turn == state.position.turn { score } else { -score })
    }
}
