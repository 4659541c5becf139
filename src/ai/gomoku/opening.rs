//! Play under an opening rule. Whoever lets the other choose colours seeks balance, by sequential halving over turns
//! drawn at random. Whoever chooses takes the better side.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{State, search_stones};
use crate::ai::analysis::{Candidate, Score};
use crate::ai::levels::Handicap;
use crate::ai::search::{Context, Searchable, TranspositionTable};
use crate::ai::{Algorithm, Analysis, Generator, Plan, Purpose, Stop};
use crate::rules::geometry::Symmetry;
use crate::rules::gomoku::fifth_moves::Symmetries;
use crate::rules::gomoku::opening::{Opening, Step, Task};
use crate::rules::gomoku::{Gomoku, Move, Rule};
use crate::rules::grid::{self, Cell};
use crate::rules::{Game, Point};

/// Turns a time into nodes. It is low, so that the last and deepest look is not the one cut short.
const NODES_A_MILLISECOND: u64 = 200;
const MOST_NODES: u64 = 4_000_000;
/// One turn is drawn for each so many nodes.
const NODES_A_DRAW: u64 = 4_000;
const DRAWS: std::ops::RangeInclusive<u64> = 4..=64;
/// A drawn stone is within this many lines of another, and a drawn number is no greater than `MOST_DECLARED`.
const NEAR: usize = 3;
const MOST_DECLARED: u8 = 8;
/// Three stones a line, which the engine drew and a search of 640,000 nodes put within 0.02 of even.
const EVEN_STARTS: &str = include_str!("weights/gomoku-even-starts.txt");
const EVEN_STARTS_SIZE: usize = 15;
/// Between nearly equal sides it chooses by whim, so that games vary.
const WHIM: f64 = 0.02;

/// Moves that one player makes in a row, and what they are worth to that player.
#[derive(Clone)]
struct Turn {
    moves: Vec<Move>,
    value: f64,
}

struct Opener<'a, 't> {
    context: Context<'a>,
    table: &'t mut TranspositionTable,
    nodes: u64,
    stop: Stop,
}

pub fn search(game: &Gomoku, context: Context, table: &mut TranspositionTable) -> Analysis {
    let plan = context.plan;
    let by_time = plan.time.as_millis() as u64 * NODES_A_MILLISECOND;
    let budget = match plan.algorithm {
        Algorithm::Heuristic | Algorithm::Random => 0,
        _ => plan.nodes.or(plan.iterations).unwrap_or(MOST_NODES).min(by_time),
    };
    let mut opener = Opener { context, table, nodes: 0, stop: Stop::Nodes };
    let mut turns = if plan.algorithm == Algorithm::Random { Vec::new() } else { opener.best_turns(game, budget) };
    turns.retain(|turn| plan.allows(|| vec![turn.moves[0].to_string()]));
    turns = turns.into_iter().unique_by(|turn| turn.moves[0].to_string()).take(plan.candidates()).collect();

    let mut others = game.legal_moves();
    others.retain(|mv| plan.allows(|| vec![mv.to_string()]) && turns.iter().all(|turn| turn.moves[0] != *mv));
    for first in others.sample(&mut opener.context.rng, plan.candidates() - turns.len()).copied().collect_vec() {
        // It has had only a glance, so it is not to be rated above one that was searched.
        let moves = opener.finish_at_random(game, vec![first]);
        let ceiling = turns.last().map_or(1.0, |turn| turn.value);
        turns.push(Turn { value: opener.value_of(game, &moves, 0).min(ceiling), moves });
    }
    let candidate = |Turn { moves, value }: &Turn| {
        Candidate::new(
            moves.iter().map(Move::to_string).collect(),
            Score::from_value(*value, State::PARAMETERS.scale),
            None,
        )
    };
    let analysis = Analysis::new(plan.algorithm, turns.iter().map(candidate).collect(), opener.stop);
    Analysis { nodes: Some(opener.nodes), ..analysis }
}

fn after(game: &Gomoku, moves: &[Move]) -> Gomoku {
    let mut next = game.clone();
    moves.iter().for_each(|mv| next.play(*mv));
    next
}

fn offers(game: &Gomoku) -> Vec<Cell> {
    game.opening.iter().flat_map(Opening::offers).collect()
}

