use super::*;
use crate::rules::record;
use crate::rules::testing::{
    self, expected_verdict, game, point, refusal, rows, strings, text, try_game, verdict, why,
};

const BLACK_SIX: &str = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";

#[test]
fn six_in_a_row_depends_on_the_variant() {
    assert_eq!(verdict(game("gomoku/freestyle", "", BLACK_SIX).outcome()), "black five");
    assert_eq!(verdict(game("gomoku/standard", "", BLACK_SIX).outcome()), "ongoing");
    assert!(
        refusal("gomoku/renju", "", BLACK_SIX)
            .ends_with("d1: the point is forbidden to black, as it makes an overline")
    );
}

#[test]
fn forbidden_points_are_shown_and_not_listed() {
    let referee = game("gomoku/renju", "", "h6 a1 h7 a3 f8 a5 g8 a7");
    assert_eq!(referee.scene(Viewer::Spectator).details["forbidden"], json!({ "h8": "double_three" }));
    assert!(!referee.legal_moves().contains(&"h8".into()));
}

#[test]
fn two_fours_on_one_line_are_forbidden() {
    assert!(refusal("gomoku/renju", "", "c8 a1 e8 a3 g8 a5 i8 a7 f8").contains("double four"));
}

#[test]
fn the_winning_line_is_given() {
    let details = game("gomoku", "", "a1b1a2b2a4b4a5b5a3").scene(Viewer::Spectator).details;
    assert_eq!(details["winning_line"], json!(["a1", "a2", "a3", "a4", "a5"]));
}

#[test]
fn full_width_points_read_as_plain_ones() {
    assert_eq!(game("gomoku", "", "Ｈ８，ｉ９").rule_on("ｊ１０").unwrap()[0].canonical, "j10");
}

#[test]
fn a_bad_point_says_why() {
    assert!(refusal("gomoku", "", "p1").contains("off the board"));
    assert!(refusal("gomoku", "", "h8 H8").contains("occupied by a black stone"));
    assert!(refusal("gomoku", "", "8h").contains("not a move"));
}

#[test]
fn a_refusal_carries_its_point() {
    for (moves, expected) in [
        (BLACK_SIX, IllegalMove::Overline { point: point("d1") }),
        ("c8 a1 e8 a3 g8 a5 i8 a7 f8", IllegalMove::DoubleFour { point: point("f8") }),
        ("h6 a1 h7 a3 f8 a5 g8 a7 h8", IllegalMove::DoubleThree { point: point("h8") }),
    ] {
        assert_eq!(why::<IllegalMove>("gomoku/renju", "", moves), expected);
    }
    assert_eq!(
        why::<InvalidPosition>("gomoku", &format!("{}xxxxx10 b", "15/".repeat(14)), ""),
        InvalidPosition::MoverHasFive { seat: Seat::Black, point: point("a1") }
    );
}

#[test]
fn an_illegal_stone_in_a_position_makes_the_position_invalid() {
    let occupied = grid::refusal::IllegalMove::Occupied { seat: Seat::Black, point: point("h8") };
    assert_eq!(try_game("gomoku", "h8h8", "").err(), Some(RuleError::position(RuleError::illegal("h8", occupied))));
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_forbidden_points() {
    for row in rows("gomoku/renju_forbidden.jsonl") {
        let referee = game("gomoku/renju", "", &strings(&row["moves"]).join(" "));
        assert_eq!(referee.scene(Viewer::Spectator).details["forbidden"], row["forbidden"], "{}", row["id"]);
    }
}

/// Read as records, since some end on a forbidden point.
#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_outcomes() {
    for row in rows("gomoku/outcomes.jsonl") {
        let nodes: String = strings(&row["moves"])
            .iter()
            .zip("BW".chars().cycle())
            .map(|(point, colour)| format!(";{colour}[{point}]"))
            .collect();
        let sgf = format!("(;SZ[{}]RU[{}]{nodes})", row["size"], text(&row["variant"]));
        let record = testing::records("gomoku", sgf.as_bytes()).remove(0);
        assert_eq!(verdict(record.result), expected_verdict(&row["result"], &row["reason"]), "{}", row["id"]);
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_records() {
    for row in rows("gomoku/records/expected.jsonl") {
        let (record::Record { setup, result, tags, .. }, _) = testing::record_of("gomoku", &row);
        let mut moves = strings(&row["moves"]);
        moves.pop_if(|_| row["reason"].as_str().is_some_and(|reason| reason != "five"));
        assert_eq!(
            (setup.moves, json!(setup.variant), &setup.options["size"]),
            (moves, row["variant"].clone(), &row["size"])
        );
        assert_eq!([json!(tags.get("Black")), json!(tags.get("White"))], [row["black"].clone(), row["white"].clone()]);
        let winner = row["stated_result"].as_str().unwrap_or(text(&row["board_result"]));
        assert!(verdict(result).starts_with(&expected_verdict(&winner.into(), &row["reason"])), "{row}");
    }
}
