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
fn in_caro_a_five_shut_by_two_stones_is_nothing_and_an_edge_does_not_shut() {
    let (shut, at_edge) = ("d8 c8 e8 i8 f8 a1 g8 a3 h8", "a8 f8 b8 a1 c8 a3 d8 a5 e8");
    let shut_six = "d8 c8 e8 j8 f8 a1 h8 a3 i8 a5 g8";
    let verdicts = |name| [shut, at_edge, shut_six].map(|moves| verdict(game(name, "", moves).outcome()));
    assert_eq!(verdicts("gomoku/caro"), ["ongoing", "black five", "black five"]);
    assert_eq!(verdicts("gomoku/caro_exact"), ["ongoing", "black five", "ongoing"]);
}

#[test]
fn renju_has_a_pass_on_request_and_its_records_keep_it() {
    const SIX: &str = "h8 h9 i9 g7 j8 i8";
    assert_eq!(why::<IllegalMove>("gomoku/renju", "", &format!("{SIX} pass")), IllegalMove::NoPasses);
    assert!(refusal("gomoku/renju?pass=true", "", "h8 h9 i9 g7 j8 pass").contains("once 6 stones are down"));
    let passed = game("gomoku/renju?pass=true", "", &format!("{SIX} pass a1 pass pass"));
    assert_eq!(verdict(passed.outcome()), "draw double_pass");
    assert_eq!(passed.board(Viewer::Spectator).get(point("a1")).unwrap().seat, Seat::White);
    let sheet = record::Sheet::new(&passed, None, Default::default());
    let files = SPEC.writes.iter().map(|format| record::Style::new(format).write(&sheet).unwrap());
    for file in files.chain([format!("[Rule \"Renju\"]\n1. {SIX} Pass a1 pass pass").into()]) {
        assert_eq!(testing::records("gomoku", &file)[0].setup, passed.setup(Viewer::Omniscient));
    }
    let marked = b"(;RU[renju];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae];W[])";
    assert_eq!(verdict(testing::records("gomoku", marked).remove(0).result), "black five");
}

/// Each move with the seat that makes it, then the seat to move, and `x` if the players have exchanged seats.
fn account(name: &str, moves: &str) -> String {
    let game = game(name, "", moves);
    assert!(!game.is_in_opening() && game.rewound(game.ply() - 1).is_in_opening(), "{name}: {moves}");
    let seats = game.score_sheet(None).into_iter().map(|(seat, _)| &seat.name()[..1]).join("");
    format!("{seats} {}{}", &game.mover().name()[..1], if game.is_exchanged() { "x" } else { "" })
}

#[test]
fn each_opening_rule_gives_each_step_to_the_right_player() {
    let ten = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10".split(' ').map(|point| format!("offer-{point}")).join(" ");
    for (rule, moves, expected) in [
        ("standard?opening=pro", "h8 h9 k8", "bwb w"),
        ("standard?opening=long_pro", "h8 a1 l9", "bwb w"),
        ("standard?opening=swap", "a1 b2 c4 d4", "bbbw b"),
        ("standard?opening=swap", "a1 b2 c4 swap", "bbbw wx"),
        ("standard?opening=swap2", "a1 b2 c4 d4", "bbbw b"),
        ("standard?opening=swap2", "a1 b2 c4 swap", "bbbw wx"),
        ("standard?opening=swap2", "a1 b2 c4 place-two d4 e5 keep", "bbbwwwb w"),
        ("standard?opening=swap2", "a1 b2 c4 place-two d4 e5 swap", "bbbwwwb wx"),
        ("renju?opening=rif", "h8 h9 j10 swap i9 offer-g9 offer-g7 g7", "bbbwwbbw wx"),
        ("renju?opening=yamaguchi", "h8 i9 j10 declare-1 a1 offer-g9 g9", "bbbbwbw w"),
        ("renju?opening=soosyrv8", "h8 i9 j9 swap a1 declare-2 swap offer-g9 offer-g7 g9", "bbbwwwbbbw w"),
        ("renju?opening=taraguchi10", "h8 swap i9 j10 swap k5 l12 a1", "bwwbwwbw b"),
        ("renju?opening=taraguchi10", "h8 i9 j10 k5 swap d4 swap", "bwbwbbw w"),
        ("renju?opening=taraguchi10", &format!("h8 i9 j10 k5 {ten} a7"), "bwbwbbbbbbbbbbw w"),
    ] {
        assert_eq!(account(&format!("gomoku/{rule}"), moves), expected, "{rule}: {moves}");
    }
}