impl Opener<'_, '_> {
    /// Best first.
    fn best_turns(&mut self, game: &Gomoku, budget: u64) -> Vec<Turn> {
        let Some(Step { task, may_swap, .. }) = game.step() else { return Vec::new() };
        if let Some(moves) = self.even_start(game) {
            return vec![Turn { moves, value: 0.0 }];
        }
        let mut turns = match task {
            Task::ChooseColour => vec![Turn { moves: vec![Move::Keep], value: -self.standing(game, budget) }],
            Task::Offer(count) => vec![self.offer(game, count, budget)],
            Task::Pick => self.picks(game, budget),
            Task::PlaceOrOffer(..) => self.balance(game, budget / 2),
            _ if self.gives_choice(game) => self.balance(game, budget),
            _ => self.stones(game, budget),
        };
        if may_swap {
            // The other player would then have these very turns.
            let value = self.context.rng.random_range(-WHIM..WHIM) - turns[0].value;
            turns.push(Turn { moves: vec![Move::Swap], value: value.clamp(-1.0, 1.0) });
        }
        if let Task::PlaceOrOffer(_, count) = task {
            turns.push(self.offer(game, count, budget / 2));
        }
        turns.sort_by(|one, other| other.value.total_cmp(&one.value));
        turns
    }

    /// The chooser searches one position and the opener many, so the opener does better to come prepared.
    fn even_start(&mut self, game: &Gomoku) -> Option<Vec<Move>> {
        let is_usual = game.grid.size() == EVEN_STARTS_SIZE && matches!(game.rule, Rule::Freestyle | Rule::Standard);
        if !is_usual || game.grid.stone_count() > 0 || !self.context.plan.is_set_by_work {
            return None;
        }
        let line = EVEN_STARTS.lines().collect_vec().choose(&mut self.context.rng).copied()?;
        let symmetries = grid::symmetries(EVEN_STARTS_SIZE);
        let Symmetry(map) = symmetries.choose(&mut self.context.rng)?;
        let stone = |text| game.grid.read_cell(&map(Point::parse(text)?).to_string()).ok().map(Move::Stone);
        let moves = line.split(' ').map(stone).collect::<Option<Vec<_>>>()?;
        // Pro's first stone is bound to the centre, and its second is White's.
        (game.check(moves[0]).is_ok() && after(game, &moves[..1]).is_mid_turn()).then_some(moves)
    }

    /// Whether going on without a swap lets the other player swap.
    fn gives_choice(&mut self, game: &Gomoku) -> bool {
        after(game, &self.finish_at_random(game, Vec::new())).step().is_some_and(|step| step.may_swap)
    }

    /// Places, declares and offers to the end of the turn, and never takes another way where it may place.
    fn finish_at_random(&mut self, game: &Gomoku, mut moves: Vec<Move>) -> Vec<Move> {
        let mut game = after(game, &moves);
        while moves.is_empty() || game.is_mid_turn() {
            let appeal = |mv: &Move| match *mv {
                Move::Stone(cell) => 2 + u8::from(game.grid.stones().any(|(other, _)| other.distance(cell) <= NEAR)),
                Move::Declare(count) => 1 + u8::from(count <= MOST_DECLARED),
                Move::Offer(_) | Move::Keep => 1,
                Move::Swap | Move::PlaceTwo | Move::Pass => 0,
            };
            let likeliest = game.legal_moves().into_iter().max_set_by_key(appeal);
            let mv = *likeliest.choose(&mut self.context.rng).expect("an opening leaves a move");
            moves.push(mv);
            game.play(mv);
        }
        moves
    }

    fn balance(&mut self, game: &Gomoku, budget: u64) -> Vec<Turn> {
        let draws = (budget / NODES_A_DRAW).clamp(*DRAWS.start(), *DRAWS.end());
        let drawn = (0..draws).map(|_| self.finish_at_random(game, Vec::new())).collect_vec();
        let distinct = drawn.into_iter().unique_by(|moves| moves.iter().join(" "));
        let mut turns = distinct.map(|moves| Turn { moves, value: 0.0 }).collect_vec();
        let (rounds, mut left) = (u64::from(turns.len().next_power_of_two().ilog2().max(1)), turns.len());
        for round in 0..rounds {
            if round > 0 && self.stop != Stop::Nodes {
                break;
            }
            for turn in &mut turns[..left] {
                turn.value = self.value_of(game, &turn.moves, budget / rounds / left as u64);
            }
            turns[..left].sort_by(|one, other| other.value.total_cmp(&one.value));
            left = left.div_ceil(2);
        }
        // One that fell out early had only a shallow look.
        (1..turns.len()).for_each(|place| turns[place].value = turns[place].value.min(turns[place - 1].value));
        turns
    }

