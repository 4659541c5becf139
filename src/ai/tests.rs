use std::time::Duration;

use serde_json::{Value, json};

use super::monitor::Unwatched;
use super::search::{ForcedWin, Searchable, ThreatSearch};
use super::*;
use crate::rules::conformance::{random_game, starts};
use crate::rules::testing::{game, position, rows, text};
use crate::rules::{Referee, RuleError, Seat};

fn plan(referee: &Referee, settings: Value, purpose: Purpose) -> Result<Plan, RuleError> {
    Plan::new(
        &Profile::of(referee.config().spec),
        &serde_json::from_value(settings).unwrap(),
        purpose,
        Duration::from_secs(10),
    )
}

/// Interrupts at once.
struct Hurried;

impl Monitor for Hurried {
    fn interruption(&self) -> Option<Stop> {
        Some(Stop::Time)
    }
}

fn run(referee: &Referee, mut plan: Plan, monitor: &dyn Monitor) -> Analysis {
    thread_local!(static TABLE: std::cell::RefCell<TranspositionTable> = Default::default());
    plan.seed = plan.seed.or(Some(referee.ply() as u64));
    let threads = plan.threads;
    TABLE.with_borrow_mut(|table| Task::new(referee, referee.mover(), plan).run(threads, table, monitor))
}

pub fn play(referee: &Referee, settings: Value) -> String {
    run(referee, plan(referee, settings, Purpose::Play).unwrap(), &Unwatched).best_move
}

pub fn analyse(referee: &Referee, settings: Value, candidates: usize) -> Analysis {
    run(referee, plan(referee, settings, Purpose::Analysis { candidates }).unwrap(), &Unwatched)
}

fn play_turn(referee: &mut Referee, analysis: &Analysis) {
    referee.play_turn(&referee.first_turn(&analysis.pv)).unwrap();
}

/// The position before each turn of a game between two beginners, which has sharper ones than a random game.
pub fn beginners_positions(start: &Referee, seed: u64) -> Vec<Referee> {
    let next = |referee: &Referee| {
        let mut next = referee.clone();
        play_turn(&mut next, &analyse(referee, json!({ "level": 1, "seed": seed << 16 | referee.ply() as u64 }), 1));
        next.outcome().is_none().then_some(next)
    };
    std::iter::successors(Some(start.clone()), next).take(80).collect()
}

/// What the proof-number search alone finds.
pub fn solve<S: Searchable>(state: &mut S, nodes: u64) -> ForcedWin<S> {
    search::proof_number::Tree::default().grow(state, nodes, &mut 0).break_value()?
}

/// Whether the mover has a proof, by the quickest means.
pub fn is_won<S: Searchable>(state: &mut S) -> bool {
    state.known_score().map_or_else(
        || S::ThreatSearch::forced_win(state, 8, &mut 0).or_else(|| solve(state, 300_000)).is_some(),
        |score| score > 0,
    )
}

fn thinking_algorithms(referee: &Referee) -> impl Iterator<Item = Algorithm> + use<> {
    Profile::of(referee.config().spec)
        .algorithms()
        .into_iter()
        .filter(|algorithm| ![Algorithm::Auto, Algorithm::Random].contains(algorithm))
}

#[test]
fn every_algorithm_at_every_level_gives_a_legal_turn_from_every_seat() {
    for start in starts() {
        let mut seats: Vec<Seat> = start.seats().to_vec();
        for referee in random_game(&start, 9)
            .skip(7)
            .filter(|referee| seats.extract_if(.., |seat| *seat == referee.mover()).count() > 0)
            .take(start.seats().len())
        {
            for (algorithm, level) in itertools::iproduct!(Profile::of(start.config().spec).algorithms(), 0..=TOP_LEVEL)
            {
                let plan = plan(&referee, json!({ "algorithm": algorithm, "level": level }), Purpose::Play).unwrap();
                let analysis = run(&referee, plan, if level <= 2 { &Unwatched } else { &Hurried });
                let mut after = referee.clone();
                play_turn(&mut after, &analysis);
                assert!(
                    (after.mover(), after.is_exchanged()) != (referee.mover(), referee.is_exchanged())
                        || after.outcome().is_some(),
                    "{algorithm} left its turn unfinished"
                );
            }
        }
    }
}

