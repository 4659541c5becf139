use super::refusal::{Expected, IllegalMove, InvalidPosition};
use super::*;
use crate::rules::Excerpt;
use crate::rules::testing::{self, game, point, position, refusal, rows, strings, text, verdict, why};

fn parsed(fen: &str) -> Position {
    Fen::parse(fen).unwrap().position
}

#[test]
fn the_start_has_the_known_move_counts() {
    assert_eq!([1, 2, 3].map(|depth| parsed(fen::START).perft(depth)), [44, 1_920, 79_666]);
}

#[test]
fn an_illegal_move_says_why() {
    for (fen, moves, why) in [
        ("", "b0d1", "b0d1: the horse is blocked at c0"),
        ("", "a3b3", "sideways before it crosses the river"),
        ("", "h2h7", "exactly one screen, and here there are 0"),
        ("", "a0a5", "the rook is blocked at a3"),
        ("", "a0b0", "b0 holds red's own horse"),
        ("", "a9a8", "red is to move"),
        ("", "c0e2 a6a5 e2g4 a5a4 g4e6", "cannot cross the river"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w", "d0e0", "flying general"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w", "d0c0", "cannot leave the palace"),
        ("3k5/4c4/9/9/9/9/9/9/3R5/4K4 b", "d9e9 d1e1", "in check from the cannon on e8"),
    ] {
        let message = refusal("xiangqi", fen, moves);
        assert!(message.contains(why), "{moves}: {message}");
    }
}

#[test]
fn fen_dialects_read_alike() {
    let board = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for tail in ["", " r", " w 0 1", " w - - 0 0", "[] w - - 0 1"] {
        assert_eq!(position(&game("xiangqi", &format!("{board}{tail}"), "")), fen::START);
    }
    assert_eq!(game("xiangqi", &format!("{board} w moves h2e2"), "h9g7").moves(), ["h2e2", "h9g7"]);
}

#[test]
fn an_impossible_position_names_the_colour_and_the_point() {
    for (fen, why) in [
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("3k5/9/9/9/9/9/9/9/9/4KB3 w", "red elephant on f0"),
        ("3k5/9/9/1p7/9/9/9/9/9/4K4 w", "black pawn on b6"),
        ("3k5/9/9/9/9/9/9/9/3R5/4K4 w", "black king on d9 is in check"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "black has no king"),
        ("3k5/9/9/9/9/9/9/9/9/4K5 w", "rank 0 has 10 points"),
    ] {
        assert!(refusal("xiangqi", fen, "").contains(why), "{fen}");
    }
}

#[test]
fn a_refused_move_carries_its_points_and_pieces() {
    use IllegalMove::*;
    for (fen, moves, expected) in [
        ("", "b0d1", HorseBlocked { point: point("c0") }),
        ("", "马八进六", HorseBlocked { point: point("c0") }),
        ("", "b2b1 a6a5 c0a2", ElephantBlocked { point: point("b1") }),
        ("", "a0a5", LineBlocked { piece: Kind::Rook, point: point("a3") }),
        ("", "h2h7", NotOneScreen { screens: 0 }),
        ("", "a9a8", OpponentsPiece { seat: Seat::Black, piece: Kind::Rook, point: point("a9"), mover: Seat::Red }),
        ("", "C5+1", NoSuchPiece { seat: Seat::Red, piece: Kind::Cannon }),
        ("3k5/4c4/9/9/9/9/9/9/3R5/4K4 b", "d9e9 d1e1", IntoCheck { piece: Kind::Cannon, point: point("e8") }),
    ] {
        assert_eq!(why::<IllegalMove>("xiangqi", fen, moves), expected);
    }
    assert_eq!(why::<Expected>("xiangqi", "", "castle"), Expected::XiangqiMove);
    assert_eq!(
        game("xiangqi", "3k5/9/9/9/9/R8/9/R8/9/4K4 w", "").rule_on("R9=8"),
        Err(RuleError::AmbiguousMove { text: Excerpt::of("R9=8"), candidates: vec!["a2b2".into(), "a4b4".into()] })
    );
}

#[test]
fn a_refused_position_carries_its_points_and_pieces() {
    use InvalidPosition::*;
    let (seat, rooks) = (Seat::Red, ["a0", "b0", "c0"].map(point).into());
    for (fen, expected) in [
        ("3k5/9/9/9/9/9/9/9/9/4K5 w", RankLength { rank: 0, points: 10 }),
        ("3k5/9/9/9/9/9/9/9/9/4KB3 w", UnreachablePoint { seat, piece: Kind::Elephant, point: point("f0") }),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", TooManyPieces { seat, piece: Kind::Rook, points: rooks, most: 2 }),
        ("4k4/9/9/9/9/9/9/9/9/4K4 b", KingsFace { seat, point: point("e0"), mover: Seat::Black, checker: point("e9") }),
    ] {
        assert_eq!(why::<InvalidPosition>("xiangqi", fen, ""), expected);
    }
}

