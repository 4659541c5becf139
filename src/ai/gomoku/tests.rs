use serde_json::json;

use super::*;
use crate::ai::tests::{analyse, beginners_positions, is_won, solve};
use crate::rules::Referee;
use crate::rules::conformance::{random_game, starts};
use crate::rules::testing::{game, position, rows, sorted, strings, text};

const VARIANTS: [&str; 5] = ["gomoku/freestyle", "gomoku/standard", "gomoku/renju", "gomoku/caro", "gomoku/caro_exact"];

fn state(referee: &Referee) -> State {
    State::new(referee.situation(referee.mover()).get().unwrap())
}

fn listed(state: &mut State) -> Vec<Cell> {
    let mut moves = Vec::new();
    state.all_moves(&mut moves);
    moves.into_iter().map(|entry| entry.mv).collect()
}

/// The network's part of each legal move's score.
fn policy(state: &mut State) -> Vec<(Cell, i32)> {
    let mut moves: Vec<_> = listed(state).into_iter().map(|cell| Scored::quiet(cell, 0)).collect();
    state.apply_policy(&mut moves);
    moves.into_iter().map(|entry| (entry.mv, entry.score)).collect()
}

#[test]
fn the_network_judges_a_turned_or_reflected_board_alike() {
    let turns: [fn(Cell) -> Cell; 2] =
        [|cell| Cell::new(cell.row(), cell.column()), |cell| Cell::new(14 - cell.row(), cell.column())];
    for (name, turn) in itertools::iproduct!(VARIANTS, turns) {
        let (mut plain, mut turned) = (state(&game(name, "", "")), state(&game(name, "", "")));
        for text in "c3 d4 e3 d3 d2 e4 f4 c5 b6 a7".split(' ') {
            let cell = plain.threats.grid.read_cell(text).unwrap();
            plain.play(cell);
            turned.play(turn(cell));
            // The regions are added up in another order, which may round differently.
            assert!(plain.evaluate().abs_diff(turned.evaluate()) <= 1);
            let scores = policy(&mut turned);
            for (cell, score) in policy(&mut plain) {
                assert!(scores.iter().any(|(other, same)| *other == turn(cell) && same.abs_diff(score) <= 1));
            }
        }
    }
}

#[test]
fn the_network_tells_a_group_in_the_open_from_one_at_the_edge() {
    let worth = |moves| state(&game("gomoku", "", moves)).evaluate();
    assert!(worth("h8 o15 i8 o1") > worth("a1 o15 b1 o1") + 200);
}

#[test]
fn what_is_kept_move_by_move_equals_a_fresh_look_and_the_referees_rules() {
    for (name, seed) in itertools::iproduct!(VARIANTS, 0..6) {
        let mut kept = state(&game(name, "", ""));
        for referee in beginners_positions(&game(name, "", ""), seed).into_iter().skip(1) {
            let detour = listed(&mut kept)[seed as usize];
            kept.play(detour);
            kept.evaluate();
            kept.undo(detour);
            kept.play(kept.threats.grid.read_cell(referee.moves().last().unwrap()).unwrap());
            let mut fresh = state(&referee);
            assert_eq!(
                (kept.evaluate(), kept.key, kept.static_verdict()),
                (fresh.evaluate(), fresh.key, fresh.static_verdict())
            );
            assert_eq!(policy(&mut kept), policy(&mut fresh));
            assert_eq!(listed(&mut kept).iter().map(Cell::to_string).collect::<Vec<_>>(), referee.legal_moves());
        }
    }
}