#[test]
fn candidates_are_distinct_legal_and_can_be_every_move() {
    for start in starts() {
        let referee = random_game(&start, 3).nth(9).unwrap();
        for algorithm in Profile::of(start.config().spec).algorithms() {
            let analysis = analyse(&referee, json!({ "algorithm": algorithm, "level": 1 }), 1_000);
            assert_eq!(
                crate::rules::testing::sorted(analysis.candidates.iter().map(|candidate| &candidate.first_move)),
                crate::rules::testing::sorted(referee.legal_moves())
            );
            for candidate in analysis.candidates.iter().filter(|_| !start.config().spec.private_moves) {
                let mut line = referee.clone();
                candidate.pv.iter().for_each(|text| line.play(text).unwrap());
            }
        }
    }
}

/// Whether the mover can win in this turn, by brute force over the referee's own moves.
fn can_win_now(referee: &Referee) -> bool {
    let wins = |text: &str| {
        referee.rule_on(text).unwrap()[0].outcome.as_ref().is_some_and(|outcome| outcome.winners == [referee.mover()])
    };
    referee.outcome().is_none() && referee.legal_moves().iter().any(|text| wins(text))
}

#[test]
fn even_the_smallest_budget_takes_a_win_and_stops_a_loss() {
    let single_move_turns =
        starts().into_iter().filter(|start| !start.config().spec.private_moves && start.config().geometry().width < 18);
    let (mut wins, mut saves) = (0, 0);
    for (start, seed) in itertools::iproduct!(single_move_turns, 0..6) {
        let game: Vec<_> = random_game(&start, seed).collect();
        for pair in game.windows(2).rev().take(4).filter(|pair| can_win_now(&pair[1])) {
            let after = |referee: &Referee, text: &str| {
                Some(referee.clone()).map(|mut next| next.play(text).map(|()| next).unwrap()).unwrap()
            };
            let can_be_saved = pair[0].legal_moves().iter().any(|text| !can_win_now(&after(&pair[0], text)));
            for algorithm in thinking_algorithms(&start) {
                let best = |referee: &Referee| {
                    after(referee, &analyse(referee, json!({ "algorithm": algorithm, "level": 1 }), 1).best_move)
                };
                assert_eq!(
                    best(&pair[1]).outcome().map(|outcome| outcome.winners),
                    Some(vec![pair[1].mover()]),
                    "{algorithm} in {}",
                    position(&pair[1])
                );
                assert!(!can_be_saved || !can_win_now(&best(&pair[0])), "{algorithm} in {}", position(&pair[0]));
            }
            (wins, saves) = (wins + 1, saves + usize::from(can_be_saved));
        }
    }
    assert!(wins > 20 && saves > 10, "only {wins} wins and {saves} saves were tried");
}

#[test]
fn an_only_move_a_book_move_and_an_empty_board_take_no_search() {
    let nodes = |name, position, moves, settings| {
        let referee = game(name, position, moves);
        run(&referee, plan(&referee, settings, Purpose::Play).unwrap(), &Unwatched).nodes
    };
    let top = || json!({ "level": 8 });
    assert_eq!(nodes("xiangqi", "3k5/9/9/9/9/9/9/9/9/3R1K3 b", "", top()), Some(0));
    assert_eq!(nodes("gomoku", "", "a1 h8 b1 h10 c1 k3 d1", top()), Some(0));
    assert_eq!([nodes("gomoku", "", "", top()), nodes("connect6", "", "", top())], [Some(0); 2]);
    assert_eq!(nodes("xiangqi", "", "h2e2", json!({ "level": 8, "book": true })), Some(0));
    assert!(nodes("xiangqi", "", "h2e2", json!({ "level": 4 })) > Some(0));
}

#[test]
fn only_level_0_sometimes_leaves_a_four_unblocked() {
    let referee = game("gomoku", "", "a1 h8 b1 h9 c1 k3 d1");
    let blocks = |level| {
        (0..100).filter(|seed| analyse(&referee, json!({ "level": level, "seed": seed }), 1).best_move == "e1").count()
    };
    assert!((20..100).contains(&blocks(0)), "{}", blocks(0));
    assert_eq!(blocks(1), 100);
}