#[test]
fn a_move_reads_in_every_notation() {
    for written in ["h2e2", " H2-E2 ", "C2=5", "c2.5", "炮二平五", "砲２平５", "Ｃ２＝５"] {
        assert_eq!(game("xiangqi", "", written).moves(), ["h2e2"], "{written}");
    }
}

#[test]
fn games_end_in_the_order_of_the_rules() {
    for (fen, moves, expected) in [
        ("3k5/R8/9/9/9/9/9/9/9/1R2K4 w - - 119 80", "b0d0", "red checkmate"),
        ("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a8", "red stalemate"),
        ("3k5/9/R8/9/9/9/9/9/9/4K4 w - - 119 80", "a7a6", "draw no_capture_limit"),
        ("3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e0e1", "draw insufficient_material"),
        ("", "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9", "draw repetition"),
        ("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9", "black perpetual_check"),
        ("3k5/9/c8/9/9/9/9/1R7/9/5K3 w", "b2a2 a7b7 a2b2 b7a7 b2a2 a7b7 a2b2 b7a7", "black perpetual_chase"),
    ] {
        assert_eq!(verdict(game("xiangqi", fen, moves).outcome()), expected);
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_perft() {
    for row in rows("xiangqi/perft.jsonl") {
        assert_eq!(parsed(text(&row["fen"])).perft(row["depth"].as_u64().unwrap() as u32), row["nodes"], "{row}");
    }
}

fn with_colours_swapped(fen: &str, moves: &[String]) -> (String, Vec<String>) {
    let (board, rest) = fen.split_once(' ').unwrap();
    let other_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let board: String = itertools::join(board.rsplit('/'), "/").chars().map(other_case).collect();
    let other_rank = |c: char| c.to_digit(10).map_or(c, |rank| char::from_digit(9 - rank, 10).unwrap());
    (
        format!("{board} {}", if rest.starts_with('w') { 'b' } else { 'w' }),
        moves.iter().map(|mv| mv.chars().map(other_rank).collect()).collect(),
    )
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_repetition() {
    for row in rows("xiangqi/repetition.jsonl") {
        let given = (text(&row["fen"]).to_string(), strings(&row["moves"]));
        for ((fen, moves), winners) in
            [(with_colours_swapped(&given.0, &given.1), ["black", "red"]), (given, ["red", "black"])]
        {
            let mut referee = game("xiangqi", &fen, "");
            for mv in &moves {
                assert_eq!(referee.outcome(), None, "{row}");
                referee.play(mv).unwrap();
            }
            let winner =
                ["1-0", "0-1"].iter().position(|result| row["result"] == *result).map_or("draw", |side| winners[side]);
            assert_eq!(verdict(referee.outcome()), format!("{winner} {}", text(&row["reason"])), "{row}");
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_notation() {
    for row in rows("xiangqi/notation.jsonl") {
        let position = parsed(text(&row["fen"]));
        let mv = notation::read(&position, text(&row["iccs"])).unwrap();
        assert_eq!(
            [notation::wxf(&position, mv), notation::chinese(&position, mv)],
            [text(&row["wxf"]), text(&row["chinese"])]
        );
        for written in
            strings(&row["also"]).iter().map(String::as_str).chain([text(&row["wxf"]), text(&row["chinese"])])
        {
            assert_eq!(notation::read(&position, written), Ok(mv), "{written} in {row}");
        }
    }
    for row in rows("xiangqi/notation_errors.jsonl") {
        match notation::read(&parsed(text(&row["fen"])), text(&row["text"])) {
            Err(RuleError::AmbiguousMove { candidates, .. }) => assert_eq!(candidates, strings(&row["candidates"])),
            other => assert!(
                matches!(other, Err(RuleError::IllegalMove { .. })) && row["error"] == "illegal",
                "{row}: {other:?}"
            ),
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_records() {
    for row in rows("xiangqi/records/expected.jsonl") {
        let (record, referee) = testing::record_of("xiangqi", &row);
        assert_eq!(record.setup.moves, strings(&row["moves"]), "{}", row["file"]);
        assert_eq!(
            [referee.start_position(Viewer::Spectator), position(&referee)],
            [text(&row["start_fen"]), text(&row["final_fen"])]
        );
        let score = record.result.map_or("*", |result| {
            result.winners.first().map_or("1/2-1/2", |seat| if *seat == Seat::Red { "1-0" } else { "0-1" })
        });
        assert_eq!(score, row["result"], "{}", row["file"]);
    }
}
