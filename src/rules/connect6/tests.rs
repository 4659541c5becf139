use super::*;
use crate::rules::testing::{self, expected_verdict, game, point, refusal, rows, strings, text, try_game, verdict};

const BLACK_FIVE: &str = "j10 a1a3 k10l10 a5a7 m10n10 a9a11";

fn stones(referee: &crate::rules::Referee, turn: &str) -> Result<Vec<String>, RuleError> {
    Ok(referee.rule_on(turn)?.into_iter().map(|ruling| ruling.canonical.into()).collect())
}

#[test]
fn a_turn_is_both_stones_or_neither() {
    let referee = game("connect6", "", "j10");
    for turn in ["k11l12", "K11 l12", "k11,l12"] {
        assert_eq!(stones(&referee, turn).unwrap(), ["k11", "l12"]);
    }
    for turn in ["k11j10", "k11k11", "k11l12m13"] {
        assert!(matches!(stones(&referee, turn), Err(RuleError::IllegalMove { .. })), "{turn}");
    }
    assert!(stones(&game("connect6", "", "j10 k11"), "a1a2").is_err());
}

#[test]
fn a_first_stone_that_wins_ends_the_turn() {
    assert_eq!(stones(&game("connect6", "", BLACK_FIVE), "o10a19").unwrap(), ["o10"]);
    assert_eq!(game("connect6", "", &format!("{BLACK_FIVE} o10a19")).moves().last().unwrap(), "o10");
    assert!(refusal("connect6", "", &format!("{BLACK_FIVE} o10a19 b1b2")).contains("already over"));
}

#[test]
fn seven_loses_only_in_mini() {
    assert_eq!(verdict(game("connect6/mini", "9/9/9/9/9/9/9/9/xxx1xxx2 b 1", "d1").outcome()), "white overline");
    assert_eq!(verdict(game("connect6/mini", "9/9/9/9/9/9/9/9/xxx1xx3 b 1", "d1").outcome()), "black six");
    assert_eq!(verdict(game("connect6", &format!("{}xxx1xxx12 b 2", "19/".repeat(18)), "d1").outcome()), "black six");
}

#[test]
fn a_refusal_carries_its_parts() {
    use crate::rules::IllegalMove::{TurnTooLong, TurnUnfinished};
    use grid::refusal::{IllegalMove::OffBoard, InvalidPosition::RowLength};
    let mut referee = game("connect6", "", "j10");
    assert_eq!(referee.rule_on("a1a2a3").unwrap_err().why(), Some(&TurnTooLong));
    assert_eq!(referee.play_turn("a1").unwrap_err().why(), Some(&TurnUnfinished));
    assert_eq!(referee.play("t1").unwrap_err().why(), Some(&OffBoard { point: point("t1"), corner: point("s19") }));
    let mini = |rows: &str| try_game("connect6/mini", &format!("9/9/9/9/9/9/9/{rows} b 1"), "").err();
    assert_eq!(mini("9/x9"), Some(RuleError::position(RowLength { row: 1, points: 10, size: 9 })));
    assert_eq!(mini("oooooo3/xxxxxx3"), Some(RuleError::position(InvalidPosition::BothHaveSix)));
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_outcomes() {
    for row in rows("connect6/outcomes.jsonl") {
        let referee = game(&format!("connect6/{}", text(&row["variant"])), "", &strings(&row["turns"]).join(" "));
        assert_eq!(verdict(referee.outcome()), expected_verdict(&row["result"], &row["reason"]), "{}", row["id"]);
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_records() {
    for row in rows("connect6/records/expected.jsonl") {
        let (record, referee) = testing::record_of("connect6", &row);
        assert_eq!(record.setup.moves.concat(), strings(&row["turns"]).concat());
        assert_eq!([&record.tags["Black"], &record.tags["White"]], [text(&row["black"]), text(&row["white"])]);
        assert!(verdict(record.result).starts_with(text(&row["stated_result"])), "{}", row["file"]);
        assert!(verdict(referee.outcome()).starts_with(text(&row["board_result"])), "{}", row["file"]);
    }
}