#[test]
fn no_algorithm_makes_an_overline_in_mini_while_it_has_another_move() {
    let referee = game(
        "connect6/mini",
        "xoxoxoxo1/xoxoxoxox/oxoxoxoxo/oxoxoxoxo/xoxoxoxox/xoxoxoxox/oxoxoxoxo/oxoxoxoxo/xxx1xxxoo b 1",
        "",
    );
    for (algorithm, seed) in itertools::iproduct!(Profile::of(referee.config().spec).algorithms(), 0..8) {
        assert_eq!(analyse(&referee, json!({ "algorithm": algorithm, "level": 1, "seed": seed }), 1).best_move, "i9");
    }
}

fn wins_of_twenty(start: &Referee, settings: &Value) -> usize {
    let wins = |seed: &u64| {
        let (mut referee, own) = (start.clone(), *seed as usize % 2);
        while referee.outcome().is_none() {
            let is_own = start.seats().iter().position(|seat| *seat == referee.mover()).unwrap() % 2 == own;
            let plan =
                plan(&referee, if is_own { settings.clone() } else { json!({ "algorithm": "random" }) }, Purpose::Play)
                    .unwrap();
            let analysis = run(&referee, Plan { seed: Some(seed << 32 | referee.ply() as u64), ..plan }, &Unwatched);
            play_turn(&mut referee, &analysis);
        }
        referee.outcome().unwrap().winners.contains(&start.seats()[own])
    };
    (0..20).filter(wins).count()
}

fn beats_random(name: &str, start: &str, iterations: u32) {
    let start = game(name, start, "");
    for algorithm in thinking_algorithms(&start) {
        let budget = match algorithm {
            Algorithm::AlphaBeta => json!({ "nodes": 2_000 }),
            Algorithm::Heuristic => Value::Null,
            _ => json!({ "iterations": iterations }),
        };
        let wins = wins_of_twenty(&start, &json!({ "algorithm": algorithm, "budget": budget }));
        assert!(wins >= 19, "{algorithm} won {wins} of 20 games of {name}");
    }
}

#[test]
fn xiangqi_beats_random() {
    beats_random("xiangqi", "", 200);
}

#[test]
fn the_games_of_stones_beat_random() {
    ["gomoku", "gomoku/renju", "gomoku/caro", "connect6", "connect6/mini"]
        .into_iter()
        .for_each(|name| beats_random(name, "", 100));
}

#[test]
fn morris_beats_random() {
    beats_random("morris", "", 400);
}

#[test]
fn junqi_beats_random() {
    beats_random("junqi", &crate::rules::junqi::tests::four_layouts(), 40);
}

#[test]
fn a_seed_gives_the_same_answer_whatever_was_searched_before() {
    for start in starts() {
        let referee = random_game(&start, 1).nth(6).unwrap();
        for algorithm in thinking_algorithms(&start) {
            let answer = |seed: u64| analyse(&referee, json!({ "algorithm": algorithm, "level": 2, "seed": seed }), 3);
            assert_eq!([answer(5), answer(6)][0], answer(5));
        }
    }
}

#[test]
fn each_budget_stops_its_search_with_any_number_of_threads() {
    let referee = game("xiangqi", "", "");
    for threads in [1, 3] {
        let with = |budget: Value| analyse(&referee, json!({ "budget": budget, "threads": threads }), 1);
        let (by_depth, by_nodes, by_iterations) =
            (with(json!({ "depth": 3 })), with(json!({ "nodes": 5_000 })), with(json!({ "iterations": 300 })));
        assert_eq!((by_depth.stopped_by, by_depth.depth), (Stop::Depth, Some(3)));
        assert!(
            by_nodes.stopped_by == Stop::Nodes && (5_000..7_000).contains(&by_nodes.nodes.unwrap()),
            "{by_nodes:?}"
        );
        assert_eq!(
            (by_iterations.stopped_by, by_iterations.algorithm, by_iterations.iterations),
            (Stop::Iterations, Algorithm::Mcts, Some(300))
        );
    }
}