/// Plays the engine's attack against every defence that the referee allows.
fn wins_within(referee: &Referee, plies: i32) -> bool {
    let after = |referee: &Referee, text: &str| {
        let mut next = referee.clone();
        next.play(text).map(|()| next).unwrap()
    };
    let attacked = after(referee, &analyse(referee, json!({ "budget": { "depth": plies } }), 1).best_move);
    let cannot_hold = |reply: &str| {
        let defended = after(&attacked, reply);
        defended.outcome().is_none() && wins_within(&defended, plies - 2)
    };
    match attacked.outcome() {
        Some(outcome) => outcome.winners == [referee.mover()],
        None if plies < 3 => false,
        None if state(referee).rule.is_caro() => attacked.legal_moves().iter().all(|reply| cannot_hold(reply)),
        // Only a four is answered in full; after it, the one move that matters is tried.
        None => state(&attacked).threats.points(state(referee).turn, Threat::Five).next().map_or_else(
            || attacked.legal_moves().iter().all(|reply| cannot_hold(reply)),
            |block| attacked.rule_on(&block.to_string()).is_err() || cannot_hold(&block.to_string()),
        ),
    }
}

#[test]
fn a_short_mate_holds_against_every_defence() {
    let mut proofs = 0;
    for (name, seed) in itertools::iproduct!(VARIANTS, 0..3) {
        for referee in beginners_positions(&game(name, "", ""), seed) {
            if let Some(plies @ 3..=5) = analyse(&referee, json!({ "budget": { "nodes": 500 } }), 1).score.mate {
                assert!(wins_within(&referee, plies), "{name} {}", position(&referee));
                proofs += 1;
            }
        }
    }
    assert!(proofs >= 6, "only {proofs} proofs were tried");
}

#[test]
fn a_win_by_threes_holds_where_fours_alone_do_not() {
    let mut proofs = 0;
    for (name, seed) in itertools::iproduct!(VARIANTS, 0..8) {
        for referee in beginners_positions(&game(name, "", ""), seed) {
            let mut state = state(&referee);
            if state.static_verdict().is_some() || state.is_threatened() || state.vcf(None, 500, &mut 0).is_some() {
                continue;
            } else if let ControlFlow::Break(Some((cell, plies @ ..=7))) = State::resume(&mut state, 500, &mut 0) {
                let mut attacked = referee.clone();
                attacked.play(&cell.to_string()).unwrap();
                let mate = analyse(&attacked, json!({ "budget": { "depth": 6 } }), 1).score.mate;
                assert!(mate.is_some_and(|mate| (1 - plies..0).contains(&mate)), "{name} {}", position(&referee));
                proofs += 1;
            }
        }
    }
    assert!(proofs >= 3, "only {proofs} proofs were tried");
}

#[test]
fn a_win_by_a_quiet_move_holds_against_every_defence() {
    for name in ["gomoku/freestyle", "gomoku/renju", "gomoku/caro"] {
        let quiet_win = |referee: Referee| {
            let mut state = state(&referee);
            let (cell, _) = state.known_score().is_none().then(|| solve(&mut state, 3_000))??;
            state.play(cell);
            (!state.forced_moves(|_| ()) && state.known_score().is_none()).then_some((referee, cell))
        };
        let mut positions = (0..20).flat_map(|seed| beginners_positions(&game(name, "", ""), seed));
        let (mut referee, cell) = positions.find_map(quiet_win).unwrap();
        referee.play(&cell.to_string()).unwrap();
        for reply in referee.legal_moves() {
            let mut defended = referee.clone();
            defended.play(&reply).unwrap();
            assert!(is_won(&mut state(&defended)), "{name} {}", position(&defended));
        }
    }
}

#[test]
fn black_plays_on_at_once_when_its_only_block_is_forbidden() {
    let referee = game("gomoku/renju", "", "h6 d4 h7 e5 f8 f6 c3 a15 g8 g7");
    assert!(referee.rule_on("h8").is_err());
    let analysis = analyse(&referee, json!({ "level": 8 }), 1);
    assert!(referee.rule_on(&analysis.best_move).is_ok() && analysis.nodes < Some(1_000));
    assert_eq!(analysis.score.mate, Some(-2));
}

