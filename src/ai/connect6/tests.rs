use std::ops::ControlFlow;

use itertools::Itertools;
use serde_json::json;

use super::*;
use crate::ai::search::ThreatSearch;
use crate::ai::tests::{analyse, beginners_positions, is_won, solve};
use crate::ai::{Algorithm, Profile};
use crate::rules::conformance::random_game;
use crate::rules::grid::{DIRECTIONS, split_points};
use crate::rules::testing::{game, position, rows, sorted, strings};
use crate::rules::{Referee, Seat};

fn state(referee: &Referee) -> State {
    State::new(referee.situation(Seat::Black).get().unwrap())
}

fn threat_number(state: &State, stone: Stone) -> u8 {
    Threats::of(&state.windows, state.rule, stone, state.rule.stones_a_turn()).number()
}

#[test]
fn every_thinking_algorithm_completes_six_and_blocks_both_ends() {
    let open_four = "j10 a1a3 k10l10 a5a7 m10s19";
    for algorithm in
        Profile::of(&crate::rules::connect6::SPEC).algorithms().into_iter().filter(|it| *it != Algorithm::Random)
    {
        let settings = json!({ "algorithm": algorithm, "level": 1 });
        let mut referee = game("connect6", "", open_four);
        referee.play_turn(&referee.first_turn(&analyse(&referee, settings.clone(), 1).pv)).unwrap();
        assert_eq!(threat_number(&state(&referee), Stone::Black), 0, "{algorithm}");
        assert_eq!(analyse(&game("connect6", "", &format!("{open_four} c1c3")), settings, 1).score.mate, Some(2));
    }
}

#[test]
fn the_windows_are_those_that_a_walk_over_the_board_finds() {
    for referee in
        ["connect6", "connect6/mini"].into_iter().flat_map(|name| random_game(&game(name, "", ""), 1).step_by(9))
    {
        let windows = state(&referee).windows;
        let grid = &windows.grid;
        for (stone, held) in itertools::iproduct!(Stone::BOTH, 2..6) {
            let walk = |(start, direction): (Cell, isize)| {
                let cells = std::iter::successors(Some(start), |cell| Some(cell.step(direction)));
                let cells = cells
                    .take_while(|cell| grid.is_empty(*cell) || grid.stone(*cell) == Some(stone))
                    .take(6)
                    .collect_vec();
                let gap = cells.iter().copied().filter(|cell| grid.is_empty(*cell)).collect_vec();
                (cells.len() == 6 && gap.len() == 6 - held).then_some(gap)
            };
            let mut gaps = Vec::new();
            windows.visit(stone, held..=held, |window| gaps.push(window.gap().collect_vec()));
            let walked = itertools::iproduct!(grid.cells().collect_vec(), DIRECTIONS).filter_map(walk);
            assert_eq!(gaps.into_iter().sorted().collect_vec(), walked.sorted().collect_vec());
        }
    }
}

#[test]
fn what_is_kept_move_by_move_equals_a_fresh_look() {
    let view = |state: &mut State| {
        let mut turns = Vec::new();
        state.root_moves(&mut turns);
        (state.key, state.evaluate(), state.known_score(), turns.iter().map(|it| (it.mv, it.score)).collect_vec())
    };
    for (name, seed) in itertools::iproduct!(["connect6", "connect6/mini"], 0..3) {
        let mut kept = state(&game(name, "", ""));
        for (before, after) in beginners_positions(&game(name, "", ""), seed).iter().tuple_windows() {
            let cells = after
                .moves()
                .iter()
                .skip(before.ply())
                .map(|text| kept.windows.grid.read_cell(text).unwrap())
                .collect_vec();
            let turn = Turn { first: cells[0], second: cells.get(1).copied() };
            let detour = Turn { second: turn.second.and(Some(turn.first)), ..turn };
            kept.play(detour);
            view(&mut kept);
            kept.undo(detour);
            kept.play(turn);
            assert_eq!(view(&mut kept), view(&mut state(after)), "{}", position(after));
        }
    }
}

#[test]
fn the_network_prefers_room_and_the_policy_answers_a_live_three() {
    let worth = |moves| state(&game("connect6", "", moves)).evaluate();
    assert!(worth("j10 a19s19 k10j11 s1a10") > worth("a1 a19s19 b1a2 s1a10") + 200);
    let mut turns = Vec::new();
    state(&game("connect6", "", "j10 j12l13 k10l10")).moves(&mut turns);
    let likeliest = turns.iter().max_by_key(|entry| entry.score).unwrap().mv;
    assert!(likeliest.cells().any(|cell| cell.row() == 9), "{likeliest:?}");
}

