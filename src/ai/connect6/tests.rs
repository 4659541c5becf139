use itertools::Itertools;
use serde_json::json;

use super::*;
use crate::ai::tests::{analyse, beginners_positions};
use crate::ai::{Algorithm, Profile};
use crate::rules::grid::split_points;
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
