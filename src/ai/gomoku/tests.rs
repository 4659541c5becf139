use serde_json::json;

use super::*;
use crate::ai::tests::{analyse, beginners_positions};
use crate::rules::Referee;
use crate::rules::testing::{game, position, rows, strings, text};

const VARIANTS: [&str; 3] = ["gomoku/freestyle", "gomoku/standard", "gomoku/renju"];

fn state(referee: &Referee) -> State {
    State::new(referee.situation(referee.mover()).get().unwrap())
}

fn listed(state: &mut State) -> Vec<Cell> {
    let mut moves = Vec::new();
    state.all_moves(&mut moves);
    moves.into_iter().map(|entry| entry.mv).collect()
}

#[test]
fn what_is_kept_move_by_move_equals_a_fresh_look_and_the_referees_rules() {
    for (name, seed) in itertools::iproduct!(VARIANTS, 0..6) {
        let mut kept = state(&game(name, "", ""));
        for referee in beginners_positions(&game(name, "", ""), seed).into_iter().skip(1) {
            let detour = listed(&mut kept)[seed as usize];
            kept.play(detour);
            kept.undo(detour);
            kept.play(kept.threats.grid.read_cell(referee.moves().last().unwrap()).unwrap());
            let mut fresh = state(&referee);
            assert_eq!(
                (kept.evaluate(), kept.key, kept.static_verdict()),
                (fresh.evaluate(), fresh.key, fresh.static_verdict())
            );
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
fn black_plays_on_at_once_when_its_only_block_is_forbidden() {
    let referee = game("gomoku/renju", "", "h6 d4 h7 e5 f8 f6 c3 a15 g8 g7");
    assert!(referee.rule_on("h8").is_err());
    let analysis = analyse(&referee, json!({ "level": 8 }), 1);
    assert!(referee.rule_on(&analysis.best_move).is_ok() && analysis.nodes < Some(1_000));
    assert_eq!(analysis.score.mate, Some(-2));
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_forced_wins() {
    for row in rows("gomoku/forced_wins.jsonl") {
        let referee = game(&format!("gomoku/{}", text(&row["variant"])), "", &strings(&row["moves"]).join(" "));
        let within = |nodes: u64| analyse(&referee, json!({ "budget": { "nodes": nodes } }), 1);
        let is_proof = |analysis: &crate::ai::Analysis| analysis.score.mate > Some(0);
        let soon = Some(within(10_000)).filter(is_proof).unwrap_or_else(|| within(500_000));
        let is_proven = is_proof(&soon);
        assert!(is_proven || strings(&row["first_moves"]).contains(&soon.best_move), "{row}");
        // Trying every defence to a quiet move can take far longer than finding the move.
        assert!(is_proven || is_proof(&within(3_000_000)), "{row}");
    }
}