    /// To the player who makes the turn.
    fn value_of(&mut self, game: &Gomoku, moves: &[Move], budget: u64) -> f64 {
        let next = after(game, moves);
        let for_next = match next.step() {
            Some(Step { may_swap: true, .. }) => self.standing(&next, budget).abs(),
            _ => self.standing(&next, budget),
        };
        let is_same_player = (next.mover() == game.mover()) == (next.is_exchanged() == game.is_exchanged());
        if is_same_player { for_next } else { -for_next }
    }

    /// How the side that is to go on stands, if the colours stay as they are.
    fn standing(&mut self, game: &Gomoku, budget: u64) -> f64 {
        match game.step().map(|step| step.task) {
            Some(Task::Offer(count)) => self.offer(game, count, budget).value,
            Some(Task::PlaceOrOffer(_, count)) => self.offer(game, count, budget).value.max(0.0),
            Some(Task::Pick) => self.picks(game, budget)[0].value,
            Some(Task::Place(_)) if !self.gives_choice(game) => self.stones(game, budget)[0].value,
            _ => self.look(game, Vec::new(), 1, budget)[0].1,
        }
    }

    /// The best stones that the rule allows. A fourth is judged by the fifth moves that must be offered after it.
    fn stones(&mut self, game: &Gomoku, budget: u64) -> Vec<Turn> {
        let barred = game.grid.empty_cells().filter(|cell| game.check(Move::Stone(*cell)).is_err()).collect();
        let has_offers = game.opening.as_ref().is_some_and(|opening| opening.declared().is_some());
        let (count, share) = if has_offers { (3, budget / 4) } else { (1, budget) };
        let found = self.look(game, barred, count, share);
        let turn = |(cell, value)| {
            let moves = vec![Move::Stone(cell)];
            Turn { value: if has_offers { self.value_of(game, &moves, share) } else { value }, moves }
        };
        found.into_iter().map(turn).sorted_by(|one, other| other.value.total_cmp(&one.value)).collect()
    }

    /// The best fifth moves still to be offered. White will take the worst.
    fn offer(&mut self, game: &Gomoku, count: u8, budget: u64) -> Turn {
        let (symmetries, mut kept, mut twins) = (Symmetries::of(&game.grid), offers(game), offers(game));
        let wanted = usize::from(count) - kept.len();
        for cell in game.grid.empty_cells().sorted_by_key(|cell| cell.distance(game.grid.centre())) {
            let is_twin = kept.iter().any(|other| symmetries.are_equivalent(*other, cell));
            (if is_twin { &mut twins } else { &mut kept }).push(cell);
        }
        let best = self.look(game, twins, wanted, budget);
        Turn { value: best[best.len() - 1].1, moves: best.into_iter().map(|(cell, _)| Move::Offer(cell)).collect() }
    }

    /// Each offer with White's best answer, best first.
    fn picks(&mut self, game: &Gomoku, budget: u64) -> Vec<Turn> {
        let offers = offers(game);
        let pick = |fifth: &Cell| {
            let next = after(game, &[Move::Stone(*fifth)]);
            let (sixth, value) = self.look(&next, Vec::new(), 1, budget / offers.len() as u64)[0];
            Turn { moves: vec![Move::Stone(*fifth), Move::Stone(sixth)], value }
        };
        offers.iter().map(pick).sorted_by(|one, other| other.value.total_cmp(&one.value)).collect()
    }

    /// The best `count` points for the next stone, with their values for its colour.
    fn look(&mut self, game: &Gomoku, barred: Vec<Cell>, count: usize, budget: u64) -> Vec<(Cell, f64)> {
        let plan = Plan {
            algorithm: Algorithm::AlphaBeta,
            purpose: Purpose::Analysis { candidates: count },
            nodes: Some(budget.max(1)),
            handicap: Handicap::NONE,
            excluded: barred.iter().map(Cell::to_string).collect(),
            ..self.context.plan.clone()
        };
        let rng = Generator::from_rng(&mut self.context.rng);
        let analysis = search_stones(game, Context { plan: &plan, threads: 1, rng, ..self.context }, self.table);
        self.nodes += analysis.nodes.unwrap_or(0);
        self.stop = self.context.monitor.interruption().unwrap_or(self.stop);
        let read = |it: &Candidate| Some((game.grid.read_cell(&it.first_move).ok()?, it.score.value));
        analysis.candidates.iter().filter_map(read).collect()
    }
}

#[test]
fn every_even_start_leaves_the_choice_to_the_other_player() {
    for line in EVEN_STARTS.lines() {
        let game = crate::rules::testing::game("gomoku/standard?opening=swap2", "", line);
        assert!(game.legal_moves().iter().any(|text| text == "swap"), "{line}");
    }
}