#[test]
fn widening_limits_the_moves_tried_under_either_selection() {
    let referee = game("xiangqi", "", "");
    let tried = |selection: &str, widening: f64| {
        let settings =
            json!({ "budget": { "iterations": 100 }, "params": { "selection": selection, "widening": widening } });
        analyse(&referee, settings, 100).candidates.iter().filter(|candidate| candidate.visits > Some(0)).count()
    };
    assert_eq!([tried("ucb1", 0.0), tried("ucb1", 0.5)], [44, 5]);
    assert!(tried("puct", 0.5) <= 5);
}

#[test]
fn random_rollouts_play_to_the_end() {
    let params = json!({ "rollout": "random", "selection": "ucb1", "widening": 0 });
    let settings = json!({ "budget": { "iterations": 30 }, "params": params });
    for name in ["xiangqi", "gomoku", "connect6/mini", "morris"] {
        let analysis = analyse(&game(name, "", ""), settings.clone(), 300);
        let once = analysis.candidates.iter().filter(|candidate| candidate.visits == Some(1));
        let values: Vec<_> = once.map(|candidate| candidate.score.value.abs()).collect();
        assert!(!values.is_empty() && values.iter().all(|value| [0.0, 1.0].contains(value)), "{name}: {values:?}");
    }
}

#[test]
fn settings_that_make_no_sense_are_refused_by_name() {
    let referee = game("gomoku", "", "");
    for (settings, named) in [
        (json!({ "level": 9 }), "level"),
        (json!({ "algorithm": "ismcts" }), "ismcts"),
        (json!({ "algorithm": "mcts", "budget": { "depth": 3 } }), "budget.depth"),
        (json!({ "algorithm": "alphabeta", "budget": { "iterations": 3 } }), "budget.iterations"),
        (json!({ "budget": { "time_ms": 10_001 } }), "time_ms"),
        (json!({ "params": { "exploration": 1 } }), "params"),
        (json!({ "conventions": true }), "conventions"),
        (json!({ "seed": -1 }), "seed"),
    ] {
        assert!(plan(&referee, settings, Purpose::Play).unwrap_err().to_string().contains(named), "{named}");
    }
}

#[test]
fn the_score_table_has_its_values_and_none_of_its_faults() {
    let heat = |moves: &str| analyse(&game("gomoku", "", moves), json!({ "algorithm": "heuristic" }), 225);
    assert_eq!(heat("").best_move, "h8");
    assert_eq!(
        heat("g8 a1").candidates.iter().find(|candidate| candidate.first_move == "h8").unwrap().score.points,
        120
    );
    assert_eq!(heat("a1 f8 b1 g8 c1 i8 d1 j8").best_move, "e1", "a five at the edge beats a block in the centre");
    assert_eq!(heat("a1 f8 a15 g8 o1 i8 o15 j8").best_move, "h8", "a split four is seen");
    assert_eq!(heat("h6 a2 h7 o1 f8 o15 g8 m1 b2 a15 c2 k1 d2 o8").best_move, "h8", "a double three beats a lone four");
    assert!(heat("h8 h9 i9 g7 j8").candidates.is_sorted_by_key(|candidate| -candidate.score.points));
}

#[test]
fn a_mate_is_reported_in_plies_for_both_sides() {
    let mate = |moves: &str| analyse(&game("gomoku", "", moves), json!({ "budget": { "depth": 4 } }), 1).score.mate;
    assert_eq!([mate("h8 a1 i8 a3 j8 a5"), mate("h8 a1 i8 a3 j8 a5 k8")], [Some(3), Some(-2)]);
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_morris_proofs_are_never_invented() {
    for row in rows("morris/endgames.jsonl") {
        // This level plays without the tables.
        let mate = analyse(&game("morris", text(&row["position"]), ""), json!({ "level": 4 }), 1).score.mate;
        let fits = |plies: i32| {
            row["value"] == if plies > 0 { "win" } else { "loss" } && Some(plies.abs().into()) >= row["plies"].as_i64()
        };
        assert!(mate.is_none_or(fits), "{row}: {mate:?}");
    }
}

#[test]
fn every_file_of_weights_fits_its_engine() {
    assert_eq!(check_weights().map_err(|error| format!("{error:#}")), Ok(()));
}