/// Positions of quick games that a single threat wins where double threats do not, each after that threat.
fn wins_by_a_single_threat() -> impl Iterator<Item = State> {
    (0..60).flat_map(|seed| beginners_positions(&game("connect6", "", ""), seed)).filter_map(|referee| {
        let mut state = state(&referee);
        let is_open =
            state.known_score().is_none() && State::resume(&mut state, 2_000, &mut 0) == ControlFlow::Break(None);
        let (turn, _) = is_open.then(|| solve(&mut state, 6_000))??;
        state.play(turn);
        (state.threat_number == 1).then_some(state)
    })
}

#[test]
fn a_win_by_single_threats_holds_against_every_pair_of_stones() {
    let mut proofs = 0;
    for mut state in wins_by_a_single_threat().take(4) {
        let (threats, empty) = (state.enemy_threats(), state.windows.grid.empty_cells().collect_vec());
        for turn in empty.into_iter().array_combinations().filter(|pair| threats.are_stopped_at(*pair)).map(Turn::of) {
            state.play(turn);
            assert!(is_won(&mut state), "{turn:?} holds in {}", state.windows.grid.rows());
            state.undo(turn);
        }
        proofs += 1;
    }
    assert_eq!(proofs, 4);
}

#[test]
fn tree_search_proves_a_long_win_in_a_few_iterations() {
    let referee = game("connect6", "", "j10 a1a19 k10j11 s1s19 k11q3 a10s10");
    let mate = analyse(&referee, json!({ "budget": { "iterations": 200 } }), 1).score.mate;
    assert!(mate > Some(6), "{mate:?}");
}

#[test]
fn double_threats_and_their_blocks_agree_with_trying_every_pair() {
    let mut tried = 0;
    for referee in (0..3).flat_map(|seed| beginners_positions(&game("connect6", "", ""), seed)).step_by(3) {
        let mut state = state(&referee);
        for turn in state.double_threats(None, true).into_iter().take(2).map(|threat| threat.turn) {
            state.play(turn);
            let (threats, empty) = (state.enemy_threats(), state.windows.grid.empty_cells().collect_vec());
            assert!(threats.number() >= 2 && threat_number(&state, state.turn) == 0, "{}", position(&referee));
            let blocks = empty.into_iter().array_combinations().filter(|pair| threats.are_stopped_at(*pair));
            assert_eq!(blocks.count(), threats.double_blocks().len());
            state.undo(turn);
            tried += 1;
        }
    }
    assert!(tried >= 6, "only {tried} turns were tried");
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_threats() {
    for row in rows("connect6/threats.jsonl") {
        let state = state(&game("connect6", "", &strings(&row["turns"]).join(" ")));
        assert_eq!(
            json!(Stone::BOTH.map(|stone| threat_number(&state, stone))),
            json!([row["black"], row["white"]]),
            "{row}"
        );
    }
}

/// Whether the engine proves a win against every block of `turn`, and then carries one out against random blocks.
fn wins(referee: &Referee, turn: &str, rng: &mut Generator) -> bool {
    let after = |referee: &Referee, turn: &str| {
        let mut next = referee.clone();
        next.play_turn(turn).map(|()| next).unwrap()
    };
    let attacked = after(referee, turn);
    let defender = state(&attacked);
    if attacked.outcome().is_some() || threat_number(&defender, defender.turn) > 0 {
        return attacked.outcome().is_some();
    }
    let answer = |[first, second]: [Cell; 2]| {
        let defended = after(&attacked, &format!("{first} {second}"));
        let turn = proven_turn(&defended, 500).or_else(|| proven_turn(&defended, 10_000))?;
        Some((defended, turn))
    };
    let answers: Option<Vec<_>> = defender.enemy_threats().double_blocks().into_iter().map(answer).collect();
    match answers.map(|answers| answers.into_iter().choose(rng)) {
        Some(Some((defended, turn))) => wins(&defended, &turn, rng),
        Some(None) => defender.enemy_threats().number() == 3,
        None => false,
    }
}

fn proven_turn(referee: &Referee, nodes: u64) -> Option<String> {
    let analysis = analyse(referee, json!({ "budget": { "nodes": nodes } }), 1);
    (analysis.score.mate > Some(0)).then(|| referee.first_turn(&analysis.pv))
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_forced_wins() {
    let mut rng = rand::SeedableRng::seed_from_u64(0);
    let stones = |turn: &str| sorted(split_points(turn));
    for row in rows("connect6/forced_wins.jsonl") {
        let (referee, expected) =
            (game("connect6", "", &strings(&row["turns"]).join(" ")), strings(&row["first_turns"]));
        for turn in &expected {
            assert!(wins(&referee, turn, &mut rng), "{}: the engine cannot win after {turn}", row["id"]);
        }
        let chosen = proven_turn(&referee, 50_000).unwrap_or_else(|| panic!("{} is not proven", row["id"]));
        // The list leaves out slower wins, so any other turn has to prove itself.
        let is_expected = expected.iter().any(|turn| stones(turn) == stones(&chosen));
        assert!(is_expected || wins(&referee, &chosen, &mut rng), "{}: {chosen} does not win", row["id"]);
    }
}