#[test]
fn an_opening_rule_says_what_it_wants_instead() {
    use IllegalMove::*;
    let centre = point("h8");
    for (rule, moves, expected) in [
        ("standard?opening=pro", "h9", NotAtCentre { centre }),
        ("standard?opening=pro", "h8 h9 j10", TooNearCentre { centre, least: 3 }),
        ("standard?opening=pro", "h8 swap", ChoiceNotOpen),
        ("standard?opening=swap", "a1 b2 c4 swap swap", ChoiceNotOpen),
        ("standard?opening=swap2", "a1 b2 c4 place-two d4 e5 h8", MustChooseColour),
        ("renju?opening=rif", "h8 h10", TooFarFromCentre { centre, most: 1 }),
        ("renju?opening=rif", "h8 h9 i8 i9 g7", MustOffer { count: 2 }),
        ("renju?opening=rif", "h8 h9 i8 i9 offer-g8 offer-j8", EquivalentOffer { point: point("g8") }),
        ("renju?opening=rif", "h8 h9 i8 i9 offer-g8 offer-g8", EquivalentOffer { point: point("g8") }),
        ("renju?opening=yamaguchi", "h8 h9 i8 declare-21", MustDeclare { most: 20 }),
        ("renju?opening=soosyrv8", "h8 h9 i8 i9 declare-1 offer-g8 swap", MustPickOffer { choices: vec![point("g8")] }),
        ("renju?opening=taraguchi10", "h8 i9 j10 k5 m8", TooFarFromCentre { centre, most: 4 }),
        ("renju?opening=taraguchi10", "h8 i9 j10 k5 swap offer-a1", ChoiceNotOpen),
    ] {
        assert_eq!(why::<IllegalMove>(&format!("gomoku/{rule}"), "", moves), expected, "{rule}: {moves}");
    }
    assert!(refusal("gomoku?opening=rif", "", "").contains("only in the variant renju"));
    assert!(refusal("gomoku?opening=long_pro&size=7", "", "").contains("size 9 or more"));
    assert!(
        refusal("gomoku?opening=swap2", &format!("{}x14 w b2", "15/".repeat(14)), "").contains("lead to this board")
    );
}

#[test]
fn sgf_has_an_openings_stones_in_their_own_colours_and_its_choices_in_a_comment() {
    let played = game("gomoku/renju?opening=rif", "", "h8 h9 j10 swap i9 offer-g9 offer-g7 g7 a1");
    let sheet = record::Sheet::new(&played, None, Default::default());
    let record = testing::records("gomoku", &record::Style::new(&SPEC.writes[0]).write(&sheet).unwrap()).remove(0);
    assert_eq!(record.setup.moves, ["h8", "h9", "j10", "i9", "g7", "a1"]);
    assert_eq!(record.tree[0].comment, "Opening rif: h8 h9 j10 swap i9 offer-g9 offer-g7 g7");
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_caro() {
    for row in rows("variants/caro.jsonl") {
        let name = if row["rule"] == 8 { "gomoku/caro" } else { "gomoku/caro_exact" };
        let found = verdict(game(name, "", &strings(&row["moves"]).join(" ")).outcome());
        assert!(found.starts_with(row["result"].as_str().unwrap_or("ongoing")), "{row}");
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_fifth_moves() {
    for row in rows("variants/fifth_moves.jsonl") {
        let situation = game("gomoku/renju", "", &strings(&row["stones"]).join(" ")).situation(Seat::Black);
        let grid = &situation.get::<Gomoku>().unwrap().grid;
        let (symmetries, cells) = (fifth_moves::Symmetries::of(grid), grid.empty_cells().collect_vec());
        let pairs = itertools::iproduct!(&cells, &cells).filter(|(one, other)| one.point() < other.point());
        let pairs = pairs.filter(|(one, other)| symmetries.are_equivalent(**one, **other)).collect_vec();
        let near =
            pairs.iter().filter(|(one, other)| one.distance(grid.centre()).max(other.distance(grid.centre())) <= 2);
        assert_eq!(pairs.len(), row["pairs_on_board"], "{row}");
        assert_eq!(json!(near.map(|(one, other)| [one.point(), other.point()]).collect_vec()), row["pairs_near"]);
    }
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
