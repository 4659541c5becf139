//! Text as people paste it.

use itertools::Itertools;

use super::*;
use crate::rules::testing::{game, refusal};

const OPENING: &str = "h2e2 h9g7 h0g2 i9h9";
const HANDICAP: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1";

fn reasons(record: &Record) -> String {
    record
        .warnings
        .iter()
        .map(|warning| serde_json::json!(warning)["reason"].as_str().unwrap().to_string())
        .dedup()
        .join(" ")
}

/// Each game as `moves = result ! warnings`, or its refusal.
fn summary(game: &str, text: &str) -> String {
    let describe = |entry: Entry| match entry {
        Ok(Content::Game(record)) => {
            let result = record.result.clone().map(|result| format!(" = {}", verdict(Some(result))));
            let warnings = Some(reasons(&record)).filter(|it| !it.is_empty()).map(|it| format!(" ! {it}"));
            record.setup.moves.join(" ")
                + &result.unwrap_or_default().replace(" recorded", "")
                + &warnings.unwrap_or_default()
        }
        other => other.unwrap_err().to_string(),
    };
    let entries = read(find_game(game).unwrap(), text.as_bytes(), Hints::default());
    entries.map_or_else(|error| error.to_string(), |entries| entries.into_iter().map(describe).join(" | "))
}

/// `@` stands for the game's usual moves here. An expectation that ends in `…` is only how the summary starts.
fn check(game: &str, cases: &[(&str, &str)]) {
    let usual = if game == "xiangqi" { OPENING } else { "h8 i9 j8 i8" };
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let (found, expected) = (summary(game, text), expected.replace('@', usual));
        let is_right = expected.strip_suffix('…').map_or(found == expected, |start| found.starts_with(start));
        (!is_right).then(|| format!("{text:?}\n   gives {found}\n  wanted {expected}\n"))
    });
    let wrong = wrong.collect::<String>();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn numbers_and_punctuation_change_nothing() {
    let xiangqi = [
        "炮二平五，马8进7，马二进三，车9平8。",
        "炮二平五、马8进7；马二进三、车9平8！",
        "炮二平五;马8进7;马二进三;车9平8",
        "炮二平五马8进7马二进三车9平8",
        "1.炮二平五马8进72.马二进三车9平8",
        "1、炮二平五　马８进７\n2、马二进三　车９平８",
        "（1）炮二平五 马8进7 （2）马二进三 车9平8",
        "①炮二平五 马8进7 ②马二进三 车9平8",
        "第一回合：炮二平五，马8进7\n第二回合：马二进三，车9平8",
        "1 炮二平五 马8进7 2 马二进三 车9平8",
        "1) 炮 二 平 五  馬 8 進 7\n2) 傌二進三 車9平8",
        "1. 炮二平五\n1. …… 马8进7\n2. 马二进三\n2... 车9平8",
        "1. 红：炮二平五 黑：马8进7\n2. 红方 马二进三 黑方 车9平8",
        "红方：炮二平五\n黑方：马8进7\n红方：马二进三\n黑方：车9平8",
        "“炮二平五”「马8进7」【马二进三】《车9平8》",
        "| 1 | C2=5 | H8+7 |\n| 2 | H2+3 | R9=8 |",
        "1. h2e2 += h9g7 = 2. h0g2 +/- i9h9 ∞",
        "1. h2e2± h9g7 -/+ 2. h0g2!? $14 i9h9?! +-",
        "1. h2e2 +0.35 h9g7 -1.2 2. h0g2 0:05 i9h9 12s",
        "h2e2h9g7h0g2i9h9",
        "position startpos moves h2e2 h9g7 h0g2 i9h9",
        "棋谱：炮二平五 → 马8进7 → 马二进三 → 车9平8",
    ];
    check("xiangqi", &xiangqi.map(|text| (text, "@")));
    let gomoku = [
        "h8;i9;j8;i8",
        "h8; i9; j8; i8;",
        "h8 ; i9 ; j8 ; i8",
        "1. h8 i9; 2. j8 i8",
        "H8-I9-J8-I8",
        "h8/i9|j8_i8",
        "h8->i9->j8->i8",
        "1.h8 2.i9 3.j8 4.i8",
        "1 h8\n2 i9\n3 j8\n4 i8",
        "黑H8，白I9，黑J8，白I8。",
        "1. Black: h8\n2. White: i9\n3. B: j8\n4. W: i8",
        "[\"h8\", \"i9\", \"j8\", \"i8\"]",
        "B(H,8);W(I,9);B(J,8);W(I,8)",
        "* h8 i9\n* j8 i8",
        "Moves: h8 i9 j8 i8",
        "1. h8 i9 ; a quiet start\n2. j8 i8",
    ];
    check("gomoku", &gomoku.map(|text| (text, "@")));
    let morris =
        ["a1;d6;d1;d2;g1xd2", "1\tPlace to a1\tPlace to d6\n2\tPlace to d1\tPlace to d2\n3\tPlace to g1, take d2"];
    check("morris", &morris.map(|text| (text, "a1 d6 d1 d2 g1xd2")));
}

