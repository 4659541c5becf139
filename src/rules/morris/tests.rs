use super::refusal::{IllegalMove, InvalidPosition};
use super::*;
use crate::rules::testing::{
    self, expected_verdict, game, point, position, refusal, rows, sorted, strings, text, verdict, why,
};
use crate::rules::{Referee, Setup};

#[test]
fn the_start_has_the_known_move_counts() {
    assert_eq!([1, 2, 5].map(|depth| Position::start(Rule::Standard, true).perft(depth)), [24, 552, 5_140_800]);
}

#[test]
fn a_mill_must_remove_a_man_that_is_not_protected() {
    assert_eq!(position(&game("morris", "", "a1 d6 d1 d2 g1xd2")), "....B................WWW b 6 7 0");
    assert!(refusal("morris", "", "a1 d6 d1 d2 g1").contains("must remove"));
    assert!(refusal("morris", "", "a1 d6 d1xd6").contains("closes no mill"));
    assert!(refusal("morris", "BBB.B................WW. w 5 5 0", "g1xa7").contains("protected"));
    assert_eq!(game("morris", "BBB..................WW. w 5 5 0", "g1xa7").ply(), 1);
}

#[test]
fn the_options_change_flying_and_the_draw() {
    let with = |options: serde_json::Value, moves: &str| {
        let position = Some("BB.B.B...............WWW w 0 0 0".into());
        Referee::new(
            &SPEC,
            &Setup {
                options: options.as_object().unwrap().clone(),
                position,
                moves: vec![moves.into()],
                variant: None,
            },
        )
    };
    assert!(with(json!({}), "a1-e5").is_ok());
    assert!(with(json!({ "flying": false }), "a1-e5").is_err());
    assert_eq!(verdict(with(json!({ "no_mill_limit": 2 }), "a1-a4 d7-g7").unwrap().outcome()), "draw no_mill_limit");
}

#[test]
fn a_refusal_carries_its_seat_and_points() {
    use IllegalMove::*;
    let sliding = "BB.B.B............W..WWW w 0 0 0";
    for (position, moves, expected) in [
        ("", "d4", OffBoard { point: point("d4") }),
        ("", "a1 a1", Occupied { point: point("a1") }),
        ("", "a1 d6 d1 d2 g1", MustRemove { seat: Seat::Black }),
        ("", "a1 d6 d1 d2 g1xa7", NoMan { seat: Seat::Black, point: point("a7") }),
        ("BBB.B................WW. w 5 5 0", "g1xa7", ProtectedByMill { seat: Seat::Black, point: point("a7") }),
        (sliding, "a1-e5", NotAdjacent { seat: Seat::White, from: point("a1"), to: point("e5") }),
    ] {
        assert_eq!(why::<IllegalMove>("morris", position, moves), expected);
    }
    assert_eq!(
        why::<InvalidPosition>("morris", "B......................W w 8 6 0", ""),
        InvalidPosition::HandsOutOfStep { white_hand: 8, black_hand: 6, mover: Seat::White }
    );
}

#[test]
fn lasker_may_slide_with_men_in_hand_and_only_two_variants_have_diagonals() {
    assert_eq!(position(&game("morris/lasker", "", "a1 g7 a1-a4")), "..B......W.............. b 9 9 1");
    assert!(refusal("morris/twelve", "", "a1 g7 a1-a4").contains("must place"));
    assert!(refusal("morris/twelve", "", "a1 g7 b2 g4 c3").contains("must remove"));
    assert!(refusal("morris/lasker", "", "a1 g7 b2 g4 c3xg7").contains("closes no mill"));
}

#[test]
fn morabaraba_bars_an_instant_return_and_draws_three_against_three_sooner() {
    let (swing, back) = ("BB.B....B.........WWWW.W w 0 0 0", "d2-d1xe5 d7-g7 d1-d2xa7");
    assert_eq!(game("morris/twelve", swing, back).ply(), 3);
    let barred = IllegalMove::InstantReturn { from: point("d1"), to: point("d2") };
    assert_eq!(why::<IllegalMove>("morris/morabaraba", swing, back), barred);
    let after_twenty = |name| verdict(game(name, "BB.B..............W..WW. w 0 0 19", "a1-a4").outcome());
    assert_eq!(["morris/morabaraba", "morris/twelve"].map(after_twenty), ["draw no_mill_limit", "ongoing"]);
}

#[test]
fn a_full_board_draws_unless_the_option_says_that_white_loses() {
    let ending = |variant: &str, full_board: &str| {
        let options = crate::rules::Options::from_iter([("full_board".into(), full_board.into())]);
        let position = Some("WBWBWBWBWBWBBWBWBWBWBWBW w 0 0 0".into());
        let setup = Setup { variant: Some(variant.into()), options, position, moves: Vec::new() };
        Referee::new(&SPEC, &setup).map(|game| verdict(game.outcome())).unwrap_or_else(|error| error.to_string())
    };
    assert_eq!([ending("twelve", "draw"), ending("twelve", "white_loses")], ["draw full_board", "black full_board"]);
    assert!(ending("morabaraba", "white_loses").contains("only in the variant twelve"));
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_variants() {
    let rows = rows("variants/morris.jsonl");
    let ours: Vec<_> = rows.iter().filter(|row| SPEC.variant(text(&row["variant"])).is_ok()).collect();
    assert!(ours.len() >= 18);
    for row in ours {
        let referee = game(&format!("morris/{}", text(&row["variant"])), "", &strings(&row["moves"]).join(" "));
        assert!(position(&referee).starts_with(text(&row["final"])), "{row}");
        assert_eq!(verdict(referee.board_outcome()), expected_verdict(&row["result"], &row["reason"]), "{row}");
        if referee.board_outcome().is_none() {
            assert_eq!(sorted(referee.legal_moves()), strings(&row["legal"]), "{row}");
        }
        let start = referee.situation(Seat::White).get::<Morris>().unwrap().position;
        for (depth, lines) in (1..).zip(row["perft"].as_array().unwrap()) {
            assert_eq!(start.perft(depth), *lines, "{row}");
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_perft() {
    for row in rows("morris/perft.jsonl") {
        assert_eq!(
            Position::start(Rule::Standard, true)
                .parse(text(&row["position"]))
                .unwrap()
                .perft(row["depth"].as_u64().unwrap() as u32),
            row["nodes"],
            "{row}"
        );
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_legal() {
    for row in rows("morris/legal.jsonl") {
        let referee = game("morris", text(&row["position"]), &strings(&row["moves"]).join(" "));
        assert_eq!(position(&referee), row["final"]);
        assert_eq!(verdict(referee.outcome()), expected_verdict(&row["result"], &row["reason"]), "{}", row["name"]);
        if referee.outcome().is_none() {
            assert_eq!(sorted(referee.legal_moves()), strings(&row["legal"]), "{}", row["name"]);
            strings(&row["illegal"])
                .iter()
                .for_each(|mv| assert!(referee.rule_on(mv).is_err(), "{mv} in {}", row["name"]));
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_records() {
    for row in rows("morris/records/expected.jsonl") {
        let (record, referee) = testing::record_of("morris", &row);
        assert_eq!((record.setup.moves, position(&referee)), (strings(&row["moves"]), text(&row["final"]).into()));
        assert_eq!(verdict(referee.outcome()), expected_verdict(&row["result"], &row["reason"]), "{}", row["file"]);
        assert_eq!(record.result.is_some(), !row["declared"].is_null() || !row["result"].is_null());
    }
}