#[test]
fn the_fives_that_it_sees_and_the_blocks_that_stop_them_are_the_referees() {
    let wins = |referee: &Referee| {
        let is_win =
            |text: &str| referee.rule_on(text).unwrap()[0].outcome.as_ref().is_some_and(|it| !it.winners.is_empty());
        referee.legal_moves().into_iter().filter(|text| is_win(text)).collect::<Vec<_>>()
    };
    let mut two_ways = 0;
    for (name, seed) in itertools::iproduct!(["gomoku/caro?size=7", "gomoku/caro_exact?size=8", "gomoku?size=6"], 0..40)
    {
        for referee in random_game(&game(name, "", ""), seed).filter(|referee| referee.outcome().is_none()) {
            let state = state(&referee);
            assert_eq!(sorted(state.threats.points(state.turn, Threat::Five)), sorted(wins(&referee)));
            if state.is_threatened() && wins(&referee).is_empty() {
                let holds = |text: &str| {
                    let mut next = referee.clone();
                    next.play(text).is_ok() && (next.outcome().is_some() || wins(&next).is_empty())
                };
                assert_eq!(sorted(state.blocks()), sorted(referee.legal_moves().iter().filter(|text| holds(text))));
                two_ways += usize::from(state.blocks().len() == 2);
            }
        }
    }
    assert!(two_ways > 10, "only {two_ways} fours had two defences");
}

#[test]
fn it_takes_the_better_side_and_offers_an_even_one() {
    let choice = |name: &str, moves| analyse(&game(name, "", moves), json!({ "level": 5 }), 1).best_move;
    for name in ["gomoku/standard?opening=swap", "gomoku/standard?opening=swap2"] {
        assert_eq!(choice(name, "h8 a1 h9"), "swap");
        assert_ne!(choice(name, "a1 h8 o15"), "swap");
    }
    let fifth = |moves| choice("gomoku?opening=swap2", moves);
    assert_eq!([fifth("h8 a1 h9 place-two a15 i9"), fifth("a1 h8 o15 place-two h9 a15")], ["keep", "swap"]);
    let offered = analyse(&game("gomoku/standard?opening=swap2", "", ""), json!({ "level": 7 }), 1).pv.join(" ");
    let value = analyse(&game("gomoku/standard", "", &offered), json!({ "level": 7 }), 1).score.value;
    assert!(offered.split(' ').count() == 3 && value.abs() < 0.25, "{offered}: {value}");
    assert_eq!(choice("gomoku/renju?opening=rif", "h8 h9 i9 g7 offer-i8 offer-a1"), "a1");
}

#[test]
fn every_algorithm_has_a_legal_turn_at_every_step_of_every_opening() {
    for (start, seed) in itertools::iproduct!(starts().into_iter().filter(Referee::is_in_opening), 0..3) {
        for referee in random_game(&start, seed).take_while(Referee::is_in_opening) {
            for algorithm in ["auto", "mcts", "heuristic", "random"] {
                let line = analyse(&referee, json!({ "algorithm": algorithm, "level": 2 }), 2).pv;
                referee.clone().play_turn(&referee.first_turn(&line)).unwrap();
            }
        }
    }
}

#[test]
fn it_answers_a_pass_with_a_pass_only_when_it_is_worse() {
    let choice = |moves| analyse(&game("gomoku/renju?pass=true", "", moves), json!({ "level": 4 }), 1).best_move;
    assert_eq!(choice("h8 a1 h9 a15 i9 o1 i8 o15 pass"), "pass");
    assert_ne!(choice("h8 a1 h9 a15 i9 o1 i8 pass"), "pass");
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_forced_wins() {
    for row in rows("gomoku/forced_wins.jsonl") {
        let referee = game(&format!("gomoku/{}", text(&row["variant"])), "", &strings(&row["moves"]).join(" "));
        let proves = |nodes: u64| analyse(&referee, json!({ "budget": { "nodes": nodes } }), 1).score.mate > Some(0);
        assert!([10_000, 500_000].into_iter().any(proves), "{row}");
    }
}