#[test]
fn a_result_goes_to_the_side_that_it_names() {
    check(
        "gomoku",
        &[
            ("[Result \"黑胜\"]\nh8 i9 j8 i8", "@ = black"),
            ("1. h8 i9 2. j8 i8 白胜", "@ = white"),
            ("1. h8 i9 2. j8 i8 黑方获胜！", "@ = black"),
            ("1. h8 i9 2. j8 i8（白棋勝）", "@ = white"),
            ("h8 i9 j8 i8 先手胜", "@ = black"),
            ("h8 i9 j8 i8 后手胜", "@ = white"),
            ("h8 i9 j8 i8 黑方认输", "@ = white resignation"),
            ("h8 i9 j8 i8 白超时负", "@ = black timeout"),
            ("h8 i9 j8 i8 resign", "@ = white resignation"),
            ("h8 i9 j8 i8\nWhite wins by resignation.", "@ = white resignation"),
            ("h8 i9 j8 i8 White resigns", "@ = black resignation"),
            ("h8 i9 j8 i8 W+R", "@ = white resignation"),
            ("h8 i9 j8 i8 1:0", "@ = black"),
            ("h8 i9 j8 i8 1-0 (resigned)", "@ = black resignation"),
            ("h8 i9 j8 i8\nWinner: White", "@ = white"),
            ("h8 i9 j8 i8 draw", "@ = draw"),
            ("h8 i9 j8 i8 平局", "@ = draw"),
            ("h8 i9 j8 i8\n\nResult: 0-1", "@ = white"),
            ("h8 i9 j8 i8\n[Result \"0-1\"]", "@ = white"),
            ("[Result \"1-0\"]\nh8 i9 j8 i8 0-1", "@ = white ! results_disagree"),
            ("[Result \"the taller one\"]\nh8 i9 j8 i8", "@ ! result_not_read"),
            ("a1 b1 a2 b2 a3 b3 a4 b4 a5 白胜", "a1 b1 a2 b2 a3 b3 a4 b4 a5 = white ! board_disagrees"),
            ("(;GM[4]RE[白中盘胜];B[hh])", "h8 = white resignation"),
            (r#"{"setup": {"moves": "h8 i9 j8 i8"}, "result": {"winners": ["white"]}}"#, "@ = white"),
            ("(;GM[4]RE[和棋];B[hh])", "h8 = draw"),
            ("(;GM[4]RE[Black wins];B[hh])", "h8 = black"),
            ("(;GM[4];B[hh];W[resign])", "h8 = black resignation"),
            ("{[C5][甲][乙][后手胜][2024.05.01][赛];B(H,8);W(I,9)}", "h8 i9 = white"),
        ],
    );
    check(
        "xiangqi",
        &[
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8 黑胜", "@ = black"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8红先负", "@ = black"),
            ("红先胜\n\n1. 炮二平五 马8进7 2. 马二进三 车9平8", "@ = red"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8 认负", "@ = black resignation"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8\n黑方认输，红胜。", "@ = red resignation"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8 绝杀 红胜", "@ = red ! text_as_comment"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8 ½–½", "@ = draw"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8 2:0", "@ = red"),
            ("1. 炮二平五 马8进7\n红胜\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平8\n红胜势", "@ ! text_skipped"),
            ("[DhtmlXQ_result]红先和[/DhtmlXQ_result][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]", "h2e2 = draw"),
        ],
    );
    check(
        "connect6",
        &[
            ("1.j10 2.i9l10 3.resign", "j10 i9 l10 = white resignation"),
            ("1. j10 2. i9 l10 黑胜", "j10 i9 l10 = black"),
        ],
    );
    check(
        "morris",
        &[
            ("1. a1 d6 黑胜", "a1 d6 = black"),
            ("1. a1 d6 1-0", "a1 d6 = white"),
            ("1. 22 5 2. resign", "a1 d6 = black resignation"),
        ],
    );
}

#[test]
fn games_in_a_row_stay_apart() {
    check(
        "xiangqi",
        &[
            ("1. h2e2 h9g7\n2. h0g2 i9h9\n\n1. c3c4 g6g5", "@ | c3c4 g6g5"),
            ("1. h2e2 h9g7 2. h0g2 i9h9 1. c3c4 g6g5", "@ | c3c4 g6g5"),
            ("1. h2e2 h9g7\n1. c3c4 g6g5", "h2e2 h9g7 | c3c4 g6g5"),
            ("1 炮二平五 马8进7\n红胜\n\n1 兵七进一 炮2平3\n黑胜", "h2e2 h9g7 = red | c3c4 b7c7 = black"),
            ("炮二平五 马8进7 红胜\n兵七进一 炮2平3 和棋", "h2e2 h9g7 = red | c3c4 b7c7 = draw"),
            (
                "第一局\n1. 炮二平五 马8进7\n\n第二局\n1. 兵七进一 炮2平3",
                "h2e2 h9g7 ! text_skipped | c3c4 b7c7 ! text_skipped",
            ),
            ("红方：甲\n炮二平五 马8进7\n结果：红胜\n红方：乙\n兵七进一 炮2平3", "h2e2 h9g7 = red | c3c4 b7c7"),
            ("炮二平五 马8进7\n\n炮二平五 炮8平5", "h2e2 h9g7 | h2e2 h7e7 ! parts_split"),
            ("炮二平五 马8进7\n\n马二进三 车9平8", "@ ! parts_joined"),
            ("position startpos moves h2e2\nposition startpos moves c3c4", "h2e2 | c3c4"),
            ("[Event \"a\"] 1. h2e2 1-0 [Event \"b\"] 1. c3c4 *", "h2e2 = red | c3c4"),
        ],
    );
    check(
        "gomoku",
        &[
            ("1.h8 2.i9 3.j8 4.i8\n1.a1 2.a2", "@ | a1 a2"),
            ("h8i9j8i8\nh8g7f6", "@ | h8 g7 f6"),
            ("h8 i9 j8 i8\nh8 g7 f6", "@ | h8 g7 f6 ! parts_split"),
            ("h8 i9 j8 i8 1-0\na1 a2 0-1", "@ = black | a1 a2 = white"),
            ("Game 1: 1. h8 i9 2. j8 i8\nGame 2: 1. a1 a2", "@ ! text_skipped | a1 a2…"),
        ],
    );
    check("connect6", &[("1.j10 2.i9l10\n\n1.j10 2.a1a2", "j10 i9 l10 | j10 a1 a2")]);
}

#[test]
fn prose_is_never_played_and_always_reported() {
    check(
        "xiangqi",
        &[
            ("E10 仙人指路对卒底炮\n1. 炮二平五 马8进7\n2. 马二进三 车9平8", "@ ! text_skipped"),
            ("C45\n1. 炮二平五 马8进7\n2. 马二进三 车9平8", "@ ! text_skipped"),
            ("B20 中炮\n炮二平五 马8进7 马二进三 车9平8", "@ ! text_skipped"),
            ("B20 中炮\n炮二平五\n马8进7\n马二进三\n车9平8", "@ ! text_skipped"),
            ("炮二平五对马8进7的变化\n1. 炮二平五 马8进7\n2. 马二进三 车9平8", "@ ! text_skipped"),
            ("1. 炮二平五 马8进7\n2. 马二进三 车9平8\n\n12.05.2024 Berlin", "@ ! text_skipped"),
            ("1. 炮二平五 马8进7\n2. 马二进三 车9平8\n3. 以下从略", "@ ! text_skipped"),
            ("1. 炮二平五 马8进7\n2. 马二进三 车9平8\n以下红方可走车一平二。", "@ ! text_skipped"),
            ("1. 炮二平五 马8进7\n2. 马二进三 车9平8 1-0\n\n7. 车一平二 卒7进1", "@ = red ! text_skipped"),
            ("1. 炮二平五 马8进7\n红方架中炮，黑方跳马护中卒。\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 马8进7\n如改走炮8平5，则 2. 马二进三 马8进7。\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 马8进7\n马8进7是最常见的应着\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 马8进7\n黑方：这步很稳\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 马8进7 如炮8平5则成顺炮\n2. 马二进三 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五 中炮 马8进7\n2. 马二进三 跳马 车9平8", "@ ! text_as_comment"),
            ("1. 炮二平五\n当头炮。\n1. …… 马8进7\n2. 马二进三\n正着。\n车9平8", "@ ! text_as_comment"),
            ("1.炮二平五 马8进7，双方布局。2.马二进三 车9平8", "@ ! text_as_comment"),
            ("1. h2e2 h9g7\nzz\n2. h0g2 i9h9", "@ ! text_as_comment"),
        ],
    );
    check(
        "gomoku",
        &[
            ("D4 花月\n1. h8 i9 2. j8 i8", "@ ! text_skipped"),
            ("Board A1, round 2\nh8 i9 j8 i8", "@ ! text_skipped"),
            ("Please look at my game: h8 i9 j8 i8", "@ ! text_skipped"),
            ("The start 1. h8 i9 is common.\n1. h8 i9 2. j8 i8", "@ ! text_skipped"),
            ("1. h8 i9 2. j8 i8\nBlack should now play k8 or g8.", "@ ! text_skipped"),
            ("1. h8 i9 2. j8 i8\n\n2. j8 was the mistake", "@ ! text_skipped"),
            ("1. h8 i9\nBlack wins a tempo here\n2. j8 i8", "@ ! text_as_comment"),
            ("1. h8\nThe centre, as always.\n2. i9\n3. j8\n4. i8", "@ ! text_as_comment"),
            ("h8 i9 j8 i8 what now?", "@ ! text_as_comment"),
            ("h8 i9 j8 i8\nhttps://example.com/a1/b2", "@ ! text_skipped"),
            ("Ann's game\n(;GM[4];B[hh]);W[ig])", "h8 ! text_skipped"),
            ("D4 花月\n黑方：甲\n1. h8 i9 2. j8 i8", "@ ! text_skipped"),
            ("1. h8 2. i9 j8 3. i8", "@ ! odd_numbering"),
            ("1. h8 i9 3. j8 i8", "@ ! odd_numbering"),
            ("1. h8 i9 2. j8 3. i8 k8", "@ k8 ! odd_numbering"),
        ],
    );
}

#[test]
fn a_damaged_move_is_refused_by_name() {
    check(
        "xiangqi",
        &[
            ("1. h2e2 zz 2. h0g2 i9h9", "game 1: move 2: \"zz\" is not a move…"),
            ("1. h2e2 h9g7\n2. zz i9h9\n3. i0h0", "game 1: move 3: \"zz\" is not a move…"),
            ("1. h2e2 h9g7 2. h0g22", "game 1: move 3: \"h0g22\" is not a move…"),
            ("1. 炮二平五 马8进7 2. 马二进三 车9平", "game 1: move 4: \"车9平\" is not a move…"),
            ("炮二平五 马8迸7 马二进三", "game 1: move 2: \"马8迸7\" is not a move…"),
            ("1. h2e2 (h9g7", "game 1: move 2: a variation is never closed"),
            ("9/9/9/9/9/9/9/9/9 w\n1. h2e2", "game 1: a FEN has 10 ranks, not 9"),
        ],
    );
    check(
        "gomoku",
        &[
            ("h8 zz j8 i8", "game 1: move 2: \"zz\" is not a move…"),
            ("h8 9 j8 i8", "game 1: move 2: \"9\" is not a move…"),
            ("h8\nii9\nj8", "game 1: move 2: \"ii9\" is not a move…"),
            ("h8;i9;zz;i8", "game 1: move 3: \"zz\" is not a move…"),
            ("1. h8 pass 2. j8 i8", "game 1: move 2: \"pass\" is not a move…"),
            ("黑：h8 i9\n白：a1 a2", "game 1: move 2: black plays \"i9\", but it is white's turn…"),
            ("(;GM[4];B[hh];AB[aa];W[ig])", "game 1: move 2: AB: stones are added or removed after play has begun"),
            ("{[C6][a][b][先手胜];B(J,10)}", "game 1: this is a record of \"C6\", not of gomoku…"),
        ],
    );
    check("connect6", &[("1.j10 2.i9 3.j8l8", "game 1: move 3: \"j8l8\": that is more than is left of this turn")]);
    check("morris", &[("1. a1 d6 2. d1-\nd2", "game 1: move 3: \"d1-\" is not a move…")]);
}

#[test]
fn a_position_above_the_moves_is_their_start() {
    for start in [
        "%\n",
        "FEN: %\n\n",
        "[FEN \"%\"]\n",
        "position fen % moves ",
        "开局 Fen 串：%\n",
        "让马局 % \n",
        "Title: handicap %\n",
        "%, ",
    ] {
        let text = start.replace('%', HANDICAP) + "炮二平五 马8进7 马二进三 车9平8";
        let [record] = &records("xiangqi", text.as_bytes())[..] else { panic!("{text}") };
        assert_eq!(
            (record.setup.position.as_deref(), record.setup.moves.join(" ")),
            (Some(HANDICAP), OPENING.into()),
            "{text}"
        );
    }
    check(
        "xiangqi",
        &[
            (&format!("{HANDICAP}\n3k5/9/9/9/9/9/9/9/R8/4K4 w\n1. a1d1"), " | a1d1…"),
            (&format!("{{{HANDICAP}}} {OPENING}"), "@ ! text_as_comment"),
            (&format!("<?xml?><FEN>{HANDICAP}</FEN><Move value=\"77-47\"/>"), "no xiangqi game was found…"),
            (&format!("1. h2e2 h9g7 2. h0g2 i9h9\nFinal position is {HANDICAP}"), "@ ! text_skipped"),
        ],
    );
    let gomoku = records("gomoku", b"5/5/2x2/5/5 w\n1. a1 b2").remove(0).setup;
    assert_eq!((gomoku.position.as_deref(), &gomoku.options["size"]), (Some("5/5/2x2/5/5 w"), &5.into()));
    let morris = "....B................WWW b 6 7 0";
    assert_eq!(records("morris", format!("{morris}\n3... f4").as_bytes())[0].setup.position.as_deref(), Some(morris));
}

#[test]
fn header_lines_become_tags() {
    let tags = |game: &str, text: &str| {
        let record = records(game, text.as_bytes()).remove(0);
        let tags = record.tags.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
        format!("{tags} {} {}", record.setup.moves.len(), verdict(record.result))
    };
    for text in [
        "红方: 张甲\n黑方: 李乙\n结果: 红胜\n\n1. 炮二平五",
        "紅方：张甲　黑方：李乙　結果：红胜 1. 炮二平五",
        "红方 张甲\n黑方 李乙\n对局结果 红胜\n1. 炮二平五",
        "先手：张甲\n后手：李乙\n结果：红胜\n1. 炮二平五",
        "【红方】张甲\n【黑方】李乙\n【结果】红胜\n炮二平五",
        "[红方 \"张甲\"]\n[黑方 \"李乙\"]\n[结果 \"红胜\"]\n1. 炮二平五",
        "Red: 张甲\nBlack: 李乙\n1. h2e2\nResult: 红胜",
    ] {
        assert_eq!(tags("xiangqi", text), "Red=张甲 Black=李乙 Result=红胜 1 red recorded", "{text}");
    }
    let wxf = "FORMAT  WXF\nGAME\nRED     ann ; 1200 ;;\nBLACK\tbo ;;;\nRESULT  0-1\nSTART{\n 1. C2.5 h8+7 }END\n";
    assert_eq!(tags("xiangqi", wxf), "Format=WXF Red=ann Black=bo Result=0-1 RedRating=1200 2 black recorded");
    assert_eq!(summary("xiangqi", &wxf.repeat(2)), "h2e2 h9g7 = black | h2e2 h9g7 = black");
    assert_eq!(tags("gomoku", "Piskvorky 15x15, 11:11, 1\n8,8,0\nA\nB\n-1"), "White=A Black=B 1 ongoing");
    let playok = |moves| {
        tags("gomoku", &format!("[Black \"ann\"][White \"bo\"][GameType \"61,15\"]\n1. c3 e5 2. g3 {moves} 1-0"))
    };
    assert_eq!(playok("white 3. -- f4 4. d6"), "Black=ann White=bo GameType=61,15 5 black recorded");
    assert_eq!(playok("black 3. f4 d6"), "White=ann Black=bo GameType=61,15 5 white recorded");
}

#[test]
fn a_gomoku_record_that_names_its_rules_is_read_by_them() {
    for (text, variant, size) in [
        ("[Variant \"renju\"]\n1. h8", "renju", 15),
        ("[Rule \"Standard Gomoku\"][Size \"19x19\"]\n1. h8", "standard", 19),
        ("规则：有禁手\nh8", "renju", 15),
        ("规则：无禁手\n棋盘：13路\nh8", "freestyle", 13),
        ("[Event \"Renju Open\"]\n1. h8", "renju", 15),
        ("五子连珠\n1. h8", "freestyle", 15),
        ("(;GM[4]RU[連珠];B[hh])", "renju", 15),
        ("(;FF[3]GaMe[4]SiZe[19]RUles[standard];Black[hh])", "standard", 19),
    ] {
        let setup = records("gomoku", text.as_bytes()).remove(0).setup;
        assert_eq!(
            (setup.variant.as_deref(), &setup.options["size"], setup.moves.len()),
            (Some(variant), &size.into(), 1),
            "{text}"
        );
    }
    check("gomoku", &[("[Variant \"pente\"]\nh8 i9 j8 i8", "@ ! rule_not_read")]);
}

#[test]
fn sgf_set_up_is_applied_in_order() {
    let start = |game, text: &str| records(game, text.as_bytes()).remove(0).setup.position;
    assert_eq!(start("gomoku", "(;SZ[5]AB[aa][bb];AE[aa];W[cc])").unwrap(), "5/1x3/5/5/5 w");
    assert_eq!(start("connect6", "(;GM[511];B[jj]SL[jj];W[ii];W[ik])"), None);
    assert!(start("connect6", "(;GM[511]SL[2]AB[aa]PL[W])").unwrap().ends_with(" w 2"));
}

#[test]
fn typed_moves_forgive_what_people_type() {
    for text in [
        "炮二平五。",
        "炮 二 平 五",
        "炮二平五!",
        "h2 e2",
        "H2 - E2",
        "1. C2=5",
        "C 2 = 5",
        "ｈ２ｅ２？",
        "“炮二平五”",
        "h2→e2",
    ] {
        assert_eq!(game("xiangqi", "", "").rule_on(text).unwrap()[0].canonical, "h2e2", "{text}");
    }
    assert_eq!(game("xiangqi", "", "帅进一 将进1").moves(), ["e0e1", "e9e8"]);
    assert!(refusal("xiangqi", "", "兵进一").contains("could be a3a4 or c3c4"));
    for text in ["h2e2 resign", "h2e2 zz", "h2e2x", "1.", "1-0"] {
        assert!(game("xiangqi", "", "").rule_on(text).is_err(), "{text}");
    }
    for text in [
        "1. 炮二平五 马8进7 2. 马二进三 车9平8 1-0",
        "1.h2e2 {good} h9g7\n2.h0g2 (2. b0c2) i9h9 *",
        "h2 e2 h9 g7 h0 g2 i9 h9",
    ] {
        assert_eq!(game("xiangqi", "", text).moves().join(" "), OPENING, "{text}");
    }
    assert_eq!(game("connect6", "", "1.j10 2.i9l10").moves(), ["j10", "i9", "l10"]);
    assert_eq!(game("morris", "", "1 a1 d6 2 d1 d2 3 g1 xd2").moves().last().unwrap(), "g1xd2");
    assert!(refusal("gomoku", "", "1. h8 i9 1. a1 a2").contains("move 3: \"1.\" is not a move"));
}

#[test]
fn another_games_numbered_moves_are_refused_and_not_read_as_an_empty_game() {
    for (game, moves) in
        [("gomoku", "1. 5 13 2. 20 19 3. 14 21"), ("xiangqi", "1. 5 13 2. 20 19"), ("morris", "1. 炮8 2. 马7")]
    {
        let found = summary(game, &format!("[Result \"1-0\"]\n\n{moves} 1-0"));
        assert!(found.starts_with("game 1: move 1: "), "{game}: {found}");
    }
}
